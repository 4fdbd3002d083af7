"""Reads a repository through git, so that sixty requests an hour go to status and releases."""

import re
from collections.abc import Awaitable, Callable

from auditor.hosts.base import MALFORMED, Context, T, releases_as_before
from auditor.hosts.git.repository import GitRepository
from auditor.hosts.github.replies import Head
from auditor.hosts.github.rest import RepositoryReader, Versions
from auditor.model import Observation, Tree
from auditor.net import QuotaSpent, Unanswered

MAYBE_COMMIT = re.compile(r"[0-9a-f]{4,40}", re.IGNORECASE)


class TokenlessReader(RepositoryReader):
    """Asks git first. Once git has failed, REST reads the rest."""

    def __init__(self, context: Context, name: str, deep: bool, last: Observation | None) -> None:
        super().__init__(context, name, deep)
        self._last = last
        self._git_failed = False

    async def head(self, ref: str) -> Head | None:
        by_rest = super().head

        async def by_git(git: GitRepository) -> Head | None:
            self.known_branches = list((await git.refs()).branches)
            if (commit := await git.resolve(ref)) is None:
                return await by_rest(ref) if MAYBE_COMMIT.fullmatch(ref) else None
            if self._last and self._last.commit == commit:
                return Head(commit, self._last.last_commit)
            return Head(commit, (await git.commit(commit)).date)

        return await self._either(by_git, lambda: by_rest(ref))

    async def versions(self, needed: bool = True) -> Versions:
        """Releases are not in git. Unless `needed`, they are read only if a request is left."""
        if self._git_failed or self.known_branches is None:  # git has listed no refs
            return await super().versions()
        if not (tags := await self.git.tags()):
            return Versions((), 0, ())
        try:
            return await self._releases(tags, reserve=None if needed else 0)
        except QuotaSpent:
            if needed:
                raise
        return Versions(*releases_as_before(self._last, tags), tags)

    async def tree(self, commit: str, folder: str, whole: bool = False) -> Tree | None:
        by_rest = super().tree
        return await self._either(
            lambda git: git.tree(commit, folder), lambda: by_rest(commit, folder, whole)
        )

    async def text(self, commit: str, path: str) -> str:
        by_rest = super().text
        return await self._either(lambda git: git.text(commit, path), lambda: by_rest(commit, path))

    async def _either(
        self, by_git: Callable[[GitRepository], Awaitable[T]], by_rest: Callable[[], Awaitable[T]]
    ) -> T:
        if not self._git_failed:
            try:
                return await by_git(self.git)
            except (Unanswered, *MALFORMED):
                self._git_failed = True
        return await by_rest()
