import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
import typer
from rich.text import Text
from typer.testing import CliRunner

from auditor.cli.commands import app
from auditor.cli.display import describe
from auditor.model import Allowance, Progress
from auditor.version import __version__
from tests.driver import COMMAND, GH, bulk

RUN = ("run", "papers.jsonl")


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (("run", "absent.txt"), "absent.txt"),
        (("run", "empty.txt"), "empty.txt"),
        (("run", "photo.txt"), "photo.txt"),
        (("run",), "INPUT"),
        ((*RUN, "--colour"), "--colour"),
        ((*RUN, "--max-age", "soon"), "--max-age"),
        ((*RUN, "--fail-on", "bad"), "--fail-on"),
        ((*RUN, "--limit", "0"), "--limit"),
        ((*RUN, "--column", "abstract"), "--column"),
        ((*RUN, "--replay", "nowhere"), "nowhere"),
        ((*RUN, "--record", "a", "--replay", "b"), "--replay"),
        ((*RUN, "--overrides", "absent.toml"), "absent.toml"),
        ((*RUN, "--db", "notes.txt"), "notes.txt"),
        ((*RUN, "--db", "."), "."),
        ((*RUN, "--out", "notes.txt"), "notes.txt"),
        ((*RUN, "--out", "."), "README.md"),
        (("check",), "audit.db"),
        (("export", "--format", "csv"), "audit.db"),
        (("export", "--format", "xml"), "--format"),
        (("show", "x", "--db", "notes.txt"), "notes.txt"),
    ],
    ids=" ".join,
)
def test_bad_use_is_one_line_and_touches_nothing(auditor, args, named):
    auditor.write(bulk(1))
    files = {"empty.txt": b"", "photo.txt": b"\x89PNG\r\n\x1a\n\0\0", "notes.txt": b"my notes"}
    for name, content in (files | {"README.md": b"mine"}).items():
        (auditor.folder / name).write_bytes(content)
    before = {path: path.read_bytes() for path in auditor.folder.iterdir()}
    done = auditor(*args, exits=(2,))
    [line] = done.stderr.splitlines()
    assert named in line and not done.stdout and not auditor.web.log
    assert {path: path.read_bytes() for path in auditor.folder.iterdir()} == before


def test_a_refused_token_is_named(auditor):
    auditor.token = "bad-token"
    [line] = auditor("run", auditor.write(bulk(2)), exits=(2,)).stderr.splitlines()
    assert "refused the token" in line


def test_show_takes_any_name_of_a_paper(auditor):
    papers = auditor.run({"Tides of March": "No more.", "Tides of April": "Nothing else."})
    for name in (papers["Tides of March"]["id"], "tides of march", "March"):
        assert "Tides of March" in auditor("show", name).stdout
    assert "several" in auditor("show", "Tides", exits=(2,)).stderr
    assert "No paper" in auditor("show", "Waves", exits=(2,)).stderr


def test_control_characters_never_reach_the_terminal(auditor):
    path = auditor.write({"A\x1b[2J\x9b\u202eB": f"Our \x07code is at {GH}/bulk/r1."})
    commands = [("run", path), ("links", path), ("links", path, "--json"), ("export",)]
    done = [auditor(*command) for command in [*commands, ("export", "--format", "csv")]]
    done.append(auditor("run", "no\x1b[2Jfile", exits=(2,)))
    assert not set("\x1b\x9b\x07\u202e") & set("".join(it.stdout + it.stderr for it in done))


@pytest.mark.parametrize(("count", "command"), [(2000, "links"), (1, "run"), (2, "run")])
def test_a_reader_that_leaves_early_is_no_error(auditor, count, command):
    arguments = [*COMMAND, command, auditor.write(bulk(count))]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(arguments, cwd=auditor.folder, env=auditor.web.env(), **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("no_colour", [False, True])
def test_a_terminal_gets_a_bar_and_colour_unless_no_color_is_set(auditor, no_colour):
    auditor.web.pace = 1
    env = auditor.web.env() | {"TERM": "xterm", "NO_COLOR": "1" * no_colour}
    ours, theirs = pty.openpty()
    command = [*COMMAND, "run", auditor.write(bulk(8))]
    with subprocess.Popen(command, cwd=auditor.folder, env=env, stdout=theirs, stderr=theirs):
        os.close(theirs)
        seen = b""
        with os.fdopen(ours, "rb", buffering=0) as screen, pytest.raises(OSError):
            while True:
                seen += screen.read(4096)
    assert b"Checking links" in seen and b"due" in seen
    assert (b"\x1b[32m" in seen) is not no_colour


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_line(auditor):
    command = [*COMMAND, "links", auditor.write({"A": "No link."}), "--json"]
    buffered = auditor.web.env() | {"PYTHONUNBUFFERED": ""}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, env=buffered, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "error: cannot write: No space left on device.\n")


def test_progress_tells_done_due_quota_and_wait():
    allowances = [Allowance("GitHub GraphQL", 4990, 0), Allowance("Hugging Face", 0, 41.6)]
    state = Progress(print, "Checking links", 1200, 2000, lambda: allowances)
    said = "1,200 done, 800 due, GitHub GraphQL: 4,990 left, Hugging Face: waiting 42 s"
    assert describe(state) == said


def test_version_and_help_load_nothing_heavy(auditor):
    assert auditor("--version").stdout == f"auditor {__version__}\n"
    assert "$ auditor run" in auditor("run", "--help").stdout
    probe = "import sys, auditor.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"httpx", "github", "huggingface_hub", "jinja2", "sqlite_utils"} & set(loaded)


@pytest.mark.parametrize("name", typer.main.get_command(app).commands)
def test_help_shows_its_examples_as_they_are_typed(name):
    examples = typer.main.get_command(app).commands[name].epilog.split("\n\n")
    shown = CliRunner().invoke(app, [name, "--help"], env={"COLUMNS": "120"}).stdout
    assert all(example in Text.from_ansi(shown).plain for example in examples)


def test_the_shell_can_complete_a_command(auditor):
    shell = {"_AUDITOR_COMPLETE": "complete_bash", "COMP_WORDS": "auditor ch", "COMP_CWORD": "1"}
    assert auditor(**shell).stdout.split() == ["check", "changes"]
