"""Chooses the files in a folder that may hold papers."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from auditor.sources.formats import registry
from auditor.sources.source import MAX_RECORD, decode, suffix_of

_HOUSEKEEPING = re.compile(
    r"[.~]|__|node_modules$|(?:licen[cs]e|copying|changelog|contributing|code_of_conduct"
    r"|requirements|cmakelists|robots|package|00readme)(?:\.\w+)?$|readme(?:\.txt)?$",
    re.IGNORECASE,
)
_NAMED = re.compile(r"[{,](?:\./)?([\w -]+)(?=[},./])")
_USUAL_ROOTS = ("main", "ms", "paper", "arxiv")
_BESIDE_LATEX = {".tex", ".bib", ".txt", ".md"}


def files_in(folder: Path, warn: Callable[[str], None]) -> Iterator[Path]:
    """Yields the files to read, by name and at any depth. Links to folders are not followed."""
    try:
        names = sorted(os.listdir(folder))  # noqa: PTH208 (names are smaller than paths)
    except OSError as error:
        warn(f"{folder}: {error.strerror}")
        return
    names = [name for name in names if not _HOUSEKEEPING.match(name)]
    sources = [folder / name for name in names if suffix_of(name) == ".tex"]
    roots = _latex_roots(sources) if sources else {}
    if roots and _is_latex_project(roots, names):
        yield from _papers_among(roots)
        return
    for name in names:
        path, suffix = folder / name, suffix_of(name)
        if path.is_dir():
            if not path.is_symlink():
                yield from files_in(path, warn)
        elif path in roots or (
            (suffix != ".tex" or path.suffix == ".gz") and _may_hold_papers(path)
        ):
            yield path


def _may_hold_papers(path: Path) -> bool:
    if not path.is_file():
        return False
    if suffix_of(path.name) in registry.SUFFIXES:
        return True
    with suppress(OSError), path.open("rb") as file:
        return file.read(5) == b"%PDF-" and suffix_of(path.name) != ".ai"  # saved as `2501.00007`
    return False


def _latex_roots(paths: list[Path]) -> dict[Path, str]:
    """The text of each file that is a whole LaTeX document, and not a part or a figure."""
    from auditor.sources.formats import latex

    roots = {}
    for path in filter(Path.is_file, paths):
        with suppress(OSError), path.open("rb") as file:
            text = decode(file.read(MAX_RECORD))
            if latex.is_root(text) and not re.search(r"\{(?:standalone|subfiles)\}", text[:300]):
                roots[path] = latex.without_comments(text)
    return roots


def _is_latex_project(roots: dict[Path, str], names: list[str]) -> bool:
    """Whether the folder is one paper's sources, and not several papers with one in LaTeX."""
    own = {root.stem for root in roots}
    others = [name for name in names if name.partition(".")[0] not in own]
    named = {name for text in roots.values() for name in _NAMED.findall(text)}
    if any(name.partition(".")[0] in named for name in others):
        return True
    return not any(suffix_of(name) in registry.SUFFIXES - _BESIDE_LATEX for name in others)


def _papers_among(roots: dict[Path, str]) -> list[Path]:
    """The documents that are papers, and not a supplement, a cover letter or a template."""
    if usual := [root for root in roots if root.stem.lower() in _USUAL_ROOTS]:
        return [max(usual, key=lambda root: len(roots[root]))]
    parts = {root: len(re.findall(r"\\(?:input|include)\b", text)) for root, text in roots.items()}
    whole = [root for root, text in roots.items() if r"\begin{abstract}" in text]
    if whole and max(parts.values()) < 3:
        return whole
    return [max(roots, key=lambda root: (parts[root], len(roots[root])))]
