"""Reads a web page's title, its links to artifacts and the words around them."""

import re
from collections.abc import Callable
from contextlib import suppress
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urljoin

from auditor.model import Anchor

MAX_ANCHORS = 100
MAX_TAGS = 50_000
NEARBY = 200  # characters of context on each side of a link

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
BLOCKS = HEADINGS | {"p", "div", "li", "td", "section", "footer", "nav", "header", "dd", "body"}
CONTAINERS = frozenset({"div", "section", "footer", "nav", "aside", "ul"})
UNSEEN = frozenset({"script", "style", "template", "svg"})
# Not the class `nav`: a common template sets the paper's own links in `<ul class="nav nav-pills">`.
MARGIN = re.compile(r"^nav |(?<!\S)(?:(?:site|page|main)[-_]+)?(?:footer|navbar)", re.IGNORECASE)
REFRESH = re.compile(r"\s*[0-5]\s*;\s*url\s*=\s*['\"]?([^'\"]+)", re.IGNORECASE)
CHALLENGE = re.compile(
    r"just a moment|attention required|checking your browser|making sure you.re not a bot",
    re.IGNORECASE,
)
# HTMLParser slows down on a `<` that is never closed.
_UNCLOSED = re.compile(r"<(?=[^<>]*+(?:<|\Z))(?!!--)")


class WebPage(NamedTuple):
    """What a page shows, and where its `<meta>` refresh sends the reader."""

    title: str | None
    anchors: tuple[Anchor, ...]
    forwards_to: str | None

    @property
    def is_bot_check(self) -> bool:
        return bool(self.title and CHALLENGE.match(self.title))


def read_page(html: str, url: str, wanted: Callable[[str], bool]) -> WebPage:
    """Read a page, keeping the links that are `wanted`. Broken markup ends the reading."""
    parser = _PageParser(url, wanted)
    with suppress(
        _TooManyTags, AssertionError
    ):  # the parser asserts on some malformed declarations
        parser.feed(_UNCLOSED.sub("&lt;", html))
    parser.end_block()
    title = _tidy(parser.title)[:NEARBY] or None
    return WebPage(title, tuple(parser.anchors), parser.forwards_to)


class _TooManyTags(Exception):
    """Stops the parser, to bound the time that one page can take."""


class _PageParser(HTMLParser):
    """Gathers text one block at a time, so that each link gets its own paragraph's words."""

    def __init__(self, url: str, wanted: Callable[[str], bool]) -> None:
        super().__init__()
        self.title = ""
        self.anchors: list[Anchor] = []
        self.forwards_to: str | None = None
        self._url, self._wanted = url, wanted
        self._tags = 0
        self._inside = ""  # `title`, or an element whose text is not shown
        self._margins: list[bool] = []  # for each open container: is it, or is it in, a margin?
        self._heading = self._block = ""
        self._open: tuple[str, int] | None = None  # a link, and where its text starts
        self._spans: list[tuple[str, int, int]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._tags += 1
        if self._tags > MAX_TAGS:
            raise _TooManyTags
        given = {name: value or "" for name, value in attrs}
        if tag in BLOCKS and not self._open:
            self.end_block()
        if tag in CONTAINERS:
            names = f"{tag} {given.get('class', '')} {given.get('id', '')}"
            self._margins.append(self._in_margin() or bool(MARGIN.search(names)))
        if tag in UNSEEN or (tag == "title" and not self._inside and not self.title):
            self._inside = tag
        elif tag == "a":
            self._end_link()
            address = self._resolve(given.get("href", ""))
            self._open = (address, len(self._block)) if self._wanted(address) else None
        elif tag == "img" and self._open:
            self._block += f" {given.get('alt', '')} "
        elif tag == "meta" and given.get("http-equiv", "").lower() == "refresh":
            onward = REFRESH.match(given.get("content", ""))
            if onward and (address := self._resolve(onward[1])) != self._url:
                self.forwards_to = None if self._inside else address
        elif tag == "noscript":
            self._inside = tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self._inside:
            self._inside = ""
        elif tag == "a":
            self._end_link()
        if tag in BLOCKS and not self._open:
            heading = _tidy(self._block)[:NEARBY] if tag in HEADINGS else self._heading
            self.end_block()
            self._heading = heading
        if tag in CONTAINERS and self._margins:
            self._margins.pop()

    def handle_data(self, data: str) -> None:
        if self._inside == "title":
            self.title += data
        elif not self._inside:
            self._block += re.sub(r"\s+", " ", data)

    def end_block(self) -> None:
        self._end_link()
        for address, start, end in self._spans[: MAX_ANCHORS - len(self.anchors)]:
            text = _tidy(self._block[start:end])[:NEARBY]
            context = _tidy(self._block[max(0, start - NEARBY) : start + len(text) + NEARBY])
            self.anchors.append(Anchor(address, text, context, self._heading, self._in_margin()))
        self._block, self._spans = "", []

    def _end_link(self) -> None:
        if self._open:
            self._spans.append((*self._open, len(self._block)))
        self._open = None

    def _in_margin(self) -> bool:
        return bool(self._margins and self._margins[-1])

    def _resolve(self, address: str) -> str:
        try:
            return urljoin(self._url, address.strip())
        except ValueError:
            return self._url


def _tidy(text: str) -> str:
    return " ".join(text.split())
