"""The XML exports other than JATS and feeds, and PubMed's text."""

import pytest

from auditor.model import REFERENCES, FoundIn, Passage

LINK = "https://github.com/example-lab/tidewater"


def test_pubmed_xml(read):
    paper = read(
        "set.xml",
        """<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD" "pubmed.dtd"><PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>9</PMID><Article><Journal><JournalIssue><PubDate>
<Year>2031</Year><Month>03</Month></PubDate></JournalIssue></Journal>
<ArticleTitle>Tides <i>in situ</i>.</ArticleTitle><Abstract>
<AbstractText Label="RESULTS">They turn.</AbstractText><AbstractText>Twice.</AbstractText>
</Abstract></Article></MedlineCitation><PubmedData><ReferenceList><Reference><ArticleIdList>
<ArticleId IdType="doi">10.99999/cited</ArticleId></ArticleIdList></Reference></ReferenceList>
<ArticleIdList><ArticleId IdType="doi">10.99999/own</ArticleId></ArticleIdList></PubmedData>
</PubmedArticle></PubmedArticleSet>""",
    ).paper
    assert paper[1:6] == ("Tides in situ", "9", None, "10.99999/own", "2031-03")
    assert paper.passages[0].text == "RESULTS: They turn.\n\nTwice."


PUBMED_TEXT = """1. J Mud. 2031 Jan 5;1(1):1-9. doi:
10.99999/mud.1.

Mapping tidal
flats.

[Article in German]

Reed A(1), Moss B(2).

Author information:
(1)Harbour Institute.

RESULTS: Tides turn.
AVAILABILITY: Ask us.

Copyright © 2031 Mud Press.

DOI: 10.99999/mud.1
PMID: 91 [Indexed for MEDLINE]

Conflict of interest statement: None since Jan. 2030.


2. J Mud. 2032;2:7.

A letter.

Fern C.

Comment on
    J Mud. 2031 Jan 5;1(1):1-9.

PMID: 92
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_pubmed_text(read, line_end):
    (first, second), warnings = read("abstract-set.txt", PUBMED_TEXT.replace("\n", line_end))
    assert first[1:6] == ("Mapping tidal flats", "91", None, "10.99999/mud.1", "2031-01-05")
    assert first.passages[0].text == "RESULTS: Tides turn.\n\nAVAILABILITY: Ask us."
    assert (second.title, second.passages, warnings) == ("A letter", (), [])


def test_endnote(read):
    paper = read(
        "library.xml",
        """<xml><records><record><titles><title><style>Tid</style><style>es</style></title></titles>
<abstract>They\x0bturn.</abstract><dates><year>2031</year></dates>
<electronic-resource-num>10.99999/mud.1</electronic-resource-num></record></records></xml>""",
    ).paper
    assert (paper.title, paper.doi, paper.published) == ("Tides", "10.99999/mud.1", "2031")
    assert paper.passages[0].text == "They turn."


def test_the_anthology(read):
    paper = read(
        "2031.mud.xml",
        f"""<collection id="2031.mud"><volume id="main"><meta><booktitle>Mud</booktitle>
<month>July</month><year>2031</year></meta>
<paper id="4"><title><fixed-case>T</fixed-case>ides</title>
<pwccode url="{LINK}">x</pwccode><pwcdataset url="https://osf.io/abcde">y</pwcdataset>
</paper></volume></collection>""",
    ).paper
    assert (paper.title, paper.source_id, paper.published) == (
        "Tides",
        "2031.mud-main.4",
        "2031-07",
    )
    assert paper.passages == (Passage(FoundIn.FIELD, LINK, "code"),)


def test_an_xml_workbook_with_skipped_cells_and_a_sheet_of_notes(read):
    def row(*cells):
        return (
            "<Row>"
            + "".join(f"<Cell {a}><Data>{text}</Data></Cell>" for a, text in cells)
            + "</Row>"
        )

    header = row(("", "Title"), ("", "Track"), ("", "Abstract"), ("", "Code"))
    cells = row(("", "Tides"), ('ss:Index="3"', "They turn."), (f'ss:HRef="{LINK}"', "here"))
    sheets = (row(("", "Made on Monday")), header + cells)
    content = "".join(f"<Worksheet><Table>{rows}</Table></Worksheet>" for rows in sheets)
    paper = read("Papers.xls", f"<Workbook>{content}</Workbook>").paper
    assert [it.text for it in paper.passages] == ["They turn.", f"[here]({LINK})"]


def test_tei(read):
    paper = read(
        "a.tei.xml",
        f"""<TEI><teiHeader><titleStmt><title>Tides</title></titleStmt><sourceDesc>
<idno type="DOI">10.99999/mud.1</idno></sourceDesc>
<abstract><p><s>They turn.</s><s>Twice.</s></p></abstract>
</teiHeader><text><body><div><head n="1">Methods</head>
<p>We share it<ref target="#foot_0">1</ref>.</p></div>
<note place="foot" xml:id="foot_0">Ask us.</note></body><back><div type="availability"><div>
<p>See <ref type="bibr" target="#b0">[7]</ref>.</p></div></div><listBibl><biblStruct xml:id="b0">
<title>Scripts</title><ptr target="{LINK}"/></biblStruct></listBibl></back></text></TEI>""",
    ).paper
    assert (paper.title, paper.doi) == ("Tides", "10.99999/mud.1")
    assert paper.passages == (
        Passage(FoundIn.ABSTRACT, "They turn. Twice."),
        Passage(
            FoundIn.FULLTEXT,
            "# Methods\n\nWe share it\\footnote{Ask us.}.\n\n# Data availability\n\nSee [1].",
        ),
        Passage(FoundIn.FULLTEXT, f"[1] Scripts. \\href{{{LINK}}}{{{LINK}}}", REFERENCES),
    )


@pytest.mark.parametrize("prolog", ["", '<?xml version="1.0"?><!-- a --><!DOCTYPE x:map [ ]>'])
def test_an_unknown_kind_is_named_by_its_root(read, prolog):
    assert read("a.xml", f"{prolog}<x:map/>").warnings == [
        "a.xml: it is XML of a kind that is not read: its root element is <map>"
    ]
