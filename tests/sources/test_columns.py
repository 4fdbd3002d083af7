import json

import pytest

from auditor.model import AuditError, FoundIn, Passage
from auditor.sources import Reader, parse_address
from auditor.sources.cleanup import plain_title, tidy
from tests.driver import auditor_in, own

LINK = "https://github.com/example-lab/tidewater"
PAGE = "https://awriter.github.io/"


@pytest.mark.parametrize(
    ("fields", "count"),
    [
        ({"homepage": f"{PAGE};;https://lab.example"}, 0),
        ({"homepage": PAGE, "google_scholar": "abc"}, 0),
        ({"Acknowledgements": f"We thank {LINK}."}, 0),
        ({"speaker_url": PAGE}, 0),
        ({"homepage": f"{PAGE}tides"}, 1),
    ],
)
def test_peoples_pages_and_thanks_are_no_artifacts(read, fields, count):
    assert len(read("a.json", json.dumps({"title": "Tides"} | fields)).paper.passages) == count


@pytest.mark.parametrize(
    ("header", "heading"),
    [("Code Availability Statement", "Code"), ("DAS", "Data"), ("Availability of data", "Data")],
)
def test_a_column_may_hold_an_availability_statement(read, header, heading):
    paper = read("a.csv", f"doi,{header}\n10.9999/a,On request.\n").paper
    text = f"# {heading} availability\n\nOn request."
    assert (paper.doi, paper.passages) == (
        "10.9999/a",
        (Passage(FoundIn.FULLTEXT, text, header.lower()),),
    )


def test_an_ignored_column_is_left_out_and_its_earlier_links_go():
    with auditor_in() as auditor:
        rows = f"title,code,demo,notes\nTides,{LINK}1,{LINK}2,Code: {LINK}3\n"
        (auditor.folder / "a.csv").write_text(rows)
        auditor("run", "a.csv")
        done = auditor("run", "a.csv", "--column", "ignore=Demo", "--column", "ignore=notes")
        assert list(own(auditor.export()[0])) == ["github:example-lab/tidewater1"]
        assert "warning" not in done.stderr


def test_ids_under_other_programs_names(read):
    assert read("a.json", '[{"pid": 17, "title": "Tides"}]').paper.source_id == "17"
    assert read("a.tsv", "Title Primary\tPub Year\nTides\t2031\n").titles == ["Tides"]
    assert read("a.txt", "RT Journal Article\nT1 Tides\nDO 10.9999/a\n").paper.doi == "10.9999/a"
    assert read("a.ris", "TY  - JOUR\nT1  - Tides\nL3  - 10.9999/a\n").paper.doi == "10.9999/a"


@pytest.mark.parametrize("joint", [" \xa0- ", "  – ", "\xa0\xa0-\xa0", "\t- ", "  -"])
def test_a_ris_tag_from_a_word_processor(read, joint):
    paper = read("a.ris", f"TY  - JOUR\nTI{joint}Tides\nAB{joint}We study.\nER{joint}\n").paper
    assert (paper.title, paper.passages[0].text) == ("Tides", "We study.")


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("10<sup>6</sup> tides", "10⁶ tides"),
        ("10&lt;sup&gt;−3&lt;/sup&gt; CO<inf>2</inf>", "10⁻³ CO₂"),
        ("2<sup><i>n</i>+1</sup> on the 1<sup>st</sup>", "2^(n+1) on the 1st"),
        ("<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> tide", "1/2 tide"),
        ("<mml:math><mml:msup><mml:mi>L</mml:mi><mml:mn>2</mml:mn></mml:msup></mml:math>", "L^2"),
        ("When a < b and c > d", "When a < b and c > d"),
    ],
)
def test_titles_keep_their_meaning(written, read):
    assert plain_title(written) == read


def test_a_namespace_is_no_link():
    tag = f'jats:ext-link xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="{LINK}"'
    assert tidy(f"<{tag}>code</jats:ext-link>") == f'<a href="{LINK}">code</a>'


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("https://doi.org/10.9999/A%2Fb", "doi:10.9999/a/b"),
        ("DOI: 10.9999/a.", "doi:10.9999/a"),
        ("https://journal.example/doi/full/10.9999/a?af=R", "doi:10.9999/a"),
        ("https://preprints.example/content/10.9999/2031.01.02v2.full", "doi:10.9999/2031.01.02"),
        ("pmid: 123", "pmid:123"),
        ("https://pubmed.ncbi.nlm.nih.gov/123/", "pmid:123"),
        ("PMCID: PMC45", "pmc:PMC45"),
        ("https://pmc.ncbi.nlm.nih.gov/articles/PMC45/", "pmc:PMC45"),
        ("10.48550/arXiv.2501.00001", "arxiv:2501.00001"),
    ],
)
def test_spellings_of_an_id(read, written, name):
    assert parse_address(written).name == read("ids.txt", written).paper.name == name


def test_bare_numbers_are_pmids_where_the_file_says_so(read):
    for name, text in (("pmid-tides-set.txt", "123\n456\n"), ("a.txt", "PMID\n123\n456\n")):
        assert [it.name for it in read(name, text).papers] == ["pmid:123", "pmid:456"]


def test_one_cause_in_many_files_is_one_warning(read, write):
    for n in range(5):
        write(f"shelf/{n}.txt", "")
        write(f"shelf/{n}.jsonl", '{"title": "Tides"}\n{"year": 2031}\n')
    assert read("shelf").warnings == [
        "shelf/0.jsonl:2: the record has no title or abstract",
        "5 files (shelf/0.txt, shelf/1.txt, shelf/2.txt, …): it is empty",
        "4 files (shelf/1.jsonl, shelf/2.jsonl, shelf/3.jsonl, …): the record has no title or"
        " abstract (at one line or more)",
    ]


def test_records_may_be_given_as_dictionaries():
    warnings = []
    with Reader({}, None, warnings.append) as reader:
        [paper] = reader.read([{"year": 2031}, {"title": "Tides", "id": 7}])
        with pytest.raises(AuditError, match="input 1"):
            reader.read([7])
    assert (paper.title, paper.source_id) == ("Tides", "7")
    assert warnings == ["input 1: the record has no title or abstract; its keys are: year"]


def test_a_workbook_that_is_too_wide_says_so(read, tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for row in (["title", "code"], ["Tides", *[None] * 600, LINK], ["Piers", *[None] * 600, LINK]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    result = read("a.xlsx")
    assert result.titles == ["Tides", "Piers"]
    assert result.warnings == ["a.xlsx:2: only the first 500 columns are read"]
