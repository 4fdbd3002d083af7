import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.common.text import printable
from auditor.report import escaping
from auditor.report.styled import StyledText, page_link, short_name, web_link
from tests.report.rendering import addresses, rendered, words

PIECES = [
    *"\\`*_[]()<>|~$&#!-+=.:@/\"' a1\n\x1b",
    "https://a.example",
    "&amp;",
    "1.",
    "    ",
    "---",
]
TEXTS = (
    st.lists(st.sampled_from(PIECES), max_size=7)
    .map("".join)
    .filter(lambda t: printable(t).strip())
)
TABLE = {"table", "thead", "tr", "th"}


@settings(derandomize=True, deadline=None, max_examples=400)
@given(TEXTS)
def test_any_text_reads_as_itself_wherever_markdown_puts_it(text):
    bare, code, link = map(
        escaping.markdown, (text, StyledText(text, "code"), page_link(text, "a.md"))
    )
    for page, tags in [
        (f"{bare}", {"p"}),
        (f"# {bare}", {"h1"}),
        (f"- {bare}", {"ul", "li"}),
        (f"- {code}", {"ul", "li"}),
        (f"| {bare} |\n|---|", TABLE),
        (f"| {code} |\n|---|", TABLE),
        (f"| {link} |\n|---|", TABLE | {"a"}),
    ]:
        shown = rendered(page)
        assert set(re.findall(r"<(\w+)", shown)) - {"code"} == tags
        assert words(shown) == " ".join(printable(text).split())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See https://a.example/b_c.", "See `https://a.example/b_c`."),
        ("(WWW.a.example) or me@a.example", "(`WWW.a.example`) or `me@a.example`"),
        ("Recall@10 of train_all.py, R&D", "Recall@10 of train_all.py, R&D"),
        ("$x$", r"\$x\$"),
    ],
)
def test_github_finds_no_link_or_formula_of_its_own(text, expected):
    assert escaping.markdown(text) == expected


@pytest.mark.parametrize("url", ["javascript:alert(1)", "data:text/html,x", "//a.example", "a.md"])
def test_only_a_web_address_becomes_a_link(url):
    assert escaping.markdown(web_link("x", url)) == escaping.html(web_link("x", url)) == "x"


def test_an_address_cannot_leave_its_link():
    link = web_link("x", 'https://a.example/a (b)|"<c>`\\?d=1&e=%20')
    expected = ["https://a.example/a%20%28b%29%7C%22%3Cc%3E%60%5C?d=1&e=%20"]
    assert addresses(rendered(escaping.markdown(link))) == expected
    assert addresses(escaping.html(link)) == expected


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("https://github.com/example-lab/tool", "example-lab/tool"),
        ("https://huggingface.co/datasets/example-lab/set", "datasets/example-lab/set"),
        ("https://www.lab.example/my%20page/", "lab.example/my page"),
        ("https://github.com/", "github.com"),
    ],
)
def test_name_of(url, name):
    assert short_name(url) == name
