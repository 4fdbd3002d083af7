"""Requests to the Hub's API."""

from dataclasses import replace

from auditor.hosts.base import Context
from auditor.net import Reply, Request, require_hub_token_accepted


def page_of(section: str, name: str) -> str:
    """A repository's path on the website."""
    return name if section == "models" else f"{section}/{name}"


async def api(context: Context, path: str) -> Reply:
    service = context.services.hub
    return await get(context, Request(service, f"{service.root}/api/{path}"))


async def get(context: Context, request: Request) -> Reply:
    reply = await context.client.fetch(request)
    require_hub_token_accepted(request, reply)
    if reply.status in (401, 403) and request.token:
        # A stale or narrow token can draw the reply of a missing repository.
        return await context.client.fetch(replace(request, service=context.services.hub_anonymous))
    return reply
