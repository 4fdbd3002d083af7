"""Tells a change in the world from a change in what the auditor can see, after an upgrade."""

from auditor.common import urls
from auditor.judge.changes import GONE
from auditor.model import Kind, Observation, ResourceType, Status, Target

_PAGES = (None, ResourceType.PAGE, ResourceType.FORM)


def only_sees_more(target: Target, before: Observation, now: Observation) -> bool:
    """Whether the version that gave `before` might give the same answer today."""
    if _is_untouched(before, now):
        return True
    if before.status in GONE:
        return _is_read_another_way(target, now)
    was_a_page = target.kind is Kind.WEB and before.tree is None and before.place in _PAGES
    return was_a_page and not _page_shows_it(target, before, now)


def _is_untouched(before: Observation, now: Observation) -> bool:
    """Whether it is the same repository at the same commit, whatever else is read of it now."""

    def state(seen: Observation) -> tuple[object, ...]:
        files = (seen.commit, seen.other_heads) if seen.commit else seen.tree
        return seen.status, seen.repository_id, files, seen.releases

    return before.tree is not None and state(before) == state(now)


def _is_read_another_way(target: Target, now: Observation) -> bool:
    """Whether a deep link works though what it names is not there, as with a renamed branch."""
    is_deep = target.kind is not Kind.WEB and bool(target.path)
    return is_deep and now.status not in GONE and f"/{now.branch}/" not in f"{target.path}/"


def _page_shows_it(target: Target, before: Observation, now: Observation) -> bool:
    """Whether a loss shows in the page's status or title, which is all that was read of it."""
    if now.status is Status.AVAILABLE:
        return False
    if now.notice:
        return None not in (before.name, now.name) and before.name != now.name
    if now.place in (ResourceType.PAGE, ResourceType.FORM):
        return True
    # An archive's page loads for a private or deleted record too.
    return before.status is Status.AVAILABLE and not urls.is_archive(target.url)
