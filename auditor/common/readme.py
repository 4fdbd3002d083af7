"""A README as lines under headings, searchable in time linear in its length."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, islice

from auditor.common.text import quoted

LONGEST_LINE = 1000  # longer ones are cut up, which bounds the cost of every pattern
MAX_LINKS = 2000
PIECE = re.compile(rf".{{1,{LONGEST_LINE}}}(?:\s|$)|.{{{LONGEST_LINE}}}")
HEADING = re.compile(r"#|<h[1-6]|<summary|\*\*[^*]{1,60}\*\*:?$")
ADDRESS = re.compile(r"https?://[^\s<>\"'`()\[\]{}|\\\u3000-\u303f\uff00-\uffef]+")
MARKUP = re.compile(
    r"\]\([^()\s]*\)|<[a-zA-Z/][^<>]*>|^[\s>#*+-]*(?:\d+\.\s+)?(?:\[[ xX]?\])?|!\[|[\[\]*`]|~~"
)


RUNS_A_SCRIPT = re.compile(r"\b(?:python3?|bash|sh|torchrun) [^\n]{0,80}\.(?:py|sh)\b")


@dataclass(slots=True)
class Line:
    text: str
    lower: str
    heading: str  # the nearest above, or this line itself; in lower case
    is_heading: bool
    in_code: bool
    number: int
    _words: str | None = None

    @property
    def words(self) -> str:
        """The line in lower case, without addresses and markup."""
        if self._words is None:
            self._words = ADDRESS.sub(" ", plain(self.lower))
        return self._words

    @property
    def cited(self) -> str:
        return f"README: {quoted(plain(self.text))}"


class Readme:
    def __init__(self, text: str | None) -> None:
        self.lines = list(_lines(_without_comments(text or "")))
        self.lower = "\n".join([line.lower for line in self.lines])

    def lines_with(self, cues: Iterable[str]) -> list[Line]:
        """The lines that hold any of these lower-case strings. Far quicker than a pattern."""
        numbers = set()
        for cue in cues:
            at = self.lower.find(cue)
            while at >= 0:
                following = bisect_right(self._starts, at)
                numbers.add(following - 1)
                at = self.lower.find(cue, self._starts[following])
        return [self.lines[number] for number in sorted(numbers)]

    def mentions(self, cues: Iterable[str]) -> bool:
        return any(cue in self.lower for cue in cues)

    def lead_in(self, line: Line) -> str:
        """The words of the line above, which introduce a link that stands alone."""
        return self.lines[line.number - 1].words if line.number else ""

    @cached_property
    def links(self) -> list[tuple[str, Line]]:
        found = (
            (address.rstrip(".,;:!?*_"), line)
            for line in self.lines_with(("http",))
            for address in ADDRESS.findall(line.text)
        )
        return list(islice(found, MAX_LINKS))

    @cached_property
    def opening(self) -> str:
        """The title and first few lines, where a repository says what it is."""
        return " ".join(line.words for line in self.lines[:6])

    @property
    def title(self) -> str:
        return next((line.words for line in self.lines[:6] if line.words.strip()), "")

    @cached_property
    def is_manual(self) -> bool:
        """Whether it tells the reader to run a script."""
        return any(RUNS_A_SCRIPT.search(line.lower) for line in self.lines_with((".py", ".sh")))

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate([len(line.lower) + 1 for line in self.lines], initial=0))


def plain(markdown: str) -> str:
    return " ".join(MARKUP.sub("", markdown).split())


def _without_comments(text: str) -> str:
    first, *rest = text.split("<!--")
    return first + "".join(part.split("-->", 1)[-1] for part in rest)


def _lines(text: str) -> Iterator[Line]:
    """The lines that are not blank."""
    pieces = [line for line in map(str.strip, text.splitlines()) if line]
    if max(map(len, pieces), default=0) > LONGEST_LINE:
        pieces = [piece for line in pieces for piece in PIECE.findall(line)]
    heading, in_code = "", False
    for number, (piece, below) in enumerate(zip(pieces, [*pieces[1:], ""], strict=False)):
        lower = piece.lower()
        is_heading = False
        if lower.startswith(("```", "~~~")) and lower.count("```") < 2:
            in_code = not in_code
        elif not in_code and (
            HEADING.match(lower) or (below.startswith(("===", "---")) and len(lower) < 60)
        ):
            heading, is_heading = lower, True
        yield Line(piece, lower, heading, is_heading, in_code, number)
