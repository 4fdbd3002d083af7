"""Writes what the authors could do: a line for each finding, and none for what was not seen."""

from collections.abc import Iterable, Iterator, Sequence

from auditor.common import urls
from auditor.common.text import ITEM_NAMES, listed
from auditor.judge import practices
from auditor.judge.content import classify, promises
from auditor.judge.links import JudgedLink, LinkOutcome
from auditor.judge.messages import notes
from auditor.model import (
    Artifact,
    Content,
    Delivery,
    ItemFinding,
    Kind,
    Paper,
    ResourceType,
    Status,
    Verdict,
)

WITHOUT_A_LINK = {
    Verdict.UNLINKED: "Give the link in the abstract, where readers and indexes will find it.",
    Verdict.ON_REQUEST: "Deposit the material in an archive such as Zenodo, with restricted "
    "access if need be, so that it outlasts an email address.",
    Verdict.PROMISED: "Release what the paper promises, or link to it if it is out.",
}
# A checklist's other items do not apply to every paper, so their lack is no finding.
UNMET = {
    "dependencies": "List the dependencies of {name}, for instance in a requirements file.",
    "results_commands": "Show the main results, with their commands, in the README of {name}.",
    "cites_paper": "Cite the paper, by title or id, in the README of {name}.",
    "tagged_version": "Tag the version of {name} that the paper used.",
    "doi": "Archive {name} for a DOI, for instance on Zenodo, and give the DOI in its README.",
}
MAX_NAMED = 3


def advice(
    paper: Paper,
    verdict: Verdict,
    links: Iterable[tuple[JudgedLink, Artifact]],
    shortfalls: Sequence[ItemFinding],
) -> tuple[str, ...]:
    """The advice for one paper: on access first, then on licences, then on upkeep."""
    own = [(link, artifact) for link, artifact in links if link.is_own]
    lines = [line for link, artifact in own for line in _on_access(link, artifact, verdict)]
    if verdict in WITHOUT_A_LINK and not lines:
        lines.append(WITHOUT_A_LINK[verdict])
    if verdict is Verdict.PARTIAL and not lines:
        for finding in shortfalls:
            verb = "Release" if finding.delivery is Delivery.NOT_YET else "Add or link"
            lines.append(f"{verb} {ITEM_NAMES[finding.item]} that the paper names.")
    delivering = [
        (link, artifact)
        for link, artifact in own
        if link.outcome is LinkOutcome.DELIVERS and not notes.is_review_link(link)
    ]
    lines += _on_licences([link for link, artifact in delivering if artifact.license is None])
    for link, artifact in delivering:
        lines += _on_upkeep(link, artifact, paper)
    return tuple(dict.fromkeys(lines))


def _on_access(link: JudgedLink, artifact: Artifact, verdict: Verdict) -> Iterator[str]:
    seen, name = link.observation, link.name
    if seen.status is Status.BLOCKED:
        yield f"Ask the host why {name} is blocked, or link to another copy."
    elif seen.status in (Status.MISSING, Status.SKIPPED) and artifact.suggestion:
        yield f"Correct the link to {name}, if {artifact.suggestion} was meant."
    elif seen.status is Status.MISSING:
        may_be_private = link.target.kind is not Kind.WEB and seen.repository_id is None
        remedy = f"Make {name} public" if may_be_private else f"Restore {name}"
        yield f"{remedy}, or update the link."
    elif link.outcome is LinkOutcome.UNKNOWN:
        return
    elif link.contents.content is Content.PLACEHOLDER:
        yield f"Add the files to {name}, or say in its README where they are."
    elif link.contents.content is Content.PARTIAL:
        waiting = listed([promise.part for promise in promises.central(link.inventory)])
        yield f"Release {waiting}; if that is done, update the README of {name}."
    elif seen.place is ResourceType.ACCOUNT and verdict is Verdict.PAGE_ONLY:
        yield f"Link to the repository itself, not only to the account {name}."
    if notes.is_review_link(link):
        yield "After review, replace the anonymous link with a permanent one."
    if notes.is_personal_drive(link):
        yield "Copy the files on the personal drive to an archive such as Zenodo."


def _on_licences(unlicensed: Sequence[JudgedLink]) -> Iterator[str]:
    in_words = [
        link.name for link in unlicensed if link.inventory.readme.mentions(("licen", "许可"))
    ]
    if without := [link.name for link in unlicensed if link.name not in in_words]:
        yield f"Add a licence to {_some_of(without)}: without one, others may not reuse the work."
    if in_words:
        yield f"Add a LICENSE file to {_some_of(in_words)}: only the README speaks of a licence."


def _some_of(names: list[str]) -> str:
    rest = len(names) - MAX_NAMED
    return listed([*names[:MAX_NAMED], f"{rest} others"] if rest > 1 else names)


def _on_upkeep(link: JudgedLink, artifact: Artifact, paper: Paper) -> Iterator[str]:
    seen, name = link.observation, link.name
    if seen.moved_to:
        yield f"Update the link to {seen.moved_to}: a redirect ends if the old name is reused."
    if notes.is_on_another_branch(link):
        yield f"Make {seen.branch} the default branch of {name}, or link to it."
    if link.inventory.on_hub or seen.place is not ResourceType.REPOSITORY or seen.archived:
        return
    unseen = _unseen(link, paper)
    for check in (*artifact.checklist, *artifact.practices):
        if not check.met and check.name in UNMET and check.name not in unseen:
            yield UNMET[check.name].format(name=name)


def _unseen(link: JudgedLink, paper: Paper) -> set[str]:
    """The checks that may be met in a part that was not read."""
    seen = link.observation
    unread_readme = seen.readme is None and not link.inventory.read_in_full
    unseen = set(UNMET) if unread_readme else set()
    if not link.inventory.listed_in_full:
        unseen.add("dependencies")
    if classify.is_unopened(link.inventory):
        unseen |= {"dependencies", "results_commands"}
    if not practices.can_be_recognised(paper):
        unseen.add("cites_paper")
    if any(urls.is_archive(link.target.url) for link in paper.links):
        unseen.add("doi")  # that record may be this repository's copy
    if seen.release_count is None:
        unseen.add("tagged_version")
    return unseen
