"""The Python interface. Results are the dictionaries that the command line prints as JSON."""

import asyncio
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeAlias

from auditor.audit import results
from auditor.audit.inputs import paper_of
from auditor.audit.locations import locate
from auditor.audit.run import run_audit
from auditor.audit.settings import Access, Inputs, duration
from auditor.model import AuditError, FoundIn, Passage, Progress, Record
from auditor.report.json import PaperRow, ResultRow, paper_row, result_row

__all__ = ["AuditError", "AuditWarning", "audit_papers", "find_links", "read_results"]

Name: TypeAlias = str | PathLike[str]
Input: TypeAlias = Name | Mapping[str, Any]


class AuditWarning(UserWarning):
    """A record was passed over, or the audit is unfinished and another call will resume it."""


def find_links(text: str) -> PaperRow:
    """The links and the claim in one abstract, as `auditor links --json` gives them."""
    whole = text.encode(errors="replace").decode()  # a lone surrogate has no digest
    return paper_row(paper_of(Record((Passage(FoundIn.ABSTRACT, whole),))))


async def audit_papers(
    inputs: Input | Iterable[Input],
    *,
    db: Name = "audit.db",
    out: Name | None = None,
    max_age: str = "12h",
    max_wait: str = "2m",
    discover: bool = False,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    limit: int | None = None,
    overrides: Name | None = None,
    replay: Name | None = None,
    deep: bool = False,
) -> list[ResultRow]:
    """Do what `auditor run` does, and give these papers' results. Reports are written to `out`.

    An input is a file, an id or an address, or a record as a dictionary.
    The work has a thread of its own, so the caller's event loop goes on. Cancelling stops it,
    and keeps the answers so far.
    """
    given: list[Any] = [inputs]
    if isinstance(inputs, Iterable) and not isinstance(inputs, str | Mapping):
        given = list(inputs)
    if limit is not None and limit < 1:
        raise AuditError("limit: it must be 1 or more.")
    names = [fspath(name) if isinstance(name, PathLike) else name for name in given]
    papers = Inputs(names, columns or {}, limit)
    waits = duration(max_age, "max_age"), duration(max_wait, "max_wait")
    access = Access(*waits, replay=_path(replay), deep=deep)
    messages: list[str] = []
    progress = Progress(warn=messages.append)

    def work() -> list[ResultRow]:
        files = replace(locate(Path(db), None, _path(overrides), progress.warn), out=_path(out))
        outcome = run_audit(papers, files, access, discover, progress)
        messages.extend(f"Unfinished. {reason}" for reason in outcome.unfinished)
        found = results.assessments_of(files.db, outcome.papers) if outcome.papers else ()
        return list(map(result_row, found))

    try:
        return await asyncio.to_thread(work)
    finally:
        progress.cancelled = True
        for message in messages:
            warnings.warn(message, AuditWarning, stacklevel=2)


def read_results(db: Name = "audit.db") -> Iterator[ResultRow]:
    """Every paper's result, as `auditor export` gives them. Needs no network."""
    return map(result_row, results.assessments(Path(db)))


def _path(name: Name | None) -> Path | None:
    return None if name is None else Path(name)
