"""Which host answers for a link."""

import re
from collections.abc import Awaitable, Callable

from auditor.hosts import anonymous_github, doi, gitlab, huggingface, snapshots
from auditor.hosts.archives import zenodo
from auditor.hosts.base import Context, Result, Visit, guarded
from auditor.hosts.github.host import GitHub
from auditor.hosts.web import Web
from auditor.model import Kind, Observation, Target

Observer = Callable[[Context, Visit, re.Match[str]], Awaitable[Observation]]

APIS: dict[str, tuple[re.Pattern[str], Observer]] = {
    "zenodo": (zenodo.ADDRESS, zenodo.observe),
    "gitlab": (gitlab.ADDRESS, gitlab.observe),
    "anonymous": (anonymous_github.ADDRESS, anonymous_github.observe),
}
GITHUB_LANE, HUB_LANE = "github", "hub"
API_LANES = frozenset({GITHUB_LANE, HUB_LANE, *APIS})
WIDTHS = {HUB_LANE: 4}  # every other lane takes two batches at a time


class Hosts:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._github = GitHub(context)
        self._web = Web(context, has_api=lambda target: self.lane(target) in API_LANES)

    @staticmethod
    def lane(target: Target) -> str:
        """Links in one lane share an allowance. A site with no API is a lane of its own."""
        if target.kind in (Kind.GITHUB_REPO, Kind.GITHUB_OWNER):
            return GITHUB_LANE
        if target.kind is not Kind.WEB:
            return HUB_LANE
        served = (lane for lane, (pattern, _) in APIS.items() if _match(pattern, target))
        return next(served, f"//{target.name.lower()}")

    @staticmethod
    def width(lane: str) -> int:
        return WIDTHS.get(lane, 2)

    def batch_size(self, lane: str) -> int:
        return self._github.batch_size if lane == GITHUB_LANE else 1

    async def observe(self, lane: str, visits: list[Visit]) -> list[Result]:
        if lane == GITHUB_LANE:
            return await self._github.observe(visits)
        outcomes = [await guarded(self._observe(lane, visit)) for visit in visits]
        return [it if isinstance(it, Result) else Result(it) for it in outcomes]

    async def neighbours(self, targets: list[Target]) -> list[list[str] | None]:
        """For each repository, its owner's others. None where the service did not say."""
        owners = [target.name.partition("/")[0].lower() for target in targets]
        on_github = (o for o, t in zip(owners, targets, strict=True) if t.kind is Kind.GITHUB_REPO)
        owned = await self._github.owned_by(list(dict.fromkeys(on_github)))
        found: list[list[str] | None] = []
        for owner, target in zip(owners, targets, strict=True):
            if section := huggingface.SECTIONS.get(target.kind):
                listed = await guarded(huggingface.owned_by(self._context, owner, section))
                found.append(None if isinstance(listed, Result) else listed)
            else:
                found.append(owned.get(owner) if target.kind is Kind.GITHUB_REPO else [])
        return found

    async def archived_copy(self, target: Target) -> tuple[str | None, bool]:
        """A copy's address, and whether the archives all answered."""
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
        if lane == HUB_LANE:
            return await huggingface.observe(self._context, visit)
        for pattern, observe in APIS.values():
            if address := _match(pattern, visit.target):
                return await observe(self._context, visit, address)
        if address := _match(doi.ADDRESS, visit.target):
            return await self._web.observe(visit, await doi.destination(self._context, address))
        return await self._web.observe(visit)


def _match(pattern: re.Pattern[str], target: Target) -> re.Match[str] | None:
    """Patterns start at the `//`, so that an address inside another's query is no match."""
    return pattern.match(target.url, target.url.find("//"))
