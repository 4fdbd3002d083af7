"""`auditor preflight`, on folders and git work trees that each test makes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.judge import identifying
from tests.driver import GH, HF, ROOT, WEIGHTS, auditor_in
from tests.standin import HubRepo, World

FILL = "\n\ndef doubled(values):\n    return [value * 2 for value in values if value is not None]\n"
FILES = {
    "README.md": "# Tidewater\n\n```\npython fit.py\n```\n",
    "fit.py": f"from buoys.reader import read{FILL}",
    "buoys/reader.py": f"def read(): ...{FILL}",
}
GIT = ["git", "-c", "user.name=A", "-c", "user.email=a@example.org"]


@pytest.fixture
def auditor():
    with auditor_in(World(hub=[HubRepo("lab/tidewater-base", files=WEIGHTS)])) as auditor:
        yield auditor


def git(folder, *arguments):
    subprocess.run([*GIT, *arguments], cwd=folder, check=True, capture_output=True)


def made(auditor, files=FILES, tracked=True, remote=None):
    folder = auditor.folder / "work"
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    if tracked:
        git(folder, "init")
        git(folder, "add", ".")
    if remote:
        git(folder, "remote", "add", "origin", remote)
    return folder


def report(auditor, folder, *flags, status=0):
    return json.loads(auditor("preflight", folder, "--json", *flags, exits=(status,)).stdout)


def paper(auditor, sentence):
    path = auditor.folder / "paper.txt"
    path.write_text(f"We forecast tides with sparse routing. {sentence}")
    return "--paper", path


def test_a_whole_folder_passes_with_no_network_and_no_database(auditor):
    licence = {"LICENSE": "Apache License\nVersion 2.0, January 2004\n"}
    found = report(auditor, made(auditor, FILES | licence, tracked=False))
    assert list(found) == ["content", "license", "checklist", "gaps", "advice", "identifying"]
    assert (found["content"], found["license"], found["gaps"]) == ("code", "Apache-2.0", [])
    assert "List the dependencies of this repository" in " ".join(found["advice"])
    assert not auditor.web.log and not list(auditor.folder.rglob("*.db"))


def test_an_ignored_module_is_a_gap(auditor):
    done = auditor("preflight", made(auditor, FILES | {".gitignore": "buoys/"}), exits=(1,))
    said = "fit.py:1: buoys.reader will not reach readers: git does not track buoys/reader.py."
    assert said in done.stdout


def test_a_placeholder_fails(auditor):
    folder = made(auditor, {"README.md": "# Tidewater\n\nCode coming soon."})
    assert report(auditor, folder, status=1)["content"] == "placeholder"


def test_a_sub_folder_a_linked_work_tree_and_a_newer_index_are_read(auditor):
    folder = made(auditor, {f"code/{path}": text for path, text in FILES.items()})
    git(folder, "commit", "-m", "Start")
    git(folder, "worktree", "add", "../linked")
    git(folder, "update-index", "--index-version", "4")
    for root in (folder, auditor.folder / "linked"):
        assert report(auditor, root / "code")["gaps"] == []
        git(root, "rm", "--cached", "code/buoys/reader.py")
        assert report(auditor, root / "code", status=1)["gaps"]


def test_no_link_is_followed_out_of_the_folder(auditor):
    outside = auditor.folder / "outside.py"
    outside.write_text("MAIL = 'ada@tides.edu'")
    folder = made(auditor, FILES | {"README.md": "# T\n`python far.py`"}, tracked=False)
    (folder / "far.py").symlink_to(outside)
    (folder / "up").symlink_to(auditor.folder)
    (folder / "loop").symlink_to("loop")
    os.mkfifo(folder / "pipe.py")
    found = report(auditor, folder, "--anonymous", status=1)
    assert [gap["missing"] for gap in found["gaps"]] == ["far.py"]
    assert "ada@" not in json.dumps(found) and "far.py and up" in found["advice"][0]


def test_nothing_in_the_folder_is_run(auditor):
    mark = auditor.folder / "ran"
    folder = made(auditor, FILES | {"fit.py": f"open({str(mark)!r}, 'w'){FILL}"})
    git(folder, "config", "core.fsmonitor", f"touch {mark}")
    assert report(auditor, folder)["content"] == "code"
    assert not mark.exists()


def test_bad_input_is_one_line(auditor):
    folder = made(auditor)
    cases = [(["absent"], "does not exist"), ([folder / "fit.py"], "is not a folder")]
    for arguments, said in [*cases, ([folder, "--paper", "absent.pdf"], "is not a file")]:
        [line] = auditor("preflight", *arguments, exits=(2,)).stderr.splitlines()
        assert said in line
    (folder / ".git/index").write_bytes(b"DIRC\0\0\0\2\0\0\0\7cut")
    assert "index cannot be read" in auditor("preflight", folder, exits=(2,)).stderr


@pytest.mark.parametrize("remote", [None, "git@github.com:Lab/tidewater.git"])
def test_the_papers_link_to_this_repository_may_be_private(auditor, remote):
    flags = paper(auditor, f"Code is available at {GH}/lab/tidewater.")
    found = report(auditor, made(auditor, remote=remote), *flags)
    assert found["paper"]["verdict"] == "available" and not auditor.web.log


@pytest.mark.parametrize("link", ["lab/tidewatr", "lab/tidewater/tree/main/gone"])
def test_a_mistyped_link_fails(auditor, link):
    folder = made(auditor, remote=f"{GH}/lab/tidewater")
    flags = paper(auditor, f"Code is available at {GH}/{link}.")
    assert "1 failing link" in auditor("preflight", folder, *flags, exits=(1,)).stdout


@pytest.mark.parametrize(("model", "status"), [("tidewater-base", 0), ("tidewater-gone", 1)])
def test_the_readmes_offer_of_a_claimed_item_is_checked(auditor, model, status):
    text = f"{FILES['README.md']}\nDownload our pretrained weights from {HF}/lab/{model}.\n"
    flags = paper(auditor, f"Code and weights are available at {GH}/lab/tidewater.")
    found = report(auditor, made(auditor, FILES | {"README.md": text}), *flags, status=status)
    assert found["paper"]["verdict"] == ("partial" if status else "available")


def test_a_claimed_item_that_the_folder_lacks_is_named(auditor):
    flags = paper(auditor, f"Code and trained models are available at {GH}/lab/tidewater.")
    found = report(auditor, made(auditor), *flags)
    assert found["paper"]["verdict"] == "partial" and "weights" in found["advice"][0]


def test_advice_for_blind_review_unmasks_no_one(auditor):
    folder = made(auditor, remote=f"{GH}/adalab/tidewater")
    flags = paper(auditor, f"Code is available at {GH}/adalab/tidewater.")
    assert "DOI" in " ".join(report(auditor, folder, *flags)["advice"])
    found = report(auditor, folder, *flags, "--anonymous", status=1)
    assert not any(word in " ".join(found["advice"]) for word in ("DOI", "Cite", "adalab"))
    assert [it["file"] for it in found["identifying"]] == ["paper.txt"]


@pytest.mark.parametrize(
    ("line", "detail"),
    [
        ("Write to ada.byron@tides.ac.uk.", "ada.byron@tides.ac.uk"),
        ("{ada, bo}@tides.edu", "{ada, bo}@tides.edu"),
        ("root = '/home/abyron/buoys'", "/home/abyron"),
        ("PATH=bin:/mnt/nfs/users/abyron/bin", "/mnt/nfs/users/abyron"),
        (r'"C:\\Users\\abyron\\buoys"', r"C:\\Users\\abyron"),
        ("Copyright (c) 2024-2025 Ada Byron", "Copyright (c) 2024-2025 Ada Byron"),
        ("__author__ = 'Ada Byron'", "__author__ = 'Ada Byron"),
        (f"[code]({GH}/abyron/tides)", "github.com/abyron/tides"),
        (f"{HF}/datasets/abyron/buoys", "huggingface.co/datasets/abyron/buoys"),
        ("https://abyron.github.io/tides", "abyron.github.io"),
        ("git@github.com:anonymous/tides.git you@example.com icon@2x.png", None),
        ("y = x@self.fc + a@b.T", None),
        ("/home/user/data /home/$USER https://tides.example/home/about", None),
        ("Copyright (c) 2025 Anonymous Authors", None),
        ("Copyright [yyyy] [name of copyright owner]", None),
        ("Copyright (C) 2007 Free Software Foundation, Inc.", None),
        (f"{GH}/pytorch/vision {HF}/docs/hub", None),
    ],
)
def test_identifying_details(line, detail):
    found = list(identifying.details([("a.md", f"\n{line}\n")], ["a.md"]))
    assert found == ([("a.md", 2, detail)] if detail else [])


def test_the_hook_stops_a_commit_with_a_gap(auditor):
    """The shipped hook, with this environment's `auditor` in place of one that is installed."""
    hooks = auditor.folder / "hooks"
    hooks.mkdir()
    (hooks / ".pre-commit-hooks.yaml").write_text((ROOT / ".pre-commit-hooks.yaml").read_text())
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Hooks"], ["tag", "v1"]):
        git(hooks, *arguments)
    hook = {"id": "auditor-preflight", "language": "system"}
    settings = json.dumps({"repos": [{"repo": str(hooks), "rev": "v1", "hooks": [hook]}]})
    folder = made(auditor, FILES | {".pre-commit-config.yaml": settings, ".gitignore": "buoys/"})
    env = os.environ | {
        "PRE_COMMIT_HOME": str(auditor.folder / "cache"),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }

    def run():
        command = [sys.executable, "-m", "pre_commit", "run"]
        return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)

    failed = run()
    assert failed.returncode == 1 and "buoys.reader" in failed.stdout
    git(folder, "add", "--force", "buoys")
    assert run().returncode == 0
