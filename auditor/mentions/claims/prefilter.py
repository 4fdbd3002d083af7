"""Where a claim with no link may be. Most abstracts make none, so this is what reading costs."""

import re

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from auditor.mentions.items import LITTLE_WORDS

_BEFORE = 60


def _after(words: str, letters: str) -> str:
    """Matches where `letters` end, if they follow one of the words or word endings."""
    return f"(?:{'|'.join(f'(?<={word} {letters})' for word in words.split())})"


_NO_NOUN_FOLLOWS = rf"(?! (?!(?:{LITTLE_WORDS}|and|\w+ly)\b)\w)"
_OPEN_SOURCE = r"(?:(?<=open.sourc)|(?<=opensourc))"

# Letters, and what must match where they end.
_SURE = {
    "avail": rf"(?!ability)\w*+(?:{_NO_NOUN_FOLLOWS}|{_after('is re be de ke', 'available')})",
    "aval": "",
    "avia": "[il]",
    "releas": "",
    "relas": "",
    "sourc": rf"{_OPEN_SOURCE}\w*+{_NO_NOUN_FOLLOWS}",
    "public": rf"(?:ly|ally)?\b{_NO_NOUN_FOLLOWS}",
    "publish": _after("we nd be is re ly so ll on", "publish") + "(?!er|ing)",
    "access": f"ible{_NO_NOUN_FOLLOWS}",
    "online": _after("is re ow be", "online"),
    "downloadable": "",
    "open": _after("is re we lly made", "open")
    + r"\b(?!-(?!access)| (?:problem|question|challenge))",
    "an open-weight": "",
    "share": _after("we nd ll ly so be is re en", "share"),
    "are sharing": "",
    "we disclose": "",
    "request": _after("on by le be er", "request"),
    "authors": _after("the ing", "authors"),
    "will ": r"(?:\w+ )?(?:be (?:\w+ed|made|put|up)|publici[sz]e|provide|make|upload|open|come"
    r"|follow|contribute)\b",
    "forthcoming": "",
    "coming soon": "",
    "provided": r"[.;]| to | for ",
    "provide ": r"(?:[\w-]++,? ){0,6}(?:code|implementation|script|software)",
    "downloaded": _after("be", "downloaded"),
    "included": r"[.;]",
    "accompan": r"(?:y|ies) th",
    "github": rf"\b{_NO_NOUN_FOLLOWS}|{_after('on at our', 'github')}",
    "hugging": _after("on at ia he om", "hugging"),
    "supplement": "ary|al|[.,]",
    "ancillary": " (?:material|file)",
    "project repo": "",
    " ship": "(?:s|ped)? as ",
    "pypi": "",
    "pip": r"(?<= pip)\b",
}
# "open-source" and "publicly available" before a noun count only after one of a few words.
_ADJECTIVES = {"sourc": _OPEN_SOURCE, "avail": "(?<=ly[ -]avail)", "access": "(?<=ly access)"}
_INTRODUCED = re.compile(
    r" (?:an?|first|new|novel|our|we|and|will|by|to|make|in the),? (?:[\w-]++,? ){0,2}"
    r"(?:open.?sourc|\w+ly.a\w+)$"
)


_STEMS = list(_SURE)
_FINDER = BytesAhoCorasick(
    [stem.encode() for stem in _STEMS], MatchKind.LeftmostLongest, Implementation.DFA
)
_TESTS = [
    re.compile(f"{_SURE[stem]}|(){_ADJECTIVES[stem]}" if stem in _ADJECTIVES else _SURE[stem])
    for stem in _STEMS
]


def positions(lowered: str) -> list[int]:
    lowered = lowered.replace("\n", " ")
    a_byte_a_letter = lowered.encode("ascii", "replace")
    return [
        start
        for number, start, end in _FINDER.find_matches_as_indexes(a_byte_a_letter)
        if (cue := _TESTS[number].match(lowered, end))
        and (not cue.lastindex or _INTRODUCED.search(lowered, max(0, end - _BEFORE), end))
    ]
