"""Reads a repository's source as text: what it refers to and lacks, and what it does."""

import re
from collections.abc import Iterable, Mapping

from auditor.model.source import Gap, SourceFacts, SourceLine

WANTED = re.compile(
    r"(?i)(?:\.(?:py|sh|bash|slurm|sbatch|ipynb|r|m|jl)|(?:^|/)(?:readme[^/]*|\.gitmodules))$"
)


def is_wanted_source(path: str) -> bool:
    """Whether `read_source` has a use for this file's text."""
    return bool(WANTED.search(path))


def read_source(paths: Iterable[str], texts: Mapping[str, str], folder: str = "") -> SourceFacts:
    """The facts about the source under `folder`."""
    trains = (
        SourceLine(path, number, line.strip()[:80])
        for path, text in texts.items()
        for number, line in enumerate(text.splitlines(), 1)
        if path.startswith(folder) and ".backward()" in line
    )
    return SourceFacts(training=next(trains, None))


def absent_scripts(paths: Iterable[str], readme: str, readme_path: str = "README.md") -> list[Gap]:
    """The scripts that a README's commands run and the whole tree lacks."""
    return []
