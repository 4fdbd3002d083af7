"""Parses Markdown into headings, paragraphs, lists and table rows, made of text and links."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from auditor.sources.cleanup import storable

if TYPE_CHECKING:
    from markdown_it.token import Token
    from markdown_it.tree import SyntaxTreeNode

_ADDRESS = re.compile(r"(https?://[^\s<>\]]*[^\s<>\].,;)])")
_TAG = re.compile(r"<(/?)(\w+)([^<>]*)>")
_HREF = re.compile(r"""href\s*=\s*["']?([^"'\s>]+)""")
_ALT = re.compile(r"""alt\s*=\s*["']([^"']*)""")
_OUTWARD = re.compile(r"https?://|www\.|github\.com/", re.IGNORECASE)


class Inline(NamedTuple):
    """A run of text with one link target and one weight."""

    text: str
    href: str | None = None
    bold: bool = False

    @property
    def leads_out(self) -> bool:
        return bool(self.href and _OUTWARD.match(self.href))

    @property
    def markdown(self) -> str:
        return f"[{self.text}]({self.href})" if self.leads_out else self.text


@dataclass(eq=False)
class Block:
    """A part of the document, with its own text and the blocks inside it."""

    kind: Literal["heading", "text", "list", "item", "row", "cell"]
    section: str  # the heading above it; for a cell, its column's
    spans: list[Inline] = field(default_factory=list)
    children: list["Block"] = field(default_factory=list)


def text_of(spans: Iterable[Inline]) -> str:
    return "".join(span.text for span in spans).strip()


def outline(text: str) -> Iterator[Block]:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    parser = MarkdownIt("commonmark", {"maxNesting": 40}).enable(["table", "strikethrough"])
    section = ""
    for node in SyntaxTreeNode(parser.parse(storable(text))).children:
        if node.type == "heading":
            yield Block("heading", section, spans := _spans(node))
            section = text_of(spans)
        elif node.type == "table":
            yield from _rows(node, section)
        elif node.type.endswith("_list"):
            yield Block("list", section, children=_items(node, section))
        elif spans := _spans(node):
            yield Block("text", section, spans)


def _rows(table: "SyntaxTreeNode", section: str) -> Iterator[Block]:
    header, *rows = (row for part in table.children for row in part.children)
    names = [text_of(_spans(cell)) for cell in header.children]
    for row in rows:
        pairs = zip(names, row.children, strict=False)
        yield Block("row", section, children=[Block("cell", n, _spans(cell)) for n, cell in pairs])


def _items(parent: "SyntaxTreeNode", section: str) -> list[Block]:
    items = []
    for node in parent.children:
        items.append(item := Block("item", section))
        for child in node.children:
            if child.type.endswith("_list"):
                item.children += _items(child, section)
            else:
                item.spans += [Inline("\n")] * bool(item.spans) + _spans(child)
    return items


def _spans(node: "SyntaxTreeNode") -> list[Inline]:
    """Runs of text with one target and weight. A bare address is a link too."""
    merged: list[Inline] = []
    for token in node.to_tokens():
        for span in _pieces(token.children or []):
            if (
                merged
                and merged[-1].href == span.href
                and (span.href or merged[-1].bold == span.bold)
            ):
                span = span._replace(text=merged.pop().text + span.text)
            merged.append(span)
    return [part for span in merged for part in _with_bare_links(span)]


def _pieces(tokens: list["Token"]) -> Iterator[Inline]:
    href, bold = None, False
    for token in tokens:
        text = token.content
        if token.type in ("link_open", "link_close"):
            href = str(token.attrs["href"]) if token.nesting > 0 else None
        elif token.type in ("strong_open", "strong_close"):
            bold = token.nesting > 0
        elif token.type.endswith("break"):
            text = "\n"
        elif token.type == "image" and href is None:
            text = ""
        elif token.type == "html_inline":
            tag = _TAG.match(text)
            closing, name, attributes = tag.groups() if tag else ("", "", "")
            target, alt = _HREF.search(attributes), _ALT.search(attributes)
            if name == "a":
                href = target[1] if target else None
            bold = not closing if name in ("b", "strong") else bold
            text = "\n" if name == "br" else alt[1] if alt and href else ""
        if text or href:
            yield Inline(text, href, bold)


def _with_bare_links(span: Inline) -> list[Inline]:
    if span.href is not None:
        return [span]
    parts = enumerate(_ADDRESS.split(span.text))
    return [Inline(part, part if n % 2 else None, span.bold) for n, part in parts if part]
