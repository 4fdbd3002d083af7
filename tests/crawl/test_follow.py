import pytest

from tests.driver import CODE, GH, HF, WEIGHTS, artifact, auditor_in, offering, own
from tests.standin import HubRepo, Page, Repo, World

PAGE = f"""<title>Method</title><a href="{GH}/lab/hop">Code</a>
<footer>Template borrowed from <a href="{GH}/theme/site">Theme</a></footer>"""
README = f"""# Method
Download our pretrained weights from [the Hub]({HF}/lab/method-7b).
We start from [Base]({HF}/other/base) by another team."""
COLLECTION = "lab/all-689a13e29241d2e5690202fc"
SNAPSHOT = "http://web.archive.org/web/20200119032503/https://lab.example/old"
PAPERS = offering(
    {
        "page": "https://lab.github.io/method/",
        "short": "https://short.example/x",
        "collection": f"{HF}/collections/{COLLECTION}",
        "signpost": f"{GH}/lab/signpost",
        "circle": f"{GH}/lab/one",
        "typo": f"{GH}/lab/mytool",
        "rotten": "https://lab.example/old",
    }
) | {
    "cited": f"We build on {GH}/lab/hop. Our code is at {GH}/lab/my_tool.",
    "glued": f"Code is available at {GH}/lab/Net.Experiments show that it works.",
}


def world():
    return World(
        repos=[
            Repo("theme/site", CODE),
            Repo("lab/hop", CODE | {"README.md": README}),
            Repo("lab/my_tool", CODE),
            Repo("lab/Net.Experiments", CODE),
            Repo("lab/signpost", {"README.md": f"Our code has moved to {GH}/lab/my_tool."}),
            Repo("lab/one", {"README.md": f"Our code has moved to {GH}/lab/two."}),
            Repo("lab/two", {"README.md": f"Our code has moved to {GH}/lab/one."}),
        ],
        hub=[HubRepo("lab/method-7b", files=WEIGHTS), HubRepo("other/base", files=WEIGHTS)],
        collections={COLLECTION: ["models/lab/method-7b"]},
        pages={
            "lab.github.io/method": Page(PAGE),
            "short.example/x": Page(status=301, headers={"location": f"{GH}/lab/my_tool"}),
            "lab.example": Page("<title>Lab</title>"),
            "archive.org/wayback/available": Page(
                {"archived_snapshots": {"closest": {"url": SNAPSHOT, "status": "200"}}}
            ),
        },
    )


@pytest.fixture(scope="module")
def papers():
    with auditor_in(world()) as auditor:
        return auditor.run(PAPERS)


@pytest.mark.parametrize(
    ("title", "found"),
    [
        ("page", {"github:lab/hop": "project_page", "hf-model:lab/method-7b": "readme"}),
        ("short", {"github:lab/my_tool": "abstract"}),
        ("collection", {"hf-model:lab/method-7b": "collection"}),
        ("signpost", {"github:lab/my_tool": "readme"}),
        ("cited", {}),
    ],
)
def test_a_link_leads_to_the_papers_own_work_and_no_further(papers, title, found):
    further = {a["key"]: a["found_in"] for a in papers[title]["artifacts"] if a["via"]}
    assert (further, papers[title]["verdict"]) == (found, "available")


def test_signposts_in_a_circle_end(papers):
    assert own(papers["circle"]) == {"github:lab/one": "abstract", "github:lab/two": "readme"}


def test_both_readings_of_a_repair_are_checked(papers):
    assert papers["glued"]["verdict"] == "available"
    assert artifact(papers["glued"])["url"] == f"{GH}/lab/Net.Experiments"


def test_a_lost_link_stays_lost_and_gets_a_lead(papers):
    assert papers["typo"]["verdict"] == papers["rotten"]["verdict"] == "broken"
    assert artifact(papers["typo"])["suggestion"] == f"{GH}/lab/my_tool"
    assert artifact(papers["rotten"])["archived_copy"] == SNAPSHOT


def test_archives_that_fail_change_neither_status_nor_exit():
    with auditor_in(world()) as auditor:
        auditor.web.down |= {"archive.org", "archive.softwareheritage.org"}
        papers = auditor.run({"typo": PAPERS["typo"]})
    assert (papers["typo"]["verdict"], artifact(papers["typo"])["archived_copy"]) == (
        "broken",
        None,
    )


def test_what_a_page_led_to_outlasts_the_page():
    with auditor_in(world()) as auditor:
        auditor.run({"page": PAPERS["page"]})
        auditor.web.world.pages["lab.github.io/method"].status = 404
        auditor.check()
        assert "github:lab/hop" in own(auditor.papers()["page"])


@pytest.mark.parametrize(("state", "content"), [("public", "code"), ("private", None)])
def test_a_repository_holds_the_code_of_its_own_submodule(auditor, state, content):
    modules = f'[submodule "core"]\n\tpath = core\n\turl = {GH}/lab/core.git\n'
    wrapper = Repo("lab/wrapper", {"README.md": "# Method", ".gitmodules": modules, "core": -1})
    auditor.web.world.repos += [wrapper, Repo("lab/core", CODE, state=state)]
    paper = auditor.run({"T": f"Code is available at {GH}/lab/wrapper."})["T"]
    assert artifact(paper)["content"] == content
    assert (paper["verdict"] == "available") is bool(content)
