"""Reads what an R script, or the chunks of an R Markdown or Quarto document, load and read."""

import re
from collections.abc import Iterator

from auditor.judge.gaps.languages.calls import STRING_OR_COMMENT, path_calls, used_path
from auditor.judge.gaps.references import Reference, ReferenceKind

LONGEST_LINE = 1000
LOADS = r"source|sys\.source|sourceCpp|source_python|render|knit"
READS = r"read[._](?!_)[\w.]*+|readRDS|readLines|fread|vroom|load|st_read"
CALLS = re.compile(rf"(?<![\w.])({LOADS}|{READS}|setwd)\(")
GUARD = re.compile(r"\b(?:if|else|try|tryCatch|function)\b")
CHUNK = re.compile(r"[ \t]*```+ ?\{r\b")
NOT_RUN = re.compile(r"\beval ?[=:] ?(?:F|false)")


def references(text: str, is_entry: bool) -> Iterator[Reference]:
    return _references(enumerate(text.split("\n"), 1))


def in_chunks(text: str, is_entry: bool) -> Iterator[Reference]:
    return _references(_chunk_lines(text))


def _references(lines: Iterator[tuple[int, str]]) -> Iterator[Reference]:
    for call in path_calls(_always_run(lines), CALLS):
        if re.fullmatch(LOADS, call.function):
            yield Reference(ReferenceKind.SOURCE, call.path, call.line)
        yield used_path(call, is_read=call.function != "setwd")


def _always_run(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """The code outside every pair of braces and every condition, without comments."""
    depth = 0
    for number, line in lines:
        code = STRING_OR_COMMENT.sub("", line[:LONGEST_LINE])
        if not depth and "(" in code and not GUARD.search(code):
            yield number, STRING_OR_COMMENT.sub(r"\1", line[:LONGEST_LINE])
        depth = max(depth + code.count("{") - code.count("}"), 0)


def _chunk_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines of the chunks that are evaluated."""
    is_run = False
    for number, line in enumerate(text.split("\n"), 1):
        if "opts_chunk" in line and NOT_RUN.search(line):
            return
        if line.lstrip().startswith("```"):
            is_run = bool(CHUNK.match(line)) and not NOT_RUN.search(line)
        elif line.startswith("#|") and NOT_RUN.search(line):
            is_run = False
        elif is_run:
            yield number, line
