"""Projects on gitlab.com, read through its REST API."""

import re
from dataclasses import replace
from urllib.parse import quote, unquote, urlencode

from msgspec import Struct

from auditor.hosts import base
from auditor.hosts.base import Context, Int64, Named, TreeEntry, Visit, join, moment
from auditor.model import File, Observation, Release, ResourceType, Status, Tree
from auditor.net import Reply

ADDRESS = re.compile(
    r"//(?:www\.)?gitlab\.com/(?!(?:api|dashboard|explore|groups|help|projects|snippets|uploads"
    r"|users|-)/)([^/?#]+/(?!-/)[^?#]+)",
    re.IGNORECASE,
)
# Older links have no `/-/`. These words may also name a project, so the whole name is tried first.
OLD_STYLE = re.compile(
    r"([^/]+/.+?)/((?:tree|blob|raw|blame|commits?|branches|tags|releases|issues|merge_requests"
    r"|wikis|uploads|snippets|repository|pipelines|jobs|container_registry)(?:/.*)?)"
)
API = "https://gitlab.com/api/v4"
MAX_TREE_PAGES = 5
MAX_REF_SEGMENTS = 4
PAGE = 100


class GitLabLicence(Struct):
    key: str | None = None


class GitLabSummary(Struct):
    """The reply of `/projects/NAME`."""

    id: Int64
    path_with_namespace: str
    star_count: Int64 | None = None
    forks_count: Int64 | None = None
    license: GitLabLicence | None = None
    archived: bool | None = None
    default_branch: str | None = None
    empty_repo: bool | None = None


class GitLabCommit(Struct):
    id: str
    committed_date: str | None = None


class GitLabAssets(Struct):
    links: tuple[Named, ...] = ()


class GitLabRelease(Struct):
    tag_name: str
    assets: GitLabAssets
    released_at: str | None = None

    def release(self) -> Release:
        assets = tuple(File(link.name) for link in self.assets.links)
        return Release(self.tag_name, moment(self.released_at), assets)


async def observe(context: Context, visit: Visit, address: re.Match[str]) -> Observation:
    """Find the project or group that the address names, and read the linked place in it."""
    name, _, inside = unquote(address[1]).strip("/").partition("/-/")
    project = GitLabProject(context, name)
    reply = await project.get("", license="true")
    if _is_absent(reply) and (old := OLD_STYLE.fullmatch(name)):
        project, inside = GitLabProject(context, old[1]), old[2]
        reply = await project.get("", license="true")
    if _is_absent(reply):
        return await project.as_group()
    summary = reply.parse(GitLabSummary)
    found = Observation(
        Status.AVAILABLE,
        place=ResourceType.REPOSITORY,
        repository_id=str(summary.id),
        name=summary.path_with_namespace,
        moved_to=base.moved_to(project.name, summary.path_with_namespace),
        stars=summary.star_count,
        forks=summary.forks_count,
        license=summary.license.key if summary.license else None,
        archived=summary.archived,
        default_branch=summary.default_branch,
    )
    if summary.empty_repo:
        return replace(found, tree=Tree(()))
    verb, *rest = inside.split("/")
    segments = rest if verb in ("tree", "blob", "raw") else []
    return await project.read(visit, found, segments, is_file=verb != "tree")


def _is_absent(reply: Reply) -> bool:
    return reply.status == 404 and bool(reply.member("message"))


def _is_withheld(reply: Reply) -> bool:
    """Whether a public project keeps this part to its members. A bot wall sends no JSON."""
    return reply.status in (401, 403, 404) and bool(reply.member("message"))


class GitLabProject:
    """The requests about one project."""

    def __init__(self, context: Context, name: str) -> None:
        self.name = name.removesuffix(".git")
        self._context = context
        self._url = f"{API}/projects/{quote(self.name, safe='')}"

    async def get(self, path: str, /, **query: object) -> Reply:
        return await self._context.get(f"{self._url}{path}?{urlencode(query)}")

    async def as_group(self) -> Observation:
        """Try the address as a group: groups nest, so their addresses look like projects'."""
        url = f"{API}/groups/{quote(self.name, safe='')}?with_projects=false"
        reply = await self._context.get(url)
        if not _is_absent(reply):
            reply.expect()
            return Observation(Status.AVAILABLE, place=ResourceType.ACCOUNT)
        reason = "GitLab has no public project at this address; it may be deleted or private."
        return Observation(Status.MISSING, reason, ResourceType.REPOSITORY)

    async def read(
        self, visit: Visit, found: Observation, segments: list[str], is_file: bool
    ) -> Observation:
        """Add the head commit, releases and files at the ref and path that `segments` name."""
        ref, head, path = await self._locate(segments, found.default_branch or "HEAD")
        if ref is None:
            reason = f"The project exists, but has no branch or tag {segments[0]}."
            return replace(found, status=Status.MISSING, reason=reason)
        found = await self._with_releases(replace(found, branch=ref, path=path or None))
        if path:
            found = replace(found, place=ResourceType.FILE if is_file else ResourceType.FOLDER)
        if not head:
            return found
        found = replace(found, commit=head.id, last_commit=moment(head.committed_date))
        if (last := visit.previous) and last.tree and last.commit == head.id:
            return base.with_files_of(last, found)
        return await self._with_files(found, ref, path)

    async def _with_files(self, found: Observation, ref: str, path: str) -> Observation:
        """Add the tree and README. The site takes `tree` for `blob`, so `path` may be either."""
        folder, tree = path, await self._tree(ref, path)
        if path and tree.complete and not tree.files:
            folder, _, name = path.rpartition("/")
            tree = await self._tree(ref, folder)
            if tree.complete and all(file.path != name for file in tree.files):
                return replace(found, status=Status.MISSING, reason=f"The project has no {path}.")
        if path:
            place = ResourceType.FOLDER if folder == path else ResourceType.FILE
            found = replace(found, place=place)
        readme = base.readme_in(tree)
        text = await self._text(ref, join(folder, readme)) if readme else None
        return replace(found, tree=tree, readme_path=readme, readme=text)

    async def _locate(
        self, segments: list[str], default: str
    ) -> tuple[str | None, GitLabCommit | None, str]:
        """Give the ref (None if absent), its head (None if commits are not public) and the path."""
        for ref, path in base.ref_splits(segments, MAX_REF_SEGMENTS):
            if head := await self._head(ref):
                return ref, head, path
        head = await self._head(default)
        is_absent = head and segments and segments[0] not in ("main", "master")
        return None if is_absent else default, head, "/".join(segments[1:])

    async def _head(self, ref: str) -> GitLabCommit | None:
        reply = await self.get("/repository/commits", ref_name=ref, per_page=1)
        return None if _is_withheld(reply) else next(iter(reply.parse(list[GitLabCommit])), None)

    async def _with_releases(self, found: Observation) -> Observation:
        reply = await self.get("/releases", per_page=PAGE)
        if _is_withheld(reply):
            return found
        rows = reply.parse(list[GitLabRelease])
        releases = tuple(row.release() for row in rows[: base.MAX_RELEASES])
        return replace(found, releases=releases, release_count=len(rows))

    async def _tree(self, ref: str, folder: str) -> Tree:
        """List a folder. Folders come first, so a long listing needs its top level apart."""
        files, complete = await self._files(ref, folder, "true", MAX_TREE_PAGES)
        if not complete:
            files |= (await self._files(ref, folder, "false", 1))[0]
        return base.tree_of(base.under(folder, files), complete)

    async def _files(
        self, ref: str, folder: str, recursive: str, pages: int
    ) -> tuple[set[File], bool]:
        files: set[File] = set()
        query = {"ref": ref, "path": folder, "recursive": recursive, "per_page": PAGE}
        for page in range(1, pages + 1):
            reply = await self.get("/repository/tree", **query, page=page)
            rows = [] if folder and _is_absent(reply) else reply.parse(list[TreeEntry])
            files.update(base.files_in(rows))
            if len(rows) < PAGE:
                return files, True
        return files, False

    async def _text(self, ref: str, path: str) -> str:
        url = f"{self._url}/repository/files/{quote(path, safe='')}/raw?{urlencode({'ref': ref})}"
        return await self._context.get_text(url)
