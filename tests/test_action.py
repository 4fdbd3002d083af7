"""Runs the shell steps of action.yml against the stand-in, with a bare repository for GitHub's."""

import base64
import re
import shlex
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from tests.driver import CODE, GH, ROOT, SOON, offering
from tests.standin import Page, Repo

ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
MANUAL = (ROOT / "docs" / "monitoring.md").read_text("utf-8")
TOKEN = "ghs_secret"
BRANCH = "audit-data"


class Job:
    """A runner, as far as the action needs one. Each job has a new temporary folder."""

    def __init__(self, lab, **inputs):
        self.temp, self.log, self.status = Path(tempfile.mkdtemp(dir=lab.root)), "", 0
        self._lab = lab
        self._context = {
            "github.server_url": lab.server,
            "github.repository": "me/watch",
            "github.token": TOKEN,
        }
        for name, about in ACTION["inputs"].items():
            self._context[f"inputs.{name}"] = self._expand(about.get("default", ""))
        for name, value in ({"papers": "papers.jsonl", "max-age": "0"} | inputs).items():
            self._context[f"inputs.{name.replace('_', '-')}"] = value
        # In the place of the install step, which would need a package index.
        (programs := self.temp / "auditor-venv" / "bin").mkdir(parents=True)
        for name, command in {"auditor": "-m auditor", "python3": ""}.items():
            script = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {command} "$@"\n'
            (programs / name).write_text(script)
            (programs / name).chmod(0o755)

    def run(self, *names):
        for name in names or list(STEPS)[list(STEPS).index("install") + 1 :]:
            if self._holds(STEPS[name].get("if", "success()")):
                self._step(name)
        assert TOKEN not in self.log and "Traceback" not in self.log, self.log
        return self

    @property
    def database(self):
        return Path(self._context["steps.restore.outputs.state"], "data", "audit.db")

    def _step(self, name):
        step, outputs = STEPS[name], self.temp / f"{name}.outputs"
        outputs.touch()
        env = self._lab.env | {key: self._expand(value) for key, value in step["env"].items()}
        env |= {"RUNNER_TEMP": self.temp, "GITHUB_ACTION_PATH": ROOT, "GITHUB_OUTPUT": outputs}
        done = subprocess.run(
            [step["shell"], "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=self._lab.workspace,
            env=env | {"GITHUB_STEP_SUMMARY": self.temp / "summary.md"},
            capture_output=True,
            encoding="utf-8",
        )
        self.log += done.stdout + done.stderr
        self.status = self.status or done.returncode
        self._context[f"steps.{name}.outcome"] = "failure" if done.returncode else "success"
        for key, value in re.findall(r"(\w+)=(.*)", outputs.read_text()):
            self._context[f"steps.{name}.outputs.{key}"] = value

    def _expand(self, text):
        return re.sub(r"\$\{\{ (\S+) }}", lambda found: self._context[found[1]], text)

    def _holds(self, condition):
        functions = {"always()": True, "success()": self.status == 0}
        known = functions | {f"{key} == '{value}'": True for key, value in self._context.items()}
        return all(known.get(term) for term in condition.split(" && "))


class Lab:
    """A repository that has adopted the action, and the world that its one paper links to."""

    def __init__(self, auditor, root):
        self.root, self.workspace, self.web = root, auditor.folder, auditor.web
        self.server = root.as_uri()
        self.remote, self.tool = root / "me" / "watch.git", Repo("lab/tool", CODE)
        self.web.world.repos += [self.tool, Repo("me/watch", CODE)]
        self.env = {k: v for k, v in self.web.env(None).items() if not k.startswith("GIT_")}
        self.env |= {"GIT_CONFIG_GLOBAL": str(root / "no-config"), "GIT_CONFIG_NOSYSTEM": "1"}
        self.remote.mkdir(parents=True)
        self.git("init", "--bare")
        auditor.write(offering({"tool": f"{GH}/lab/tool"}))

    def job(self, exits=0, **inputs):
        job = Job(self, **inputs).run()
        assert job.status == exits, job.log
        return job

    def git(self, *args):
        command = ["git", "-c", "user.name=Lab", "-c", "user.email=lab@example.org", *args]
        return subprocess.run(
            command, cwd=self.remote, env=self.env, input=b"", capture_output=True, check=True
        ).stdout

    def commit(self, branch, *arguments):
        commit = self.git("commit-tree", *arguments).decode().strip()
        self.git("update-ref", f"refs/heads/{branch}", commit)

    @property
    def branches(self):
        return self.git("for-each-ref")

    @property
    def files(self):
        return self.git("ls-tree", "--name-only", BRANCH).decode().split()

    def saved(self, sql):
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "audit.db")).write_bytes(self.git("show", f"{BRANCH}:audit.db"))
            with closing(sqlite3.connect(path)) as db:
                return [value for (value,) in db.execute(sql)]


@pytest.fixture
def lab(auditor, tmp_path):
    (root := tmp_path / "a runner").mkdir()
    return Lab(auditor, root)


def test_the_second_run_picks_up_the_first_ones_database(lab, auditor):
    assert "new database" in lab.job().log
    lab.tool.archived = True
    auditor.write({"later": "We share nothing."})
    second = lab.job()
    assert lab.saved("SELECT title FROM papers") == ["tool", "later"]
    assert lab.saved("SELECT kind FROM changes") == ["archived"]
    assert "Archived" in (second.temp / "summary.md").read_text("utf-8")
    assert lab.git("rev-list", "--count", "--all") == b"1\n"
    reports = {"README.md", "badge.svg", "papers", "rates.csv", "verdicts.svg"}
    assert set(lab.files) == {"audit.db", *reports}
    assert [path.name for path in lab.workspace.iterdir()] == ["papers.jsonl"]
    assert lab.web.github.issues == []


def test_the_data_branch_gets_no_private_column(lab):
    table = "title,venue,decision,e-mail,authors\nTides,Seas,SECRET,SECRET@lab.example,A SECRET\n"
    (lab.workspace / "subs.csv").write_text(table)
    (lab.workspace / "auditor.toml").write_text('[[note]]\npaper = "Tides"\ntext = "Seen."\n')
    lab.job(papers="subs.csv")
    assert b"SECRET" not in lab.git("show", f"{BRANCH}:audit.db")
    assert lab.saved("SELECT columns FROM papers") == ['{"venue":"Seas"}']
    assert lab.saved("SELECT reason FROM overrides") == ["Seen."]


def test_a_link_whose_key_stays_off_the_branch_is_still_watched(lab, auditor):
    lab.web.world.pages["files.example/d"] = Page("<title>Tides</title>")
    auditor.write({"tides": "Our data are at https://files.example/d?token=SECRET."})
    lab.job(confirm="1")
    assert b"SECRET" not in lab.git("show", f"{BRANCH}:audit.db")
    lab.web.world.pages["files.example/d"] = Page("", 404)
    lab.job(exits=1, confirm="1")
    assert b"SECRET" not in lab.git("show", f"{BRANCH}:audit.db")
    assert lab.saved("SELECT kind FROM changes") == ["vanished"]


def test_with_the_defaults_a_loss_fails_the_second_daily_run_alone(lab):
    def next_day(exits):
        job = Job(lab, max_age=ACTION["inputs"]["max-age"]["default"]).run("restore")
        with closing(sqlite3.connect(job.database)) as db, db:
            db.execute(
                "UPDATE targets SET tried_at = strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-1 day')"
            )
        assert job.run("audit", "save").status == exits, job.log
        return [issue["state"] for issue in lab.web.github.issues]

    lab.job()
    lab.tool.state = "private"
    assert next_day(exits=0) == []
    assert next_day(exits=1) == ["open"]
    assert lab.saved("SELECT kind FROM changes") == ["vanished"]
    assert next_day(exits=0) == ["open"]


def test_a_release_is_told_in_the_issue_if_news_is_wanted(lab):
    lab.tool.files = SOON
    lab.job(news="true")
    lab.tool.files = CODE
    lab.job(news="true")
    assert [issue["comments"] for issue in lab.web.github.issues] == [1]


def test_with_sync_a_dropped_row_closes_its_issue(lab):
    table, kept = lab.workspace / "list.csv", "title,abstract\nTides,We study tides.\n"
    table.write_text(f"{kept}Tool,Code is at https://github.com/{lab.tool.name}.\n")
    inputs = {"papers": "list.csv", "sync": "true", "own_only": "true", "confirm": "1"}
    lab.job(**inputs)
    lab.tool.state = "private"
    lab.job(exits=1, **inputs)
    table.write_text(kept)
    lab.job(**inputs)
    assert lab.saved("SELECT title FROM papers") == ["Tides"]
    assert [issue["state"] for issue in lab.web.github.issues] == ["closed"]


def test_an_unfinished_run_is_saved(lab):
    lab.web.github.core.limit = lab.web.github.points.limit = 0
    lab.job(exits=3, max_wait="0")
    assert lab.saved("SELECT verdict FROM verdicts") == ["unknown"]


def test_bad_input_fails_the_job_but_known_papers_are_still_checked(lab):
    assert "typo.bib" in lab.job(exits=2, papers="typo.bib").log
    assert "'papers' is empty" in lab.job(exits=2, papers=" \n").log
    assert lab.branches == b""
    lab.job()
    lab.tool.archived = True
    lab.job(exits=2, papers="typo.bib")
    assert lab.saved("SELECT kind FROM changes") == ["archived"]


def test_inputs_are_arguments_and_never_shell(lab):
    assert not [step for step in STEPS.values() if "${{" in step.get("run", "")]
    name = "my $(touch oops) *.csv"
    (lab.workspace / name).write_text("Title,Long text\nsheet,We study sheets.\n")
    lab.job(papers=f" {name}\r\n\n", run_flags="--column=abstract=Long text\n", issue="")
    assert lab.saved("SELECT title FROM papers") == ["sheet"]
    assert not (lab.workspace / "oops").exists()


def test_a_branch_of_the_labs_is_left_alone(lab):
    lab.job()
    message = lab.git("log", "--format=%B", BRANCH).decode()
    lab.commit("main", f"{BRANCH}^{{tree}}", "-m", "Start")
    lab.commit(BRANCH, f"{BRANCH}^{{tree}}", "-p", BRANCH, "-m", message.strip())
    before = lab.branches
    for branch in ("main", BRANCH):
        assert "did not make" in lab.job(exits=2, branch=branch).log
    assert "name of a branch" in lab.job(exits=2, branch="a:b").log
    assert lab.branches == before


def test_a_failed_fetch_is_no_first_run(lab):
    lab.remote.rename(lab.root / "away")
    assert "could not be fetched" in lab.job(exits=2).log
    assert lab.web.log == []


def test_git_sends_the_token_and_stores_it_nowhere(lab):
    lab.server, lab.env["GIT_SSL_CAINFO"] = GH, lab.env["SSL_CERT_FILE"]
    lab.web.down.add("github.com")
    job = lab.job(exits=2)
    [request] = lab.web.log
    assert request.path == "/me/watch.git/info/refs"
    assert base64.b64decode(request.token).decode() == f"x-access-token:{TOKEN}"
    stored = b"".join(path.read_bytes() for path in job.temp.rglob("*") if path.is_file())
    assert TOKEN.encode() not in stored and request.token.encode() not in stored


@pytest.mark.parametrize("earlier_runs", [0, 1])
def test_of_two_overlapping_runs_the_slower_overwrites_nothing(lab, earlier_runs):
    for _ in range(earlier_runs):
        lab.job()
    slower = Job(lab).run("restore", "audit")
    lab.tool.stars = 77
    lab.job()
    before = lab.branches
    assert slower.run("save").status == 2 and "concurrency" in slower.log
    assert lab.branches == before


def test_what_a_killed_check_left_in_the_wal_is_saved(lab):
    job = Job(lab).run("restore", "audit")
    killed = """import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("UPDATE papers SET title = 'late'")
os._exit(0)"""
    subprocess.run([sys.executable, "-c", killed, job.database], check=True)
    assert job.database.with_name("audit.db-wal").stat().st_size
    assert job.run("save").status == 0
    assert lab.saved("SELECT title FROM papers") == ["late"]
    assert [name for name in lab.files if name.startswith("audit.db")] == ["audit.db"]


def test_a_damaged_database_does_not_replace_a_sound_one(lab):
    lab.job()
    before, job = lab.branches, Job(lab).run("restore")
    job.database.write_bytes(b"not a database" * 100)
    assert job.run("save").status == 2 and "damaged" in job.log
    assert lab.branches == before


def test_the_manual_lists_every_input_and_its_workflow_has_ten_lines():
    assert [name for name in ACTION["inputs"] if f"| `{name}` |" not in MANUAL] == []
    text = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)[0]
    workflow = yaml.safe_load(text)
    assert len(text.splitlines()) == 10 and workflow["concurrency"]
    assert workflow["jobs"]["audit"]["steps"][-1]["with"].keys() <= ACTION["inputs"].keys()
