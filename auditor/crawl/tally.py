"""Counts the links that gave no answer, and notices when nothing answers at all."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from auditor.hosts.registry import GITHUB_LANE, HUB_LANE, Hosts
from auditor.model import Kind, Observation, ResourceType, Status
from auditor.store.queue import TargetState

SERVICES = {GITHUB_LANE: "GitHub", HUB_LANE: "Hugging Face"}
_ON_GITHUB = {Kind.GITHUB_REPO, Kind.GITHUB_OWNER}
KINDS = {GITHUB_LANE: _ON_GITHUB, HUB_LANE: set(Kind) - _ON_GITHUB - {Kind.WEB}}
SEVERAL = 3  # fewer failures than this may be the links' own
MANY_SITES = 5  # so many sites are unlikely to lose their pages on the same day


@dataclass(slots=True)
class _Counts:
    answered: int = 0
    failed: int = 0
    should_answer: int = 0  # of the failed: those that once answered, or are on a main service
    newly_failed: int = 0  # of the failed: those that answered the last time
    reason: str = ""

    def is_silent(self, least: int, has_fresh: Callable[[], bool]) -> bool:
        """Whether nothing answered, and too much failed for the links themselves to be at fault."""
        if self.answered:
            return False
        return self.newly_failed >= SEVERAL or (self.should_answer >= least and not has_fresh())


def is_not_found(seen: Observation) -> bool:
    """Whether it is a web page's "not found", which a filter can give as well as the site."""
    return seen.status is Status.MISSING and seen.place is ResourceType.PAGE


class AnswerTally:
    """Counts one crawl's answers, since a web filter shows only in all of them together."""

    def __init__(self, has_fresh: Callable[[Collection[Kind]], bool]) -> None:
        """`has_fresh` says whether a link of these kinds answered too lately to be asked."""
        self._has_fresh = has_fresh
        self._all = _Counts()
        self.unread_sources = 0  # repositories whose files git did not give
        self._by_lane: defaultdict[str, _Counts] = defaultdict(_Counts)
        self.is_filtered = False  # whether a web filter is taken to have answered
        self.has_reached = False  # whether an answer came that no filter would give

    @property
    def unanswered(self) -> int:
        return self._all.failed

    def add(self, state: TargetState, seen: Observation) -> None:
        if seen.status not in (Status.UNKNOWN, Status.SKIPPED) and not is_not_found(seen):
            self.has_reached = True
        has_answered, was_lost = state.observation is not None, state.status is Status.MISSING
        self.unread_sources += bool(seen.source_trouble)
        lane = Hosts.lane(state.target)
        for counts in [self._all, self._by_lane[lane]] if lane in SERVICES else [self._all]:
            if seen.status is Status.UNKNOWN:
                counts.failed += 1
                counts.should_answer += has_answered or lane in SERVICES
                counts.newly_failed += has_answered and not state.has_trouble
                counts.reason = counts.reason or seen.reason or ""
            elif seen.status is not Status.SKIPPED and not (was_lost and is_not_found(seen)):
                counts.answered += 1

    def suggests_filter(self, lost: list[TargetState]) -> bool:
        """Whether a main service failed too, or too many sites have `lost` a page that worked."""
        is_service_silent = any(counts.failed for counts in self._by_lane.values())
        sites = {state.target.name for state in lost if state.observation}
        return is_service_silent or len(sites) >= MANY_SITES

    def silences(self) -> list[str]:
        """Why the crawl is unfinished, if the network or a main service answered for no link."""
        if self.is_filtered or self._all.is_silent(1, partial(self._has_fresh, list(Kind))):
            return [f"No link got an answer. {self._all.reason}"]
        return [
            f"No link to {SERVICES[lane]} got an answer. {counts.reason}"
            for lane, counts in self._by_lane.items()
            if counts.is_silent(SEVERAL, partial(self._has_fresh, KINDS[lane]))
        ]
