"""Finds where a claim with no link may be, so that the rules need read only a few sentences.

Most abstracts make no claim, so this is what reading costs. The cues are the rules' own phrases:
one pass looks for the letters that each begins with, and the whole phrase is tried only there.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from ahocorasick_rs import BytesAhoCorasick, Implementation

from auditor.common.text import any_of
from auditor.mentions.claims import timing, verbs, words
from auditor.mentions.claims.active import EVERYONE, MADE_PUBLIC_WORDS
from auditor.mentions.items import CODE

_REACH = 150  # characters from a cue to the words that bear it out
_LETTERS_ONLY = bytes(byte if bytes([byte]).islower() else ord(" ") for byte in range(256))


class Cue:
    """Phrases that call for reading their sentence.

    With `after`, they do so only straight after one of those words or an adverb. With `near`,
    only if that pattern matches too, from `back` characters before the phrase to `on` after.
    """

    def __init__(
        self,
        *phrases: str,
        after: Iterable[str] = (),
        near: str = "",
        back: int = _REACH,
        on: int = 30,
    ) -> None:
        self.stems = {stem for phrase in phrases for stem in _stems(phrase)}
        self.match = re.compile(rf"{_following(after)}{any_of(*phrases)}\b").match
        self._near, self._back, self._on = re.compile(near), back, on

    def is_borne_out(self, text: str, start: int) -> bool:
        return bool(self._near.search(text, max(0, start - self._back), start + self._on))


def _stems(pattern: str) -> Iterator[str]:
    """The letters with which each of the pattern's alternatives begins."""
    depth, start = 0, 0
    for sign in re.finditer(r"\\.|[(|)]|$", pattern):
        depth += {"(": 1, ")": -1}.get(sign[0], 0)
        if depth == 0 and sign[0] in ("|", ""):
            phrase, start = pattern[start : sign.start()], sign.end()
            if letters := re.match(r"[a-z][a-z -]+(?![?*{])", phrase):
                yield letters[0]
            elif optional := re.match(r"\(\?:([^()]*)\)\?(.+)", phrase):
                yield from _stems("|".join(optional.groups()))
            elif phrase.startswith("(?:") and phrase.endswith(")"):
                yield from _stems(phrase[3:-1])
            else:
                raise ValueError(f"a cue must begin with letters: {phrase}")


def _following(leads: Iterable[str]) -> str:
    """A pattern for the place after one of the words. Each look-behind must have one width."""
    widths = groupby(sorted(leads, key=len), len)
    behind = [rf"(?<=\b{any_of(*same)} )" for _, same in widths]
    endings = ("(?<=ly )", "(?<=ly and )", "(?<=['’](?:ll|ve) )", "(?<=n['’]t )")
    return any_of(*behind, *endings) if behind else ""


_ACTIVE = (*verbs.WE, *verbs.THIS_PAPER, *verbs.ADVERBS, *verbs.AUXILIARIES)
_PASSIVE = (*verbs.BE, *verbs.ADVERBS)
_GIVES = any_of(*verbs.PROVIDE, *verbs.HANDED_OVER)

CUES = (
    # Verbs that can share by themselves.
    Cue(*verbs.RELEASE, *verbs.SHARE, after=_ACTIVE),
    Cue(*verbs.SHARED, after=_PASSIVE),
    Cue(*verbs.TERSE, verbs.RELEASE_WORD, verbs.CONTACT),
    Cue(*verbs.OPEN, near=verbs.ADJECTIVE, back=60, on=40),
    # A weaker verb, such as "provide" or "found", is too common to be a cue. What it needs is one.
    Cue(*words.NAMED_PLACES, *words.TERMS),
    Cue(*words.SITES, near=words.PLACE, back=30),
    Cue(*timing.ASKING, near=timing.ON_REQUEST.holds.pattern, back=40),
    Cue(*timing.EVENTS, near=timing.LATER.holds.pattern, back=50),
    Cue(*timing.SOON),
    Cue(verbs.REQUESTED, after=_PASSIVE),
    Cue(*MADE_PUBLIC_WORDS, *EVERYONE, near=any_of(*verbs.MAKE, _GIVES) + " "),
    Cue(CODE, near=any_of(_GIVES, "will", "shall") + r"\b", back=80, on=80),
)
_STEMS = [(stem, cue) for cue in CUES for stem in sorted(cue.stems)]
_FINDER = BytesAhoCorasick(
    [f" {stem}".encode().translate(_LETTERS_ONLY) for stem, _ in _STEMS],
    implementation=Implementation.DFA,
)


def positions(lowered: str) -> list[int]:
    """Where the cues stand in a text that is in lower case."""
    text = lowered.replace("\n", " ")
    letters = f" {text}".encode("ascii", "replace").translate(_LETTERS_ONLY)
    return [
        start
        for number, start, _ in _FINDER.find_matches_as_indexes(letters, overlapping=True)
        if (cue := _STEMS[number][1]).match(text, start) and cue.is_borne_out(text, start)
    ]
