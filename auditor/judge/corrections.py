"""Carries a person's corrections of items through to the links and the verdict."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from auditor.common.rules import Example, Rule
from auditor.common.text import ended, listed
from auditor.judge.content import promises, releases
from auditor.judge.examples import CLAIMS_WEIGHTS, CODE, MISSING, PLACEHOLDER
from auditor.judge.items import name_of, shortfalls
from auditor.judge.links import JudgedLink, LinkOutcome
from auditor.model import LACKING, Delivery, Item, ItemCorrection, ItemFinding, Verdict

Corrections = Mapping[Item, ItemCorrection]

GIVING_NOTHING = (Verdict.BROKEN, Verdict.PLACEHOLDER, Verdict.ON_REQUEST, Verdict.UNLINKED)


def corrected_items(
    found: Sequence[ItemFinding], corrections: Corrections
) -> tuple[ItemFinding, ...]:
    """The findings, with each correction in its item's place."""
    by_item = {finding.item: finding for finding in found}
    for item, correction in corrections.items():
        by_item[item] = ItemFinding(item, correction.delivery, ITEM.when(correction), ITEM.id)
    return tuple(by_item[item] for item in Item if item in by_item)


def corrected_link(
    link: JudgedLink, corrections: Corrections, changed: set[Item], lacking: Sequence[ItemFinding]
) -> JudgedLink:
    """The link as it counts once a person has found some items.

    A dead link or a README's promise no longer counts if all that it concerns was found.
    """
    found = {item for item, correction in corrections.items() if correction.delivery not in LACKING}
    is_needed = any(finding.item in link.covers for finding in lacking)
    is_found_elsewhere = (found & changed).intersection(link.covers or Item)
    if link.fails and is_found_elsewhere and not is_needed:
        return replace(link, ignored="The item was found elsewhere.")
    if link.is_partial and all(one.item in found for one in promises.central(link.inventory)):
        return replace(link, contents=releases.found_in(link.inventory))
    return link


def with_unnamed_items(
    items: Sequence[ItemFinding], counting: Sequence[JudgedLink]
) -> list[ItemFinding]:
    """Adds a finding for each item that a link delivers and the paper does not name."""
    by_item = {finding.item: finding for finding in items}
    for link in counting:
        if item := link.held:
            by_item.setdefault(item, ItemFinding(item, Delivery.PRESENT, link.contents.evidence))
    return list(by_item.values())


def corrected_verdict(
    by_the_rules: Verdict, items: Sequence[ItemFinding], counting: Sequence[JudgedLink]
) -> Verdict:
    """The verdict that the items give, once a person has corrected one."""
    deliveries = {finding.delivery for finding in items}
    has_part = any(finding.part for finding in items)  # the rest of that item is there
    if Delivery.PRESENT in deliveries or has_part:
        is_short = any(link.fails or (link.is_partial and not link.tentative) for link in counting)
        return Verdict.PARTIAL if is_short or shortfalls(items) else Verdict.AVAILABLE
    if Delivery.GATED in deliveries:
        return Verdict.RESTRICTED
    if Delivery.NOT_YET in deliveries:
        return Verdict.PROMISED
    if Delivery.ABSENT not in deliveries:
        return Verdict.PAGE_ONLY if counting else Verdict.UNKNOWN
    if by_the_rules in GIVING_NOTHING or not counting:
        return by_the_rules
    is_dead = all(link.outcome is LinkOutcome.BROKEN for link in counting)
    return Verdict.BROKEN if is_dead else Verdict.PLACEHOLDER


_WEIGHTS_FOUND = Example(CLAIMS_WEIGHTS, CODE, items={Item.WEIGHTS: Delivery.PRESENT})

ITEM: Rule[Callable[[ItemCorrection], str]] = Rule(
    "item.override",
    "A finding that the user sets in the overrides wins over the one that the rules give.",
    lambda correction: ended(f"Checked by a person: {correction.reason}"),
    examples=[_WEIGHTS_FOUND],
    counterexamples=[Example(CLAIMS_WEIGHTS, CODE)],
)
VERDICT: Rule[Callable[[Sequence[ItemFinding]], str]] = Rule(
    "verdict.corrected-items",
    "Once the user has corrected an item, the verdict follows from what is there and what is not.",
    lambda items: listed([f"{name_of(finding)}: {finding.delivery}" for finding in items]),
    examples=[_WEIGHTS_FOUND, replace(MISSING, items={Item.CODE: Delivery.PRESENT})],
    counterexamples=[PLACEHOLDER, Example(files=CODE, items={Item.CODE: Delivery.PRESENT})],
)
