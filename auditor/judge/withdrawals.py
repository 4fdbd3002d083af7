"""Finds the items that were taken out of a link which still works, such as a release's weights.

That is a loss only if a paper now falls short: weights that moved to the Hub are not lost.
"""

from dataclasses import replace

from auditor.judge import claimed_items, downloads, parts
from auditor.judge.assessment import assess
from auditor.judge.content.classify import contents, delivers
from auditor.judge.inventory import Inventory, inventory_of
from auditor.model import (
    HUB_ITEMS,
    Case,
    Content,
    Delivery,
    Item,
    Observation,
    Role,
    Status,
    Target,
    Verdict,
    Watch,
)

ITEM_OF = {Content.WEIGHTS: Item.WEIGHTS, Content.DATA: Item.DATA}


def held(target: Target, seen: Observation) -> dict[Item, str]:
    """The items that anyone can get there, or that its README offers, each with its evidence."""
    if not delivers(target, seen):
        return {}
    inventory, found = inventory_of(target, seen), contents(target, seen)
    items = {ITEM_OF.get(found.content or Content.CODE, Item.CODE): found.evidence}
    for item, files in ((Item.WEIGHTS, parts.weights), (Item.DATA, parts.data)):
        evidence = files(inventory) or parts.packed(inventory, item) or _download(inventory, item)
        if evidence:
            items.setdefault(item, evidence)
    return items


def taken_out(target: Target, watch: Watch, before: Observation, now: Observation) -> set[Item]:
    """The items that the link held, last time or before its open loss, and does not show now."""
    is_another = now.repository_id not in (None, watch.repository_id, watch.first_id)
    if now.status is not Status.AVAILABLE or is_another:
        return set()
    if contents(target, now).content is Content.PLACEHOLDER:
        return set()  # a loss whatever the papers say
    if _files(before) == _files(now) and not watch.lacking:
        return set()
    return {*watch.lacking, *held(target, before)} - held(target, now).keys()


def missed_by(case: Case, target: Target, items: set[Item]) -> set[Item] | None:
    """The items that the paper has nowhere else. None while one may be at an unread link."""
    found = assess(replace(case, overrides=replace(case.overrides, verdict=None)))
    if found.verdict is Verdict.UNKNOWN:
        return None
    if found.verdict not in (Verdict.AVAILABLE, Verdict.PARTIAL):
        return items
    own = [it for it in found.artifacts if it.link.role is Role.OWN and not it.ignored]
    lost = (it.link for it in own if it.answer.watch.doubt or it.answer.watch.loss)
    # The loss of a link that was found there tells of its items already.
    onward = (it for it in lost if it.via and it.via.identity == target.identity)
    told = {item for it in onward for item in (*it.covers, HUB_ITEMS.get(it.target.kind))}
    is_unread = any(it.answer.observation.status is Status.UNKNOWN for it in own)
    findings = [it for it in found.items if it.item in items - told]
    if is_unread and any(it.delivery is Delivery.UNVERIFIED for it in findings):
        return None
    return {it.item for it in claimed_items.shortfalls(findings)}


def _download(inventory: Inventory, item: Item) -> str | None:
    return next((it.url for it in downloads.own(inventory, item)), None)


def _files(seen: Observation) -> tuple[object, ...]:
    return seen.tree, seen.releases, seen.readme
