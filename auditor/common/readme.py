"""Reads a README into lines, paragraphs and links, in time linear in its length."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from html import unescape
from itertools import accumulate, islice, pairwise, takewhile
from typing import NamedTuple
from urllib.parse import unquote

from auditor.common.text import quoted

LONGEST_LINE = 1000  # longer ones are cut up, which bounds the cost of every pattern
MAX_LINKS = 2000
MAX_LIST = 30  # lines between an entry and the words that introduce its list
BACKSLASH = "\\"
PIECE = re.compile(rf".{{1,{LONGEST_LINE}}}(?:\s|$)|.{{{LONGEST_LINE}}}")
HEADING = re.compile(r"#|<h[1-6]|<summary|\*\*[^*]{1,60}\*\*:?$")
ADDRESS = re.compile(r"https?://[^\s<>\"'`()\[\]{}|\\\u3000-\u303f\uff00-\uffef]+")
MARKUP = re.compile(
    r"\]\([^()\s]*\)|<[a-zA-Z/][^<>]*>|^[\s>#*+-]*(?:\d+\.\s+)?(?:\[[ xX]?\])?|!\[|[\[\]*`]|~~"
    r"|\\(?=[][*_])"
)
LEVEL = re.compile(r"(#{1,6}) |<h([1-6])\b")
UNDERLINE = re.compile(r"={3,}|-{3,}")
HIDDEN_LINES = ("[//]:", "[comment]:")
STARS_AND_TAGS = re.compile(r"(?<=\S)\*+|\*++(?=\S)|</?(?:b|i|u|em|strong|mark)>")
# Not those of `train_net`, `__init__.py` or an address.
UNDERSCORES = re.compile(r"(?<![^\s*(\[\">])(_{1,3})([^\s_].{0,200}?)(?<![\s_])\1(?![\w/]|\.\w)")
IMAGE = re.compile(
    r"!\[([^\[\]]{0,200}+)\]\((?:[^()]|\([^()]{0,60}+\)){0,1000}+\)|<img\b([^<>]{0,1500}+)>"
)
ALT = re.compile(r"\balt ?= ?[\"']([^\"']{0,200})")
BADGE = re.compile(r"shields\.io/badge/([^?\"'<>]{1,200})-")
DEFINITION = re.compile(r"\[([^\[\]]{1,100})\]: *<?http")  # of a link by reference
REFERENCE = re.compile(r"\[([^\[\]]{1,100})\](?![:(])")
MEASUREMENT = re.compile(r"(?<![\w.-])\d+\.\d+(?![\w.])|\d ?%")
RUNS_A_SCRIPT = re.compile(r"\b(?:python3?|bash|sh|torchrun) [^\n]{0,80}\.(?:py|sh)\b")


@dataclass(slots=True)
class Line:
    """A line that is not blank."""

    text: str  # as written
    lower: str  # in lower case and without emphasis, which would hide "will **be** released"
    heading: str  # `lower` of the nearest heading above, or of this line itself
    is_heading: bool
    in_code: bool
    number: int
    follows_blank: bool = False
    _words: str | None = None

    @property
    def words(self) -> str:
        """The line in lower case, without addresses and markup."""
        if self._words is None:
            self._words = ADDRESS.sub(" ", plain(self.lower))
        return self._words

    @property
    def cited(self) -> str:
        """The line as evidence. One that is all markup is shown by its images' words, or raw."""
        if self.in_code:
            return f"README: {quoted(self.text.removesuffix(BACKSLASH).strip() or self.text)}"
        shown = (plain(unescape(it)) for it in (self.text, with_images_as_words(self.text)))
        words = next((it for it in shown if any(map(str.isalnum, it))), self.text)
        return f"README: {quoted(words.strip('| '))}"


class Paragraph(NamedTuple):
    """A paragraph, list, table or piece of code, as written."""

    text: str
    headings: str  # the trail of those above it, without the title: "Models / Small"
    in_code: bool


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

    def introduction(self, line: Line) -> str:
        """The words above a line or, for an entry, above its list or table, in the same section."""
        if line.is_heading:
            return ""
        above = reversed(self.lines[max(0, line.number - MAX_LIST) : line.number])
        worded = (it for it in above if "://" not in it.lower and any(map(str.isalpha, it.words)))
        return next((it.words for it in worded if it.heading == line.heading), "")

    def column_of(self, text: str, row: Line) -> str:
        """The words at the head of the table's column in which this row has the text."""
        above = reversed(self.lines[max(0, row.number - MAX_LIST) : row.number + 1])
        table = list(takewhile(lambda line: "|" in line.text, above))
        if len(table) < 2 or text not in row.text:
            return ""
        heads = table[-1].words.removeprefix("|").split("|")
        column = row.text.removeprefix("|").partition(text)[0].count("|")
        return heads[column].strip() if column < len(heads) else ""

    def paragraphs(self) -> Iterator[Paragraph]:
        """The text between blank lines, fences and headings. A heading opens its paragraph."""
        trail: dict[int, str] = {}
        held: list[Line] = []
        for line in [*self.lines, None]:
            if line and len(held) == 1 and held[0].is_heading and UNDERLINE.fullmatch(line.text):
                trail = _entered(trail, 1 if line.text[0] == "=" else 2, held[0])
            level = LEVEL.match(line.lower) if line and line.is_heading else None
            if held and (not line or level or line.follows_blank or _is_fence(line.text)):
                headings = " / ".join(filter(None, trail.values()))
                yield Paragraph("\n".join([it.text for it in held]), headings, held[0].in_code)
                held = []
            if line and level:
                trail = _entered(trail, int(level[2] or len(level[1])), line)
            if line and not _is_fence(line.text):
                held.append(line)

    @cached_property
    def links(self) -> list[tuple[str, Line]]:
        """Each address with its line. One that is given by reference has the line that uses it."""
        found = (
            (address.rstrip(".,;:!?*_"), self._using(line))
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

    def _using(self, line: Line) -> Line:
        defined = DEFINITION.match(line.lower)
        return self._references.get(defined[1], line) if defined else line

    @cached_property
    def _references(self) -> dict[str, Line]:
        lines = (line for line in reversed(self.lines_with(("]",))) if not line.in_code)
        return {label: line for line in lines for label in REFERENCE.findall(line.lower)}

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate([len(line.lower) + 1 for line in self.lines], initial=0))


def plain(markdown: str) -> str:
    """A line as its reader sees it, without markup."""
    return " ".join(MARKUP.sub("", _without_underscores(markdown)).split())


def with_images_as_words(markdown: str) -> str:
    """The text with each image replaced by what it says: a badge's label, or else its alt text."""

    def words(image: re.Match[str]) -> str:
        if badge := BADGE.search(image[0]):
            return re.sub(r"[\W_]+", " ", unquote(badge[1]))
        alt = ALT.search(image[2] or "")
        return image[1] or (alt[1] if alt else "")

    return IMAGE.sub(words, markdown)


def _without_underscores(text: str) -> str:
    return UNDERSCORES.sub(r"\2", text) if "_" in text else text


def _without_comments(text: str) -> str:
    first, *rest = text.split("<!--")
    return first + "".join(part.split("-->", 1)[-1] for part in rest)


def _is_fence(line: str) -> bool:
    return line.startswith(("```", "~~~")) and line.count("```") < 2


def _entered(trail: dict[int, str], level: int, heading: Line) -> dict[int, str]:
    """The headings by level, once this one has begun. The title and its row of links are blank."""
    is_title = not trail or ("http" in heading.lower and not any(trail.values()))
    above = {depth: words for depth, words in trail.items() if depth < level}
    return above | {level: "" if is_title else heading.words.strip("# ")}


def _lines(text: str) -> Iterator[Line]:
    pieces = [it for it in map(str.strip, text.splitlines()) if not it.startswith(HIDDEN_LINES)]
    if max(map(len, pieces), default=0) > LONGEST_LINE:
        pieces = [piece for line in pieces for piece in PIECE.findall(line) or [""]]
    kept = [(piece, not above) for above, piece in pairwise(["", *pieces]) if piece]
    heading, in_code = "", False
    for number, ((piece, follows_blank), (below, _)) in enumerate(pairwise([*kept, ("", True)])):
        lower, is_heading = piece.lower(), False
        if _is_fence(lower):
            in_code = not in_code
        elif not in_code:
            is_underlined = below.startswith(("===", "---")) and len(lower) < 60
            is_entry = lower.startswith(("- ", "* ", "+ "))  # what follows it is a rule
            is_heading = (is_underlined and not is_entry) or bool(HEADING.match(lower))
            if "*" in lower or "<" in lower:
                lower = STARS_AND_TAGS.sub("", lower)
            lower = _without_underscores(lower)
            heading = lower if is_heading else heading
        yield Line(piece, lower, heading, is_heading, in_code, number, follows_blank)
