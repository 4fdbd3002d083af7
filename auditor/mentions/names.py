"""The names that a paper gives to its own work."""

import re

from auditor.common.text import squeezed

_SHORT_NAME_WORDS = 8
_LONGEST = 80
_NAME = r"(?:\\[a-z]{1,10}\{|\*\*)?([A-Z][\w+]{0,30}(?:[.-][\w+]{1,20}){0,4})"
_INTRODUCED = re.compile(
    rf"(?:ntroduces?|resents?|roposes?|elease|called|named|dubbed|termed)\s{_NAME}"
    r"(?=[}*]{0,2}(?:[,:.]|\s?[(—–]|\s(?:-|to|for|an?|which|that)\b))"
)
_TITLED = re.compile(
    r"\s*([A-Z]?[a-z]*[A-Z\d][\w+.-]{1,30})(?: v?\d[\d.]*)?(?::| [-–—] )"
)  # "Tide: a router"
_INTRODUCING = ("ntroduce", "ropose", "resent")


def introduced(text: str) -> list[str]:
    """The names in "we propose Tide, a model" and "a model called Tide"."""
    return _INTRODUCED.findall(text)


def own_names(title: str | None, abstracts: list[str]) -> frozenset[str]:
    """The names, squeezed, that the title opens with or an abstract introduces."""
    names = [name for text in abstracts for name in introduced(text)]
    if titled := _TITLED.match(title or ""):
        names.append(titled[1])
    return frozenset(map(squeezed, names))


def short_name(abstract: str) -> str:
    """The name of the method that the abstract introduces, or else its first words."""
    for verb in _INTRODUCING:
        position = abstract.find(verb)
        if position >= 0 and (found := _INTRODUCED.search(abstract, position, position + 200)):
            return found[1]
    words = abstract[: 4 * _LONGEST].split()
    name = " ".join(words[:_SHORT_NAME_WORDS])
    is_whole = len(words) <= _SHORT_NAME_WORDS and len(name) <= _LONGEST
    return name if is_whole else f"{name[:_LONGEST].rstrip('.,;:')}…"
