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
    is_certain: bool = True  # false inside a function or a branch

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
    """The imports whose failure the file does not handle.

    Unless `whole`, parsing stops after the last import at the margin, which is many times quicker.
    """
    end = max((found.end() for found in TOP_IMPORT.finditer(f"\n{text}")), default=0)
    module = (None if whole else parsed(text[: max(end - 1, 0)])) or parsed(text)
    return list(_imports(module.body, True)) if module else []


def _imports(body: Sequence[ast.stmt], is_certain: bool) -> Iterator[Import]:
    for node in body:
        if isinstance(node, ast.Import):
            yield from (Import(node.lineno, 0, it.name, (), is_certain) for it in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = tuple(alias.name for alias in node.names)
            yield Import(node.lineno, node.level, node.module or "", names, is_certain)
        elif isinstance(node, ast.If):
            names = tuple(getattr(it, "id", getattr(it, "attr", "")) for it in ast.walk(node.test))
            if "TYPE_CHECKING" not in names and not isinstance(node.test, ast.Constant):
                yield from _imports(node.body, is_certain and "__name__" in names)
                # A long chain of `elif` is not worth its depth of recursion.
                yield from _imports([it for it in node.orelse if not isinstance(it, ast.If)], False)
        elif isinstance(node, ast.FunctionDef):
            yield from _imports(node.body, is_certain and node.name == "main")
        elif isinstance(node, ast.ClassDef | ast.For | ast.While):
            yield from _imports(node.body, False)
