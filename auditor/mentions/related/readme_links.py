"""A README's links to artifacts, each with the words around it."""

import re
from collections.abc import Iterator
from itertools import islice
from urllib.parse import unquote

from auditor.mentions.markup import MARK, plain, prose_of
from auditor.model import Anchor

MAX_BLOCKS = 60  # paragraphs, lists and tables with a link worth a look
LONGEST_BLOCK = 20_000
NEARBY = 200
COMMAND = "command"  # the heading given to links in a code block

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)|^\[(?://|comment)\]:.*?$", re.DOTALL | re.MULTILINE)
_HEADING = re.compile(r" {0,3}(#{1,6}) |\s{0,20}<h([1-6])\b")
_UNDERLINE = re.compile(r"(?:={3,}|-{3,})\s*")
_IMAGE = re.compile(
    r"!\[([^\[\]]{0,200}+)\]\(((?:[^()]|\([^()]{0,60}+\)){0,1000}+)\)|<img\b([^<>]{0,1500}+)>"
)
_ALT = re.compile(r"\balt ?= ?[\"']([^\"']{0,200})")
_BADGE = re.compile(r"shields\.io/badge/([^?\"'<>]{1,200})-")
_TAG = re.compile(r"</?[a-z][a-z\d]{0,10}(?:\s[^<>]{0,300}+)?/?>")
_NEW_ITEM = re.compile(r"\n\s{0,20}(?:[-*+|>]|\d{1,3}\. |<(?:tr|li|p|br)\b)|<br ?/?>|[.!?]\s")


def anchors_in(readme: str, cues: tuple[str, ...]) -> Iterator[Anchor]:
    """The links in each block that holds a cue, under the trail of headings below the title."""
    blocks = (block for block in _blocks(readme) if any(cue in block[1] for cue in cues))
    for heading, block in islice(blocks, MAX_BLOCKS):
        prose = prose_of(_IMAGE.sub(_image_words, block[:LONGEST_BLOCK]))
        for mark, found in zip(MARK.finditer(prose.text), prose.links, strict=True):
            if found:
                before = _NEW_ITEM.split(prose.text[max(0, mark.start() - NEARBY) : mark.start()])
                after = _NEW_ITEM.split(prose.text[mark.end() : mark.end() + NEARBY])
                text = _words(found.caption)
                context = f"{_words(before[-1])} {'' if text else found.written} {_words(after[0])}"
                yield Anchor(found.target.url, text or found.written, context, heading)


def _blocks(readme: str) -> Iterator[tuple[str, str]]:
    trail: dict[int, str] = {}
    lines: list[str] = []
    in_code = False
    for line in [*_COMMENT.sub("", readme).splitlines(), ""]:
        is_fence = line.lstrip().startswith(("```", "~~~")) and line.count("```") < 2
        heading = None if in_code else _HEADING.match(line)
        if not in_code and len(lines) == 1 and _UNDERLINE.fullmatch(line):
            trail = _entered(trail, 1 if line[0] == "=" else 2, lines[0])
        if lines and (is_fence or heading or not line.strip()):
            yield COMMAND if in_code else " / ".join(filter(None, trail.values())), "\n".join(lines)
            lines = []
        if heading:
            trail = _entered(trail, int(heading[2] or len(heading[1])), line)
        if is_fence:
            in_code = not in_code
        elif line.strip():
            lines.append(line)


def _entered(trail: dict[int, str], level: int, heading: str) -> dict[int, str]:
    is_title = not trail or ("http" in heading and not any(trail.values()))
    above = {depth: words for depth, words in trail.items() if depth < level}
    return above | {level: "" if is_title else _words(heading[:NEARBY]).strip("# ")}


def _image_words(image: re.Match[str]) -> str:
    if badge := _BADGE.search(image[0]):
        return re.sub(r"[\W_]+", " ", unquote(badge[1]))
    alt = _ALT.search(image[3] or "")
    return image[1] or (alt[1] if alt else "")


def _words(text: str) -> str:
    return plain(MARK.sub("", _TAG.sub(" ", text)))
