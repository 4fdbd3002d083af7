import pytest

from auditor.model import FoundIn, Passage
from auditor.sources.formats.feeds import read_feed
from auditor.sources.source import Unreadable

ENTRY = """<entry><id>http://arxiv.org/abs/2501.00007v2</id><title>Sparse
  tides</title><summary> We model
tides. </summary><published>2025-01-03T10:00:00Z</published>
<arxiv:comment>9 pages</arxiv:comment><arxiv:doi>10.1234/A</arxiv:doi></entry>"""


def atom(entries):
    spaces = 'xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"'
    return f"<feed {spaces}><title>Query</title>{entries}</feed>"


def test_a_reply_of_the_api():
    [record] = read_feed(atom(ENTRY).encode())
    assert (record.title, *record[3:6]) == ("Sparse tides", "2501.00007", "10.1234/a", "2025-01-03")
    assert record.passages == (
        Passage(FoundIn.ABSTRACT, "We model tides."),
        Passage(FoundIn.COMMENT, "9 pages", "comment"),
    )


def test_an_error_entry_is_no_paper():
    entry = "<entry><id>http://arxiv.org/api/errors#bad</id><title>Error</title></entry>"
    assert read_feed(atom(entry).encode()) == []


@pytest.mark.parametrize("reply", [b"", b"<html></html>", atom(ENTRY).encode()[:-20]])
def test_a_broken_reply_is_refused(reply):
    with pytest.raises(Unreadable):
        read_feed(reply)


def test_the_daily_feed(read):
    item = (
        "<title>Tides</title><link>https://arxiv.org/abs/2501.00007</link><description>"
        "arXiv:2501.00007v1 Announce Type: new \nAbstract: We model tides.</description>"
    )
    paper = read("feed", f"<rss><channel><item>{item}</item></channel></rss>").paper
    assert (paper.arxiv_id, paper.passages[0].text) == ("2501.00007", "We model tides.")


def test_a_blank_line_before_the_declaration_does_no_harm(read):
    assert read("a.xml", f'\n<?xml version="1.0"?>{atom(ENTRY)}').titles == ["Sparse tides"]


def test_a_cut_feed_keeps_its_whole_entries(read):
    result = read("a.atom", atom(ENTRY * 2)[:-30])
    assert len(result.papers) == 1 and "the rest was not read" in result.warnings[0]


@pytest.mark.parametrize("entity", ['"text"', 'SYSTEM "private.txt"'])
def test_entities_are_not_expanded(write, read, entity):
    write("private.txt", "text")
    text = f"<!DOCTYPE feed [<!ENTITY e {entity}>]>" + atom("<entry><title>&e;</title></entry>")
    assert read("a.xml", text) == ([], ["a.xml: it declares XML entities, which are not expanded"])
