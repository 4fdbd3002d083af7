"""The git reader against git's own server, over real sockets."""

import asyncio
import random
import subprocess

import pytest

from auditor import mentions
from auditor.hosts import Context, Hosts, Visit
from auditor.model.source import SourceFacts
from auditor.net import Client, Services
from tests.hosts.backend import ENV, serving
from tests.hosts.lab import _looks_empty, _shows_code, paths

LINK = "http://git.lab.example/lab/tide"
FILTER, ANY_WANT = "uploadpack.allowFilter=true", "uploadpack.allowAnySHA1InWant=true"
SCRIPT = "".join(f"level_{n} = {n * n}\n" for n in range(400))
README = "# Tide\n\n" + "It maps the flats. " * 200
WEIGHTS_BYTES = 300_000
SERVERS = {
    "version 2": (2, [FILTER]),
    "version 2, no filter": (2, []),
    "version 0": (0, [FILTER, ANY_WANT]),
    "version 0, no filter": (0, []),
    "version 0, a filter but no files alone": (0, [FILTER]),
}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("served")
    work = root / "lab" / "tide.git"
    (work / "docs").mkdir(parents=True)

    def git(*arguments, date=""):
        author = ["-c", "user.name=A", "-c", "user.email=a@lab.example"]
        env = ENV | {"GIT_COMMITTER_DATE": date}
        subprocess.run(["git", *author, *arguments], cwd=work, env=env, check=True)

    def commit(date, files):
        for path, content in files.items():
            (work / path).write_bytes(content)
        git("add", "-A")
        git("commit", "-qm", "Update", date=f"{date}T00:00:00Z")

    git("init", "-qb", "trunk")
    (work / "README.md").symlink_to("docs/intro.md")
    commit("2025-01-01", {"docs/intro.md": README.encode()})
    commit("2025-02-01", {"run.py": SCRIPT.encode()})
    git("tag", "-am", "First", "v1.9", date="2025-02-02T00:00:00Z")
    weights = random.Random(0).randbytes(WEIGHTS_BYTES)
    commit("2025-03-01", {"fit.py": f"{SCRIPT}fit()\n".encode(), "model.pt": weights})
    git("tag", "v1.10")
    git("gc", "-q")
    git("init", "-q", "--bare", str(root / "lab" / "empty.git"))
    return root


@pytest.fixture(params=SERVERS)
def server(request, root, monkeypatch):
    with serving(root, *SERVERS[request.param]) as server:
        for name, value in {"http_proxy": server.proxy, "no_proxy": ""}.items():
            monkeypatch.setenv(name, value)
            monkeypatch.setenv(name.upper(), value)
        server.filters = request.param in ("version 2", "version 0")
        yield server


def see(url, deep=False):
    texts = {}

    def read_source(paths, given, folder, name):
        texts.update(given)
        return SourceFacts()

    async def visit():
        client, target = Client(0), mentions.target_of(url)
        judgments = _shows_code, _looks_empty, _looks_empty, lambda path: path.endswith(".py")
        hosts = Hosts(Context(client, Services(), mentions.target_of, *judgments, read_source))
        [result] = await hosts.observe(hosts.lane(target), [Visit(target, deep=deep)])
        await client.close()
        return result.observation

    return asyncio.run(visit()), texts


def test_a_repository_is_read_whatever_the_server_offers(server):
    seen, texts = see(LINK, deep=True)
    assert paths(seen) == ["README.md", "fit.py", "model.pt", "run.py", "docs/intro.md"]
    assert (seen.branch, seen.tags, seen.readme) == ("trunk", ("v1.10", "v1.9"), README)
    assert (seen.first_code, seen.last_commit) == ("2025-02-01T00:00:00Z", "2025-03-01T00:00:00Z")
    assert texts == {"run.py": SCRIPT, "fit.py": f"{SCRIPT}fit()\n"}
    assert (sum(map(len, server.replies)) < WEIGHTS_BYTES / 20) == server.filters


def test_an_annotated_tag_is_read_at_its_commit(server):
    seen, _ = see(f"{LINK}/src/tag/v1.9")
    assert (seen.last_commit, "fit.py" in paths(seen)) == ("2025-02-01T00:00:00Z", False)


def test_an_empty_and_an_absent_repository(server):
    assert see(LINK.replace("tide", "empty"))[0].tree.files == ()
    assert see(LINK.replace("tide", "gone"))[0].status == "missing"
