import json

import pytest

from tests.driver import CODE, GH, artifact, auditor_in, own
from tests.sources.pdf import typesetting
from tests.standin import Article, Page, Paper, Repo, World
from tests.standin.wire import Response, json_response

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


ARTICLE = f"""<article><front><article-meta><title-group><article-title>Open</article-title>
</title-group></article-meta></front><body><sec><title>Code availability</title>
<p>Our code is available at {GH}/lab/tool.</p></sec></body></article>"""


@pytest.fixture
def journals(auditor):
    linked = f"Our code is available at {GH}/lab/tool."
    auditor.web.world.articles |= {
        "10.9999/open": Article("Open", "We map.", "901", "PMC801", ARTICLE),
        "10.9999/closed": Article("Closed", linked, "902"),
        "10.9999/(un)indexed;2-x": Article("Unindexed", linked),
        "10.9999/bare": Article("Bare", ""),
    }
    return auditor


def test_dois_and_pubmed_ids_are_looked_up_in_order_and_once(journals):
    ids = "PMC801\nPMID: 902\ndoi:10.9999/(UN)indexed;2-X\n10.9999/none\nPMID:7\n10.9999/bare"
    (journals.folder / "ids.txt").write_text(ids)
    said = journals("run", "ids.txt").stderr
    assert "10.9999/none: " in said and "PMID:7: " in said
    found = {title: list(own(paper).values()) for title, paper in journals.papers().items()}
    assert list(found.items()) == [
        ("Open", ["fulltext"]),
        ("Closed", ["abstract"]),
        ("Unindexed", ["abstract"]),
        ("Bare", []),
    ]
    asked = len(journals.web.log)
    journals("run", "PMC801", "PMID:902", "10.9999/bare")
    assert len(journals.web.log) == asked and len(journals.export()) == 4
    assert "Closed" in journals("show", "PMID:902").stdout


def test_catalogues_are_asked_in_batches(auditor):
    articles = {f"10.9999/{n}": Article(f"A{n}", "", str(n + 1) * (n % 2)) for n in range(50)}
    auditor.web.world.articles |= articles
    assert [paper["doi"] for paper in auditor.links(*articles)] == list(articles)
    assert [asked.host for asked in auditor.web.log] == ["ebi.ac.uk"] * 2 + ["api.crossref.org"]


@pytest.mark.parametrize(("host", "read"), [("ebi.ac.uk", 0), ("api.crossref.org", 1)])
def test_a_catalogue_that_is_down_leaves_its_ids_for_the_next_run(journals, host, read):
    ids = "2501.00001", "10.9999/closed", "10.9999/bare"
    journals.web.refusals[host] = 403
    assert "no paper" not in journals("run", *ids, exits=(3,)).stderr
    assert len(journals.export()) == 1 + read
    journals.web.refusals.clear()
    journals("run", *ids)
    assert len(journals.export()) == 3


def test_an_empty_reply_of_europe_pmc_is_asked_again(journals):
    shells = [json_response(200, {"version": "6.9"})]
    journals.web.first = lambda sent: shells.pop() if shells else None
    journals("run", "10.9999/closed")
    assert len(journals.export()) == 1 and not shells


def test_a_full_text_that_is_not_served_leaves_the_run_finished(journals):
    journals.web.first = lambda sent: Response(500) if "fullTextXML" in sent.url else None
    assert "only the abstract is read" in journals("run", "10.9999/open").stderr
    journals.web.first = lambda sent: None
    journals.web.log.clear()
    journals("run", "10.9999/open")
    assert any("fullTextXML" in sent.url for sent in journals.web.log)


def test_a_full_text_that_cannot_be_read_leaves_the_abstract(journals):
    journals.web.world.articles["10.9999/open"].jats = "<html>"
    assert "PMC801: only the abstract" in journals("run", "10.9999/open").stderr
    assert list(journals.papers()) == ["Open"]


def test_a_row_with_only_an_id_keeps_its_columns(journals):
    rows = f"PMID,Code,Cohort\n902,{GH}/bulk/r1,north\n"
    (journals.folder / "rows.csv").write_text(rows)
    for _ in range(2):
        journals("run", "rows.csv")
        [paper] = journals.export()
        assert own(paper) == {"github:lab/tool": "abstract", "github:bulk/r1": "field"}


def test_a_paper_that_is_looked_up_keeps_its_authors(journals):
    article = journals.web.world.articles["10.9999/open"]
    article.jats = ARTICLE.replace("Our code", "The code").replace("/lab/", "/adaquillon/")
    article.authors = (("Ada", "Quillon"),)
    [paper] = journals.links("10.9999/open")
    assert [(link["role"], link["tentative"]) for link in paper["artifacts"]] == [("own", False)]


def test_papers_from_one_request_to_crossref_keep_their_authors(auditor):
    articles = {f"10.9999/{n}": Article(f"Tides {n}", authors=(("Ada", "Quillon"),)) for n in "ab"}
    auditor.web.world.articles |= articles
    auditor("run", *articles)
    assert (
        auditor.sql("SELECT json_extract(extra, '$.authors') FROM papers")
        == [("Quillon, Ada",)] * 2
    )


def test_run_fetches_the_abstracts_that_records_lack_in_one_request(auditor):
    rows = [{"title": f"Mine {n}", "arxiv": f"2501.0000{n}" * (n % 2)} for n in range(5, 10)]
    (auditor.folder / "list.json").write_text(json.dumps(rows))
    assert len(auditor.links("list.json")) == 5 and not auditor.web.log
    for _ in range(2):
        auditor("run", "list.json")
    assert list(auditor.papers()) == [row["title"] for row in rows]
    assert auditor.papers()["Mine 7"]["verdict"] == "available"
    assert auditor.web.tally["export.arxiv.org"] == 1


@pytest.mark.parametrize("status", [406, 429, 503])
def test_datacite_stands_in_while_arxiv_throttles(auditor, status):
    auditor.web.refusals["export.arxiv.org"] = status
    auditor("run", "2501.00007", "2501.00008", "--max-wait", "0")
    assert [(it["id"], it["doi"]) for it in auditor.export()] == [
        ("2501.00007", None),
        ("2501.00008", None),
    ]
    auditor("run", "2501.00007", "2501.00999", "--max-wait", "0", exits=(3,))
    auditor.web.refusals.clear()
    auditor("run", "2501.00007")
    assert own(auditor.papers()["T7"]) == {"github:lab/tool": "comment"}


def test_paper_pages_are_asked_with_the_token_and_without_one_that_is_refused(auditor):
    answer, tokens = auditor.web.hub.answer, []

    def refusing(request):
        tokens.append(bool(request.token))
        return Response(401) if request.token else answer(request)

    auditor.web.hub.answer = refusing
    auditor("run", "2501.00008", "--discover", HF_TOKEN="hf_stale")
    assert tokens == [True, False] and own(auditor.papers()["T8"])


BARE = (
    "We route each cell of an ocean model to one of a few experts and skip the calm ones. The"
    " router is learnt from forty years of tides, and it halves the cost of a forecast at sea."
)


@pytest.mark.parametrize("is_on_hub", [True, False])
def test_discover_identifies_a_bare_abstract_and_keeps_its_id(auditor, is_on_hub):
    found = Paper("Calm cells", BARE.replace("forty", "40"), comment=f"Code: {GH}/lab/tool")
    found.hub_repo = f"{GH}/lab/tool"
    auditor.web.world.papers["2502.00001"] = found
    if not is_on_hub:
        auditor.web.hub.answer = lambda request: Response(404)
    (auditor.folder / "a.txt").write_text(BARE)
    [bare] = auditor.links("a.txt")
    for inputs in (["a.txt", "--discover"], ["a.txt"], ["2502.00001"]):
        auditor("run", *inputs)
        [paper] = auditor.export()
        assert (paper["id"], paper["arxiv_id"]) == (bare["id"], "2502.00001")
        assert (paper["title"], paper["verdict"]) == ("Calm cells", "available")


def test_discover_takes_no_paper_that_is_only_similar_and_does_not_search_twice(auditor):
    similar = f"{BARE.partition('. ')[0]}. The router is a rule of thumb that pilots have used."
    auditor.web.world.papers["2502.00001"] = Paper("Sequel", similar, hub_repo=f"{GH}/lab/tool")
    (auditor.folder / "a.txt").write_text(BARE)
    for _ in range(2):
        auditor("run", "a.txt", "--discover")
    assert auditor.export()[0]["arxiv_id"] is None and len(auditor.web.log) == 2
