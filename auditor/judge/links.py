"""How each of a paper's links stands, and which of them count towards its verdict."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum

from auditor.common import urls
from auditor.judge.content import classify
from auditor.judge.inventory import Inventory
from auditor.model import (
    FURTHER_ON,
    Answer,
    Case,
    Content,
    Contents,
    Kind,
    Link,
    Observation,
    ResourceType,
    Role,
    Status,
    distinct,
)


class LinkOutcome(IntEnum):
    """What a reader gets from a link, best first."""

    DELIVERS = 0
    RESTRICTED = 1
    UNKNOWN = 2
    PAGE = 3
    PLACEHOLDER = 4
    BROKEN = 5


OUTCOMES = {
    Status.RESTRICTED: LinkOutcome.RESTRICTED,
    Status.MISSING: LinkOutcome.BROKEN,
    Status.BLOCKED: LinkOutcome.BROKEN,
    Status.UNKNOWN: LinkOutcome.UNKNOWN,
    Status.SKIPPED: LinkOutcome.UNKNOWN,
}
FAILURES = frozenset({LinkOutcome.PLACEHOLDER, LinkOutcome.BROKEN})
REPOSITORY_KINDS = frozenset({Kind.GITHUB_REPO, Kind.HUB_MODEL, Kind.HUB_DATASET, Kind.HUB_SPACE})
PLACES_WITH_FILES = frozenset(ResourceType) - {
    ResourceType.COLLECTION,
    ResourceType.ACCOUNT,
    ResourceType.FORM,
    ResourceType.PAGE,
}
NOT_CHECKED = Answer(Observation(Status.UNKNOWN, "Not checked yet."))


@dataclass(slots=True)
class JudgedLink:
    link: Link
    answer: Answer
    inventory: Inventory
    contents: Contents
    outcome: LinkOutcome
    ignored: str | None = None
    counts: bool = False
    ends: tuple["JudgedLink", ...] = field(default=(), repr=False, compare=False)  # one hop on

    @property
    def is_own(self) -> bool:
        return self.link.role is Role.OWN and self.ignored is None

    @property
    def further_on(self) -> bool:
        return self.link.found_in in FURTHER_ON

    @property
    def name(self) -> str:
        target = self.link.target
        if target.kind is Kind.WEB:
            return target.url.split("://", 1)[-1].removeprefix("www.").rstrip("/")
        path = self.answer.observation.path
        return f"{target.name}/{path}" if path else target.name

    @property
    def keeps_files(self) -> bool:
        """Whether it is a repository or a data archive, not a video, a demo or a page."""
        target = self.link.target
        return target.kind is not Kind.HUB_SPACE and (
            target.kind in REPOSITORY_KINDS
            or target.kind is Kind.HUB_COLLECTION
            or self.answer.observation.place in PLACES_WITH_FILES
            or urls.is_repository(target.url)
            or urls.is_store(target.url)
        )


def judged_links(case: Case) -> list[JudgedLink]:
    """One for each distinct link of the paper, in order."""
    ignored = _ignored(case)
    by_identity: dict[str, JudgedLink] = {}
    # A target that the paper also reaches by a route that is not ignored keeps that route.
    kept = {link.target.identity: link for link in distinct(_heeded(case, ignored))}
    for link in distinct(case.paper.links):
        identity = link.target.identity
        by_identity[identity] = judged = _standing(kept.get(identity, link), case)
        judged.ignored = ignored.get(identity, ignored.get(judged.link.target.identity))
    _join_ends(by_identity, case)
    found = list(by_identity.values())
    for judged in _counting(found):
        judged.counts = True
    return found


def _heeded(case: Case, ignored: dict[str, str]) -> Iterator[Link]:
    return (link for link in case.paper.links if not link.via or link.via.identity not in ignored)


def _ignored(case: Case) -> dict[str, str]:
    """The user's reason for each ignored target, and for those reached only through one."""
    reasons = dict(case.corrections.ignored)
    while reasons:
        reached = {link.target.identity for link in _heeded(case, reasons)}
        cut_off = {
            link.target.identity: reasons[link.via.identity]
            for link in case.paper.links
            if link.via and link.target.identity not in reached | reasons.keys()
        }
        if not cut_off:
            break
        reasons |= cut_off
    return reasons


def _standing(link: Link, case: Case) -> JudgedLink:
    link, answer = _reading(link, case)
    inventory = Inventory(link.target, answer.observation)
    contents = classify.judge(inventory)
    return JudgedLink(link, answer, inventory, contents, _outcome(inventory, contents))


def _reading(link: Link, case: Case) -> tuple[Link, Answer]:
    """Of a repaired link's readings, the one that exists. It is missing only if all are."""
    answer = case.answers.get(link.target.identity, NOT_CHECKED)
    if answer.observation.status is not Status.MISSING:
        return link, answer
    for target in link.alternatives:
        other = case.answers.get(target.identity, NOT_CHECKED)
        match other.observation.status:
            case Status.AVAILABLE | Status.RESTRICTED | Status.BLOCKED:
                return replace(link, target=target), other
            case Status.UNKNOWN:
                reason = f"Not found as read; another reading, {target.url}, is not checked yet."
                answer = Answer(Observation(Status.UNKNOWN, reason))
    return link, answer


def _outcome(inventory: Inventory, contents: Contents) -> LinkOutcome:
    seen = inventory.observation
    if seen.status is not Status.AVAILABLE:
        return OUTCOMES[seen.status]
    if contents.content:
        return (
            LinkOutcome.PLACEHOLDER
            if contents.content is Content.PLACEHOLDER
            else LinkOutcome.DELIVERS
        )
    has_files = (
        seen.place in PLACES_WITH_FILES if seen.place else inventory.target.kind in REPOSITORY_KINDS
    )
    return LinkOutcome.UNKNOWN if has_files and not inventory.read_in_full else LinkOutcome.PAGE


def _join_ends(by_identity: dict[str, JudgedLink], case: Case) -> None:
    for link in case.paper.links:
        start = by_identity.get(link.via.identity) if link.via else None
        end = by_identity[link.target.identity]
        if start and start is not end and end.is_own:
            start.ends += (end,)
    for judged in by_identity.values():
        # What a signpost holds is not known until the repository that it names is read.
        unread = (
            end.outcome is LinkOutcome.UNKNOWN and end.link.target.kind is not Kind.WEB
            for end in judged.ends
        )
        if judged.contents.signposts and any(unread):
            judged.outcome = LinkOutcome.UNKNOWN


def _counting(found: list[JudgedLink]) -> list[JudgedLink]:
    offered = [
        judged
        for judged in found
        if judged.is_own and (not judged.further_on or judged.outcome <= LinkOutcome.RESTRICTED)
    ]
    if len(offered) < 2:
        return offered
    stores = [judged for judged in offered if judged.keeps_files]
    covered = {item for judged in stores for item in judged.link.covers}
    return [
        judged
        for judged in offered
        if not stores
        or judged.keeps_files
        or judged.link.target.kind not in (Kind.WEB, Kind.HUB_SPACE)
        or judged.answer.observation.place is ResourceType.FORM
        # the only link that the paper gives for something claimed
        or not (judged.further_on or covered.issuperset(judged.link.covers))
    ]
