"""Where a DOI is registered to lead. Registration does not show that the target is alive."""

import re
from urllib.parse import quote, unquote

from auditor.hosts.base import Context, Settled, required
from auditor.model import Status
from auditor.net import Reply, Request

ADDRESS = re.compile(r"//(?:www\.|dx\.)?doi\.org/(10\.\d+(?:/|%2F)[^?#]+)", re.IGNORECASE)
NOT_REGISTERED = 100


async def destination(context: Context, address: re.Match[str]) -> str | None:
    url = f"https://doi.org/api/handles/{quote(unquote(address[1]))}"
    return destination_of(await context.client.fetch(Request(context.services.api(url), url)))


def destination_of(reply: Reply) -> str | None:
    """None for an alias of another DOI, which doi.org itself redirects."""
    if reply.member("responseCode") == NOT_REGISTERED:
        raise Settled(Status.MISSING, "This DOI is not registered.")
    values = reply.expect()["values"]
    return next((required(str, it["data"]["value"]) for it in values if it["type"] == "URL"), None)
