"""How one link into a repository is checked: find its place, then read what is there."""

import posixpath
import re
from dataclasses import replace
from typing import Any, NamedTuple

from auditor.hosts.base import Context, Result, Settled, Visit, join, readme_in
from auditor.hosts.github import queries
from auditor.hosts.github.paths import DEFAULT, spot_of
from auditor.hosts.github.repository import NEWEST, Head, Repository
from auditor.model import Observation, ResourceType, Status, Tree

SUMMARY_FACTS = (
    "repository_id",
    "name",
    "moved_to",
    "stars",
    "license",
    "archived",
    "default_branch",
)
COMMIT_FACTS = ("place", "tree", "readme_path", "readme")  # these change only with a commit
MAX_OTHER_BRANCHES = 4
SIDE_BRANCH = re.compile(
    r"(?:dependabot|renovate)/.+|(?:gh|project|home|web)?[-_]?(?:pages?|site)|docs?", re.IGNORECASE
)


class Location(NamedTuple):
    ref: str
    head: Head | None  # None in a repository with no commit
    path: str = ""


class RepositoryCheck:
    def __init__(self, context: Context, visit: Visit) -> None:
        self.visit = visit
        self.rest_only = visit.rest_only
        self._context = context
        self._repository = Repository(context, visit.target.name)
        self._spot = spot_of(visit.target.path)
        self._location = Location(DEFAULT, None)
        self._passed_over: tuple[str, ...] = ()  # heads that held nothing of use

    def survey(self) -> queries.Ask:
        refs = [ref for ref, _ in self._spot.checks if ref]
        unread = not (self.visit.previous and self.visit.previous.tree)
        return queries.survey(self._repository, refs, unread and self._spot.whole, self._time_out)

    def files(self) -> queries.Ask | None:
        """Once located: the files that are still to be fetched, if any."""
        head, folder = self._location.head, self._folder()
        if not head or not self._repository.surveyed or self._unchanged(head):
            return None
        if (head.commit, folder) in self._repository.known_trees:
            return None
        return queries.files(self._repository, head.commit, folder, self._time_out)

    async def status(self) -> Result:
        """What one request tells. The last answer's details stand until they are read again."""
        summary, previous = await self._repository.summary(), self.visit.previous
        if previous and previous.repository_id == summary.repository_id:
            summary = replace(previous, **_facts(summary, SUMMARY_FACTS))
        return Result(replace(summary, place=summary.place or self._spot.place), detail_due=True)

    async def locate(self) -> None:
        previous = self.visit.previous
        # With a token, only a fresh summary shows that the repository is still public.
        if self.visit.wants_detail and previous and not self._context.services.github.token:
            facts = _facts(previous, SUMMARY_FACTS)
            self._repository.known_summary = Observation(Status.AVAILABLE, **facts)
        await self._repository.summary()
        if number := self._spot.pull_request:
            self._location = Location(DEFAULT, await self._repository.pull_request_head(number))
            return
        for ref, path in self._spot.checks:
            self._location = Location(ref, await self._repository.head(ref), path)
            if head := self._location.head:
                await self._return_to_other_branch(head)
                return

    async def _return_to_other_branch(self, linked: Head) -> None:
        """Where the content was on another branch and neither has moved, nothing is read again."""
        previous = self.visit.previous
        if previous and previous.branch and linked.commit in previous.other_heads[:1]:
            head = await self._repository.head(previous.branch)
            if head and self._unchanged(head):
                self._location = Location(previous.branch, head)
                self._passed_over = previous.other_heads

    async def finish(self) -> Result:
        summary = await self._repository.summary()
        releases, count, tags = await self._repository.versions()
        found = replace(summary, releases=releases, release_count=count, tags=tags)
        try:
            found = await self._read_place(found)
        except Settled as absence:  # the repository's own facts still hold
            reason = absence.observation.reason
            found = replace(found, status=Status.MISSING, reason=reason, place=self._spot.place)
        return Result(found)

    async def _read_place(self, found: Observation) -> Observation:
        ref, head, path = self._location
        place = self._spot.place
        if place in (ResourceType.FOLDER, ResourceType.FILE) and not path:
            place = ResourceType.REPOSITORY
        if head is None:
            if place is ResourceType.REPOSITORY and ref == DEFAULT:
                found = replace(found, place=place, tree=Tree(()))
                has_branches = self._repository.known_branches  # the default may name none of them
                return await self._try_other_branches(found) if has_branches else found
            raise Settled(Status.MISSING, self._no_such_ref())
        if place is ResourceType.RELEASE:
            found = await self._with_linked_release(found, ref)
        branch = (
            None
            if place in (ResourceType.COMMIT, ResourceType.PULL_REQUEST)
            else ref or found.default_branch
        )
        found = replace(found, place=place, path=path or None, other_heads=self._passed_over)
        found = await self._read_files(found, branch, head)
        if place is ResourceType.REPOSITORY and self._context.looks_empty(self.visit.target, found):
            return await self._try_other_branches(found)
        return found

    async def _read_files(self, found: Observation, branch: str | None, head: Head) -> Observation:
        found = replace(found, branch=branch, commit=head.commit, last_commit=head.date)
        if previous := self._unchanged(head):
            return replace(found, **_facts(previous, COMMIT_FACTS))
        folder, path = self._folder(), self._location.path
        tree = await self._repository.tree(head.commit, folder)
        if path and (tree is None or found.place is ResourceType.FILE):
            found, folder, tree = await self._read_beside(found, head.commit, path)
        found = await self._with_readme(replace(found, tree=tree), head.commit, folder)
        if tree and not tree.complete and not self._context.shows_code(self.visit.target, found):
            tree = await self._repository.tree(head.commit, folder, deep=True)
            found = replace(found, tree=tree)
        return found

    async def _read_beside(
        self, found: Observation, commit: str, path: str
    ) -> tuple[Observation, str, Tree | None]:
        """The website forgives `tree` for `blob` and the reverse, so the path may be either."""
        folder, _, name = path.rpartition("/")
        tree = await self._repository.tree(commit, folder)
        paths = [file.path for file in tree.files] if tree else []
        if any(other.startswith(f"{name}/") for other in paths):
            return (
                replace(found, place=ResourceType.FOLDER),
                path,
                await self._repository.tree(commit, path),
            )
        if name in paths or (
            tree and not tree.complete and await self._repository.has(commit, path)
        ):
            return replace(found, place=ResourceType.FILE), folder, tree
        where = f"on {found.branch}" if found.branch else f"at {commit[:7]}"
        raise Settled(Status.MISSING, f"The repository exists, but has no {path} {where}.")

    async def _with_readme(self, found: Observation, commit: str, folder: str) -> Observation:
        name = readme_in(found.tree) if found.tree else None
        if not (name and found.tree):
            return replace(found, readme_path=None, readme=None)
        text = await self._repository.text(commit, join(folder, name))
        # GraphQL gives a symbolic link's text as the path that it leads to.
        linked = posixpath.normpath(posixpath.join(posixpath.dirname(name), text[:200]))
        if linked != name and any(file.path == linked for file in found.tree.files):
            text = await self._repository.text(commit, join(folder, linked))
        return replace(found, readme_path=name, readme=text)

    async def _try_other_branches(self, found: Observation) -> Observation:
        names = [name for name in await self._repository.branches() if name != found.branch]
        names = [name for name in names if not SIDE_BRANCH.fullmatch(name)]
        names.sort(key=lambda name: name not in ("main", "master"))
        seen, previous = [found.commit or ""], self.visit.previous
        for name in names[:MAX_OTHER_BRANCHES]:
            if not (head := await self._repository.head(name)) or head.commit in seen:
                continue
            if not (previous and head.commit in previous.other_heads):
                other = await self._read_files(found, name, head)
                if not self._context.looks_empty(self.visit.target, other):
                    return replace(other, other_heads=tuple(filter(None, seen)))
            seen.append(head.commit)
        return replace(found, other_heads=tuple(seen[1:]))

    async def _with_linked_release(self, found: Observation, tag: str) -> Observation:
        """An older release takes the last place among the newest."""
        release = next((it for it in found.releases if it.tag == tag), None)
        may_be_older = release is None and (found.release_count or 0) > len(found.releases)
        may_be_cut = release and len(release.assets) >= queries.MAX_ASSETS
        if (may_be_older or may_be_cut) and (release := await self._repository.release(tag)):
            listed = [release if it.tag == tag else it for it in found.releases]
            releases = [*listed[: NEWEST - 1], release] if may_be_older else listed
            found = replace(found, releases=tuple(releases))
        names = [file.path.lower() for file in release.assets] if release else []
        if (asset := self._spot.asset) and asset.lower() not in names:
            raise Settled(Status.MISSING, f"The repository has no release {tag} with {asset}.")
        return found

    def _no_such_ref(self) -> str:
        if self._spot.pull_request:
            return f"The repository exists, but has no pull request {self._spot.pull_request}."
        what = "commit" if self._spot.place is ResourceType.COMMIT else "branch or tag"
        return f"The repository exists, but has no {what} {self._spot.checks[0][0]}."

    def _folder(self) -> str:
        path = self._location.path
        return path.rpartition("/")[0] if self._spot.place is ResourceType.FILE else path

    def _unchanged(self, head: Head) -> Observation | None:
        previous = self.visit.previous
        return previous if previous and previous.tree and previous.commit == head.commit else None

    def _time_out(self) -> None:
        self.rest_only = True


def _facts(observation: Observation, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: getattr(observation, name) for name in names}
