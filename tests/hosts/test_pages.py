import pytest

from auditor.hosts.pages import MAX_ANCHORS, WebPage
from auditor.model import Anchor

LINK = '<a href="https://github.com/lab/tool">Code</a>'


def read(html):
    return WebPage(html, "https://lab.example/a/")


def on_github(url):
    return url if "github.com" in url else None


def anchors(html):
    return read(html).anchors(on_github)


def test_a_link_comes_with_its_words_and_its_heading():
    page = read(f"<title> Tide &amp;\n time</title><h2>Get it</h2><p>Our {LINK} is out.</p><p>No.")
    assert page.title == "Tide & time"
    assert page.anchors(on_github) == (
        Anchor("https://github.com/lab/tool", "Code", "Our Code is out.", "Get it"),
    )


def test_a_picture_lends_its_description():
    [anchor] = anchors('<a href="//github.com/a/b"><img alt="Repository"></a>')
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
    assert [anchor.in_margin for anchor in anchors(html.format(LINK))] == [in_margin]


@pytest.mark.parametrize("html", ["<!-- {} -->", "<script>let a = '{}'</script>"])
def test_what_a_reader_cannot_see_is_no_link(html):
    assert anchors(html.format(LINK)) == ()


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
    assert len(anchors(LINK + junk)) == 1


def test_links_are_bounded():
    assert len(anchors(f"<p>{LINK}</p>" * 500)) == MAX_ANCHORS


def test_the_credit_for_a_template_is_kept_on_any_site():
    credit = '<p>This website is adapted from <a href="https://kelp.example">Kelp</a>.'
    other = '<p>We thank <a href="https://fund.example">the Fund</a>.'
    assert [it.text for it in anchors(f"<p>{LINK}{other}{credit}")] == ["Code", "Kelp"]
    assert anchors(credit) == ()


@pytest.mark.parametrize(
    "html", ["", "<frameset><frame src=a></frameset>", "<a href>", "\0<body hidden>"]
)
def test_a_page_with_nothing_in_it(html):
    page = read(html)
    assert (page.title, page.headings, page.text, page.anchors(on_github)) == (None, [], "", ())
