"""Losses that are easy to miss, and checks that must not pass for quiet ones."""

import pytest

from auditor.cli import printing
from tests.driver import CODE, GH, HF, SOON, WEIGHTS, auditor_in, bulk, offering, own
from tests.standin import HubRepo, Page, Paper, Release, Repo, World

KEY = "github:lab/tool"
TOOL = {"tool": f"Code is available at {GH}/lab/tool."}
BOTH = {"tool": f"Code and pretrained models are available at {GH}/lab/tool."}
ON_PAGE = {"tool": "Code is available at https://tool.example/."}
BUTTON = f'<title>tool</title><a href="{GH}/lab/tool">Code</a>'
DRIVE = "drive.google.com/file/d/1aBcDeFgHiJkLmNoP/view"
NOW, ISSUE = ("--confirm", "1"), ("--issue", "me/watch")


@pytest.fixture
def tool():
    return Repo("lab/tool", CODE)


@pytest.fixture
def auditor(tool):
    pages = {"tool.example": Page(BUTTON), DRIVE: Page("<title>model.pt</title>")}
    world = World([tool, Repo("me/watch", CODE)], [HubRepo("lab/tool", files=WEIGHTS)], pages=pages)
    with auditor_in(world) as auditor:
        yield auditor


def saying(text):
    return CODE | {"README.md": f"# tool\n\n{text}\n"}


def verdict(auditor):
    return auditor.papers()["tool"]["verdict"]


@pytest.mark.parametrize("between", ["nothing", "the page is down", "the paper is revised"])
def test_what_delivered_stays_watched_once_it_is_unlinked(auditor, tool, between):
    auditor.run(ON_PAGE)
    page = auditor.web.world.pages["tool.example"]
    if between == "the page is down":
        page.status = 404
        auditor.check()
    page.body, page.status = "<title>tool</title>", 200
    auditor.check()
    if between == "the paper is revised":
        auditor.run({"tool": f"{ON_PAGE['tool']} We build on {GH}/me/watch."})
    assert verdict(auditor) == "available"
    tool.state = "private"
    auditor.check(*NOW, exits=(1,))
    assert auditor.changes() == [("vanished", KEY)]


def test_what_never_delivered_is_dropped_once_it_is_unlinked(auditor, tool):
    tool.files = SOON
    auditor.run(ON_PAGE)
    auditor.web.world.pages["tool.example"].body = "<title>tool</title>"
    auditor.check()
    assert KEY not in own(auditor.papers()["tool"])


@pytest.mark.parametrize("place", ["release", "file", "drive", "asset link"])
def test_weights_that_are_taken_out_are_one_loss_until_they_are_back(auditor, tool, place):
    release = [Release("v1", {"model.pt": 500_000_000})]
    full = {
        "release": (CODE, release),
        "file": (CODE | {"checkpoints/model.pt": 90_000_000}, []),
        "drive": (saying(f"Download our pretrained [weights](https://{DRIVE})."), []),
        "asset link": (saying(f"[Weights]({GH}/lab/tool/releases/download/v1/model.pt)"), release),
    }[place]
    tool.files, tool.releases = full
    assert auditor.run(BOTH)["tool"]["verdict"] == "available"
    tool.files, tool.releases = CODE, []
    for status in (0, 1, 0):
        auditor.check(*ISSUE, exits=(status,))
    assert len(auditor.changes()) == 1 and auditor.web.github.issues[0]["state"] == "open"
    tool.files, tool.releases = full
    auditor.check(*ISSUE)
    assert ("restored", KEY) in auditor.changes()
    assert auditor.web.github.issues[0]["state"] == "closed"


@pytest.mark.parametrize(
    ("paper", "readme"), [(TOOL, ""), (BOTH, f"Our weights are available at {HF}/lab/tool")]
)
def test_weights_that_moved_or_were_never_claimed_are_no_loss(auditor, tool, paper, readme):
    tool.releases = [Release("v1", {"model.pt": 500_000_000})]
    auditor.run(paper)
    tool.files, tool.releases = saying(readme), []
    auditor.check(*NOW)
    assert verdict(auditor) == "available"


@pytest.mark.parametrize(("has_release", "status"), [(True, 1), (False, 0)])
def test_clearing_up_after_a_loss_is_a_new_one_only_if_more_goes(
    auditor, tool, has_release, status
):
    tool.files = saying(f"Our weights are available at {HF}/lab/tool")
    tool.releases = [Release("v1", {"model.pt": 500_000_000})] * has_release
    auditor.run(BOTH)
    auditor.web.world.hub.clear()
    auditor.check(*NOW, exits=(1,))
    tool.files, tool.releases = CODE, []
    auditor.check(*NOW, exits=(status,))


@pytest.mark.parametrize(("address", "status"), [("me/watch", 0), ("lab/nowhere", 1)])
def test_a_signpost_is_a_loss_only_if_it_leads_nowhere(auditor, tool, address, status):
    auditor.run(TOOL)
    tool.files = {"README.md": f"Our code has moved to {GH}/{address}."}
    auditor.check(*NOW, exits=(status,))
    assert "No changes." in auditor.check(*NOW).stdout


def test_a_name_that_a_stranger_took_stays_lost_until_it_is_accepted(auditor, tool):
    auditor.run(TOOL)
    tool.state = "private"
    auditor.check(*NOW, *ISSUE, exits=(1,))
    tool.state, tool.id = "public", 77
    auditor.check(*NOW, *ISSUE, exits=(1,))
    [issue] = auditor.web.github.issues
    assert issue["body"].count("**Replaced**") == 1
    auditor.check(*ISSUE)
    assert auditor.changes() == [("replaced", KEY), ("vanished", KEY)]
    assert issue["state"] == "open"
    assert all("first seen" in text for text in auditor.reports().values())
    entry = f'[[add]]\npaper = "tool"\nurl = "{GH}/lab/tool"\nreason = "The authors made it anew."'
    (auditor.folder / "auditor.toml").write_text(entry)
    auditor.check(*ISSUE)
    assert issue["state"] == "closed"


@pytest.mark.parametrize(("files", "status"), [(SOON, 0), (CODE, 1)])
def test_a_tentative_link_is_a_loss_only_if_it_delivered(auditor, tool, files, status):
    tool.files = files
    auditor.run(TOOL)
    auditor.sql("""UPDATE links SET extra = '{"tentative":true}'""")
    tool.state = "private"
    auditor.check(*NOW, exits=(status,))


@pytest.mark.parametrize("status", [403, 404])
@pytest.mark.parametrize("links", ["repository", "mixed", "pages"])
def test_a_check_behind_a_web_filter_is_unfinished_and_accuses_nobody(auditor, status, links):
    sites = [f"site{n}.example" for n in range(5)]
    auditor.web.world.pages |= dict.fromkeys(sites, Page("<title>Tides</title>"))
    pages = offering({site: f"https://{site}/" for site in sites})
    before = auditor.run({"repository": TOOL, "mixed": ON_PAGE, "pages": pages}[links])
    hosts = ["api.github.com", "github.com", "tool.example", *sites]
    auditor.web.refusals |= dict.fromkeys(hosts, status)
    for _ in range(2):
        done = auditor.check(*NOW, "--max-wait", "0", exits=(3,))
    count = {"repository": 1, "mixed": 2, "pages": 5}[links]
    assert f"no answer: {count}" in done.stdout
    assert auditor.papers() == before and auditor.changes() == []


def test_one_page_that_keeps_failing_leaves_a_check_finished(auditor):
    auditor.run(ON_PAGE)
    auditor.web.down.add("tool.example")
    auditor.check()
    assert "no answer: 1" in auditor("check").stdout


def test_a_clock_that_ran_ahead_stops_no_check(auditor, tool):
    auditor.run(TOOL | {"model": f"Our model is available at {HF}/lab/tool."})
    auditor.sql("UPDATE targets SET tried_at = '2999-01-01T00:00:00Z'")
    auditor.sql("UPDATE observations SET last_seen = '2999-01-01T00:00:00Z'")
    tool.state = "private"
    auditor("check", *NOW, exits=(1,))
    assert auditor.sql("SELECT * FROM artifact_results WHERE checked_at > '2999'") == []


def test_a_loss_that_was_not_printed_is_told_by_the_next_check(auditor, tool, monkeypatch):
    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    auditor.run(TOOL)
    tool.state = "private"
    with monkeypatch.context() as patched:
        patched.setattr(printing, "changes", full_disk)
        auditor.check(*NOW, exits=(2,))
    assert "vanished" in auditor.check(exits=(1,)).stdout
    auditor.check()


def test_two_checks_at_once_tell_of_a_loss_once(auditor, tool):
    auditor.run(TOOL)
    tool.state, auditor.web.pace = "private", 1
    both = [auditor.start("check", "--max-age", "0", *NOW, *ISSUE) for _ in range(2)]
    assert sorted(process.wait() for process in both) == [0, 1]
    assert len(auditor.web.github.issues) == 1


@pytest.mark.parametrize(("at_first", "kinds"), [("", ["released"]), (f"{GH}/lab/tool", [])])
def test_a_link_that_a_later_search_discovers_is_a_release(auditor, at_first, kinds):
    paper = auditor.web.world.papers["2501.00001"] = Paper("Tool", "We study.", hub_repo=at_first)
    for _ in range(2):
        auditor("run", "2501.00001", "--discover", "--max-age", "0")
        paper.hub_repo = f"{GH}/lab/tool"
    assert [kind for kind, _ in auditor.changes()] == kinds


def test_a_promise_that_a_new_version_keeps_is_a_release(auditor):
    paper = auditor.web.world.papers["2501.00001"] = Paper("Tool", "Code will be released.")
    auditor("run", "2501.00001")
    paper.abstract = ON_PAGE["tool"]
    auditor("run", "2501.00001", "--max-age", "0")
    assert auditor.changes() == [("released", KEY)]


def test_a_page_that_comes_into_being_brings_a_release(auditor):
    page = auditor.web.world.pages["tool.example"]
    page.status = 404
    auditor.run(ON_PAGE)
    page.status = 200
    auditor.check()
    assert auditor.changes() == [("released", KEY)]


def test_a_release_gets_one_comment_on_the_issue_that_losses_use(auditor, tool):
    tool.files = SOON
    auditor.run(TOOL)
    auditor.check(*ISSUE, "--news")
    assert auditor.web.github.issues == []
    tool.files = CODE
    for _ in range(2):
        auditor.check(*ISSUE, "--news")
    [issue] = auditor.web.github.issues
    [comment] = [it.body for it in auditor.web.log if it.path.endswith("/comments")]
    assert b"lab/tool" in comment and issue["state"] == "closed"
    tool.state = "private"
    auditor.check(*NOW, *ISSUE, "--news", exits=(1,))
    assert auditor.web.github.issues == [issue] and issue["state"] == "open"
    assert "--issue" in auditor.check("--news", exits=(2,)).stderr


def test_a_check_of_named_papers_asks_afresh_about_those_alone(auditor, tool):
    tool.files = SOON
    auditor.run(TOOL | bulk(2))
    tool.files, asked = CODE, len(auditor.web.log)
    auditor("check", "tool", "no such paper", exits=(2,))
    assert len(auditor.web.log) == asked
    auditor("check", "tool", "--max-age", "7d")
    assert verdict(auditor) == "available"
    assert not any(b"bulk" in request.body for request in auditor.web.log[asked:])


@pytest.fixture
def forge(auditor):
    auditor.web.world.repos.append(repo := Repo("lab/tide", CODE, host="codeberg.org"))
    auditor.run({"Sparse routing of tides": "Code is available at https://codeberg.org/lab/tide."})
    return repo


@pytest.mark.parametrize("vanishes_first", [True, False])
def test_where_a_host_gives_no_id_the_first_commit_gives_a_stranger_away(
    auditor, forge, vanishes_first
):
    if vanishes_first:
        forge.state = "private"
        auditor.check(*NOW, exits=(1,))
    forge.state, forge.files = "public", {"README.md": f"[Weights]({HF}/lab/tool)", "bot.js": 5000}
    auditor.check(*NOW, exits=(1,))
    assert [kind for kind, _ in auditor.changes()] == ["replaced", "vanished"][: 1 + vanishes_first]
    assert [(paper["verdict"], len(paper["artifacts"])) for paper in auditor.export()] == [
        ("broken", 1)
    ]
    forge.files = forge.files | {"README.md": "The code of Sparse Routing of Tides."}
    auditor.check(*NOW)
    assert auditor.export()[0]["verdict"] == "available"


@pytest.mark.parametrize(("is_stranger", "kind"), [(True, "replaced"), (False, "restored")])
def test_a_name_that_returns_while_the_api_fails_waits_for_its_id(auditor, is_stranger, kind):
    there, api = auditor.web.world, "codeberg.org/api/v1/repos/lab/tide"
    there.repos.append(repo := Repo("lab/tide", CODE, host="codeberg.org"))
    there.pages[api] = Page({"id": 5, "stars_count": 1})
    auditor.run({"tides": "Code is available at https://codeberg.org/lab/tide."})
    repo.state = "private"
    auditor.check(*NOW, exits=(1,))
    repo.state, repo.files = "public", {"README.md": "# Another", "bot.js": 5000}
    there.pages[api] = Page("Busy", 503)
    auditor.check(*NOW)
    assert auditor.export()[0]["verdict"] == "broken"
    there.pages[api] = Page({"id": 5 + is_stranger, "stars_count": 1})
    auditor.check(*NOW, exits=(int(is_stranger),))
    assert [kind for kind, _ in auditor.changes()] == [kind, "vanished"]


def test_a_squashed_history_is_no_stranger_even_after_an_absence(auditor, forge):
    forge.files = CODE | {"more.py": 900}
    for forge.state, status in [("public", 0), ("private", 1), ("public", 0)]:
        auditor.check(*NOW, exits=(status,))
    assert [kind for kind, _ in auditor.changes()] == ["restored", "vanished"]


def test_a_repository_that_is_cleared_of_its_history_is_emptied(auditor, forge):
    for forge.files, status in [(SOON, 1), (CODE | {"more.py": 900}, 0)]:
        auditor.check(*NOW, exits=(status,))
    assert [kind for kind, _ in auditor.changes()] == ["emptied", "restored"]


@pytest.mark.parametrize(("title", "expected"), [("Method", "available"), ("Casino", "broken")])
def test_a_new_history_over_a_placeholder_counts_if_it_keeps_the_title(auditor, title, expected):
    auditor.web.world.repos.append(repo := Repo("lab/tide", SOON, host="codeberg.org"))
    auditor.run({"tides": "Code is available at https://codeberg.org/lab/tide."})
    repo.files = CODE | {"README.md": f"# {title}"}
    auditor.check(*NOW, exits=(0, 1))
    assert auditor.export()[0]["verdict"] == expected


@pytest.mark.parametrize(("is_filtered", "expected"), [(True, "unknown"), (False, "broken")])
def test_a_filters_404_on_the_very_first_run_accuses_nobody(auditor, is_filtered, expected):
    links = {f"site{n}": f"https://site{n}.example/code" for n in range(6)}
    auditor.web.world.pages |= {f"{name}.example/code": Page("", 404) for name in links}
    auditor.web.refusals |= {"api.github.com": 404} if is_filtered else {}
    papers = auditor.run(offering(links), exits=(3 if is_filtered else 0,))
    assert {paper["verdict"] for paper in papers.values()} == {expected}


def test_a_filters_404_on_a_collection_with_one_host_is_no_loss(auditor, forge):
    auditor.web.refusals |= dict.fromkeys(("codeberg.org", "api.github.com"), 404)
    auditor.check(*NOW, exits=(3,))
    assert auditor.changes() == [] and auditor.export()[0]["verdict"] == "available"
