"""Repositories on any git host that has no module of its own."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from auditor.hosts import forges, lookalikes
from auditor.hosts.base import MALFORMED, Context, Visit
from auditor.hosts.git.deep import with_source
from auditor.hosts.git.place import PlaceReader
from auditor.hosts.git.repository import GIT_SINCE, GitRepository
from auditor.model import Observation, ResourceType, Status
from auditor.net import Unanswered


async def observe(
    context: Context, visit: Visit, as_page: Callable[[], Awaitable[Observation]]
) -> Observation:
    """Read the link as a repository if its name or its page shows one, and else as a page.

    Only the page can say that a repository is gone: git's server answers a stranger alike for one
    that is absent, one that is private, and a host that admits no anonymous clone.
    """
    url, last = visit.target.url, visit.previous
    if context.client.predates(GIT_SINCE) or lookalikes.intended(url):
        return replace(await as_page(), git_url=None)
    link, was_read = forges.parse(url), bool(last and last.git_url)
    is_known = was_read or forges.named_as_repository(url)
    if link and is_known and isinstance(seen := await _read(context, visit, link), Observation):
        return seen
    page = await as_page()
    if page.redirect and _is_same(link, page.redirect):  # to its own default branch, say
        page = replace(page, redirect=None)
    if page.git_url and not _is_same(link, page.git_url):
        onward = page.git_url.removesuffix(".git")
        return Observation(Status.AVAILABLE, place=ResourceType.PAGE, redirect=onward)
    if link and page.git_url and not is_known:
        seen = await _read(context, visit, link._replace(url=page.git_url))
        if isinstance(seen, Observation):
            return seen
    if link and was_read and page.status is Status.AVAILABLE and not page.redirect:
        raise Unanswered(f"The page loads, but the repository could not be read. {seen}")
    return replace(page, git_url=None)


async def _read(context: Context, visit: Visit, link: forges.ForgeLink) -> Observation | str:
    """Give what git shows, or why it shows nothing."""
    repository = GitRepository(context, link.url, visit.deep)
    try:
        reader = PlaceReader(context, visit, repository)
        found = await reader.read(Observation(Status.AVAILABLE), link.segments)
    except Unanswered as failure:
        return str(failure)
    except MALFORMED:
        return "The git server's reply was not in the form expected."
    asked, name = (_bare(url).partition("/")[2] for url in (link.url, repository.url))
    moved_to = None if name.lower() == asked.lower() else name
    found = replace(found, name=name, moved_to=moved_to, git_url=repository.url)
    return await with_source(context, visit, found, repository)


def _is_same(link: forges.ForgeLink | None, url: str) -> bool:
    other = forges.parse(url)
    return bool(link and other and _bare(link.url).lower() == _bare(other.url).lower())


def _bare(url: str) -> str:
    return url.partition("//")[2].removeprefix("www.").removesuffix(".git")
