import pytest

from tests.driver import CODE, GH, artifact, auditor_in, own
from tests.sources.pdf import typesetting
from tests.standin import Page, Paper, Repo, World

DAY = "https://huggingface.co/papers/date/2025-01-16"


@pytest.fixture
def auditor():
    papers = {f"2501.{n:05}": Paper(f"T{n}", f"Study {n}.", daily="2025-01-16") for n in range(130)}
    papers["2501.00007"].comment = f"12 pages. Code: {GH}/lab/tool"
    papers["2501.00008"].hub_repo = f"{GH}/lab/tool"
    with auditor_in(World([Repo("lab/tool", CODE)], papers=papers)) as auditor:
        yield auditor


def test_every_spelling_of_an_id_is_one_paper_with_its_comment(auditor):
    spellings = ["2501.00007", "arXiv:2501.00007v2", "https://huggingface.co/papers/2501.00007"]
    [paper] = auditor.links(*spellings)
    assert (paper["id"], own(paper)) == ("2501.00007", {"github:lab/tool": "comment"})
    assert auditor.web.tally["export.arxiv.org"] == 1


def test_ids_are_fetched_in_batches_in_order_and_only_when_stale(auditor):
    ids = [f"2501.{n:05}" for n in reversed(range(130))]
    (auditor.folder / "ids.txt").write_text("\n".join(["2501.00999", *ids]))
    assert "2501.00999" in auditor("run", "ids.txt").stderr
    assert [paper["id"] for paper in auditor.export()] == ids
    assert auditor.web.tally["export.arxiv.org"] == 2
    asked = len(auditor.web.log)
    auditor("run", *ids[:3], "--fail-on", "not_stated", exits=(1,))
    assert len(auditor.web.log) == asked


def test_only_unknown_ids_are_bad_input(auditor):
    [line] = auditor("run", "2501.00999", exits=(2,)).stderr.splitlines()
    assert "2501.00999" in line and not (auditor.folder / "audit.db").exists()


def test_arxiv_being_down_is_unfinished_and_not_bad_input(auditor):
    auditor.web.down |= {"export.arxiv.org", "api.datacite.org"}
    assert "arXiv" in auditor("run", "2501.00007", "--max-wait", "0", exits=(3,)).stderr


def test_a_query_stops_at_its_limit(auditor):
    assert len(auditor.links("arxiv:cat:cs.CL", "--limit", "12")) == 12
    assert auditor.web.log[-1].param("search_query") == "cat:cs.CL"


def test_a_day_is_read_past_its_first_page(auditor):
    assert len(auditor.links(DAY)) == 130


def test_discover_finds_what_the_abstract_omits_and_remembers_it(auditor):
    auditor("run", "2501.00008")
    assert auditor.papers()["T8"]["verdict"] == "not_stated"
    auditor("run", "2501.00007", "2501.00008", "--discover")
    assert not auditor.web.tally["arxiv.org"]  # neither needs its PDF
    auditor("run", "2501.00008", "--max-age", "0")
    paper = auditor.papers()["T8"]
    assert (paper["verdict"], own(paper)) == ("available", {"github:lab/tool": "hub_paper_page"})
    assert artifact(auditor.papers()["T7"], "github:lab/tool")["found_in"] == "comment"


@pytest.mark.parametrize("place", ["abstract", "body"])
def test_discover_reads_the_pdf_once_and_keeps_arxivs_abstract(auditor, place):
    claim = f"Our code is available at {GH}/lab/tool."
    page = typesetting.Page().line("T9", size=18).line("Abstract", size=12, gap=20)
    page.lines(typesetting.ABSTRACT + [claim] * (place == "abstract"))
    page.line("1 Introduction", size=12, gap=12).body().lines([claim] * (place == "body"))
    auditor.web.world.pages["arxiv.org/pdf/2501.00009"] = Page(typesetting.pdf(page))
    for _ in range(2):
        auditor("run", "2501.00009", "--discover")
    paper = auditor.papers()["T9"]
    assert (paper["verdict"], own(paper)) == ("available", {"github:lab/tool": "fulltext"})
    assert paper["claim_sentence"] == claim
    assert auditor.sql("SELECT abstract FROM papers") == [("Study 9.",)]
    assert auditor.web.tally["arxiv.org"] == 1
