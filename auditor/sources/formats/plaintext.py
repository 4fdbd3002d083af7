"""Reads plain text, in which blank lines set the abstracts apart."""

import re
from collections.abc import Iterable, Iterator

from auditor.model import Record
from auditor.sources.columns import record_of
from auditor.sources.formats import prose
from auditor.sources.source import MAX_RECORD, TOO_LARGE, Reject, Source

_RULE = re.compile(r"[-=_*~#\x1a\s]*|```\w*\s*")
_LABEL = re.compile(
    r"(title|abstract|authors?|comments?|doi|arxiv|url|code|keywords|categories|date|year|venue)"
    r"(?:\s*:(?!//)|\s*$)",
    re.IGNORECASE,
)
_FACT = re.compile(r"(Journal|Published|Source|Conference|PMID|Link|Publisher):\s")
_SENTENCE_END = re.compile(r"[.!。][\"'”’)\]]*(?:\s|$)")
_LINK = re.compile(r"https?:|www\.|\w\.[a-z]{2,}/")
_SPEAKS = re.compile(r"\b(?:[Ww]e|[Oo]ur|is|are|will)\b")
_MAX_HEADING_WORDS = 25
_LONGEST_ABSTRACT = 4000

Fields = dict[str, str]


def read(source: Source) -> Iterator[Record]:
    prose.check(source.opening, source.reject)
    return papers(source.lines(), source.reject)


def papers(lines: Iterable[str], reject: Reject) -> Iterator[Record]:
    for fields in _with_titles(_mended(map(_fields, _blocks(lines, reject)))):
        if record := record_of(fields):
            yield record


def _blocks(lines: Iterable[str], reject: Reject) -> Iterator[list[str]]:
    block: list[str] = []
    size = start = 0
    for number, line in enumerate(lines, 1):
        if _RULE.fullmatch(line):
            yield from _abstracts_of(block)
            block, size = [], 0
            continue
        start, size = (start if size else number), size + len(line)
        if size <= MAX_RECORD:
            block.append(line.strip())
        elif block:
            reject(start, f"{TOO_LARGE}; set papers apart with blank lines")
            block = []
    yield from _abstracts_of(block)


def _abstracts_of(block: list[str]) -> list[list[str]]:
    """Splits a block into its lines if each is a paragraph and together they are too long."""
    paragraphs = [line for line in block if len(line) > 300]
    if sum(map(len, paragraphs)) > _LONGEST_ABSTRACT and len(paragraphs) > 2:
        return [[line] for line in block]
    return [block] if block else []


def _fields(block: list[str]) -> Fields:
    """The block's abstract, title and labelled lines; or its `heading`, if it is no more."""
    if any(_label(line) in ("title", "abstract") for line in block):
        return _labelled_fields(block)
    if len(block) <= 2 and _is_heading(" ".join(block)):
        return {"heading": " ".join(block).strip("# ")}
    if len(block) > 1 and _is_heading(block[0]) and _stands_alone(block):
        return {"heading": block[0].strip("# "), "abstract": "\n".join(block[1:])}
    return {"abstract": "\n".join(block)}


def _label(line: str) -> str | None:
    match = _LABEL.match(line)
    return match[1].lower() if match and not line[:3].islower() else None


def _labelled_fields(block: list[str]) -> Fields:
    lines: dict[str, list[str]] = {}
    name = "title" if _is_heading(block[0]) else "abstract"
    for line in block:
        if label := _label(line):
            name, line = label, line.partition(":")[2]
        elif name != "abstract" and (fact := _FACT.match(line)):
            name, line = fact[1].lower(), line[fact.end() :]
        elif name == "title" and lines.get(name) and not _is_heading(line):
            name = "abstract"
        lines.setdefault(name, []).append(line)
    return {name: "\n".join(parts).strip() for name, parts in lines.items()}


def _is_heading(text: str) -> bool:
    if text.startswith("#"):
        return not _LINK.search(text)
    words = text.split()
    if len(words) > _MAX_HEADING_WORDS or len(text) > 250 or _LINK.search(text):
        return False
    unnumbered = text.lstrip("0123456789.) ").replace("vs.", "")
    return not _SENTENCE_END.search(unnumbered) and not _SPEAKS.search(text)


def _stands_alone(block: list[str]) -> bool:
    """Whether the first line was ended on purpose, since the next word would have fitted."""
    first, second = block[0], block[1]
    room = max(map(len, block[1:])) - len(first) - len(second.split()[0])
    return first.startswith("#") or (room > 10 and not second[0].islower())


def _mended(blocks: Iterable[Fields]) -> Iterator[Fields]:
    """Joins the blocks of one paper: a label with its text, or an abstract with its last line."""
    held: Fields = {}
    for block in blocks:
        text = block.get("abstract", "")
        titled = "title" in held and "abstract" not in held and "title" not in block
        if text and (titled or held.get("abstract") == ""):
            held |= block
        elif held.get("abstract") and len(block) == 1 and _is_link_line(text):
            held["abstract"] += f"\n\n{text}"
        else:
            yield held
            held = block
    yield held


def _is_link_line(text: str) -> bool:
    """Whether it is a line such as `Project page: URL`, and not a sentence."""
    label, colon, rest = text.partition(": ")
    is_labelled = bool(colon and len(label) < 20 and _LINK.match(rest))
    return is_labelled and " " not in rest and not rest.endswith(".")


def _with_titles(blocks: Iterable[Fields]) -> Iterator[Fields]:
    """Makes a heading the title of the abstract under it, unless it stands over several."""
    heading, held, titled = "", None, False
    for block in blocks:
        if held is not None:
            titled = "heading" in block
            yield held | {"title": heading} if titled else held
            heading, held = "", None
        heading = block.pop("heading", heading)
        if heading and block and "title" not in block:
            held = block
        elif block:
            heading = ""
            yield block
    if held is not None:
        yield held | {"title": heading} if titled or len(heading.split()) > 2 else held
