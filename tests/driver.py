"""Drives the `auditor` command from outside, against the stand-in services."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.in_process import run_here
from tests.standin import StandIn, World

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [sys.executable, "-m", "auditor"]
GH, HF = "https://github.com", "https://huggingface.co"
CODE = {
    "README.md": "# Method\n\nRun `python train.py`.\n",
    "train.py": 9000,
    "model.py": 7000,
    "data/loader.py": 4000,
}
SOON = {"README.md": "# Method\n\nCode coming soon.\n", "teaser.png": 300_000}
WEIGHTS = {"README.md": "A model.", "config.json": 700, "model.safetensors": 500_000_000}


def read_rows(text):
    return [json.loads(line) for line in text.split("\n") if line]


def artifact(paper, key=None):
    """The paper's artifact with that key; with no key, the only one in its abstract."""
    [found] = [
        a for a in paper["artifacts"] if (a["key"] == key if key else a["found_in"] == "abstract")
    ]
    return found


def own(paper):
    return {a["key"]: a["found_in"] for a in paper["artifacts"] if a["role"] == "own"}


def bulk(count):
    return {f"P{n}": f"Code is available at {GH}/bulk/r{n}." for n in range(count)}


def offering(links):
    """Papers, by title, that each offer one address."""
    return {title: f"Our work is available at {url}." for title, url in links.items()}


@dataclass
class Auditor:
    web: StandIn
    folder: Path
    token: str | None = "standin-token"

    def __call__(self, *args, exits=(0,), stdin="", **env):
        """Runs the command in this process. `start` and `COMMAND` give it one of its own."""
        done = run_here(list(map(str, args)), self.folder, self.web.env(self.token) | env, stdin)
        assert "Traceback" not in done.stderr, done.stderr[-3000:]
        assert done.returncode in exits, f"exit {done.returncode}: {done.stderr[-2000:]}"
        return done

    def start(self, *args):
        with (self.folder / "stderr.log").open("a") as log:
            command, env = [*COMMAND, *map(str, args)], self.web.env(self.token)
            return subprocess.Popen(command, cwd=self.folder, env=env, stdout=log, stderr=log)

    def write(self, abstracts):
        """Save papers, given as title -> last sentence, as JSON Lines."""
        rows = ({"title": t, "abstract": f"We study {t}. {last}"} for t, last in abstracts.items())
        path = self.folder / "papers.jsonl"
        path.write_text("".join(f"{json.dumps(row)}\n" for row in rows), "utf-8")
        return path

    def run(self, abstracts, *flags, exits=(0,)):
        self("run", self.write(abstracts), *flags, exits=exits)
        return self.papers()

    def check(self, *flags, exits=(0,), **env):
        return self("check", "--max-age", "0", *flags, exits=exits, **env)

    def export(self):
        return read_rows(self("export").stdout)

    def papers(self):
        return {paper["title"]: paper for paper in self.export()}

    def links(self, *inputs):
        return read_rows(self("links", *inputs, "--json").stdout)

    def changes(self):
        return sorted((c["kind"], c["key"]) for c in read_rows(self("changes", "--json").stdout))

    def sql(self, query):
        with closing(sqlite3.connect(self.folder / "audit.db")) as db, db:
            return db.execute(query).fetchall()

    def reports(self, pattern="*.md"):
        root = self.folder / "reports"
        return {p.relative_to(root).as_posix(): p.read_text("utf-8") for p in root.rglob(pattern)}


@contextmanager
def auditor_in(world=None, **options):
    with StandIn(world or World(), **options) as web, TemporaryDirectory() as folder:
        yield Auditor(web, Path(folder))
