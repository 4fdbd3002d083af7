"""anonymous.4open.science, whose pages load even after a repository has expired."""

import re
from dataclasses import replace
from urllib.parse import quote

from auditor.hosts.base import (
    Context,
    Settled,
    Visit,
    file_of,
    join,
    readme_in,
    required,
    text_of,
    text_request,
    tree_of,
)
from auditor.model import File, Observation, ResourceType, Status
from auditor.net import Reply, Request, Unanswered

ADDRESS = re.compile(
    r"//anonymous\.4open\.science/(?:r|repository|status)/([^/?#]+)", re.IGNORECASE
)
MAX_FOLDERS = 4  # each is a request, from an allowance of 175 in 15 minutes
GONE = {
    "repository_expired": "The anonymised repository has expired or was removed.",
    "repo_not_found": "There is no anonymised repository of this name.",
}


async def observe(context: Context, visit: Visit, address: re.Match[str]) -> Observation:
    api = f"https://anonymous.4open.science/api/repo/{address[1]}"
    service = context.services.api(api)
    files: list[File] = []
    folders = [""]
    for _ in range(1 + MAX_FOLDERS):
        folder = folders.pop(0)
        url = f"{api}/files/?path={quote(folder)}" if folder else f"{api}/files/"
        reply = await context.client.fetch(Request(service, url))
        if reply.status == 410 and (onward := await _successor(context, api)):
            return Observation(Status.AVAILABLE, place=ResourceType.PAGE, redirect=onward)
        for name, size in entries_of(reply):
            if size is None:
                folders.append(join(folder, name))
            else:
                files.append(file_of(join(folder, name), size))
        tree = tree_of(files, complete=not folders)
        found = Observation(
            Status.AVAILABLE, place=ResourceType.REPOSITORY, name=address[1], tree=tree
        )
        if not folders or context.shows_code(visit.target, found):
            break
    if not files and not folders:  # only a repository with files can be anonymised
        raise Unanswered("anonymous.4open.science has not listed the files yet.")
    if (readme := readme_in(tree)) is None:
        return found
    reply = await context.client.fetch(text_request(service, f"{api}/file/{quote(readme)}"))
    return replace(found, readme_path=readme, readme=text_of(reply))


async def _successor(context: Context, api: str) -> str | None:
    """Authors may have an expired link send its readers on to the real repository."""
    reply = await context.client.fetch(Request(context.services.api(api), f"{api}/options"))
    url = reply.member("url") if reply.status == 200 else None
    target = context.target_of(url) if isinstance(url, str) else None
    return target.url if target else None


def entries_of(reply: Reply) -> list[tuple[str, int | None]]:
    """Each name with its size; a folder has none."""
    error = "repository_expired" if reply.status == 410 else str(reply.member("error"))
    if error in GONE:
        raise Settled(Status.MISSING, GONE[error])
    return [(required(str, row["name"]), row.get("size")) for row in required(list, reply.expect())]
