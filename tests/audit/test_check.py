import pytest

from tests.driver import CODE, GH, HF, SOON, WEIGHTS, artifact, auditor_in, bulk, offering
from tests.standin import HubRepo, Page, Release, Repo, World
from tests.standin.world import bulk_repo

KEY = "github:lab/tool"
LATER = "2026-01-01T00:00:00Z"
PAPERS = offering(
    {
        "tool": f"{GH}/lab/tool",
        "soon": f"{GH}/lab/soon",
        "model": f"{HF}/lab/model",
        "page": "https://lab.example/",
    }
)


@pytest.fixture
def auditor():
    world = World(
        [Repo("lab/tool", CODE, license="MIT"), Repo("lab/soon", SOON)],
        [HubRepo("lab/model", files=WEIGHTS)],
        pages={"lab.example": Page("<title>Method</title>")},
    )
    with auditor_in(world) as auditor:
        auditor("run", auditor.write(PAPERS))
        yield auditor


def report_on(auditor, title):
    [text] = [t for t in auditor.reports().values() if f"\n# {title}\n" in t]
    return text


def test_an_unchanged_collection_is_not_read_again_and_does_not_grow(auditor):
    auditor.run({f"P{n}": f"Code: {GH}/bulk/r{n}" for n in range(40) if bulk_repo(f"bulk/r{n}")})
    size, asked = (auditor.folder / "audit.db").stat().st_size, len(auditor.web.log)
    for _ in range(3):
        assert "No changes." in auditor.check().stdout
    assert (auditor.folder / "audit.db").stat().st_size == size
    assert not (auditor.folder / "audit.db-wal").exists()
    again = [f"{request.url} {request.body}" for request in auditor.web.log[asked:]]
    assert again and not any("README" in text or "entries" in text for text in again)


def test_stars_and_commits_are_updated_but_are_not_news(auditor):
    tool = auditor.web.world.repos[0]
    tool.stars, tool.last_commit = 900, LATER
    auditor.check()
    assert artifact(auditor.papers()["tool"])["stars"] == 900
    assert auditor.changes() == []


@pytest.mark.parametrize("token", ["standin-token", None])
def test_news_is_recorded_once(auditor, token):
    auditor.token = token
    tool, soon = auditor.web.world.repos
    soon.files, soon.last_commit = CODE, LATER
    tool.name, tool.old_names, tool.archived = "org/tool", ["lab/tool"], True
    tool.license, tool.releases = "GPL-3.0", [Release("v2")]
    assert "relicensed" in auditor.check().stdout
    assert "No changes." in auditor.check().stdout
    news = [(kind, KEY) for kind in ("archived", "moved", "new_release", "relicensed")]
    assert auditor.changes() == sorted([*news, ("released", "github:lab/soon")])


def test_a_link_that_appears_on_a_project_page_is_followed_and_is_news(auditor):
    auditor.web.world.repos.append(Repo("lab/method", CODE))
    auditor.web.world.pages["lab.example"].body += f'<a href="{GH}/lab/method">Code</a>'
    auditor.check()
    assert auditor.papers()["page"]["verdict"] == "available"
    assert auditor.changes() == [("released", "github:lab/method")]


@pytest.mark.parametrize("kind", ["vanished", "emptied", "replaced", "gated"])
def test_a_loss_fails_one_check_once_confirmed(auditor, kind):
    tool, model = auditor.web.world.repos[0], auditor.web.world.hub[0]
    match kind:
        case "vanished":
            tool.state = "private"
        case "emptied":
            tool.files, tool.last_commit = SOON, LATER
        case "replaced":
            tool.id += 1
        case "gated":
            model.gated = "manual"
    auditor.check()
    assert "confirmed" in report_on(auditor, "model" if kind == "gated" else "tool")
    auditor("check", exits=(1,))  # a doubt is due, however fresh
    auditor.check()
    assert auditor.changes() == [(kind, "hf-model:lab/model" if kind == "gated" else KEY)]


def test_a_blip_is_not_a_loss_and_a_return_is_news(auditor):
    tool = auditor.web.world.repos[0]
    for state, status in [("private", 0), ("public", 0), ("private", 0), ("private", 1)]:
        tool.state = state
        auditor.check(exits=(status,))
    tool.state = "public"
    auditor.check()
    assert auditor.changes() == [("restored", KEY), ("vanished", KEY)]


def test_a_run_cannot_swallow_an_alert(auditor):
    auditor.web.world.repos[0].state = "private"
    for _ in range(2):
        assert auditor.run(PAPERS, "--max-age", "0")["tool"]["verdict"] == "broken"
    assert auditor.changes() == []
    auditor("check", "--confirm", "1", exits=(1,))


def test_an_outage_records_nothing_and_leaves_the_last_answer(auditor):
    before = auditor.papers()
    auditor.web.down |= {"api.github.com", "huggingface.co", "lab.example"}
    auditor.check("--confirm", "1", exits=(3,))
    assert auditor.papers() == before and auditor.changes() == []


def test_a_cited_link_that_vanishes_is_no_loss(auditor):
    auditor.web.world.repos.append(Repo("other/base", CODE))
    auditor.run({"T": f"We build on {GH}/other/base. Our code is at {GH}/lab/tool."})
    auditor.web.world.repos.pop()
    auditor.check("--confirm", "1")
    assert artifact(auditor.papers()["T"], "github:other/base")["status"] == "missing"
    assert auditor.changes() == []


def test_what_one_check_cannot_reach_comes_first_in_the_next():
    with auditor_in() as auditor:
        auditor.run(bulk(100))
        auditor.sql("UPDATE observations SET last_seen = '2026-01-01T00:00:00Z'")
        reached = []
        for _ in range(2):
            auditor.web.github.points.limit = auditor.web.tally["github points"] + 2
            asked = len(auditor.web.log)
            auditor.check("--max-wait", "0", exits=(3,))
            bodies = b"".join(request.body for request in auditor.web.log[asked:])
            reached.append({n for n in range(100) if f'"r{n}"'.encode() in bodies})
    assert reached[0] and reached[1] and not reached[0] & reached[1]


def test_changes_can_be_limited_in_time(auditor):
    auditor.web.world.repos[0].archived = True
    auditor.check()
    assert "Paper" in auditor("changes", "--since", "1h").stdout
    auditor.sql("UPDATE changes SET at = strftime('%Y-%m-%dT%H:%M:%SZ', 'now', '-1 day')")
    assert auditor("changes", "--since", "1h").stdout == "No changes.\n"
