"""Visits any address that has no API, and reads its links where robots.txt allows."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import urljoin, urlsplit

from auditor.common.urls import is_form, is_on_artifact_site
from auditor.hosts import lookalikes
from auditor.hosts.base import Context, Settled, Visit
from auditor.hosts.pages import read_page
from auditor.model import Observation, ResourceType, Status, Target
from auditor.net import MAX_REDIRECTS, MEGABYTE, Reply, Request, Unanswered, redirect_of

if TYPE_CHECKING:
    from protego import Protego

AGENT = "paper-artifact-auditor"
MAX_PAGE_BYTES = MEGABYTE
MAX_PAGE_SECONDS = 15.0
MAX_VISIT_SECONDS = 120.0  # with every redirect and retry
MAX_ROBOTS_BYTES = MEGABYTE // 2
MAX_ROBOTS_KEPT = 200
EVERY_SITE_SINCE = 2  # the cassette format; before it, a page led only to sites with an API

LOGIN = re.compile(
    r"https?://(?:(?:accounts|login|signin)\.|[^?#]*/(?:log[-_]?in|sign[-_]?in|servicelogin)"
    r"(?:[/?.#]|$))",
    re.IGNORECASE,
)
# Publishers pass every reader through such a host, and send them back if the page is open.
GATEWAY = re.compile(r"https?://(?:(?:sso|auth|idp)\.|[^?#]*/(?:sso|idp)(?:[/?]|$))", re.IGNORECASE)
NEEDS_LOGIN = Observation(Status.RESTRICTED, "The page asks for a login.", ResourceType.PAGE)
IS_FORM = Observation(Status.RESTRICTED, "The link leads to a form.", ResourceType.FORM)


class Web:
    """Visits pages for one run, and remembers each site's robots.txt."""

    def __init__(self, context: Context, has_api: Callable[[Target], bool]) -> None:
        self._context = context
        self._has_api = has_api
        self._robots: dict[str, Protego] = {}

    async def observe(self, visit: Visit, url: str | None = None) -> Observation:
        """Visit the target, or `url` where the target is known to stand for it."""
        try:
            async with asyncio.timeout(MAX_VISIT_SECONDS):
                return await self._follow(visit, url or visit.target.url)
        except TimeoutError:
            raise Unanswered("The site took too long to lead anywhere.") from None

    async def _follow(self, visit: Visit, url: str) -> Observation:
        looks_like_login = LOGIN.match(url) or GATEWAY.match(url)  # then it is the page itself
        for _ in range(MAX_REDIRECTS):
            if arrived := self._stop_at(url, visit.target):
                return arrived
            if LOGIN.match(url) and not looks_like_login:
                return NEEDS_LOGIN
            reply = await self._context.client.ask(self._request(url, MAX_PAGE_BYTES))
            if (onward := redirect_of(reply)) is None:
                if reply.status == 200 and GATEWAY.match(url) and not looks_like_login:
                    return NEEDS_LOGIN
                found, onward = await self._describe(reply, visit)
                if onward is None:
                    return found
            url = onward
        raise Settled(Status.UNKNOWN, "The address redirects without end.")

    def _stop_at(self, url: str, start: Target) -> Observation | None:
        """Give the answer if `url` is not to be fetched: a look-alike, or a site with an API."""
        if meant := lookalikes.intended(url):
            host, real = urlsplit(url).hostname, urlsplit(meant).hostname
            reason = f"{host} looks like {real} but is another site, so it was not contacted."
            return Observation(Status.SKIPPED, reason, suggestion=meant)
        target = self._context.target_of(url)
        if target and target.identity != start.identity and self._has_api(target):
            return Observation(Status.AVAILABLE, place=ResourceType.PAGE, redirect=target.url)
        return None

    async def _describe(self, reply: Reply, visit: Visit) -> tuple[Observation, str | None]:
        """Give what the reply shows, and where the page itself forwards its reader."""
        if reply.status in (404, 410):
            gone = f"The site says that there is no such page (HTTP {reply.status})."
            return Observation(Status.MISSING, gone, ResourceType.PAGE), None
        if reply.status == 401:
            return NEEDS_LOGIN, None
        if reply.status not in (200, 203, 204, 206):  # 202 is a bot challenge on some networks
            refusal = f"The site did not let the auditor in (HTTP {reply.status})."
            return Observation(Status.UNKNOWN, refusal), None
        if is_form(reply.url):
            return IS_FORM, None
        found = Observation(Status.AVAILABLE, place=ResourceType.PAGE)
        if "html" not in reply.headers.get("content-type", "html"):
            return found, None
        # Where the links cannot be read now, those that were read before still stand.
        earlier = visit.previous if visit.previous and visit.previous.anchors is not None else found
        if reply.truncated and len(reply.body) < MAX_PAGE_BYTES and earlier is not found:
            return earlier, None
        try:
            may_read, unread = await self._may_read(reply.url), found
        except Unanswered:
            may_read, unread = False, earlier
        page = read_page(reply.text, reply.url, self._is_artifact if may_read else lambda _: False)
        if page.is_bot_check:
            return Observation(Status.UNKNOWN, "The site shows a check against robots."), None
        if not may_read:
            return unread, None
        return replace(found, name=page.title, anchors=page.anchors), page.forwards_to

    def _is_artifact(self, url: str) -> bool:
        target = self._context.target_of(url)
        if target is None:
            return False
        is_old = self._context.client.predates(EVERY_SITE_SINCE)
        return self._has_api(target) or (is_on_artifact_site(target) and not is_old)

    async def _may_read(self, url: str) -> bool:
        from protego import Protego

        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            reply = await self._context.client.fetch(self._request(address, MAX_ROBOTS_BYTES))
            self._robots[address] = Protego.parse(reply.text if reply.status == 200 else "")
            if len(self._robots) > MAX_ROBOTS_KEPT:
                del self._robots[next(iter(self._robots))]
        return bool(self._robots[address].can_fetch(url, AGENT))

    def _request(self, url: str, max_bytes: int) -> Request:
        site, accept = self._context.services.site(url), "text/html,*/*;q=0.8"
        return Request(
            site, url, accept, most_bytes=max_bytes, most_seconds=MAX_PAGE_SECONDS, partial=True
        )
