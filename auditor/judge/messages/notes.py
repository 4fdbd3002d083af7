"""What a reader should know about one link, beyond its status and content."""

import re
from collections.abc import Iterator

from auditor.common import urls
from auditor.common.text import ended, listed
from auditor.judge.links import FAILURES, Standing
from auditor.model import ChangeKind, Corrections, Kind, Place, Status

PARTS_OF_A_REPOSITORY = {
    Place.FOLDER: "folder",
    Place.FILE: "file",
    Place.PULL_REQUEST: "pull request",
    Place.COMMIT: "commit",
    Place.RELEASE: "release",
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
MOST_CANDIDATES = 3


def notes(standing: Standing, corrections: Corrections, likely: list[str]) -> tuple[str, ...]:
    found = [
        *_on_the_link(standing, corrections),
        *_on_the_place(standing),
        *_on_the_answer(standing),
    ]
    if likely:
        found.append(
            "The link names an account, not a repository. Going by name, the paper's may be "
            f"{listed(likely[:MOST_CANDIDATES], 'or')}."
        )
    return tuple(found)


def is_review_link(standing: Standing) -> bool:
    return _is_at(standing, urls.REVIEW_HOSTS)


def is_personal_drive(standing: Standing) -> bool:
    return _is_at(standing, urls.DRIVES)


def _is_at(standing: Standing, hosts: re.Pattern[str]) -> bool:
    target = standing.link.target
    return target.kind is Kind.WEB and bool(hosts.match(urls.bare(target.url)))


def _on_the_link(standing: Standing, corrections: Corrections) -> Iterator[str]:
    if reason := corrections.added.get(standing.link.target.identity):
        yield ended(f"Added in the overrides: {reason}")
    if is_review_link(standing):
        yield "This is an anonymous link for peer review; such links expire."
    if is_personal_drive(standing):
        yield "This is a personal drive; such links often do not last."
    if standing.further_on and standing.is_own and standing.outcome in FAILURES:
        yield "The paper itself does not give this link, so it does not count towards the verdict."


def _on_the_place(standing: Standing) -> Iterator[str]:
    seen = standing.answer.observation
    if seen.moved_to:
        yield f"It has moved to {seen.moved_to}; the old address still leads there."
    if seen.archived:
        yield "The repository is archived: it can be read, and no longer changes."
    if seen.stars is not None and seen.place in PARTS_OF_A_REPOSITORY:
        part = PARTS_OF_A_REPOSITORY[seen.place]
        yield f"The link is to a {part}; the stars belong to the whole repository."
    if seen.stage in IDLE_STAGES:
        yield f"The Space {IDLE_STAGES[seen.stage]}."
    if is_on_another_branch(standing):
        yield f"The files are on the branch {seen.branch}, not on {seen.default_branch}."


def is_on_another_branch(standing: Standing) -> bool:
    seen, target = standing.answer.observation, standing.link.target
    names_no_branch = not target.path and "/-/" not in target.url
    return (
        bool(seen.branch and seen.default_branch)
        and seen.branch != seen.default_branch
        and names_no_branch
    )


def _on_the_answer(standing: Standing) -> Iterator[str]:
    answer = standing.answer
    if answer.watch.doubt in DOUBTS:
        yield f"{DOUBTS[answer.watch.doubt]} since an earlier check. This is not confirmed yet."
    if answer.trouble and answer.checked_at and answer.observation.status is not Status.UNKNOWN:
        yield (
            f"The latest check got no answer: {ended(answer.trouble)} "
            f"This is the answer of {answer.checked_at[:10]}."
        )
