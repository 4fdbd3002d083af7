import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.common.text import (
    counted,
    ended,
    percent,
    printable,
    shortened,
    sized,
    whole_words,
    words_of,
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a\x1b[2Jb\x07\x9b", "a[2Jb"),
        ("one\r\ntwo\tthree\u2028four", "one two three four"),
        ("gpj.\u202eexe\u2066\u200f", "gpj.exe"),
        ("half \ud83d a pair", "half  a pair"),
        ("می\u200cخواهم 数据 é\u00a0x", "می\u200cخواهم 数据 é\u00a0x"),
    ],
    ids=["escapes", "breaks", "bidi", "surrogate", "other-scripts"],
)
def test_printable(text, expected):
    assert printable(text) == expected


@settings(derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_printable_text_is_one_line_that_can_be_encoded(text):
    cleaned = printable(text)
    assert len(cleaned.splitlines()) <= 1
    assert not any(byte < 32 for byte in cleaned.encode())


@pytest.mark.parametrize(
    ("part", "whole", "expected"),
    [(1, 3, "33%"), (0, 3, "0%"), (3, 3, "100%"), (1, 999, "<1%"), (998, 999, ">99%"), (0, 0, "–")],
)
def test_percent(part, whole, expected):
    assert percent(part, whole) == expected


def test_sized():
    sizes = [0, 1, 999, 1500, 999_600, 90_000_000, 14_200_000_000, 2_500_000_000_000]
    expected = ["0 bytes", "1 byte", "999 bytes", "1.5 kB", "1 MB", "90 MB", "14 GB", "2.5 TB"]
    assert list(map(sized, sizes)) == expected


def test_shortened_cuts_between_words_where_it_can():
    assert shortened("short", 5) == "short"
    assert shortened("one two three four, fifth", 23) == "one two three four…"
    assert shortened("a " + "x" * 30, 10) == "a xxxxxxx…"


def test_counted_and_ended():
    assert [counted(1, "star"), counted(1200, "star")] == ["1 star", "1,200 stars"]
    assert [ended("Gone"), ended('It says "soon."')] == ["Gone.", 'It says "soon."']


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dialog/train_large.py", "dialog train large py"),
        ("myGPT2-HTTPServer", "my gpt 2 http server"),
        ("TideLLMs", "tide llms"),
        ("训练_v2", "训练 v 2"),
        ("données/Évaluer", "données évaluer"),
    ],
)
def test_words_of(name, words):
    assert words_of(name) == words.split()


def test_phrases_stand_one_a_line_and_match_whole_words():
    pattern = whole_words("""
        our  # not "four"

        we (?:use|adopt)
    """)
    assert pattern.findall("four hours of our work, as we adopt it") == ["our", "we adopt"]
