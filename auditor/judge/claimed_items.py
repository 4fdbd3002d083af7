"""Compares claim and finding for each of code, weights, data and evaluation."""

from collections.abc import Callable, Sequence
from re import IGNORECASE

from auditor.common import urls
from auditor.common.rules import URL, Example, Rule
from auditor.common.text import quoted, whole_words
from auditor.judge import absence, parts, samples
from auditor.judge.content import promises, releases
from auditor.judge.content.phrases import Part
from auditor.judge.links import FAILURES, JudgedLink, LinkOutcome
from auditor.judge.samples import CLAIMS_WEIGHTS, CODE, with_readme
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
    Step,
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
LOOKS_AHEAD = whole_words("will", "soon", "upon", "to be", flags=IGNORECASE)

LinkRule = Rule[Callable[[Item, JudgedLink], str | None]]
"""Its test returns the evidence that one link gives about the item, if it gives any."""


def findings(paper: Paper, links: Sequence[JudgedLink]) -> tuple[ItemFinding, ...]:
    """One finding for each item that the paper names."""
    own = [link for link in links if link.is_own]
    claimed = {item for statement in paper.statements for item in statement.covers}
    claimed.update(item for it in own if not it.further_on for item in it.covers)
    return tuple(_finding(item, paper, own) for item in Item if item in claimed)


def shortfalls(found: Sequence[ItemFinding]) -> list[ItemFinding]:
    """The findings of central items that are shown not to be there."""
    return [it for it in found if it.item in CENTRAL and it.delivery in SHORTFALLS]


def _finding(item: Item, paper: Paper, own: list[JudgedLink]) -> ItemFinding:
    def rank(link: JudgedLink) -> tuple[bool, ...]:
        """A place made for the item speaks first, then the link given for it; a demo last."""
        kind = link.target.kind
        return kind is Kind.HUB_SPACE, HUB_ITEMS.get(kind) is not item, item not in link.covers

    own = sorted(own, key=rank)
    for rules in ROUNDS:
        for link in own:
            for rule, delivery in rules.items():
                if evidence := rule.holds(item, link):
                    return ItemFinding(item, delivery, evidence, rule.id)
    delivery, step = _not_found(item, paper, own)
    return ItemFinding(item, delivery, step.evidence, step.rule)


def _not_found(item: Item, paper: Paper, own: list[JudgedLink]) -> tuple[Delivery, Step]:
    """The finding for an item of which no link says anything."""
    if unread := next(filter(UNREAD.holds, own), None):
        return Delivery.UNVERIFIED, UNREAD.step(f"It may be at {unread.name}, which was not read")
    if promise := PROMISED.holds(paper, item):
        if doubt := absence.doubt(item, promise.sentence, own):
            return Delivery.UNVERIFIED, Step(doubt.rule, f"Promised in the paper. {doubt.evidence}")
        if not any(link.answer.watch.delivered and link.outcome in FAILURES for link in own):
            return Delivery.NOT_YET, PROMISED.step(f"The paper: {quoted(promise.sentence)}")
    released = _said(paper, item, Claim.RELEASED)
    if ON_REQUEST.holds(paper, item) and not (released and own):
        return Delivery.UNVERIFIED, ON_REQUEST.step("Offered on request")
    if NO_LINK.holds(own):
        return Delivery.UNVERIFIED, NO_LINK.step("No link to check")
    if doubt := absence.doubt(item, released.sentence if released else "", own):
        return Delivery.UNVERIFIED, doubt
    return Delivery.ABSENT, absence.proof(item, own)


def _held(item: Item, link: JudgedLink) -> str | None:
    """The files at this link that are the item, whether or not a reader can get them."""
    inventory, contents = link.inventory, link.contents
    if item is Item.EVALUATION:
        return parts.evaluation(inventory)
    if contents.content is CONTENT_OF.get(item, Content.CODE):
        return contents.evidence
    if item is Item.CODE:
        return None if inventory.on_hub else releases.code_evidence(inventory)
    return parts.weights(inventory) if item is Item.WEIGHTS else parts.data(inventory)


def _delivered(item: Item, link: JudgedLink) -> str | None:
    """Those of `_held` that a reader can get. A demo's few files are not the paper's code."""
    is_demo = link.target.kind is Kind.HUB_SPACE and link.further_on
    return _held(item, link) if link.outcome is LinkOutcome.DELIVERS and not is_demo else None


def _rest_to_come(item: Item, link: JudgedLink) -> promises.Promise | None:
    """The README's promise of more of the item, in a partial release."""
    if link.contents.content is not Content.PARTIAL:
        return None
    return next((it for it in promises.outstanding(link.inventory) if it.item is item), None)


def _only_a_start(item: Item, link: JudgedLink) -> str | None:
    promise = _rest_to_come(item, link)
    if promise and promise.part is Part.CODE and (files := _delivered(item, link)):
        return f"Only {files}; {promise.evidence}"
    return None


def _present(item: Item, link: JudgedLink) -> str | None:
    if not (files := _delivered(item, link)):
        return None
    promise = _rest_to_come(item, link)
    return _placed(f"{files}; {promise.evidence}" if promise else files, link)


def _gated(item: Item, link: JudgedLink) -> str | None:
    seen = link.observation
    if seen.status is not Status.RESTRICTED:
        return None
    if files := _held(item, link):
        return _placed(files, link)
    if item in link.covers or HUB_ITEMS.get(link.target.kind) is item:
        gate = "a form" if seen.place is ResourceType.FORM else "a login or an approval"
        return _placed(f"behind {gate}", link, always=True)
    return None


def _awaited(item: Item, link: JudgedLink) -> str | None:
    if link.inventory.on_hub and link.outcome is not LinkOutcome.PLACEHOLDER:
        return None  # a model card's to-do list is the whole project's
    promised = promises.outstanding(link.inventory)
    return next((it.evidence for it in promised if it.item is item and not it.withheld), None)


def _behind_a_form(item: Item, link: JudgedLink) -> str | None:
    offer = parts.download(link.inventory, item) if item in CONTENT_OF else None
    return f"Behind a form. {offer[1].cited}" if offer and urls.is_form(offer[0]) else None


def _download(item: Item, link: JudgedLink) -> str | None:
    offer = parts.download(link.inventory, item) if item in CONTENT_OF else None
    return f"The README links to {offer[0]}, which was not inspected" if offer else None


def _placed(evidence: str, link: JudgedLink, always: bool = False) -> str:
    """The evidence with the name of its place, unless that is the paper's own repository."""
    if not (always or link.further_on or link.target.kind is not Kind.GITHUB_REPO):
        return evidence
    route = ROUTES.get(link.link.found_in)
    return f"{link.name}, {evidence}" + (f", {route}" if route else "")


def _said(paper: Paper, item: Item, claim: Claim) -> Statement | None:
    return next((it for it in paper.statements if it.claim is claim and item in it.covers), None)


def _promise(paper: Paper, item: Item) -> Statement | None:
    """A promise of the item, or a sentence that both releases and promises, so may be one."""
    released = _said(paper, item, Claim.RELEASED)
    mixed = released if released and LOOKS_AHEAD.search(released.sentence) else None
    return _said(paper, item, Claim.PROMISED) or mixed


_FORM = Example(CLAIMS_WEIGHTS, with_readme("Request the [weights](https://forms.gle/abc)."))
_DRIVE = Example(CLAIMS_WEIGHTS, with_readme("Weights: https://drive.google.com/file/d/abc"))

# Every link is asked in one round before any is asked in the next.
ROUNDS: tuple[dict[LinkRule, Delivery], ...] = (
    {
        Rule(
            "item.only-a-start",
            "A few scripts are not the code while the README says that the code is to come.",
            _only_a_start,
            examples=[with_readme("The code will be released soon.", {"demo.py": 4000})],
            counterexamples=[with_readme("The code will be released soon.", CODE)],
        ): Delivery.NOT_YET,
        Rule(
            "item.present",
            "An item is present when such files are at one of the paper's links.",
            _present,
            examples=[CODE],
            counterexamples=[samples.SOON],
        ): Delivery.PRESENT,
    },
    {
        Rule(
            "item.gated",
            "An item is gated when its files, or the link given for it, need a login or a form.",
            _gated,
            examples=[Example(facts={"status": Status.RESTRICTED})],
            counterexamples=[samples.MISSING],
        ): Delivery.GATED,
    },
    {
        Rule(
            "item.awaited-in-readme",
            "An item is not there yet when the README says that it is still to come.",
            _awaited,
            examples=[Example(CLAIMS_WEIGHTS, with_readme("- [ ] Release the checkpoints"))],
            counterexamples=[Example(CLAIMS_WEIGHTS, with_readme("- [ ] Release a demo"))],
        ): Delivery.NOT_YET,
    },
    {
        Rule(
            "item.behind-a-form",
            "Weights or data that the README offers through a form are gated.",
            _behind_a_form,
            examples=[_FORM],
            counterexamples=[_DRIVE],
        ): Delivery.GATED,
        Rule(
            "item.offered-as-download",
            "A download that the README offers earns no credit until it is inspected.",
            _download,
            examples=[_DRIVE],
            counterexamples=[_FORM],
        ): Delivery.UNVERIFIED,
    },
)
UNREAD: Rule[Callable[[JudgedLink], bool]] = Rule(
    "item.may-be-at-unread-link",
    "A link that gave no answer, or was not read, may hold the item.",
    lambda link: link.outcome is LinkOutcome.UNKNOWN,
    examples=[Example(facts={"status": Status.UNKNOWN})],
    counterexamples=[samples.MISSING],
)
PROMISED = Rule(
    "item.promised-in-paper",
    "An item that the paper only promises is not there yet, unless it was there and has gone.",
    _promise,
    examples=["Our code will be released upon acceptance."],
    counterexamples=[Example(f"Code will be released at {URL}.", CODE)],
)
ON_REQUEST: Rule[Callable[[Paper, Item], Statement | None]] = Rule(
    "item.on-request",
    "An offer to send an item on request cannot be checked.",
    lambda paper, item: _said(paper, item, Claim.ON_REQUEST),
    examples=[samples.ON_REQUEST],
    counterexamples=[samples.UNLINKED],
)
NO_LINK: Rule[Callable[[Sequence[JudgedLink]], bool]] = Rule(
    "item.no-link",
    "With no link to check, an item is neither present nor shown to be absent.",
    lambda own: not own,
    examples=[samples.UNLINKED],
    counterexamples=[samples.MISSING],
)
