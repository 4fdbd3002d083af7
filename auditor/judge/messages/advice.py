"""Writes what the authors could do: a line for each finding, and none for what was not seen."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from auditor.common import urls
from auditor.common.sites import site_of
from auditor.common.text import ITEM_NAMES, listed, some_of
from auditor.judge.checks import CHECKLIST, PRACTICES
from auditor.judge.checks.definition import CheckDefinition
from auditor.judge.content import promises
from auditor.judge.items import name_of, shortfalls
from auditor.judge.links import JudgedLink, LinkOutcome
from auditor.judge.messages import notes
from auditor.judge.readme_scripts import lacks_instructions
from auditor.model import (
    Artifact,
    Assessment,
    Cause,
    Content,
    Delivery,
    Item,
    ItemFinding,
    Kind,
    ResourceType,
    Status,
    Verdict,
)
from auditor.model.source import GapKind

WITHOUT_A_LINK = {
    Verdict.UNLINKED: "Give the link in the abstract, where readers and indexes will find it.",
    Verdict.ON_REQUEST: "Deposit the material in an archive such as Zenodo, with restricted "
    "access if need be, so that it outlasts an email address.",
    Verdict.PROMISED: "Release what the paper promises, or link to it if it is out.",
}


def advised(found: Assessment, links: Sequence[JudgedLink], verdict: Verdict) -> Assessment:
    """The finding with its advice: what readers lack, then gaps and licences. Upkeep is apart.

    During a blind review, no step is advised that would publish the work under the authors' names.
    """
    is_blind = found.case.blind_review
    own = [
        (link, artifact)
        for link, artifact in zip(links, found.artifacts, strict=True)
        if link.is_own and not (link.tentative or link.link.unlinked)
    ]
    gaps = (gap for _, artifact in own for gap in artifact.gaps or ())
    dead = {gap.missing for gap in gaps if gap.kind is GapKind.DEAD_LINK}  # which have their fixes
    lines = [
        line
        for link, artifact in own
        if not (link.link.via and dead & {link.link.written, link.target.url})
        for line in _on_access(link, artifact, verdict, is_blind)
    ]
    if verdict in WITHOUT_A_LINK and not lines and not (is_blind and verdict is Verdict.ON_REQUEST):
        lines.append(WITHOUT_A_LINK[verdict])
    if verdict is Verdict.PARTIAL:
        waiting = {promise.item for link, _ in own for promise in promises.central(link.inventory)}
        lines += [_on_item(one) for one in shortfalls(found.items) if not _is_advised(one, waiting)]
    delivering = [
        (link, artifact)
        for link, artifact in own
        if link.delivers and not urls.is_review_host(link.target.url)
    ]
    unlicensed = [link for link, artifact in delivering if artifact.license is None]
    maintained = [(link, artifact) for link, artifact in delivering if _is_maintained(link)]
    suggested = (
        *_on_instructions(maintained),
        *_on_licences(unlicensed),
        *_on_checks(maintained, [check for check in CHECKLIST if not check.is_upkeep]),
        *([] if is_blind else _on_permanence([link for link, _ in own])),
        *_on_branches([link for link, _ in delivering]),
    )
    habits = [check for check in (*CHECKLIST, *PRACTICES) if check.is_upkeep]
    upkeep = (
        *_on_redirects([link for link, _ in delivering]),
        *_on_checks(maintained, [it for it in habits if not (is_blind and it.reveals_authors)]),
    )
    parts = lines, _on_gaps(own), suggested, upkeep
    needed, fixes, suggested, upkeep = (tuple(dict.fromkeys(part)) for part in parts)
    advice = (*needed, *fixes, *suggested)
    return replace(found, advice=advice, needed=needed, fixes=fixes, upkeep=upkeep)


def _name(link: JudgedLink) -> str:
    """The link with its host: one name may be on GitHub, and on the Hub twice."""
    is_inside = link.observation.path and link.target.kind is not Kind.WEB
    return link.target.url.split("://", 1)[-1] if is_inside else _repository(link)


def _repository(link: JudgedLink) -> str:
    """The same, without a folder or file."""
    if link.target.kind is Kind.WEB:
        return link.name
    before, name, _ = link.target.url.split("://", 1)[-1].partition(f"/{link.target.name}")
    return before + name


def _is_advised(finding: ItemFinding, promised: set[Item]) -> bool:
    """Whether the advice on a link already says what to do about this item."""
    is_promised = finding.delivery is Delivery.NOT_YET and finding.item in promised
    return is_promised or finding.cause in (Cause.LINK_FAILS, Cause.DOWNLOAD_FAILS)


def _on_item(finding: ItemFinding) -> str:
    if finding.cause is Cause.LEFT_OUT and finding.part:
        return "Add the part of the method that the README says is not included."
    verb = "Release" if finding.delivery is Delivery.NOT_YET else "Add or link"
    return f"{verb} {name_of(finding)} that the paper names."


def _on_gaps(own: Sequence[tuple[JudgedLink, Artifact]]) -> Iterator[str]:
    """Each gap's fix, with its repository if there are several."""
    read = [(link, artifact.gaps) for link, artifact in own if artifact.gaps is not None]
    for link, gaps in read:
        yield from (f"{_name(link)}: {gap.fix}" if read[1:] else gap.fix for gap in gaps)


def _on_access(
    link: JudgedLink, artifact: Artifact, verdict: Verdict, is_blind: bool
) -> Iterator[str]:
    seen, name = link.observation, _name(link)
    if seen.status is Status.BLOCKED:
        yield f"Ask the host why {name} is blocked, or link to another copy."
    elif seen.status in (Status.MISSING, Status.SKIPPED) and artifact.suggestion:
        yield f"Correct the link to {name}, if {artifact.suggestion} was meant."
    elif seen.status is Status.MISSING:
        may_be_private = link.target.kind is not Kind.WEB and seen.repository_id is None
        remedy = f"Make {name} public" if may_be_private and not is_blind else f"Restore {name}"
        yield f"{remedy}, or update the link{_purpose(link)}."
    elif link.is_download and link.outcome is LinkOutcome.RESTRICTED:
        if seen.place is not ResourceType.FORM:  # which is how to get access
            yield f"Let anyone open {name}, or say in the README how to get access."
    elif link.in_place_of_code:
        yield f"Add the code to {name}, or say in its README where it is."
    elif link.inventory.password_withheld and not link.delivers:
        yield f"Give the password of the archive in {name}, or add its files unpacked."
    elif link.outcome is LinkOutcome.UNKNOWN:
        return
    elif link.contents.content is Content.PLACEHOLDER:
        named = [ITEM_NAMES[item] for item in link.covers]
        files = listed(named) if len(named) > 1 else "the files"
        yield f"Add {files} to {name}, or say in its README where they are."
    elif link.is_partial:
        waiting = listed([promise.part for promise in promises.central(link.inventory)])
        yield f"Release {waiting}; if that is done, update the README of {name}."
    elif seen.place is ResourceType.ACCOUNT and verdict is Verdict.PAGE_ONLY:
        yield f"Link to the repository itself, not only to the account {name}."


def _purpose(link: JudgedLink) -> str:
    items = [ITEM_NAMES[item] for item in link.covers]
    place = " in the README" if link.is_download else ""
    return f" to {listed(items)}{place}" if items else ""


def _on_permanence(own: Sequence[JudgedLink]) -> Iterator[str]:
    if any(urls.is_review_host(link.target.url) for link in own):
        yield "After review, replace the anonymous link with a permanent one."
    drives = (
        site_of(link.target.url)
        for link in own
        if urls.is_drive(link.target.url) and not link.fails
    )
    if names := list(dict.fromkeys(site.name for site in drives if site)):
        yield f"Copy the files on {listed(names)} to a lasting archive such as Zenodo."


def _on_licences(unlicensed: Sequence[JudgedLink]) -> Iterator[str]:
    names = {_repository(link): link.inventory.speaks_of_a_licence for link in unlicensed}
    in_words = [name for name, is_mentioned in names.items() if is_mentioned]
    if without := [name for name, is_mentioned in names.items() if not is_mentioned]:
        yield f"Add a licence to {some_of(without)}: without one, others may not reuse the work."
    if in_words:
        yield f"Add a LICENSE file to {some_of(in_words)}: only the README speaks of a licence."


def _on_branches(delivering: Sequence[JudgedLink]) -> Iterator[str]:
    for link in filter(notes.is_on_another_branch, delivering):
        yield f"Make {link.observation.branch} the default branch of {_name(link)}, or link to it."


def _on_redirects(delivering: Sequence[JudgedLink]) -> Iterator[str]:
    for address in filter(None, (link.observation.moved_to for link in delivering)):
        yield f"Update the link to {address}: a redirect ends if the old name is reused."


def _is_maintained(link: JudgedLink) -> bool:
    """Whether it is a whole repository that can still be changed."""
    seen = link.observation
    return seen.place is ResourceType.REPOSITORY and not (link.inventory.on_hub or seen.archived)


def _on_instructions(repositories: Sequence[tuple[JudgedLink, Artifact]]) -> Iterator[str]:
    for link, artifact in repositories:
        if artifact.checklist and lacks_instructions(link.inventory):
            if link.observation.readme is None:
                yield f"Add a README to {_name(link)} that says how to run the code."
            else:
                yield (
                    f"Say how to run the code in {_name(link)}: "
                    "its README gives no command and names no script."
                )


def _on_checks(
    repositories: Sequence[tuple[JudgedLink, Artifact]], checks: Sequence[CheckDefinition]
) -> Iterator[str]:
    """The remedy of each check that is surely unmet, with the repositories that it is for."""
    unmet = defaultdict(list)
    for link, artifact in repositories:
        for result in (*artifact.checklist, *artifact.practices):
            if result.is_asked and not (result.met or result.doubt):
                unmet[result.name].append(_name(link))
    for check in checks:
        if check.remedy and unmet[check.name]:
            yield check.remedy.format(name=some_of(unmet[check.name]))
