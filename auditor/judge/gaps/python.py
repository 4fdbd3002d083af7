"""Reads the imports of a Python file with `ast`."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import NamedTuple

LONGEST_PARSED = 500_000  # characters
TOP_IMPORT = re.compile(r"\n(?:import|from) [^\n(\\]*+(?:\([^()]*+\)|(?:\\\r?\n[^\n\\]*+)*+)")


class Import(NamedTuple):
    line: int
    level: int  # the number of leading dots
    module: str
    names: tuple[str, ...] = ()  # those after `from module import`

    @property
    def written(self) -> str:
        return "." * self.level + self.module


def parsed(text: str) -> ast.Module | None:
    if len(text) > LONGEST_PARSED:
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about escapes in the authors' strings
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def imports_of(text: str, whole: bool) -> list[Import]:
    """The imports that always run, and whose failure the file does not handle.

    Unless `whole`, parsing stops after the last import at the margin, which is many times quicker.
    """
    end = max((found.end() for found in TOP_IMPORT.finditer(f"\n{text}")), default=0)
    module = (None if whole else parsed(text[: max(end - 1, 0)])) or parsed(text)
    return list(_imports(module.body)) if module else []


def _imports(body: Sequence[ast.stmt]) -> Iterator[Import]:
    for node in body:
        match node:
            case ast.Import():
                yield from (Import(node.lineno, 0, alias.name) for alias in node.names)
            case ast.ImportFrom():
                names = tuple(alias.name for alias in node.names)
                yield Import(node.lineno, node.level, node.module or "", names)
            case ast.If(test=ast.Compare(left=ast.Name(id="__name__"))):
                yield from _imports(node.body)
            case ast.FunctionDef(name="main"):
                yield from _imports(node.body)
