"""Whether a paper meets a venue's requirements. What was not seen decides nothing."""

from collections.abc import Callable, Sequence
from functools import partial

from auditor.common import urls
from auditor.common.text import ITEM_NAMES
from auditor.judge.items import findings, shortfalls
from auditor.judge.links import JudgedLink, LinkOutcome
from auditor.model import (
    Assessment,
    Claim,
    Compliance,
    Delivery,
    FoundIn,
    Item,
    ItemFinding,
    Kind,
    Paper,
    Requirement,
    Statement,
    Verdict,
)
from auditor.model.rates import CODE, RELEASED

Met = bool | None
"""None where it is undecided."""

DELIVERIES = {Delivery.PRESENT: True, Delivery.UNVERIFIED: None}  # any other is unmet
OFFERS = (Claim.RELEASED, Claim.PROMISED)
NOT_SEEN = (Verdict.UNKNOWN, Verdict.PAGE_ONLY, Verdict.UNLINKED)
FALLING_SHORT = (Verdict.BROKEN, Verdict.PLACEHOLDER, Verdict.PROMISED, Verdict.RESTRICTED)
UNREAD = (LinkOutcome.UNKNOWN, LinkOutcome.PAGE, LinkOutcome.RESTRICTED)


def compliance(found: Assessment, links: Sequence[JudgedLink]) -> Compliance:
    """Tests the finding, with the user's corrections, against the case's policy."""
    met = {requirement: TESTS[requirement](found, links) for requirement in found.case.policy}
    return Compliance(
        unmet=tuple(requirement for requirement in met if met[requirement] is False),
        undecided=tuple(requirement for requirement in met if met[requirement] is None),
    )


def _item(item: Item, found: Assessment, links: Sequence[JudgedLink]) -> Met:
    """Whether anyone can get the item. One that the paper does not name is looked for too."""
    paper, overrides = found.case.paper, found.case.overrides
    named = next((finding for finding in found.items if finding.item is item), None)
    if correction := overrides.items.get(item):
        return DELIVERIES.get(correction.delivery, False)
    if overrides.verdict in FALLING_SHORT:
        return False
    is_withheld = paper.claims.get(item) in (Claim.ON_REQUEST, Claim.DECLINED)
    if named and overrides.verdict is Verdict.AVAILABLE:
        return True
    if not (named or any(link.is_own for link in links)):
        return None if _is_unread(found) or overrides.verdict else False
    met = DELIVERIES.get((named or _looked_for(item, paper, links)).delivery, False)
    return False if met is None and is_withheld else met


def _looked_for(item: Item, paper: Paper, links: Sequence[JudgedLink]) -> ItemFinding:
    """What the rules would find if the paper claimed the item."""
    claim = Statement(Claim.RELEASED, f"We release {ITEM_NAMES[item]}.", FoundIn.ABSTRACT, (item,))
    found = findings(paper._replace(statements=(*paper.statements, claim)), links)
    return next(finding for finding in found if finding.item is item)


def _claimed(found: Assessment, links: Sequence[JudgedLink]) -> Met:
    """Whether anyone can get all that the paper releases or promises."""
    if found.verdict in (*FALLING_SHORT, Verdict.PARTIAL):
        return False
    if found.case.overrides.verdict is Verdict.AVAILABLE:
        return True
    claims = found.case.paper.claims
    offered = [one for one in found.items if claims.get(one.item, Claim.RELEASED) in OFFERS]
    lacking = shortfalls(offered)
    tested = (one for one in offered if one.item is not Item.EVALUATION or one in lacking)
    met = {_item(finding.item, found, links) for finding in tested}
    if False in met:
        return False
    return None if None in met or _is_unread(found) else True


def _license(found: Assessment, links: Sequence[JudgedLink]) -> Met:
    """Whether each place with files names a licence. A demo beside them need not."""
    places = list(filter(_delivers, links))
    places = [link for link in places if link.target.kind is not Kind.HUB_SPACE] or places
    if not places:
        return None if _may_have_files(found, links) else False
    unlicensed = [link for link in places if not link.inventory.licence]
    if not all(link.tentative or link.inventory.speaks_of_a_licence for link in unlicensed):
        return False
    return None if unlicensed else True


def _archival(found: Assessment, links: Sequence[JudgedLink]) -> Met:
    if found.archival:
        return True
    unread = (link for link in links if link.is_own and link.outcome in UNREAD)
    is_unseen = found.verdict in (Verdict.UNKNOWN, Verdict.UNLINKED) or not found.case.paper.read
    return None if is_unseen or any(map(_may_be_archive, unread)) else False


def _no_gaps(found: Assessment, links: Sequence[JudgedLink]) -> Met:
    """Whether the code was searched, and no gap was found."""
    code = [
        (link, artifact)
        for link, artifact in zip(links, found.artifacts, strict=True)
        if _delivers(link) and link.contents.content in CODE and not artifact.repeats
    ]
    if any(artifact.gaps and not link.tentative for link, artifact in code):
        return False
    if any(link.counts and link.outcome is LinkOutcome.UNKNOWN for link in links):
        return None
    if code:
        return all(_was_searched(link) for link, _ in code) or None
    names_code = any(finding.item is Item.CODE for finding in found.items)
    return True if any(map(_delivers, links)) and not names_code else None


def _is_unread(found: Assessment) -> bool:
    """Whether too little was seen of the paper or its files to say that anything is lacking."""
    return found.verdict in NOT_SEEN or not (found.case.paper.read or found.artifacts)


def _delivers(link: JudgedLink) -> bool:
    return link.counts and link.delivers


def _may_have_files(found: Assessment, links: Sequence[JudgedLink]) -> bool:
    """Whether there may be files in a place that was not read."""
    is_released = found.verdict in RELEASED  # with no such link, a person has said so
    is_hidden = any(link.counts and link.outcome in UNREAD for link in links)
    return is_released or is_hidden or _is_unread(found)


def _may_be_archive(link: JudgedLink) -> bool:
    url = link.target.url
    is_record = urls.is_store(url) and not urls.is_drive(url)
    return bool(link.observation.doi) or is_record or "doi.org/" in url


def _was_searched(link: JudgedLink) -> bool:
    source = link.observation.source
    return source is not None and source.is_searched and not source.gaps


TESTS: dict[Requirement, Callable[[Assessment, Sequence[JudgedLink]], Met]] = {
    Requirement.CODE: partial(_item, Item.CODE),
    Requirement.DATA: partial(_item, Item.DATA),
    Requirement.WEIGHTS: partial(_item, Item.WEIGHTS),
    Requirement.CLAIMED: _claimed,
    Requirement.LICENSE: _license,
    Requirement.ARCHIVAL: _archival,
    Requirement.NO_GAPS: _no_gaps,
}
