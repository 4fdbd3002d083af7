import pytest

from auditor.hosts.pages import MAX_ANCHORS, read_page
from auditor.model import Anchor

LINK = '<a href="https://github.com/lab/tool">Code</a>'


def read(html):
    return read_page(html, "https://lab.example/a/", lambda url: "github" in url)


def test_a_link_comes_with_its_words_and_its_heading():
    page = read(f"<title> Tide &amp;\n time</title><h2>Get it</h2><p>Our {LINK} is out.</p><p>No.")
    assert page.title == "Tide & time"
    assert page.anchors == (
        Anchor("https://github.com/lab/tool", "Code", "Our Code is out.", "Get it"),
    )


def test_a_picture_lends_its_description():
    [anchor] = read('<a href="//github.com/a/b"><img alt="Repository"></a>').anchors
    assert (anchor.url, anchor.text) == ("https://github.com/a/b", "Repository")


@pytest.mark.parametrize(
    ("html", "in_margin"),
    [
        ("<footer><div>{}</div></footer>", True),
        ("<nav>{}</nav>", True),
        ('<div class="dark navbar-menu">{}</div>', True),
        ('<div id="site-footer">{}</div>', True),
        ("<nav></nav><div>{}</div>", False),
        ('<ul class="nav nav-pills"><li>{}</li></ul>', False),
        ('<div class="has-navbar-fixed-top">{}</div>', False),
    ],
)
def test_margins(html, in_margin):
    assert [anchor.in_margin for anchor in read(html.format(LINK)).anchors] == [in_margin]


@pytest.mark.parametrize("html", ["<!-- {} -->", "<script>let a = '{}'</script>"])
def test_what_a_reader_cannot_see_is_no_link(html):
    assert read(html.format(LINK)).anchors == ()


@pytest.mark.parametrize(
    ("html", "onward"),
    [
        ('<meta http-equiv="refresh" content="0;url=../b">', "https://lab.example/b"),
        ('<meta http-equiv="refresh" content="600;url=../b">', None),
        ('<noscript><meta http-equiv="refresh" content="0;url=/no-js"></noscript>', None),
    ],
)
def test_forwarding(html, onward):
    assert read(html).forwards_to == onward


@pytest.mark.parametrize(
    "junk",
    ["<" * 99_999, "<a " * 99_999, "<![x[ ]]>", '<a href="http://[x">', "<p>" * 99_999],
    ids=lambda junk: junk[:6],
)
def test_broken_markup_keeps_what_came_before(junk):
    assert len(read(LINK + junk).anchors) == 1


def test_links_are_bounded():
    assert len(read(f"<p>{LINK}</p>" * 500).anchors) == MAX_ANCHORS
