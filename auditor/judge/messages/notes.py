"""Writes what a reader should know about one link, beyond its status and content."""

from collections.abc import Iterator

from auditor.common import urls
from auditor.common.text import ended, listed
from auditor.judge.links import JudgedLink
from auditor.model import ChangeKind, PaperOverrides, ResourceType, Status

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


def notes(link: JudgedLink, overrides: PaperOverrides, likely: list[str]) -> tuple[str, ...]:
    """The notes on one link. `likely` are an account's repositories that may be the paper's."""
    found = [*_on_the_link(link, overrides), *_on_the_place(link), *_on_the_answer(link)]
    if likely:
        found.append(
            "The link names an account, not a repository. Going by name, the paper's may be "
            f"{listed(likely[:MAX_CANDIDATES], 'or')}."
        )
    return tuple(found)


def _on_the_link(link: JudgedLink, overrides: PaperOverrides) -> Iterator[str]:
    if reason := overrides.added.get(link.target.identity):
        yield ended(f"Added in the overrides: {reason}")
    if urls.is_review_host(link.target.url):
        yield "This is an anonymous link for peer review; such links expire."
    if link.is_own_folder:
        yield "Several papers share the repository, and this folder bears this paper's name."
    if urls.is_drive(link.target.url) and not link.fails:
        yield "This is a personal drive; such links often do not last."
    if link.link.unlinked:
        yield "This address is no longer linked. It is still watched, because it once delivered."
    if link.is_own and link.fails and link.tentative:
        yield "This link may not be the authors' own, so it does not count towards the verdict."
    elif link.further_on and link.passed_over and link.fails:
        yield "The paper itself does not give this link, so it counts only for what it should hold."


def _on_the_place(link: JudgedLink) -> Iterator[str]:
    seen = link.observation
    if seen.moved_to:
        yield f"It has moved to {seen.moved_to}; the old address still leads there."
    if seen.archived and seen.place is ResourceType.PACKAGE:
        yield "The registry has retired the package, and still serves its source."
    elif seen.archived:
        yield "The repository is archived: it can be read, and no longer changes."
    if seen.stars is not None and seen.place in PARTS_OF_A_REPOSITORY:
        part = PARTS_OF_A_REPOSITORY[seen.place]
        yield f"The link is to a {part}; the stars belong to the whole repository."
    if seen.stage in IDLE_STAGES:
        yield f"The Space {IDLE_STAGES[seen.stage]}."
    if is_on_another_branch(link):
        yield f"The files are on the branch {seen.branch}, not on {seen.default_branch}."


def is_on_another_branch(link: JudgedLink) -> bool:
    """Whether the files were found on a branch that is neither the default nor the linked one."""
    seen, target = link.observation, link.target
    names_no_branch = not target.path and "/-/" not in target.url
    is_another = bool(seen.branch and seen.default_branch) and seen.branch != seen.default_branch
    return is_another and names_no_branch


def _on_the_answer(link: JudgedLink) -> Iterator[str]:
    answer = link.answer
    if answer.is_replaced:
        yield "This is not the repository that was first seen under this name."
    if answer.watch.doubt in DOUBTS:
        yield f"{DOUBTS[answer.watch.doubt]} since an earlier check. This is not confirmed yet."
    if answer.trouble and answer.checked_at and answer.observation.status is not Status.UNKNOWN:
        yield (
            f"The latest check got no answer: {ended(answer.trouble)} "
            f"This is the answer of {answer.checked_at[:10]}."
        )
