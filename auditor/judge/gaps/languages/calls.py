"""Reads calls such as `source(file.path("R", "fit.R"))`, which R and Julia write alike."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from auditor.judge.gaps.references import Reference, ReferenceKind

QUOTED = r""""[^"\n]*+"|'[^'\n]*+'"""
STRING_OR_COMMENT = re.compile(rf"({QUOTED})|#.*")
# The argument's name, a function that joins or tidies a path, or the folder of the file itself.
AROUND_A_PATH = re.compile(
    r"(?:file|path|input) ?=|(?:here::)?here\(|(?:file\.path|joinpath|normpath|abspath)\("
    r"|@__DIR__|dirname\(@__FILE__\)|getwd\(\)|[\s,]"
)
PART = re.compile(rf"({QUOTED})\s*+(?:,\s*+|(?=\)))")


class PathCall(NamedTuple):
    function: str
    path: str
    line: int


def path_calls(lines: Iterator[tuple[int, str]], functions: re.Pattern[str]) -> Iterator[PathCall]:
    """The calls whose first argument is a path that is spelt out whole."""
    for number, line in lines:
        for call in functions.finditer(line):
            if path := _literal_path(line, call.end()):
                yield PathCall(call[1], path, number)


def used_path(call: PathCall, is_read: bool) -> Reference:
    return Reference(ReferenceKind.DATA if is_read else ReferenceKind.PATH, call.path, call.line)


def _literal_path(line: str, at: int) -> str | None:
    is_joined = False
    while around := AROUND_A_PATH.match(line, at):
        at, is_joined = around.end(), is_joined or around[0].endswith("(")
    parts = []
    while part := PART.match(line, at):
        parts.append(part[1][1:-1])
        at = part.end()
        if not is_joined:
            return parts[0]
    return "/".join(parts) if line.startswith(")", at) else None
