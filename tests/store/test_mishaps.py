"""A database that is damaged, or that may only be read."""

import os
import sqlite3
from contextlib import closing

import pytest

from tests.driver import CODE, GH, ROOT, SOON
from tests.standin import Repo

TOOL = {"tool": f"Code is available at {GH}/lab/tool."}


def load_first_sample(auditor):
    with closing(sqlite3.connect(auditor.folder / "audit.db")) as db:
        db.executescript((ROOT / "tests/formats/1/audit.sql").read_text("utf-8"))


@pytest.mark.parametrize("damage", ["substr(zlib, 1, 9)", "'text'"])
@pytest.mark.parametrize(
    ("files", "verdict", "kinds"), [(CODE, "available", []), (SOON, "placeholder", ["emptied"])]
)
def test_a_damaged_answer_is_named_and_fetched_again(auditor, damage, files, verdict, kinds):
    auditor.web.world.repos.append(tool := Repo("lab/tool", CODE))
    auditor.run(TOOL)
    auditor.sql(f"UPDATE blobs SET zlib = {damage}")
    assert "damaged" in auditor("show", "tool").stdout
    tool.files = files
    auditor.check("--confirm", "1", exits=(len(kinds),))
    assert auditor.papers()["tool"]["verdict"] == verdict
    assert [kind for kind, _ in auditor.changes()] == kinds


def test_damage_stops_no_migration(auditor):
    load_first_sample(auditor)
    auditor.sql("UPDATE blobs SET zlib = substr(zlib, 1, 9)")
    assert auditor.export()


@pytest.mark.parametrize("age", ["new", "old"])
def test_a_read_only_database_is_shown_and_left_as_it_is(auditor, monkeypatch, age):
    load_first_sample(auditor)
    if age == "new":
        auditor("report")
    before = {path: path.read_bytes() for path in auditor.folder.glob("audit.db*")}
    # A test may run as root, whom no file mode stops.
    monkeypatch.setattr(os, "access", lambda _, mode, **__: not mode & os.W_OK)
    assert auditor("show", auditor.export()[0]["id"]).stdout and auditor("list").stdout
    assert auditor.changes()
    assert "Copy it" in auditor.check(exits=(2,)).stderr
    assert {path: path.read_bytes() for path in auditor.folder.glob("audit.db*")} == before
