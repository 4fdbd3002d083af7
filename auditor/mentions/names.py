"""The names that a paper gives to its own work."""

import re

_SHORT_NAME_WORDS = 8
_LONGEST = 80
_NAME = r"(?:\\[a-z]{1,10}\{|\*\*)?([A-Z][\w+]{0,30}(?:[.-][\w+]{1,20}){0,4})"
_INTRODUCED = re.compile(
    rf"(?:ntroduces?|resents?|roposes?|elease|called|named|dubbed|termed)\s{_NAME}"
    r"(?=[}*]{0,2}(?:[,:.]|\s?[(—–]|\s(?:-|to|for|an?|which|that)\b))"
)
_INTRODUCING = ("ntroduce", "ropose", "resent")


def introduced(text: str) -> list[str]:
    """The names in "we propose Tide, a model" and "a model called Tide"."""
    return _INTRODUCED.findall(text)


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
