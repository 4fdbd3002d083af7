"""Compares repository names: with a mistyped one, and with a paper."""

import re
from collections.abc import Iterable

from auditor.common.text import squeezed
from auditor.model import Paper

DECORATION = re.compile(
    r"[_.-](?:official|code|release|public|pytorch|main|master|git)$|^official[_-]"
)
SHORTEST_MISTYPED = 6  # among shorter names, one letter makes another project
WORD = re.compile(r"[^\W_]+")


def nearest_name(wanted: str, candidates: Iterable[str]) -> str | None:
    """The candidate that differs only in punctuation, a stock suffix or one slip of the hand."""
    others = sorted(name for name in candidates if name.lower() != wanted.lower())
    for alike in (_same_letters, _same_but_for_decoration, _one_slip_apart):
        if found := [name for name in others if alike(wanted.lower(), name.lower())]:
            return found[0]
    return None


def likely_repositories(paper: Paper, addresses: Iterable[str]) -> list[str]:
    """An account's repositories whose names the paper uses, likeliest first."""
    title, abstract = _phrases(paper.title), _phrases(paper.abstract)
    # In an abstract only a coined name counts: any account may have a `models` or a `data`.
    coined = {squeezed(w) for w in re.findall(r"[\w-]+", paper.abstract) if w[1:] != w[1:].lower()}

    def likelihood(address: str) -> tuple[int, int]:
        written = DECORATION.sub("", address.rstrip("/").rpartition("/")[2].lower())
        name, words = squeezed(written), WORD.findall(written)
        signs = (
            name in title and len(name) > 2,
            name in coined or (len(words) > 1 and name in abstract),
            bool(words) and words[0] in coined and words[0] in title,
        )
        return next((len(signs) - rank for rank, sign in enumerate(signs) if sign), 0), len(name)

    ranked = sorted(addresses, key=likelihood, reverse=True)
    return [address for address in ranked if likelihood(address)[0]]


def _phrases(text: str) -> set[str]:
    words = WORD.findall(text.lower())
    return {"".join(words[at : at + n]) for at in range(len(words)) for n in range(1, 6)}


def _same_letters(one: str, other: str) -> bool:
    return squeezed(one) == squeezed(other) != ""


def _same_but_for_decoration(one: str, other: str) -> bool:
    return _same_letters(DECORATION.sub("", one), DECORATION.sub("", other))


def _one_slip_apart(one: str, other: str) -> bool:
    """One letter added, dropped, changed or swapped. Another number is another version."""
    one, other = squeezed(one), squeezed(other)
    if min(len(one), len(other)) < SHORTEST_MISTYPED or abs(len(one) - len(other)) > 1:
        return False
    if re.findall(r"\d+", one) != re.findall(r"\d+", other) or one[0] != other[0]:
        return False
    at = next((n for n, letter in enumerate(one) if letter != other[n : n + 1]), len(one))
    one, other = one[at:], other[at:]
    swapped = one[1::-1] + one[2:]
    return other in (one[1:], swapped) or other[1:] in (one, one[1:])
