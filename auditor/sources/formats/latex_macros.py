"""Expands a LaTeX document's own simple macros."""

import re
from typing import NamedTuple

from auditor.sources.source import MAX_RECORD, Unreadable
from auditor.sources.tex import argument

_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|providecommand|DeclareRobustCommand)\*?\s*\{?\s*\\(?P<name>[a-zA-Z@]+)"
    r"\s*\}?\s*(?:\[(?P<count>\d)\]\s*)?(?:\[(?P<default>[^\]]{0,200})\]\s*)?(?=\{)"
    r"|\\[gex]?def\s*\\(?P<plain>[a-zA-Z@]+)\s*(?P<parameters>(?:#\d){0,9})\s*(?=\{)"
    r"|\\urldef\s*\{?\\(?P<address>[a-zA-Z]+)\}?\s*\\url(?=\{)"
)
_USE = re.compile(r"\\(?:([a-zA-Z@]+)|.)", re.DOTALL)
_OPTION = re.compile(r"\s*\[([^\]]{0,200})\]")
_PARAMETER = re.compile(r"(?<!\\)#([1-9])")
_GAP = re.compile(r"[ \t]+(?=[/#])")
_ROUNDS = 8
# These mean the same to us however a template restyles them.
_FIXED = {"url", "href", "footnote", "thanks", "title", "abstract", "section", "paragraph", "cite"}


class Macro(NamedTuple):
    body: str
    arguments: int = 0
    default: str | None = None  # of the first argument, which makes it optional


def expand(text: str) -> str:
    """The text without definitions, and with each macro's use replaced."""
    text, macros = _without_definitions(text)
    for _ in range(_ROUNDS):
        text, before = _expand_once(text, macros), text
        if text == before:
            break
    return text


def _without_definitions(text: str) -> tuple[str, dict[str, Macro]]:
    macros, parts, position = {}, [], 0
    while match := _DEFINITION.search(text, position):
        parts.append(text[position : match.start()])
        body, position = argument(text, match.end()) or ("", match.end())
        name = match["name"] or match["plain"] or match["address"]
        count = int(match["count"] or len(match["parameters"] or "") // 2)
        if match["address"]:
            body = rf"\url{{{body}}}"
        if name not in _FIXED and name not in _USE.findall(body):
            macros[name] = Macro(body, count, match["default"])
    return "".join([*parts, text[position:]]), macros


def _expand_once(text: str, macros: dict[str, Macro]) -> str:
    parts, position, size = [], 0, len(text)
    for use in _USE.finditer(text):
        if use.start() >= position and use[1] in macros:
            parts.append(text[position : use.start()])
            expansion, position = _apply(macros[use[1]], text, use.end())
            parts.append(f"{{{expansion}}}" if expansion[:1].isalpha() else expansion)
            size += len(expansion)
            if size > 2 * MAX_RECORD:
                raise Unreadable("its macros expand without end")
    return "".join([*parts, text[position:]])


def _apply(macro: Macro, text: str, position: int) -> tuple[str, int]:
    values = []
    if macro.default is not None:
        option = _OPTION.match(text, position)
        values.append(option[1] if option else macro.default)
        position = option.end() if option else position
    while len(values) < macro.arguments:
        value, position = argument(text, position) or ("", position)
        values.append(value)
    if gap := _GAP.match(text, position):  # TeX drops it, as in `\repo /tree/main`
        position = gap.end()
    numbered = {str(number): value for number, value in enumerate(values, 1)}
    return _PARAMETER.sub(lambda use: numbered.get(use[1], use[0]), macro.body), position
