"""Sends each link to the host that can inspect it.

A site with an API is one module with two names: `ADDRESS`, a pattern for its links from the `//`
on, and `async observe(context, visit, address)`, which gives an `Observation`, or None to have
the link read as a page. Every public module in `archives/` is taken in; any other is added to
`APIS`. All remaining links are read as repositories on a git host, or else as web pages.
"""

import re
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from typing import cast

from auditor.common.masking import MASK
from auditor.hosts import anonymous_github, archives, doi, forges, gitlab, huggingface, snapshots
from auditor.hosts.base import Context, Result, Visit, guarded, optional
from auditor.hosts.git import deep
from auditor.hosts.git import host as git_host
from auditor.hosts.github.host import GitHub
from auditor.hosts.web import Web
from auditor.model import Kind, Observation, Status, Target

APIS = {"gitlab": gitlab, "anonymous": anonymous_github} | {
    module.name: import_module(f"{archives.__name__}.{module.name}")
    for module in iter_modules(archives.__path__)
    if not module.name.startswith("_")
}
GITHUB_LANE, HUB_LANE = "github", "hub"
API_LANES = frozenset({GITHUB_LANE, HUB_LANE, *APIS})
ALWAYS_THERE = "https://api.github.com/rate_limit"  # which uses no quota


class Hosts:
    """All hosts for one run, behind the calls that the crawler makes."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._github = GitHub(context)
        self._web = Web(context, has_api=self._can_list)

    @staticmethod
    def lane(target: Target) -> str:
        """Name the group of links that share this one's allowance: an API, or one site."""
        if target.kind in (Kind.GITHUB_REPO, Kind.GITHUB_OWNER):
            return GITHUB_LANE
        if target.kind is not Kind.WEB:
            return HUB_LANE
        served = (lane for lane, api in APIS.items() if _match(api.ADDRESS, target))
        return next(served, f"//{target.name.lower()}")

    @staticmethod
    def width(lane: str) -> int:
        """Give the number of batches that a lane may have under way."""
        return 4 if lane == HUB_LANE else 2

    def batch_size(self, lane: str) -> int:
        return self._github.batch_size if lane == GITHUB_LANE else 1

    async def observe(self, lane: str, visits: list[Visit]) -> list[Result]:
        if lane == GITHUB_LANE:
            results = await self._github.observe(visits)
        else:
            outcomes = [await guarded(self._observe(lane, visit)) for visit in visits]
            results = [seen if isinstance(seen, Result) else Result(seen) for seen in outcomes]
        return [
            replace(result, retry=True) if deep.is_due(result.observation) else result
            for result in results
        ]

    async def is_filtered(self) -> bool:
        """Whether an address that always exists is refused too, as a web filter would do."""
        reply = await guarded(self._context.get(ALWAYS_THERE))
        return not isinstance(reply, Result) and reply.status in (403, 404)

    async def neighbours(self, targets: list[Target]) -> list[list[str] | None]:
        """For each repository, list all those of its owner, or None if the service did not say."""
        owners = [(target.name.partition("/")[0].lower(), target.kind) for target in targets]
        on_github = (owner for owner, kind in owners if kind is Kind.GITHUB_REPO)
        owned = await self._github.owned_by(list(dict.fromkeys(on_github)))
        found: list[list[str] | None] = []
        for owner, kind in owners:
            if section := huggingface.SECTIONS.get(kind):
                listed = await guarded(huggingface.owned_by(self._context, owner, section))
                found.append(None if isinstance(listed, Result) else listed)
            else:
                found.append(owned.get(owner) if kind is Kind.GITHUB_REPO else [])
        return found

    async def archived_copy(self, target: Target) -> tuple[str | None, bool]:
        """Give a copy's address, and whether every archive that was asked answered."""
        searches = [(snapshots.wayback_copy, target.url)]
        if target.kind is Kind.GITHUB_REPO:
            searches.insert(0, (snapshots.heritage_copy, f"https://github.com/{target.name}"))
        elif self.lane(target) == "gitlab":
            searches.insert(0, (snapshots.heritage_copy, target.url.partition("/-/")[0]))
        answered = True
        for search, url in searches:
            copy = await guarded(search(self._context, url))
            if isinstance(copy, str):
                return copy, True
            answered &= copy is None
        return None, answered

    async def _observe(self, lane: str, visit: Visit) -> Observation:
        if MASK in visit.target.url:
            return Observation(Status.UNKNOWN, "No input has given its access key again.")
        if lane == HUB_LANE:
            return await huggingface.observe(self._context, visit)
        if lane in APIS:
            address = _match(APIS[lane].ADDRESS, visit.target)
            if seen := await optional(APIS[lane].observe(self._context, visit, address), None):
                return cast(Observation, seen)
        if address := _match(doi.ADDRESS, visit.target):
            found = await self._visit(visit, await doi.destination(self._context, address))
            return await doi.described(self._context, address, found, visit.previous)
        return await self._visit(visit, None)

    async def _visit(self, visit: Visit, url: str | None) -> Observation:
        return await git_host.observe(self._context, visit, lambda: self._web.observe(visit, url))

    def _can_list(self, target: Target) -> bool:
        """Whether the target's address shows that its files can be listed."""
        is_forge = forges.named_as_repository(target.url) and forges.parse(target.url) is not None
        return is_forge or self.lane(target) in API_LANES


def _match(pattern: re.Pattern[str], target: Target) -> re.Match[str] | None:
    """Match from the first `//`, so that an address inside another's query is no match."""
    return pattern.match(target.url, target.url.find("//"))
