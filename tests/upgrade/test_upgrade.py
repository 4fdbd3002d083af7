"""An upgrade is no change, hides none, and leaves an old cassette good."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.driver import CODE, GH, HF, auditor_in
from tests.standin import Page
from tests.upgrade.world import DRIVE, PAPERS, world

HERE = Path(__file__).parent


@pytest.fixture
def upgraded():
    with auditor_in(world()) as auditor:
        with closing(sqlite3.connect(auditor.folder / "audit.db")) as db:
            db.executescript((HERE / "audit.sql").read_text("utf-8"))
        yield auditor


def statuses(auditor):
    papers = auditor.papers().items()
    return {title: {it["url"]: it["status"] for it in row["artifacts"]} for title, row in papers}


@pytest.mark.parametrize("first", ["check", "run", "deep", "no token"])
def test_seeing_more_is_no_change(upgraded, first):
    if first == "run":
        upgraded.run(PAPERS, "--max-age", "0")
    upgraded.token = None if first == "no token" else upgraded.token
    for _ in range(2):
        upgraded.check("--confirm", "1", *["--deep"] * (first == "deep"))
    assert upgraded.changes() == []
    verdicts = {title: paper["verdict"] for title, paper in upgraded.papers().items()}
    assert [verdicts[it] for it in ("forge", "figshare", "wrapped", "branch")] == ["available"] * 4
    assert (verdicts["notice"], verdicts["emptyforge"]) == ("broken", "placeholder")
    assert verdicts["osf"] != "page_only" and verdicts["template"] != "available"
    assert statuses(upgraded)["download"][f"https://{DRIVE}"] == "missing"


def test_what_changed_meanwhile_is_told(upgraded):
    there = upgraded.web.world
    there.repo("lab/tool").state = there.repo("lab/forge", "codeberg.org").state = "private"
    there.repo("lab/soon").files = CODE
    there.repo("lab/release").releases = []
    there.hub[0].gated = "manual"
    there.pages["page.example/tides"] = Page("<title>404 Not Found</title><h1>Page not found</h1>")
    there.pages["zenodo.org/api/records/11"] = Page({"message": "No such record."}, 404)
    for status in (0, 1, 0):
        upgraded.check(exits=(status,))
    assert upgraded.changes() == [
        ("emptied", "github:lab/release"),
        ("gated", "hf-model:lab/model"),
        ("released", "github:lab/soon"),
        ("vanished", "github:lab/tool"),
        ("vanished", "web:codeberg.org/lab/forge"),
        ("vanished", "web:page.example/tides"),
        ("vanished", "web:zenodo.org/records/11"),
    ]


def test_what_was_first_seen_after_the_upgrade_is_watched(upgraded):
    upgraded.check()
    upgraded.web.world.pages["api.figshare.com/v2/articles/4401"] = Page({"message": "Gone."}, 404)
    upgraded.web.world.repo("lab/wrapped").state = "private"
    told = upgraded.check("--confirm", "1", exits=(1,)).stdout
    assert "figshare.com" in told and f"{GH}/lab/wrapped" in told


@pytest.mark.parametrize("flags", [(), ("--deep",)])
def test_an_old_cassette_gives_its_old_answers(auditor, flags):
    done = auditor("run", auditor.write(PAPERS), "--replay", HERE / "tape", *flags)
    assert not done.stderr and not auditor.web.log
    expected = json.loads((HERE / "statuses.json").read_text("utf-8"))
    found = statuses(auditor)
    del expected["viewer"]
    assert found.pop("viewer") == {f"{HF}/datasets/lab/tides": "unknown"}  # read anew, not asked
    assert found == expected


def test_an_address_that_is_read_anew_leaves_a_replay_finished(auditor):
    """The cassette holds lab/release, as if an older version had read lab/rel with glued text."""
    texts = {"glued": f"Code is available at {GH}/lab/rel."}
    assert not auditor("run", auditor.write(texts), "--replay", HERE / "tape").stderr
    assert all("older version" in it["artifacts"][0]["reason"] for it in auditor.export())


def test_a_paper_that_an_old_cassette_lacks_leaves_a_replay_unfinished(auditor):
    papers = auditor.write({"new": f"Code is available at {GH}/lab/another."})
    done = auditor("run", papers, "--replay", HERE / "tape", exits=(3,))
    assert "not in the cassette" in done.stderr


@pytest.mark.parametrize(("added", "kinds"), [("", []), (" It is there now.", ["released"])])
def test_a_promised_link_that_is_only_read_anew_is_no_release(upgraded, added, kinds):
    """As if the first version had not found the link in the promise."""
    upgraded.sql("DELETE FROM links")
    upgraded.sql("UPDATE verdicts SET verdict = 'promised'")
    upgraded.sql("UPDATE targets SET tried_at = NULL, confirmed = NULL, delivered = 0")
    upgraded.run({"tool": PAPERS["tool"] + added})
    assert [kind for kind, _ in upgraded.changes()] == kinds
