"""One repository's facts, each asked of REST unless it is known already."""

from typing import NamedTuple
from urllib.parse import parse_qs, quote, urlsplit

from auditor.hosts.base import (
    Context,
    Settled,
    file_of,
    moment,
    optional,
    required,
    text_of,
    tree_of,
    under,
)
from auditor.hosts.github.rest import Rest
from auditor.model import File, Observation, Release, Status, Tree
from auditor.net import Json, Reply

NEWEST = 5  # releases and tags kept
MAX_BRANCHES = 10
NOT_PUBLIC = "GitHub has no public repository at this address; it may be deleted or private."
NO_SUCH_REF = (404, 409, 422)  # 409: the repository has no commit at all


class Head(NamedTuple):
    commit: str
    date: str | None


class Versions(NamedTuple):
    releases: tuple[Release, ...]
    release_count: int
    tags: tuple[str, ...]


class Repository:
    def __init__(self, context: Context, name: str) -> None:
        self.name = name
        self.surveyed = False  # whether GraphQL answered for it
        self.known_summary: Observation | None = None
        self.known_versions: Versions | None = None
        self.known_branches: list[str] | None = None
        self.known_heads: dict[str, Head | None] = {}
        self.known_trees: dict[tuple[str, str], Tree | None] = {}  # by commit and folder
        self.known_texts: dict[tuple[str, str], str] = {}  # by commit and path
        self._listed: set[tuple[str, str]] = set()
        self._rest = Rest(context)

    async def summary(self) -> Observation:
        if self.known_summary is None:
            self.known_summary = summary_of(self.name, await self._get(""))
        if self.known_summary.status is not Status.AVAILABLE:
            raise Settled(self.known_summary.status, self.known_summary.reason or "")
        return self.known_summary

    async def head(self, ref: str) -> Head | None:
        if ref not in self.known_heads:
            reply = await self._get("/commits", per_page=1, sha=ref)
            # The default branch is absent only from an empty repository, which answers 409.
            absent = reply.status in NO_SUCH_REF if ref else reply.status == 409
            self.known_heads[ref] = None if absent else head_of(reply.expect()[0])
        return self.known_heads[ref]

    async def pull_request_head(self, number: str) -> Head | None:
        reply = await self._get(f"/pulls/{number}")
        if reply.status == 404:
            return None
        commit = required(str, reply.expect()["head"]["sha"])
        return await self.head(commit) or Head(commit, None)

    async def branches(self) -> list[str]:
        if self.known_branches is None:
            rows = (await self._get("/branches", per_page=MAX_BRANCHES)).expect()
            self.known_branches = [required(str, row["name"]) for row in required(list, rows)]
        return self.known_branches

    async def versions(self) -> Versions:
        if self.known_versions is None:
            rows = (await self._get("/tags", per_page=NEWEST)).expect()
            tags = tuple(required(str, row["name"]) for row in required(list, rows))
            # Every published release has a tag, which saves most repositories a request.
            self.known_versions = await self._releases(tags) if tags else Versions((), 0, ())
        return self.known_versions

    async def release(self, tag: str) -> Release | None:
        reply = await self._get(f"/releases/tags/{quote(tag)}")
        return None if reply.status == 404 else release_of(reply.expect())

    async def tree(self, commit: str, folder: str, deep: bool = False) -> Tree | None:
        """None where there is no such folder. `deep` does not settle for the top levels."""
        if (commit, folder) not in (self._listed if deep else self.known_trees):
            self.known_trees[commit, folder] = await self._list(commit, folder)
            self._listed.add((commit, folder))
        return self.known_trees[commit, folder]

    async def has(self, commit: str, path: str) -> bool:
        reply = await self._contents(commit, path)
        if reply.status not in (200, 404):
            raise reply.unexpected()
        return reply.status == 200

    async def text(self, commit: str, path: str) -> str:
        """Of a file that the tree lists."""
        if (commit, path) in self.known_texts:
            return self.known_texts[commit, path]
        return text_of(await self._contents(commit, path))

    async def _contents(self, commit: str, path: str) -> Reply:
        """Raw, for the other form refuses large files."""
        return await self._get(f"/contents/{quote(path)}", raw=True, ref=commit)

    async def _releases(self, tags: tuple[str, ...]) -> Versions:
        reply = await self._get("/releases", per_page=100)
        rows = [row for row in required(list, reply.expect()) if not row["draft"]]
        count = len(rows)
        if reply.page("next"):
            last = (await self._get("/releases", per_page=1)).page("last") or ""
            count = int(parse_qs(urlsplit(last).query).get("page", [count])[0])
        return Versions(tuple(map(release_of, rows[:NEWEST])), count, tags)

    async def _list(self, commit: str, folder: str) -> Tree | None:
        files, complete = await self._files(commit, "") or ([], False)
        root_names = {file.path.partition("/")[0] for file in files} if folder else set()
        if folder and complete:
            inside = under(folder, files)
            return tree_of(inside, True, root_names) if inside else None
        if folder:
            if (listed := await self._files(commit, folder)) is None:
                return None
            files, complete = listed
        if not complete and (shallow := self.known_trees.get((commit, folder))):
            files += shallow.files
        return tree_of(set(files), complete, root_names)

    async def _files(self, commit: str, folder: str) -> tuple[list[File], bool] | None:
        path = f"/git/trees/{commit}:{quote(folder)}".removesuffix(":")
        reply = await self._get(path, recursive=1)
        if folder and reply.status in NO_SUCH_REF:
            return None
        files, complete = files_of(reply.expect())
        if not complete:  # the cut may come before the README and the scripts beside it
            files += files_of((await self._get(path)).expect())[0]
        return files, complete

    async def _get(self, path: str, raw: bool = False, **query: object) -> Reply:
        name = (self.known_summary and self.known_summary.name) or self.name
        return await self._rest.get(f"/repos/{name}{path}", raw, **query)


def summary_of(asked: str, reply: Reply) -> Observation:
    if reply.status in (403, 451) and (block := reply.member("block")):
        cause = f" (its reason: {block['reason']})" if block.get("reason") else ""
        notice = f" See {block['html_url']}" if block.get("html_url") else ""
        return Observation(Status.BLOCKED, f"GitHub has blocked this repository{cause}.{notice}")
    if reply.status == 404 or required(bool, (row := reply.expect())["private"]):
        return Observation(Status.MISSING, NOT_PUBLIC)
    licence = row.get("license")
    return summarise(
        asked,
        number=row["id"],
        name=row["full_name"],
        stars=row["stargazers_count"],
        licence=licence and (licence.get("spdx_id") or "NOASSERTION"),
        archived=row.get("archived", False),
        default_branch=row.get("default_branch"),
    )


def summarise(
    asked: str,
    *,
    number: Json,
    name: Json,
    stars: Json,
    licence: Json,
    archived: Json,
    default_branch: Json,
) -> Observation:
    return Observation(
        Status.AVAILABLE,
        repository_id=str(required(int, number)),
        name=required(str, name),
        moved_to=None if name.lower() == asked.lower() else name,
        stars=required(int, stars),
        license=optional(str, licence),
        archived=required(bool, archived),
        default_branch=optional(str, default_branch),
    )


def head_of(row: Json) -> Head:
    return Head(required(str, row["sha"]), moment((row["commit"]["committer"] or {}).get("date")))


def release_of(row: Json) -> Release:
    assets = tuple(file_of(asset["name"], asset["size"]) for asset in row["assets"])
    return Release(required(str, row["tag_name"]), moment(row["published_at"]), assets)


def files_of(listing: Json) -> tuple[list[File], bool]:
    rows = (row for row in required(list, listing["tree"]) if row["type"] != "tree")
    files = [file_of(row["path"], row.get("size"), row["type"] == "commit") for row in rows]
    return files, not listing.get("truncated")
