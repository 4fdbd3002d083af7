"""The collection as a whole, as the index shows it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from auditor.model.findings import Verdict
from auditor.model.history import Change


class ListedLink(NamedTuple):
    """One of a paper's own links, as the index lists it."""

    key: str
    url: str
    status: str
    content: str | None
    license: str | None
    stars: int | None


class Listing(NamedTuple):
    """One paper's line, with its own links."""

    id: str
    title: str
    verdict: Verdict
    summary: str
    published: str | None
    links: tuple[ListedLink, ...]


@dataclass(frozen=True, slots=True)
class Overview:
    """The figures and lists that the index shows."""

    verdicts: Mapping[Verdict, int]
    licences: Sequence[tuple[str | None, int]]  # of the links that deliver, commonest first
    group_by: str
    groups: Sequence[tuple[str | None, Mapping[Verdict, int]]]  # the largest ones
    group_count: int
    recent_changes: Sequence[Change]  # newest first
    open_losses: Sequence[Change]
    doubts: int  # losses not confirmed yet
    oldest_answer: str | None
    newest_answer: str | None
    notice: str | None  # said on every page
    listings: Callable[[Verdict], Iterator[Listing]]  # streamed, in the order first read

    @property
    def papers(self) -> int:
        return sum(self.verdicts.values())
