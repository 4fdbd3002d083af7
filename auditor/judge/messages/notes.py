"""What a reader should know about one link, beyond its status and content."""

import re
from collections.abc import Iterator

from auditor.common import urls
from auditor.common.text import ended, listed
from auditor.judge.links import FAILURES, JudgedLink
from auditor.model import ChangeKind, Kind, PaperOverrides, ResourceType, Status

PARTS_OF_A_REPOSITORY = {
    ResourceType.FOLDER: "folder",
    ResourceType.FILE: "file",
    ResourceType.PULL_REQUEST: "pull request",
    ResourceType.COMMIT: "commit",
    ResourceType.RELEASE: "release",
}
DOUBTS = {
    ChangeKind.VANISHED: "The link has stopped working",
    ChangeKind.EMPTIED: "The files have gone",
    ChangeKind.GATED: "Access has become restricted",
    ChangeKind.REPLACED: "Another repository has taken this name",
}
IDLE_STAGES = {
    "SLEEPING": "is asleep; a visit should wake it",
    "PAUSED": "is paused",
    "STOPPED": "is stopped",
    "BUILD_ERROR": "is not running: its build failed",
    "RUNTIME_ERROR": "is not running: it stopped with an error",
    "CONFIG_ERROR": "is not running: its configuration has an error",
    "NO_APP_FILE": "is not running: it has no application file",
}
MAX_CANDIDATES = 3


def notes(judged: JudgedLink, corrections: PaperOverrides, likely: list[str]) -> tuple[str, ...]:
    found = [
        *_on_the_link(judged, corrections),
        *_on_the_place(judged),
        *_on_the_answer(judged),
    ]
    if likely:
        found.append(
            "The link names an account, not a repository. Going by name, the paper's may be "
            f"{listed(likely[:MAX_CANDIDATES], 'or')}."
        )
    return tuple(found)


def is_review_link(judged: JudgedLink) -> bool:
    return _is_at(judged, urls.REVIEW_HOSTS)


def is_personal_drive(judged: JudgedLink) -> bool:
    return _is_at(judged, urls.DRIVES)


def _is_at(judged: JudgedLink, hosts: re.Pattern[str]) -> bool:
    target = judged.link.target
    return target.kind is Kind.WEB and bool(hosts.match(urls.bare(target.url)))


def _on_the_link(judged: JudgedLink, corrections: PaperOverrides) -> Iterator[str]:
    if reason := corrections.added.get(judged.link.target.identity):
        yield ended(f"Added in the overrides: {reason}")
    if is_review_link(judged):
        yield "This is an anonymous link for peer review; such links expire."
    if is_personal_drive(judged):
        yield "This is a personal drive; such links often do not last."
    if judged.further_on and judged.is_own and judged.outcome in FAILURES:
        yield "The paper itself does not give this link, so it does not count towards the verdict."


def _on_the_place(judged: JudgedLink) -> Iterator[str]:
    seen = judged.answer.observation
    if seen.moved_to:
        yield f"It has moved to {seen.moved_to}; the old address still leads there."
    if seen.archived:
        yield "The repository is archived: it can be read, and no longer changes."
    if seen.stars is not None and seen.place in PARTS_OF_A_REPOSITORY:
        part = PARTS_OF_A_REPOSITORY[seen.place]
        yield f"The link is to a {part}; the stars belong to the whole repository."
    if seen.stage in IDLE_STAGES:
        yield f"The Space {IDLE_STAGES[seen.stage]}."
    if is_on_another_branch(judged):
        yield f"The files are on the branch {seen.branch}, not on {seen.default_branch}."


def is_on_another_branch(judged: JudgedLink) -> bool:
    seen, target = judged.answer.observation, judged.link.target
    names_no_branch = not target.path and "/-/" not in target.url
    return (
        bool(seen.branch and seen.default_branch)
        and seen.branch != seen.default_branch
        and names_no_branch
    )


def _on_the_answer(judged: JudgedLink) -> Iterator[str]:
    answer = judged.answer
    if answer.watch.doubt in DOUBTS:
        yield f"{DOUBTS[answer.watch.doubt]} since an earlier check. This is not confirmed yet."
    if answer.trouble and answer.checked_at and answer.observation.status is not Status.UNKNOWN:
        yield (
            f"The latest check got no answer: {ended(answer.trouble)} "
            f"This is the answer of {answer.checked_at[:10]}."
        )
