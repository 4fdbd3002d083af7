"""Reads a Jupyter notebook's code cells: their Python, and their `!` commands."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from auditor.judge.gaps.languages import python
from auditor.judge.gaps.languages.python_syntax import parsed
from auditor.judge.gaps.references import Reference

MAX_CELLS = 500
MAGIC = re.compile(r"^([ \t]*+)(?:\w++ ?= ?)?[!%]++(?!=)(.*)")
SHELL_CELL = ("%%bash", "%%sh")
SOURCE_KEY = re.compile(r'(?<!\\)"source": ?(\[\s*\n)?')

Cell = list[tuple[int, str]]
"""Each line of a cell, with the number of the line that holds it in the notebook's file."""


def references(text: str, is_entry: bool) -> Iterator[Reference]:
    """The cells as one program. A cell that is no Python is passed over."""
    lines: Cell = []
    for cell in _cells(text):
        code = [(number, MAGIC.sub(r"\1pass", line)) for number, line in cell]
        is_python = not cell[0][1].startswith("%%") or cell[0][1].startswith("%%time")
        if is_python and parsed("\n".join(line for _, line in code)):
            lines += code
    source = "\n".join(line for _, line in lines)
    if module := parsed(source):
        for reference in python.in_module(module, source, is_entry=True):
            yield reference._replace(line=lines[min(reference.line, len(lines)) - 1][0])


def shell_lines(text: str) -> Cell:
    """The lines that the notebook hands to a shell, such as `!pip install` and `%cd`."""
    lines: Cell = []
    for cell in _cells(text) if re.search(r'"\s*[!%]|\\n[!%]', text) else ():
        is_continued = False
        for number, line in cell:
            if magic := MAGIC.match(line):
                line = magic[2]
            if magic or is_continued or cell[0][1].startswith(SHELL_CELL):
                lines.append((number, line))
                is_continued = line.endswith("\\")
    return lines


@lru_cache(maxsize=2)
def _cells(text: str) -> list[Cell]:
    try:
        notebook = json.loads(text)
        language = notebook.get("metadata", {}).get("kernelspec", {}).get("language", "python")
        sources = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return []
    cells, number, at = [], 1, 0
    for (kind, source), key in zip(sources[:MAX_CELLS], SOURCE_KEY.finditer(text), strict=False):
        number, at = number + text.count("\n", at, key.end()), key.end()
        if kind == "code" and source and str(language).lower().startswith("python"):
            lines = enumerate(source.replace("\r", "").removesuffix("\n").split("\n"))
            cells.append([(number + (n if key[1] else 0), line) for n, line in lines])
    return cells
