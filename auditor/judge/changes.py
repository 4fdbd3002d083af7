"""Finds the changes in a new answer. News counts at once; a loss waits to be confirmed."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from auditor.judge.content.classify import NOT_READ, contents, delivers
from auditor.judge.licences import licence
from auditor.model import ChangeKind, Content, Observation, Status, Target, Watch

Event = tuple[ChangeKind, str]

GONE = (Status.MISSING, Status.BLOCKED)


class Transition(NamedTuple):
    """What one answer does to a target's entry in the ledger."""

    watch: Watch
    events: list[Event]
    confirmed: bool  # whether later answers are measured against this one


def news(before: Observation | None, now: Observation) -> Iterator[Event]:
    """The harmless changes between two observations of a repository, but for stars and commits."""
    if before is None or now.repository_id is None or before.repository_id != now.repository_id:
        return
    if (before.name or "").lower() != (now.name or "").lower():
        yield ChangeKind.MOVED, f"Moved from {before.name} to {now.name}."
    if now.archived and not before.archived:
        yield ChangeKind.ARCHIVED, "Archived: it can still be read, and no longer changes."
    both_read = before.tree is not None and now.tree is not None
    if (both_read or before.license != now.license) and licence(before) != licence(now):
        old, new = licence(before) or "none", licence(now) or "none"
        yield ChangeKind.RELICENSED, f"The licence changed from {old} to {new}."
    if before.release_count is not None and now.releases:
        # When a release is deleted, an older one comes into view among the newest five.
        newest_before = max((release.published or "" for release in before.releases), default="")
        known, newest = {release.tag for release in before.releases}, now.releases[0]
        if newest.tag not in known and (newest.published or newest_before) >= newest_before:
            yield ChangeKind.NEW_RELEASE, f"New release {newest.tag}."


def step(
    target: Target, watch: Watch, before: Observation | None, now: Observation, confirm: int | None
) -> Transition:
    """Compare with the last confirmed answer. With `confirm` None, a loss is only noted."""
    if now.status is Status.SKIPPED:
        return Transition(watch, [], confirmed=False)
    usable = delivers(target, now)
    loss = _loss(target, watch, before, now) if before else None
    if loss:
        agreeing = (watch.agreeing if watch.doubt is loss[0] else 0) + (confirm is not None)
        if confirm is None or agreeing < confirm:
            return Transition(replace(watch, doubt=loss[0], agreeing=agreeing), [], confirmed=False)
    events = [loss] if loss else []
    open_loss = watch.loss
    if loss and loss[0] is not ChangeKind.REPLACED:
        open_loss = loss[0]
    elif open_loss and _undone(target, watch, open_loss, now):
        open_loss = None
        events.append((ChangeKind.RESTORED, "It can be reached again."))
    elif usable and not watch.delivered and (before or watch.appeared):
        events.append((ChangeKind.RELEASED, _arrival(target, now)))
    identity = now.repository_id or watch.repository_id
    return Transition(Watch(identity, watch.delivered or usable, open_loss), events, confirmed=True)


def after_status_only(watch: Watch, now: Observation) -> Watch:
    """The watch after an answer without files, which can show only that a link has not vanished."""
    is_back = watch.doubt is ChangeKind.VANISHED and now.status not in GONE
    return replace(watch, doubt=None, agreeing=0) if is_back else watch


def _loss(target: Target, watch: Watch, before: Observation, now: Observation) -> Event | None:
    if now.status in GONE:
        return None if before.status in GONE else (ChangeKind.VANISHED, now.reason or "")
    if watch.repository_id and now.repository_id not in (None, watch.repository_id):
        return ChangeKind.REPLACED, "The name now belongs to another repository."
    if now.status is Status.RESTRICTED and before.status is Status.AVAILABLE:
        return ChangeKind.GATED, now.reason or ""
    found = contents(target, now)
    if found.content is Content.PLACEHOLDER and _held_something(target, watch, before):
        return ChangeKind.EMPTIED, f"Nothing of use is left: {found.evidence}".rstrip(".") + "."
    return None


def _held_something(target: Target, watch: Watch, before: Observation) -> bool:
    # A signpost or a list cut short may lie between the files and their loss.
    is_undecided = before.status is Status.AVAILABLE and contents(target, before).content is None
    return delivers(target, before) or (is_undecided and watch.delivered and not watch.loss)


def _undone(target: Target, watch: Watch, loss: ChangeKind, now: Observation) -> bool:
    if now.status is not Status.AVAILABLE:
        # What was behind a gate when it vanished has come back as it was.
        return (
            loss is ChangeKind.VANISHED and now.status is Status.RESTRICTED and not watch.delivered
        )
    found = contents(target, now)
    if loss is ChangeKind.EMPTIED and found == NOT_READ:
        return False
    return not watch.delivered or found.content is not Content.PLACEHOLDER


def _arrival(target: Target, now: Observation) -> str:
    found = contents(target, now)
    what = "Part of the work" if found.content is Content.PARTIAL else str(found.content).title()
    return f"{what} released: {found.evidence}".rstrip(".") + "."
