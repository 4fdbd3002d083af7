import pytest

from auditor.model import REFERENCES, FoundIn, Passage
from auditor.sources.formats.jats import read_article
from auditor.sources.source import Unreadable

LINK = "https://github.com/example-lab/tidewater"
DOCTYPE = '<!DOCTYPE article PUBLIC "-//NLM//DTD JATS//EN" "journal.dtd">'
REFS = "".join(
    f'<ref id="r{n}"><label>{n}.</label><element-citation><name><surname>Reed</surname>'
    f'<given-names>A</given-names></name><pub-id pub-id-type="doi">10.99999/x.{n}</pub-id>'
    "</element-citation></ref>"
    for n in (1, 2, 3)
)


def article(body="", back="", meta="", title="Tides", after=""):
    return f"""<article><front><journal-meta><journal-title>Mud</journal-title></journal-meta>
<article-meta><article-id pub-id-type="pmid">9</article-id>
<article-id pub-id-type="doi">10.99999/Mud.1</article-id>
<title-group><article-title>{title}</article-title></title-group>
<pub-date><year>2031</year></pub-date>
<pub-date><day>2</day><month>3</month><year>2031</year></pub-date>
{meta}</article-meta></front><body>{body}</body><back>{back}</back>{after}</article>"""


def text(**parts):
    passages = read_article(article(**parts).encode()).passages
    return next(it.text for it in passages if it.found_in is FoundIn.FULLTEXT)


def test_the_parts_of_an_article(read):
    meta = """<abstract abstract-type="toc"><p>A teaser.</p></abstract>
<abstract><title>Abstract</title>
<sec><title>Results</title><p>Tides\nturn.</p></sec></abstract>"""
    body = f'<sec><title>Methods</title><p>See <uri xlink:href="{LINK}">it</uri>.</p></sec>'
    content = article(body, f"<ref-list>{REFS}</ref-list>", meta, "Tides &ndash; a&nbsp;survey")
    paper = read("a.xml", DOCTYPE + content).paper
    assert paper[1:6] == ("Tides – a survey", "9", None, "10.99999/mud.1", "2031-03-02")
    assert paper.columns["venue"] == "Mud"
    abstract, fulltext, references = paper.passages
    assert abstract == Passage(FoundIn.ABSTRACT, "Results: Tides turn.")
    assert fulltext.text == f"# Methods\n\nSee \\href{{{LINK}}}{{it}}."
    assert references.label == REFERENCES
    assert references.text.split("\n\n")[1] == (
        r"[2] Reed A \href{https://doi.org/10.99999/x.2}{10.99999/x.2}"
    )


@pytest.mark.parametrize(
    ("markup", "written"),
    [
        ('[<xref rid="r1">1</xref>, <xref rid="r3">3</xref>]', "[1,3]"),
        ('<xref rid="r1">[1]</xref>–<xref rid="r3">[3]</xref>', "[1,2,3]"),
        ('<sup><xref rid="r1 r2">1,2</xref></sup>', "[1,2]"),
        ('<xref rid="r2">Reed (2031)</xref>', "Reed (2031) [2]"),
    ],
)
def test_citations_stand_in_brackets(markup, written):
    assert text(body=f"<p>See {markup}.</p>", back=REFS) == f"See {written}."


@pytest.mark.parametrize(
    "parts",
    [
        {
            "meta": "<custom-meta><meta-name>Data availability</meta-name>"
            "<meta-value>Ask us.</meta-value></custom-meta>"
        },
        {"back": '<notes notes-type="data-availability"><p>Ask us.</p></notes>'},
        {"back": '<fn-group><fn fn-type="data-availability"><p>Ask us.</p></fn></fn-group>'},
        {"back": "<fn-group><fn><label>Data availability</label><p>Ask us.</p></fn></fn-group>"},
        {"back": "<sec><title>Data availability</title><p>Ask us.</p></sec>"},
    ],
)
def test_a_statement_gets_its_heading_wherever_it_is(parts):
    assert text(**parts).endswith("# Data availability\n\nAsk us.")


def test_a_statement_keeps_its_subsections_and_ends_before_untitled_notes():
    back = """<sec><title>Data availability</title>
<sec><title>Maps</title><p>Ask us.</p></sec></sec>
<fn-group><fn><p>Deceased.</p></fn></fn-group>"""
    assert text(back=back) == "# Data availability\n\nMaps: Ask us.\n\n# Notes\n\nDeceased."


def test_a_footnote_is_read_at_its_mark():
    back = f'<fn-group><fn id="f"><label>1</label><p>{LINK}</p></fn></fn-group>'
    found = text(body='<p>We share it<xref rid="f">1</xref>.</p>', back=back)
    assert found == f"We share it\\footnote{{{LINK}}}."


def test_a_link_does_not_take_in_the_full_stop():
    found = text(body=f'<p><ext-link xlink:href="{LINK}.">{LINK}.</ext-link></p>')
    assert found == f"\\href{{{LINK}}}{{{LINK}}}."


def test_reviews_are_left_out():
    review = "<sub-article><body><p>Share your code.</p></body></sub-article>"
    assert text(body="<p>Tides turn.</p>", after=review) == "Tides turn."


def test_a_set_keeps_its_good_articles(read):
    articles = f"{article(title='A')}<article><front/></article>{article(title='B')}"
    result = read("pmc.xml", f"<pmc-articleset>{articles}</pmc-articleset>")
    assert result.titles == ["A", "B"]
    assert result.warnings == ["pmc.xml:7: the record has no title or abstract"]


def test_the_dtd_is_not_loaded(write, read):
    write("journal.dtd", '<!ENTITY secret "loaded">')
    assert read("a.nxml", DOCTYPE + article(title="Tides &secret;")).titles == ["Tides"]


@pytest.mark.parametrize("reply", [b"", b"<error>no</error>", article().encode()[:-9]])
def test_a_reply_without_an_article_is_refused(reply):
    with pytest.raises(Unreadable):
        read_article(reply)


def test_references_without_ids_keep_their_own_numbers():
    back = "".join(f"<ref><mixed-citation>{work}</mixed-citation></ref>" for work in ("Ebb", "Mud"))
    references = read_article(article(back=back).encode()).passages[-1]
    assert references.text == "[1] Ebb\n\n[2] Mud"
