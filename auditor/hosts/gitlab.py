"""Projects on gitlab.com."""

import re
from dataclasses import replace
from urllib.parse import quote, unquote, urlencode

from auditor.hosts.base import (
    Context,
    Visit,
    file_of,
    join,
    moment,
    optional,
    readme_in,
    required,
    text_of,
    text_request,
    tree_of,
    under,
)
from auditor.model import File, Observation, Release, ResourceType, Status, Tree
from auditor.net import Json, Reply, Request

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
PAGE = 100


async def observe(context: Context, visit: Visit, address: re.Match[str]) -> Observation:
    name, _, inside = unquote(address[1]).strip("/").partition("/-/")
    project = _Project(context, name)
    reply = await project.get("", license="true")
    if _is_absent(reply) and (old := OLD_STYLE.fullmatch(name)):
        project, inside = _Project(context, old[1]), old[2]
        reply = await project.get("", license="true")
    if _is_absent(reply):
        return await project.as_group()
    found = summary_of(project.name, reply.expect())
    if reply.json().get("empty_repo"):
        return replace(found, tree=Tree(()))
    verb, *rest = inside.split("/")
    segments = rest if verb in ("tree", "blob", "raw") else []
    return await project.read(visit, found, segments, is_file=verb != "tree")


def _is_absent(reply: Reply) -> bool:
    return reply.status == 404 and bool(reply.member("message"))


def _is_withheld(reply: Reply) -> bool:
    """A public project may keep its code or releases to its members. A bot wall sends no JSON."""
    return reply.status in (401, 403, 404) and bool(reply.member("message"))


def summary_of(asked: str, row: Json) -> Observation:
    name, licence = required(str, row["path_with_namespace"]), row.get("license") or {}
    return Observation(
        Status.AVAILABLE,
        place=ResourceType.REPOSITORY,
        repository_id=str(required(int, row["id"])),
        name=name,
        moved_to=None if name.lower() == asked.lower() else name,
        stars=optional(int, row.get("star_count")),
        license=optional(str, licence.get("key")),
        archived=optional(bool, row.get("archived")),
        default_branch=optional(str, row.get("default_branch")),
    )


class _Project:
    def __init__(self, context: Context, name: str) -> None:
        self.name = name.removesuffix(".git")
        self._context = context
        self._service = context.services.api(API)
        self._url = f"{API}/projects/{quote(self.name, safe='')}"

    async def get(self, path: str, /, **query: object) -> Reply:
        url = f"{self._url}{path}?{urlencode(query)}"
        return await self._context.client.fetch(Request(self._service, url))

    async def as_group(self) -> Observation:
        """Groups nest, so an address that is no project may be one of them."""
        url = f"{API}/groups/{quote(self.name, safe='')}?with_projects=false"
        reply = await self._context.client.fetch(Request(self._service, url))
        if not _is_absent(reply):
            reply.expect()
            return Observation(Status.AVAILABLE, place=ResourceType.ACCOUNT)
        reason = "GitLab has no public project at this address; it may be deleted or private."
        return Observation(Status.MISSING, reason, ResourceType.REPOSITORY)

    async def read(
        self, visit: Visit, found: Observation, segments: list[str], is_file: bool
    ) -> Observation:
        located = await self._locate(segments, found.default_branch or "HEAD")
        if located is None:
            reason = f"The project exists, but has no branch or tag {segments[0]}."
            return replace(found, status=Status.MISSING, reason=reason)
        ref, head, path = located
        place = (
            ResourceType.REPOSITORY
            if not path
            else ResourceType.FILE
            if is_file
            else ResourceType.FOLDER
        )
        found = replace(
            found,
            place=place,
            branch=ref,
            path=path or None,
            commit=required(str, head["id"]) if head else None,
            last_commit=moment(head.get("committed_date")),
        )
        found = await self._with_releases(found)
        last = visit.previous
        if not head:
            return found
        if last and last.tree and last.commit == found.commit:
            found = replace(found, place=last.place, tree=last.tree)
            return replace(found, readme_path=last.readme_path, readme=last.readme)
        return await self._with_files(found, ref, path)

    async def _with_files(self, found: Observation, ref: str, path: str) -> Observation:
        """The website forgives `tree` for `blob` and the reverse, so the path may be either."""
        folder, tree = path, await self._tree(ref, path)
        if path and tree.complete and not tree.files:
            folder, _, name = path.rpartition("/")
            tree = await self._tree(ref, folder)
            if tree.complete and all(file.path != name for file in tree.files):
                return replace(found, status=Status.MISSING, reason=f"The project has no {path}.")
        if path:
            found = replace(
                found, place=ResourceType.FOLDER if folder == path else ResourceType.FILE
            )
        readme = readme_in(tree)
        text = await self._text(ref, join(folder, readme)) if readme else None
        return replace(found, tree=tree, readme_path=readme, readme=text)

    async def _locate(self, segments: list[str], default: str) -> tuple[str, Json, str] | None:
        """The ref, its head and the path. The head is empty where the commits are not public."""
        for end in range(1, min(len(segments), 4) + 1):
            if head := await self._head(ref := "/".join(segments[:end])):
                return ref, head, "/".join(segments[end:])
        head = await self._head(default)
        if head and segments and segments[0] not in ("main", "master"):
            return None
        return default, head, "/".join(segments[1:])

    async def _head(self, ref: str) -> Json:
        reply = await self.get("/repository/commits", ref_name=ref, per_page=1)
        heads = [] if _is_withheld(reply) else required(list, reply.expect())
        return heads[0] if heads else {}

    async def _with_releases(self, found: Observation) -> Observation:
        reply = await self.get("/releases", per_page=PAGE)
        if _is_withheld(reply):
            return found
        rows = required(list, reply.expect())
        releases = tuple(
            Release(
                required(str, row["tag_name"]),
                moment(row.get("released_at")),
                tuple(file_of(link["name"], None) for link in row["assets"].get("links", ())),
            )
            for row in rows[:5]
        )
        return replace(found, releases=releases, release_count=len(rows))

    async def _tree(self, ref: str, folder: str) -> Tree:
        """A recursive listing names all folders first, so a long one needs the top level apart."""
        files, complete = await self._files(ref, folder, "true", MAX_TREE_PAGES)
        if not complete:
            files |= (await self._files(ref, folder, "false", 1))[0]
        return tree_of(under(folder, files), complete)

    async def _files(
        self, ref: str, folder: str, recursive: str, pages: int
    ) -> tuple[set[File], bool]:
        files: set[File] = set()
        query = {"ref": ref, "path": folder, "recursive": recursive, "per_page": PAGE}
        for page in range(1, pages + 1):
            reply = await self.get("/repository/tree", **query, page=page)
            rows = [] if folder and _is_absent(reply) else required(list, reply.expect())
            found = (row for row in rows if row["type"] != "tree")
            files |= {file_of(row["path"], None, row["type"] == "commit") for row in found}
            if len(rows) < PAGE:
                return files, True
        return files, False

    async def _text(self, ref: str, path: str) -> str:
        url = f"{self._url}/repository/files/{quote(path, safe='')}/raw?{urlencode({'ref': ref})}"
        return text_of(await self._context.client.fetch(text_request(self._service, url)))
