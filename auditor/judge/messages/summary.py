"""Writes the sentence that follows a verdict's heading."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from auditor.common import urls
from auditor.common.text import ITEM_NAMES, capitalised, counted, ended, listed
from auditor.judge.content import classify, promises
from auditor.judge.content.promises import Promise
from auditor.judge.items import name_of
from auditor.judge.links import JudgedLink, LinkOutcome
from auditor.model import (
    LACKING,
    REFERENCES,
    Artifact,
    Cause,
    Claim,
    Delivery,
    FoundIn,
    Item,
    ItemFinding,
    Paper,
    PaperOverrides,
    ResourceType,
    Status,
    Verdict,
)
from auditor.model.source import MAX_GAPS

PASSAGES = {
    FoundIn.ABSTRACT: "the abstract",
    FoundIn.COMMENT: "the comments",
    FoundIn.FIELD: "the other fields",
    FoundIn.FULLTEXT: "the full text",
    FoundIn.HUB_PAPER_PAGE: "the Hub's paper page",
}
WITHOUT_A_LINK = {
    Verdict.UNKNOWN: "The text refers to a link, but the input lost its address.",
    Verdict.PROMISED: "A release is promised, and there is {no_link} in {read}.",
    Verdict.ON_REQUEST: "The authors offer their material on request.",
    Verdict.UNLINKED: "The paper says that it shares its work, but there is {no_link} in {read}.",
    Verdict.IN_ARTICLE: "The authors say that their material is in the article or its supplement.",
    Verdict.NOT_STATED: "There is {no_link} in {read}, and no statement about sharing.",
}
SOME = {Item.CODE: "some code", Item.DATA: "some data"}
PLURAL_ITEMS = frozenset({Item.WEIGHTS, Item.EVALUATION})
OUTCOME_OF = {
    Verdict.RESTRICTED: LinkOutcome.RESTRICTED,
    Verdict.UNKNOWN: LinkOutcome.UNKNOWN,
    Verdict.PLACEHOLDER: LinkOutcome.PLACEHOLDER,
    Verdict.BROKEN: LinkOutcome.BROKEN,
    Verdict.PAGE_ONLY: LinkOutcome.PAGE,
}
DOUBTFUL_LINK = "The link in the text gives nothing of use, but it may not be the authors' own."
UNINSPECTABLE = "a page whose contents cannot be inspected"
STATUS_STATES = {
    Status.RESTRICTED: "needs a login or an approval",
    Status.MISSING: "leads to nothing public",
    Status.BLOCKED: "leads to something that was taken down",
    Status.UNKNOWN: "could not be checked",
    Status.SKIPPED: "was not contacted",
}
ITEM_STATES = {
    Delivery.PRESENT: "there",
    Delivery.GATED: "gated",
    Delivery.NOT_YET: "still to come",
    Delivery.ABSENT: "missing",
    Delivery.UNVERIFIED: "not verified",
}
END_STATES = {
    LinkOutcome.UNKNOWN: "could not be checked",
    LinkOutcome.PAGE: "cannot be inspected",
    LinkOutcome.PLACEHOLDER: "holds nothing of use yet",
    LinkOutcome.BROKEN: "does not work",
}
NOTHING_OWN = "The availability statement offers nothing of the authors' own."
NOT_UNDERSTOOD = "The paper has an availability statement, but what it offers could not be told."
REPLACED = "The name {name} now belongs to another repository than the one first seen."
MAX_NAMED = 2


@lru_cache(maxsize=256)
def without_links(
    verdict: Verdict, read: tuple[tuple[FoundIn, str], ...], others: bool = False
) -> str:
    """The summary when no link decides. With `others`, the text has links that are not its own."""
    if not read and verdict is Verdict.NOT_STATED:
        return "Only the title could be had, so what the paper says about sharing is not known."
    places = {found_in for found_in, label in read if label != REFERENCES}
    names = [name for place, name in PASSAGES.items() if place in places]
    return WITHOUT_A_LINK[verdict].format(
        no_link="no link to the authors' own work" if others else "no link",
        read=listed(names, "or") or "the text that was read",
    )


def summary(
    paper: Paper,
    verdict: Verdict,
    counting: Sequence[JudgedLink],
    items: Sequence[ItemFinding],
    shortfalls: Sequence[ItemFinding],
) -> str:
    """Say what is there and what is not, or what became of the links that decide the verdict."""
    deciding = [link for link in counting if link.outcome is OUTCOME_OF.get(verdict)]
    if verdict in (Verdict.AVAILABLE, Verdict.PARTIAL):
        found = "; ".join([*_delivered(counting, items), *_lacking(counting, items, shortfalls)])
    elif verdict is Verdict.PROMISED and counting:
        found = f"a release is promised; {_states(counting)}"
    elif deciding:
        found = _states(deciding)
    elif verdict is Verdict.NOT_SHARED:
        found = _not_shared(paper)
    elif verdict is Verdict.UNKNOWN and not any(said.link_lost for said in paper.statements):
        found = NOT_UNDERSTOOD if paper.claim is Claim.NONE else DOUBTFUL_LINK
    else:
        found = without_links(verdict, paper.read, any(not link.via for link in paper.links))
    credited = (link for link in counting if link.outcome is not LinkOutcome.BROKEN)
    replaced = [REPLACED.format(name=link.name) for link in credited if link.answer.is_replaced]
    return " ".join([ended(capitalised(found)), *replaced[:MAX_NAMED]])


def _not_shared(paper: Paper) -> str:
    if paper.claim is Claim.NOT_APPLICABLE:
        named = listed([item.value for item in paper.claims], "or")
        return f"the authors say that they have no {named} to share" if named else NOTHING_OWN
    kept = [ITEM_NAMES[item] for item, claim in paper.claims.items() if claim is Claim.DECLINED]
    return f"the authors say that they do not share {listed(kept, 'or') or 'their material'}"


def corrected(items: Sequence[ItemFinding], counting: Sequence[JudgedLink]) -> str:
    """The summary once the user has corrected an item: what became of each, and what else fails."""
    clauses = [
        _are(named, state)
        for delivery, state in ITEM_STATES.items()
        if (named := _found(items, delivery))
    ]
    told = {finding.item for finding in items if finding.delivery is not Delivery.PRESENT}
    waiting = (promise for promise in _waiting(counting) if promise.item not in told)
    if parts := {promise.part.value: promise.item for promise in waiting}:
        clauses.append(f"the README says that {_are(parts, 'not there yet')}")
    if failing := [link for link in counting if link.fails]:
        clauses.append(_states(failing))
    return ended(capitalised("; ".join(clauses)))


def on_gaps(artifacts: Sequence[Artifact]) -> str:
    """A sentence on the gaps in what is surely the authors' own. Empty if none was found."""
    lists = [one.gaps for one in artifacts if one.gaps and one.is_own and not one.link.tentative]
    if not (total := sum(map(len, lists))):
        return ""
    at_least = "at least " if max(map(len, lists)) >= MAX_GAPS else ""
    found = f"The code has {at_least}{counted(total, 'gap')}"
    if not (first := sum(gap.stops_first_command for gaps in lists for gap in gaps)):
        return f"{found}."
    which = "which" if first == total else f"of which {first}"
    return f"{found}, {which} {'stops' if first == 1 else 'stop'} the README's first command."


def overruled(by_the_rules: Verdict, sentence: str, overrides: PaperOverrides) -> str:
    """The summary of a verdict that the user set, with what the rules would have said."""
    reason = overrides.verdict_reason
    given = ended(f"Set in the overrides: {reason}" if reason else "Set in the overrides")
    otherwise = f'The rules would give "{by_the_rules.replace("_", " ")}".'
    return f"{given} {otherwise} {sentence}"


def _delivered(counting: Sequence[JudgedLink], items: Sequence[ItemFinding]) -> Iterator[str]:
    present = {finding.item for finding in items if finding.delivery is Delivery.PRESENT}
    unopened = False
    for link in counting:
        if held := link.held:
            if held is Item.CODE and classify.is_unopened(link.inventory):
                unopened = True  # which is taken for code only if the paper says so
            else:
                present.add(held)
    short = (finding.item for finding in items if finding.delivery in LACKING)
    in_part = {*short, *(promise.item for promise in _waiting(counting))}
    words = ITEM_NAMES | {item: some for item, some in SOME.items() if item in in_part}
    if names := {words[item]: item for item in Item if item in present}:
        yield _are(names, "there")
    elif unopened:
        yield "files are there, in a form that was not opened"
    else:
        offered = (item for link in counting for item in sorted(link.in_place_of_code))
        names = {ITEM_NAMES[item]: item for item in offered}
        yield _are(names, "offered as a download, which was not inspected")
    if gated := _found(items, Delivery.GATED):
        yield _are(gated, "gated")


def _lacking(
    counting: Sequence[JudgedLink], items: Sequence[ItemFinding], shortfalls: Sequence[ItemFinding]
) -> Iterator[str]:
    there = {link.held for link in counting}
    promised = _waiting(counting)
    named = {promise.part.value: promise.item for promise in promised if not promise.withheld}
    waiting = {
        f"more of {name}" if item in there and name == ITEM_NAMES[item] else name: item
        for name, item in (named | _found(items, Delivery.NOT_YET)).items()
    }
    if waiting:
        yield _are(waiting, "still to come")
    left_out = {promise.part.value: promise.item for promise in promised if promise.withheld}
    left_out |= {
        name_of(finding): finding.item for finding in shortfalls if finding.cause is Cause.LEFT_OUT
    }
    if left_out:
        yield f"the README says that {_are(left_out, 'not included')}"
    if failing := [link for link in counting if link.fails]:
        yield _states(failing)
    if dead := [
        name_of(finding) for finding in shortfalls if finding.cause is Cause.DOWNLOAD_FAILS
    ]:
        yield f"the README's link to {listed(dead)} does not work"
    unexplained = [finding for finding in shortfalls if not finding.cause]
    if absent := list(_found(unexplained, Delivery.ABSENT)):
        yield f"{listed(absent)}, which the paper also names, could not be found"
    if unseen := [link for link in counting if link.outcome is LinkOutcome.UNKNOWN]:
        yield _states(unseen)


def _waiting(counting: Sequence[JudgedLink]) -> list[Promise]:
    partial = (link for link in counting if link.is_partial and not link.tentative)
    return [promise for link in partial for promise in promises.central(link.inventory)]


def _found(findings: Sequence[ItemFinding], delivery: Delivery) -> dict[str, Item]:
    return {name_of(finding): finding.item for finding in findings if finding.delivery is delivery}


def _are(subjects: dict[str, Item], state: str) -> str:
    """A clause about these subjects. Each comes with its item, which decides on "is" or "are"."""
    plural = len(subjects) > 1 or not PLURAL_ITEMS.isdisjoint(subjects.values())
    return f"{listed(list(subjects))} {'are' if plural else 'is'} {state}"


def _states(links: Sequence[JudgedLink]) -> str:
    clauses = [f"the link to {link.name} {_predicate(link)}" for link in links[:MAX_NAMED]]
    if len(links) > MAX_NAMED:
        clauses.append("the other links are listed below")
    return "; ".join(clauses)


def _onward(link: JudgedLink) -> str | None:
    """Where a signpost or a page leads, if its own links deliver nothing."""
    if link.contents.content:
        return None
    end = min(link.leads_to, key=lambda end: end.outcome, default=None)
    if end and end.outcome in END_STATES:
        return f"points on to {end.name}, which {END_STATES[end.outcome]}"
    if link.contents.signposts:
        return f"points on to {link.contents.signposts[0]}, which was not inspected"
    return None


def _predicate(link: JudgedLink) -> str:
    seen = link.observation
    if link.answer.is_trouble_lasting and seen.status is Status.AVAILABLE:
        return f"worked on {(link.answer.checked_at or '')[:10]}, and now gives no clear answer"
    if link.in_place_of_code:
        return "works, but no code is there"
    if seen.status is Status.AVAILABLE and (onward := _onward(link)):
        return onward
    if seen.status is Status.RESTRICTED and seen.place is ResourceType.FORM:
        return "leads to a request form"
    if seen.status is Status.MISSING and link.answer.is_replaced:
        return "now leads to another repository than the one first seen, with no tie to the paper"
    if seen.status is Status.MISSING and link.answer.watch.delivered:
        return "worked before, and now leads to nothing public"
    if seen.status is not Status.AVAILABLE:
        return STATUS_STATES[seen.status]
    if link.outcome is LinkOutcome.PLACEHOLDER:
        emptied = link.answer.watch.delivered
        return f"works, but {'its files are gone' if emptied else 'nothing of use is there yet'}"
    if link.outcome is LinkOutcome.UNKNOWN:
        return "works, but its files are not read yet"
    if link.contents.on_request:
        return "leads to a README that offers the data on request"
    if link.inventory.password_withheld:
        return "leads to an archive whose password must be asked for"
    if urls.is_store(link.target.url) and not seen.tree and not urls.is_drive(link.target.url):
        return "works, and leads to a record or download whose files cannot be inspected"
    if link.inventory.read_in_full:
        return "works, but no code, weights or data were recognised there"
    what = "an account, not a repository" if seen.place is ResourceType.ACCOUNT else UNINSPECTABLE
    return f"leads to {what}"
