"""Finds the items that were taken out of a link which still works, such as a release's weights.

That is a loss only if a paper now falls short: weights that moved to the Hub are not lost.
"""

from dataclasses import replace

from auditor.judge import claimed_items, downloads, parts
from auditor.judge.assessment import assess
from auditor.judge.content.classify import contents, delivers
from auditor.judge.inventory import Inventory, inventory_of
from auditor.model import (
    Assessment,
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


def missed_by(
    case: Case, target: Target, before: Observation, items: set[Item]
) -> set[Item] | None:
    """The items that the paper lacks for want of this link. None while one may be at an unread one.

    `before` is the link's last confirmed answer.
    """
    case = replace(case, overrides=replace(case.overrides, verdict=None))
    found, answer = assess(case), case.answers[target.identity]
    if found.verdict is Verdict.UNKNOWN:
        return None
    if found.verdict not in (Verdict.AVAILABLE, Verdict.PARTIAL):
        return items
    own = [it for it in found.artifacts if it.link.role is Role.OWN and not it.ignored]
    unverified = {it.item for it in found.items if it.delivery is Delivery.UNVERIFIED}
    if items & unverified and any(it.answer.observation.status is Status.UNKNOWN for it in own):
        return None
    as_before = {**case.answers, target.identity: replace(answer, observation=before)}
    explained = _shortfalls(assess(replace(case, answers=as_before)))
    # A link into the same repository, such as to a release's file, tells of its own loss.
    inside = (it for it in own if it.link.via and it.link.target.key == target.key)
    for artifact in inside:
        if artifact.answer is not answer and _is_lost(artifact.answer.watch):
            explained.update(artifact.link.covers)
    return (items & _shortfalls(found)) - (explained - set(answer.watch.lacking))


def _shortfalls(found: Assessment) -> set[Item]:
    return {it.item for it in claimed_items.shortfalls(found.items)}


def _is_lost(watch: Watch) -> bool:
    return bool(watch.doubt or watch.loss)


def _download(inventory: Inventory, item: Item) -> str | None:
    return next((it.url for it in downloads.own(inventory, item)), None)


def _files(seen: Observation) -> tuple[object, ...]:
    return seen.tree, seen.releases, seen.readme
