"""Claim against finding, for each of code, weights, data and evaluation."""

import re
from collections.abc import Callable, Sequence

from auditor.common.text import quoted
from auditor.judge import absence, parts
from auditor.judge.content import classify, promises
from auditor.judge.content.phrases import Part
from auditor.judge.links import FAILURES, JudgedLink, LinkOutcome
from auditor.model import (
    HUB_ITEMS,
    Claim,
    Content,
    Delivery,
    FoundIn,
    Item,
    ItemFinding,
    Kind,
    Paper,
    ResourceType,
    Statement,
    Status,
    is_form,
)

CENTRAL = frozenset({Item.CODE, Item.WEIGHTS, Item.DATA})
SHORTFALLS = frozenset({Delivery.ABSENT, Delivery.NOT_YET})
CONTENT_OF = {Item.WEIGHTS: Content.WEIGHTS, Item.DATA: Content.DATA}
ROUTES = {
    FoundIn.README: "linked from the README",
    FoundIn.PROJECT_PAGE: "linked from the project page",
    FoundIn.COLLECTION: "in the collection",
    FoundIn.HUB_PAPER_PAGE: "linked from the Hub's paper page",
}
LOOKS_AHEAD = re.compile(r"\b(?:will|soon|upon|to be)\b", re.IGNORECASE)

Finding = tuple[Delivery, str]


def findings(paper: Paper, found: Sequence[JudgedLink]) -> tuple[ItemFinding, ...]:
    own = [judged for judged in found if judged.is_own]
    claimed = {item for statement in paper.statements for item in statement.covers}
    claimed.update(item for s in own if not s.further_on for item in s.link.covers)
    return tuple(_finding(item, paper, own) for item in Item if item in claimed)


def shortfalls(found: Sequence[ItemFinding]) -> list[ItemFinding]:
    """What the paper says it shares or will share, and is shown not to be there."""
    return [it for it in found if it.item in CENTRAL and it.delivery in SHORTFALLS]


def _finding(item: Item, paper: Paper, own: list[JudgedLink]) -> ItemFinding:
    def rank(judged: JudgedLink) -> tuple[bool, ...]:
        """A place made for the item speaks first, then the link given for it; a demo last."""
        kind = judged.link.target.kind
        return (
            kind is Kind.HUB_SPACE,
            HUB_ITEMS.get(kind) is not item,
            item not in judged.link.covers,
        )

    own = sorted(own, key=rank)
    for look in LOOKS:
        for judged in own:
            if found := look(item, judged):
                return ItemFinding(item, *found)
    return ItemFinding(item, *_not_found(item, paper, own))


def _present(item: Item, judged: JudgedLink) -> Finding | None:
    if judged.outcome is not LinkOutcome.DELIVERS:
        return None
    if judged.link.target.kind is Kind.HUB_SPACE and judged.further_on:
        return None  # a demo's few files are not the paper's code
    evidence = _held(item, judged)
    if not evidence:
        return None
    if judged.contents.content is Content.PARTIAL:
        waiting = [p for p in promises.outstanding(judged.inventory) if p.item is item]
        if waiting and waiting[0].part is Part.CODE:
            return Delivery.NOT_YET, f"Only {evidence}; {waiting[0].evidence}"
        evidence += f"; {waiting[0].evidence}" if waiting else ""
    return Delivery.PRESENT, _placed(evidence, judged)


def _held(item: Item, judged: JudgedLink) -> str | None:
    inventory, contents = judged.inventory, judged.contents
    if item is Item.EVALUATION:
        return parts.evaluation(inventory)
    if contents.content is CONTENT_OF.get(item, Content.CODE):
        return contents.evidence
    if item is Item.CODE:
        return None if inventory.on_hub else classify.code_evidence(inventory)
    return parts.weights(inventory) if item is Item.WEIGHTS else parts.data(inventory)


def _gated(item: Item, judged: JudgedLink) -> Finding | None:
    seen = judged.answer.observation
    if seen.status is not Status.RESTRICTED:
        return None
    if evidence := _held(item, judged):
        return Delivery.GATED, _placed(evidence, judged)
    if item in judged.link.covers or HUB_ITEMS.get(judged.link.target.kind) is item:
        gate = "a form" if seen.place is ResourceType.FORM else "a login or an approval"
        return Delivery.GATED, _placed(f"behind {gate}", judged, always=True)
    return None


def _awaited(item: Item, judged: JudgedLink) -> Finding | None:
    if judged.inventory.on_hub and judged.outcome is not LinkOutcome.PLACEHOLDER:
        return None  # a model card's to-do list is the whole project's
    for promise in promises.outstanding(judged.inventory):
        if promise.item is item and not promise.withheld:
            return Delivery.NOT_YET, promise.evidence
    return None


def _offered(item: Item, judged: JudgedLink) -> Finding | None:
    linked = parts.download(judged.inventory, item) if item in CONTENT_OF else None
    if linked is None:
        return None
    url, line = linked
    if is_form(url):
        return Delivery.GATED, f"Behind a form. {line.cited}"
    return Delivery.UNVERIFIED, f"The README links to {url}, which was not inspected"


LOOKS: tuple[Callable[[Item, JudgedLink], Finding | None], ...] = (
    _present,
    _gated,
    _awaited,
    _offered,
)


def _not_found(item: Item, paper: Paper, own: list[JudgedLink]) -> Finding:
    unseen = next((s for s in own if s.outcome is LinkOutcome.UNKNOWN), None)
    if unseen:
        return Delivery.UNVERIFIED, f"It may be at {unseen.name}, which was not read"
    if promise := _promised(paper, item):
        if any(judged.outcome <= LinkOutcome.PAGE for judged in own) and (
            doubt := absence.doubt(item, promise.sentence, own)
        ):
            return Delivery.UNVERIFIED, f"Promised in the paper. {doubt}"
        if not any(judged.answer.watch.delivered and judged.outcome in FAILURES for judged in own):
            return Delivery.NOT_YET, f"The paper: {quoted(promise.sentence)}"
    if not own:
        on_request = _said(paper, item, Claim.ON_REQUEST)
        return Delivery.UNVERIFIED, "Offered on request" if on_request else "No link to check"
    released = _said(paper, item, Claim.RELEASED)
    if not released and _said(paper, item, Claim.ON_REQUEST):
        return Delivery.UNVERIFIED, "Offered on request"
    if doubt := absence.doubt(item, released.sentence if released else "", own):
        return Delivery.UNVERIFIED, doubt
    return Delivery.ABSENT, absence.evidence(item, own)


def _placed(evidence: str, judged: JudgedLink, always: bool = False) -> str:
    """Names the place, unless it is the paper's own repository."""
    if not (always or judged.further_on or judged.link.target.kind is not Kind.GITHUB_REPO):
        return evidence
    route = ROUTES.get(judged.link.found_in)
    return f"{judged.name}, {evidence}" + (f", {route}" if route else "")


def _said(paper: Paper, item: Item, claim: Claim) -> Statement | None:
    return next((s for s in paper.statements if s.claim is claim and item in s.covers), None)


def _promised(paper: Paper, item: Item) -> Statement | None:
    """A promise of the item, or a sentence that both releases and promises, so may be one."""
    released = _said(paper, item, Claim.RELEASED)
    mixed = released if released and LOOKS_AHEAD.search(released.sentence) else None
    return _said(paper, item, Claim.PROMISED) or mixed
