"""Reads what a README has the reader run inside MATLAB, R or Julia, where there is no shell."""

import re
from collections.abc import Iterator
from itertools import islice

from auditor.common import markdown
from auditor.common.text import any_of
from auditor.judge.gaps.languages.calls import path_calls
from auditor.judge.gaps.references import Reference, ReferenceKind

MAX_LINES = 5000
LONGEST_LINE = 1000
ADDRESS = re.compile(r"https?://\S+")
IN_A_DOWNLOAD = re.compile(r"(?i)https?://.*\b(?:archive|unzip|unpack|extract)\b")
CALLS = re.compile(r"(?<![\w.])(include|source|run|addpath)\((?:genpath\()?")
SCRIPT = re.compile(
    r"(?<![\w./\\*$<>{}\[\]-])[\w./\\-]{2,200}?\w\.(?:m|mlx|R|Rmd|qmd)(?![\w(-]|\.\w)"
)
# MATLAB runs a script by its name alone.
WITHOUT_SUFFIX = re.compile(
    r"""(?i)(?:\brun +[`'"]|^[\s|`]{0,8}>> *)((?:demo|main|run_)\w*+)(?:[`'";]|\s*$)"""
)
LINKED_NOTEBOOK = re.compile(r"\]\(([\w./-]{1,200}\.ipynb)\)")
TO_BE_RUN = re.compile(
    any_of(r"""
        \b(?:run|runs|running|execute|executing|launch|open|start|try|type|knit|source)\b
        (?<![a-z])(?:demo|main|scripts?|reproduces?|generates?|plots?)(?![a-z])
        运行
    """),
    re.IGNORECASE,
)


def references(text: str) -> Iterator[Reference]:
    """The calls that it spells out, and the scripts on a line that speaks of running."""
    for number, whole in islice(enumerate(markdown.parse(text).lines, 1), MAX_LINES):
        if IN_A_DOWNLOAD.search(whole[:LONGEST_LINE]):
            continue
        line = ADDRESS.sub("", whole[:LONGEST_LINE]).replace("\\_", "_")
        for call in path_calls(iter([(number, line)]), CALLS):
            is_folder = call.function == "addpath"
            if is_folder or call.path.lower().endswith((".jl", ".r", ".m")):
                kind = ReferenceKind.SEARCH_FOLDER if is_folder else ReferenceKind.NAMED_SCRIPT
                yield Reference(kind, call.path, number)
        names = SCRIPT.findall(line) if TO_BE_RUN.search(line) else []
        for name in (*names, *WITHOUT_SUFFIX.findall(line), *LINKED_NOTEBOOK.findall(line)):
            yield Reference(ReferenceKind.NAMED_SCRIPT, name, number)
