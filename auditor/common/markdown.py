"""Parses Markdown, with the HTML inside it, into blocks and spans that know their source lines.

Plain text and reStructuredText go through the same parser. They indent prose, and so does HTML,
so only a fence makes a code block.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from itertools import groupby
from math import inf
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from urllib.parse import unquote

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock

MAX_CHARACTERS = 200_000  # of a repository's document; the rest is split into lines, not parsed
MAX_STEPS = 40_000  # of the parser; a short text can still make very many cells or scans
BLOCK_NESTING, SPAN_NESTING = 40, 6  # each level of open brackets is another scan of the text
LONGEST_ADDRESS = 2000
LONGEST_TITLE = 1000
LONGEST_UNDERLINED = 60  # a longer line above `---` is prose above a horizontal rule
ADDRESS = re.compile(r"https?://[^\s<>\"'`()\[\]{}|\\\u3000-\u303f\uff00-\uffef]+")
_COMMENT = re.compile(r"<!--(?<!`<!--).*?(?:-->|\Z)", re.DOTALL)
_COMMENT_LINE = ("[//]:", "[comment]:")
_HTML_HEADING = re.compile(r"\n[ \t]*+(?=(?:<(?:div|center|p)\b[^<>\n]*+> ?)?<[hH]([1-6])\b)")
_RST_HEADING = re.compile(r"(\n\n\w.*+\n)([~^]{5,}+)(?=\n)")
_TAG = re.compile(r"<(/?)(\w+)")
_TABLE_TAG = re.compile(r"`[^`]*`|<(/?t(?:able|[dhr]))\b")  # a code span is matched to pass it over
_ATTRIBUTE = re.compile(r"""\s(href|src|alt)\s*+=\s*+(?:"([^"]*)|'([^']*)|([^\s>]+))""")
_BADGE = re.compile(r"shields\.io/badge/([^?]{1,200})-")
_OUTWARD = re.compile(r"https?://|www\.|github\.com/", re.IGNORECASE)
_TASK = re.compile(r"\[([ xX]?)\](?![(\[])")


class Span(NamedTuple):
    """A run of text in one style. A line end is "\\n", and a break that a reader sees "\\n\\n"."""

    text: str  # of an image, its alt text
    href: str | None = None
    bold: bool = False
    is_code: bool = False
    image: str | None = None
    line: int = 1

    @property
    def leads_out(self) -> bool:
        return bool(self.href and _OUTWARD.match(self.href))

    @property
    def words(self) -> str:
        """What a reader sees: for a badge, the label that is drawn on it."""
        badge = _BADGE.search(self.image or "")
        return re.sub(r"[\W_]+", " ", unquote(badge[1])) if badge else self.text


@dataclass(slots=True, eq=False)
class Block:
    """A heading, a paragraph, an item's first paragraph, a row, fenced code or `[label]: URL`."""

    kind: Literal["heading", "text", "item", "row", "code", "definition"]
    line: int  # the first, from 1
    last_line: int  # with the closing fence, if there is one
    source: str = ""  # without the marks of its kind
    depth: int = 0  # how many lists it stands in
    level: int = 0  # of a heading
    language: str = ""  # of code
    cells: list[str] = field(default_factory=list)
    columns: list[str] = field(default_factory=list)  # the cells of a row's header
    headings: tuple["Block", ...] = ()  # of its sections, the outermost first

    @property
    def is_ticked(self) -> bool | None:
        """Whether a task is done; None for any other block."""
        box = _TASK.match(self.source) if self.kind == "item" else None
        return box[1].lower() == "x" if box else None


class Document:
    """A text's lines and blocks, without its comments."""

    def __init__(self, text: str, *, whole: bool = False) -> None:
        self.lines = without_comments(text).split("\n")
        # The parser keeps the definitions of links here, and counts its steps.
        self._env: dict[str, Any] = {"steps_left": inf if whole else MAX_STEPS}
        text = "\n".join(self.lines)[: None if whole else MAX_CHARACTERS]
        self.blocks = list(_in_sections(self._blocks(text)))

    @cached_property
    def title(self) -> str:
        """The first words from the first main heading on, or else from the top. A logo has none."""
        start = next((n for n, block in enumerate(self.blocks[:30]) if block.level in (1, 2)), 0)
        for block in self.blocks[start : start + 3]:
            spans = self.spans(block.source[:LONGEST_TITLE])
            if words := "".join(span.text for span in spans if not span.image).strip():
                return words.partition("\n")[0]
        return ""

    @cached_property
    def lines_in_html_cells(self) -> set[int]:
        """Their numbers. A cell runs from `<td>` to its table's next tag, or else has one line."""
        numbers: set[int] = set()
        opened = None
        for number, line, block in self.numbered():
            is_code = block and block.kind == "code"
            for tag in () if is_code else filter(None, _TABLE_TAG.findall(line.lower())):
                if opened and tag != "table":
                    numbers.update(range(opened, number + 1))
                opened = number if tag == "td" else None
                if opened:
                    numbers.add(number)
        return numbers

    def blocks_with(self, cues: Collection[str]) -> Iterator[Block]:
        """The blocks that may hold any of these strings, if only in a link given by reference."""
        definitions = self._env.get("references", {}).values()
        if any(cue in definition["href"] for definition in definitions for cue in cues):
            cues = [*cues, "["]
        return (block for block in self.blocks if any(cue in block.source for cue in cues))

    def numbered(self) -> Iterator[tuple[int, str, Block | None]]:
        """Each line as written, with its number and the block that it belongs to."""
        owners = {n: block for block in self.blocks for n in range(block.line, block.last_line + 1)}
        return ((n, line, owners.get(n)) for n, line in enumerate(self.lines, 1))

    def spans(self, source: str, line: int = 1) -> list[Span]:
        """The text, links, images and code in a block's source, a cell or a line."""
        return [part for span in _spans(source, line, self._env) for part in _bare_links(span)]

    def _blocks(self, text: str) -> Iterator[Block]:
        tokens = _parser(BLOCK_NESTING).parse(_with_plain_headings(text), self._env)
        depth, row = 0, Block("row", 0, 0)
        for n, token in enumerate(tokens):
            start, end = token.map or (0, 0)
            following = tokens[n + 1] if token.nesting > 0 else token
            if token.tag == "li":
                depth += token.nesting
                if token.nesting > 0 and following.type != "paragraph_open":
                    yield Block("item", start + 1, start + 1, "", depth)
            elif token.type == "paragraph_open":
                is_item = tokens[n - 1].type == "list_item_open"
                yield Block("item" if is_item else "text", start + 1, end, following.content, depth)
            elif token.type == "heading_open":
                yield from _heading(following.content, token.markup, token.tag, start + 1, depth)
            elif token.type == "fence":
                code = "\n".join(self.lines[start + 1 : start + 1 + token.content.count("\n")])
                language = token.info.strip().partition(" ")[0].lower()
                yield Block("code", start + 1, end, code, depth, language=language)
            elif token.type == "definition":
                yield Block("definition", start + 1, end, " ".join(self.lines[start:end]), depth)
            elif token.type == "tr_open":
                columns = [] if following.tag == "th" else row.columns or row.cells
                row = Block("row", start + 1, end, self.lines[start], depth, columns=columns)
                yield row
            elif token.type in ("th_open", "td_open"):
                row.cells.append(following.content)


@lru_cache(maxsize=32)
def parse(text: str) -> Document:
    """A repository's document. Several readers want the same one, and it is parsed only once."""
    return Document(text)


def without_comments(text: str) -> str:
    """The text as a reader sees it, with every line where it was."""
    text = _COMMENT.sub(_blanked, text.replace("\r\n", "\n").replace("\r", "\n"))
    lines = text.split("\n")
    return "\n".join("" if line.lstrip().startswith(_COMMENT_LINE) else line for line in lines)


def joined(spans: Iterable[Span]) -> Iterator[Span]:
    """One span for each link, and one for each run of text in one weight between them."""
    for _, run in groupby(spans, lambda span: span.href or span.bold):
        first, *rest = run
        yield first._replace(text="".join([first.text, *(span.text for span in rest)]))


@cache
def _parser(nesting: int) -> "MarkdownIt":
    """Finds blocks only. Spans cost twice as much, and are parsed where a reader asks for them."""
    from markdown_it import MarkdownIt

    options = {"maxNesting": nesting, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    # With HTML blocks on, a fence or a link right under `<details>` would not be read.
    parser.block.ruler.disable(["code", "html_block"])
    parser.block.ruler.before(
        "table", "limit", _stop_at_limit, {"alt": ["blockquote", "paragraph"]}
    )
    parser.core.ruler.enableOnly(["block"])
    return parser


def _stop_at_limit(state: "StateBlock", _start: int, end: int, _silent: bool) -> bool:
    """A rule that takes all the remaining lines, once the steps and tokens pass the limit."""
    state.env["steps_left"] -= 1
    if len(state.tokens) < state.env["steps_left"]:
        return False
    state.line = end
    return True


def _blanked(comment: re.Match[str]) -> str:
    return "\n" * comment[0].count("\n") if comment[0].endswith("-->") else comment[0]


def _with_plain_headings(text: str) -> str:
    """Respells the headings of HTML and reStructuredText, whose `~~~~~` would open a fence."""
    text = _HTML_HEADING.sub(lambda tag: f"\n{'#' * int(tag[1])} ", f"\n\n{text}\n")
    return _RST_HEADING.sub(r"\1---", text)[2:]


def _heading(source: str, mark: str, tag: str, line: int, depth: int) -> Iterator[Block]:
    """An underline makes a heading of the last line above it, and not of the whole paragraph."""
    above, _, title = source.rpartition("\n")
    last_line = line + source.count("\n")
    if mark == "-" and len(title) >= LONGEST_UNDERLINED:
        yield Block("text", line, last_line, source, depth)
        return
    if above:
        yield Block("text", line, last_line - 1, above, depth)
    yield Block("heading", last_line, last_line, title, depth, level=int(tag[1]))


def _in_sections(blocks: Iterable[Block]) -> Iterator[Block]:
    headings: tuple[Block, ...] = ()
    for block in blocks:
        if block.kind == "heading":
            headings = (*(above for above in headings if above.level < block.level), block)
        block.headings = headings
        yield block


def _spans(source: str, line: int, env: dict[str, Any]) -> Iterator[Span]:
    style = Span("", line=line)
    parser = _parser(SPAN_NESTING)
    for token in parser.inline.parse(source, parser, env, []):
        opens, name, attributes = token.nesting >= 0, token.tag, token.attrs
        if token.type == "html_inline" and (tag := _TAG.match(token.content)):
            opens, name = not tag[1], tag[2].lower()
            attributes = {key: "".join(value) for key, *value in _ATTRIBUTE.findall(token.content)}
        if token.type.endswith("break"):
            yield style._replace(text="\n" if token.type == "softbreak" else "\n\n")
        elif token.type in ("text", "text_special", "code_inline") and token.content:
            yield style._replace(text=token.content, is_code=style.is_code or name == "code")
        elif name == "img":
            alt = token.content if token.type == "image" else attributes.get("alt", "")
            yield style._replace(text=str(alt), image=str(attributes.get("src", "")))
        elif name == "a":
            style = style._replace(href=str(attributes.get("href", ""))[:LONGEST_ADDRESS] or None)
            yield style  # so that a link with no text is kept
        elif name in ("b", "strong"):
            style = style._replace(bold=opens)
        elif name == "code":
            style = style._replace(is_code=opens)
        elif name in ("br", "p", "li", "tr", "td"):
            yield style._replace(text=" " if name == "td" else "\n\n")
        if ends := token.type.endswith("break") + token.content.count("\n"):
            style = style._replace(line=style.line + ends)


def _bare_links(span: Span) -> Iterator[Span]:
    """An address in prose is a link too."""
    position = 0
    for found in () if span.href or span.is_code else ADDRESS.finditer(span.text):
        address = found[0].rstrip(".,;:!?*_")
        yield span._replace(text=span.text[position : found.start()])
        yield span._replace(text=address, href=address)
        position = found.start() + len(address)
    if span.text[position:] or span.href or span.image:
        yield span._replace(text=span.text[position:]) if position else span
