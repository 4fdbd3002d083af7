"""Copies of what was lost: in Software Heritage, and in the Wayback Machine."""

from urllib.parse import quote, urlencode

from auditor.hosts.base import Context, required
from auditor.net import Reply, Request

HERITAGE = "https://archive.softwareheritage.org"
MAX_SECONDS = 15.0


async def heritage_copy(context: Context, url: str) -> str | None:
    visit = f"{HERITAGE}/api/1/origin/{quote(url, safe=':/')}/visit/latest/?require_snapshot=true"
    return heritage_copy_of(url, await _get(context, visit))


async def wayback_copy(context: Context, url: str) -> str | None:
    query = urlencode({"url": url})
    return wayback_copy_of(await _get(context, f"https://archive.org/wayback/available?{query}"))


def heritage_copy_of(origin: str, reply: Reply) -> str | None:
    if reply.status == 404 or not reply.expect().get("snapshot"):
        return None
    return f"{HERITAGE}/browse/origin/directory/?origin_url={quote(origin, safe=':/')}"


def wayback_copy_of(reply: Reply) -> str | None:
    closest = reply.expect()["archived_snapshots"].get("closest")
    if not closest or closest.get("status", "200") != "200":  # a copy of the error page is no lead
        return None
    return required(str, closest["url"])


async def _get(context: Context, url: str) -> Reply:
    request = Request(context.services.api(url), url, most_seconds=MAX_SECONDS)
    return await context.client.fetch(request)
