"""A published database holds no key of the user's, and the next run goes on as if it did."""

import re
import sqlite3
import zlib
from contextlib import closing

import pytest

from auditor.store.publishing import make_public
from tests import test_privacy as planted
from tests.driver import CODE, GH, auditor_in
from tests.standin import Page, Paper, Repo

KEYED = "https://files.example/d?token=SECRET"
PAGE = Page("<title>Tides</title>")


def contents(auditor):
    """Every byte of the file, and of its compressed parts."""
    path = auditor.folder / "audit.db"
    with closing(sqlite3.connect(path)) as db:
        blobs = [zlib.decompress(blob) for (blob,) in db.execute("SELECT zlib FROM blobs")]
    return b"\n".join([path.read_bytes(), *blobs]).decode(errors="replace")


def publish(auditor):
    make_public(auditor.folder / "audit.db")
    return contents(auditor)


def results(auditor):
    return re.sub(r"'checked_at': '.*?'", "", str(auditor.export()))


def asked(auditor):
    return [request.url for request in auditor.web.log if request.host == "files.example"]


def test_no_planted_secret_is_published_and_the_next_run_gives_the_same_results():
    with auditor_in(planted.world()) as auditor:
        planted.write_inputs(auditor.folder)
        auditor("run", "subs.csv", exits=(0, 3))
        before, targets = results(auditor), auditor.sql("SELECT id, url, identity FROM targets")
        for _ in range(2):  # a job may fail before it reads anything
            left = {mark.lower() for mark in planted.MARK.findall(publish(auditor))}
            # A README is public, and a link is known by the name of its column.
            assert {mark for mark in left if not mark.startswith(("readme", "header"))} == set()
        auditor("run", "subs.csv", exits=(0, 3))
        assert results(auditor) == before
        assert auditor.sql("SELECT id, url, identity FROM targets") == targets


@pytest.mark.parametrize(
    "written",
    [
        r"\url{https://files.example/d?token=SECRET\_one}",
        "https://files.example/d?token=SECRET%5Fone",
        "https://ann:SECRET@files.example/d",
        f"[our page]({KEYED}) and {KEYED}2",
    ],
)
def test_any_spelling_comes_back_with_no_warning_or_change(auditor, written):
    auditor.web.world.pages["files.example/d"] = PAGE
    path = auditor.write({"[Re] Tides": f"Our data are available at {written} ."})
    auditor("run", path)
    before = results(auditor)
    assert "secret" not in publish(auditor).lower()
    assert "no longer" not in auditor("run", path).stderr
    assert results(auditor) == before


def test_a_link_is_not_asked_without_its_key_and_is_no_loss(auditor):
    auditor.web.world.pages["files.example/d"] = PAGE
    auditor.web.world.repos.append(Repo("lab/tide", CODE))
    auditor.run({"tides": f"Our data are at {KEYED}.", "other": f"Code is at {GH}/lab/tide."})
    publish(auditor)
    auditor.web.log.clear()
    assert "files.example" in auditor.check("--confirm", "1").stdout
    assert (asked(auditor), auditor.changes()) == ([], [])


def test_a_key_that_a_private_page_gave_is_hidden_until_that_page_gives_it_again(auditor):
    inner = "https://figshare.com/s/INNER"
    auditor.web.world.pages |= {
        "files.example/d": Page(f'<title>Tides</title><a href="{inner}">Data</a>'),
        "figshare.com/s/INNER": PAGE,
    }
    path = auditor.write({"Tides": f"Project page: {KEYED} ."})
    auditor("run", path)
    rows = "SELECT url, target FROM links", "SELECT id FROM observations"
    before = list(map(auditor.sql, rows))
    assert "INNER" in contents(auditor) and "INNER" not in publish(auditor)
    auditor("run", path, "--max-age", "0")
    assert list(map(auditor.sql, rows)) == before
    auditor.check()
    assert not auditor.sql("SELECT url FROM targets WHERE trouble NOTNULL")


def test_a_key_in_a_published_paper_stays_since_no_file_gives_it_again(auditor):
    auditor.web.world.pages["files.example/d"] = PAGE
    auditor.web.world.papers["2401.00001"] = Paper("Tides", f"Our data are at {KEYED}.")
    auditor("run", "2401.00001")
    publish(auditor)
    auditor.web.log.clear()
    auditor.check()
    assert KEYED in asked(auditor)
