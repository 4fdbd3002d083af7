import pytest

from auditor.common.readme import Readme, plain, with_images_as_words


@pytest.mark.parametrize(
    "words",
    ["will **be**", "*will* be", "_will_ be", "__will be__", "**_will_** be", "will <b>be</b>"],
)
def test_emphasis_hides_nothing(words):
    [line] = Readme(f"# Tide\n* Code {words} released.").lines_with(("code will be released",))
    assert (line.lower, line.words) == ("* code will be released.", "code will be released.")
    assert plain(line.text) == "Code will be released."


@pytest.mark.parametrize(
    "text",
    ["run train_net_v2 now", "see __init__.py", "https://a.example/_b_/c", "```\ncp *.py _a_\n```"],
)
def test_names_and_code_keep_their_marks(text):
    assert Readme(text).lower == text


def test_comments_are_not_read():
    assert Readme("one <!-- two\nthree -->\n[//]: # (four)\nfive").lower == "one\nfive"


def test_paragraphs_know_their_headings():
    text = "# Tide\none\n\nZoo\n---\n\n### Small\n\ntwo\nthree\n```\n# four\n```\n## Use\nfive"
    found = [it for it in Readme(text).paragraphs() if not it.text.startswith(("Zoo", "###"))]
    assert found == [
        ("# Tide\none", "", False),
        ("two\nthree", "zoo / small", False),
        ("# four", "zoo / small", True),
        ("## Use\nfive", "use", False),
    ]


def test_an_image_stands_for_its_label():
    text = '![x](https://img.shields.io/badge/HF-Demo-red) <img src="a.png" alt="Data"> ![Code](b)'
    assert with_images_as_words(text) == "HF Demo Data Code"
