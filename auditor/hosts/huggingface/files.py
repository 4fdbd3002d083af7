"""The files and the card of a repository on the Hub, as the public sees them."""

from dataclasses import replace
from urllib.parse import quote

from auditor.hosts.base import (
    Context,
    Visit,
    file_of,
    join,
    readme_in,
    required,
    text_of,
    text_request,
    tree_of,
    under,
)
from auditor.hosts.huggingface.api import get, page_of
from auditor.model import File, Observation, ResourceType, Status, Tree
from auditor.net import Request

MAX_TRUSTED_SIBLINGS = 5000  # a longer list may have been cut short
MAX_TREE_PAGES = 3
ENOUGH_FILES = 500  # to tell what a repository holds
CARD = "README.md"


async def with_files(
    context: Context, visit: Visit, found: Observation, section: str, siblings: list[File] | None
) -> Observation:
    last = visit.previous
    now = found.commit, found.gate
    if last and last.tree and last.commit and (last.commit, last.gate) == now:
        found = replace(found, place=last.place, tree=last.tree)
        return replace(found, readme_path=last.readme_path, readme=last.readme)
    files = _Files(context, section, found, siblings)
    folder = path = found.path or ""
    tree = await files.tree(folder)
    if path:
        found = replace(found, place=ResourceType.FOLDER)
    # The website forgives `tree` for `blob` and the reverse, so the path may be either.
    if path and tree and tree.complete and not tree.files:
        folder, _, name = path.rpartition("/")
        found, tree = replace(found, place=ResourceType.FILE), await files.tree(folder)
        is_listed = tree is None or any(file.path == name for file in tree.files)
        if not is_listed and await files.lack(path, listed_whole=bool(tree and tree.complete)):
            reason = f"The repository exists, but has no {path}."
            return replace(found, status=Status.MISSING, reason=reason)
    if tree is None:
        return found
    listed = readme_in(tree)
    card = listed or (None if tree.complete else CARD)  # a long listing may end before it
    text = await files.text(join(folder, card), bool(listed)) if card else None
    return replace(found, tree=tree, readme_path=listed if text is None else card, readme=text)


class _Files:
    def __init__(
        self, context: Context, section: str, found: Observation, siblings: list[File] | None
    ) -> None:
        self._context = context
        self._siblings = siblings
        # Our token may have been let through a gate.
        self._service = context.services.hub_anonymous if found.gate else context.services.hub
        name, revision = found.name or "", quote(found.branch or "main", safe="")
        self._listing = f"{self._service.root}/api/{section}/{name}/tree/{revision}"
        self._download = f"{self._service.root}/{page_of(section, name)}/resolve/{revision}"

    async def tree(self, folder: str) -> Tree | None:
        """Empty where there is no such folder; None where a gate hides even the list."""
        if self._siblings is not None:
            inside = under(folder, self._siblings)
            complete = len(self._siblings) <= MAX_TRUSTED_SIBLINGS
            if inside or complete:
                return tree_of(inside, complete)
        url: str | None = f"{join(self._listing, quote(folder))}?recursive=true"
        files: list[File] = []
        for _ in range(MAX_TREE_PAGES):
            if url is None or len(files) > ENOUGH_FILES:
                break
            reply = await get(self._context, Request(self._service, url))
            code = reply.headers.get("x-error-code")
            if code == "GatedRepo":
                return None
            if folder and code == "EntryNotFound":
                return Tree(())
            rows = required(list, reply.expect())
            files += [file_of(it["path"], it.get("size")) for it in rows if it["type"] == "file"]
            url = reply.page("next")
        return tree_of(under(folder, files), complete=url is None)

    async def lack(self, path: str, listed_whole: bool) -> bool:
        """A listing alone proves no absence: ask for the file itself, but not for its bytes."""
        service, url = self._context.services.hub_files, f"{self._download}/{quote(path)}"
        request = Request(service, url, "*/*", most_bytes=999, partial=True)
        reply = await self._context.client.ask(request)
        code = reply.headers.get("x-error-code")
        if code == "GatedRepo":
            return listed_whole
        if reply.status >= 400 and code != "EntryNotFound":
            raise reply.unexpected()
        return reply.status >= 400

    async def text(self, path: str, is_listed: bool) -> str | None:
        service, url = self._context.services.hub_files, f"{self._download}/{quote(path)}"
        reply = await self._context.client.fetch(text_request(service, url))
        code = reply.headers.get("x-error-code")
        if code == "GatedRepo" or (code == "EntryNotFound" and not is_listed):
            return None
        return text_of(reply)
