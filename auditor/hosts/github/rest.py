"""Requests to GitHub's REST API on behalf of one repository or account."""

from urllib.parse import urlencode

from auditor.hosts.base import Context, text_request
from auditor.model import AuditError
from auditor.net import Reply, Request, Unanswered

RAW = "application/vnd.github.raw+json"


class Rest:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._service = context.services.github

    async def get(self, path: str, raw: bool = False, **query: object) -> Reply:
        given = urlencode({parameter: value for parameter, value in query.items() if value})
        url = f"{self._service.root}{path}?{given}".rstrip("?")
        request = text_request(self._service, url, RAW) if raw else Request(self._service, url)
        reply = await self._context.client.fetch(request)
        require_accepted(request, reply)
        if reply.status == 403 and request.token and not reply.member("block"):
            # An organisation may refuse a token even on its public repositories.
            self._service = self._context.services.github_anonymous
            return await self.get(path, raw, **query)
        if reply.status == 404 and not reply.member("message"):  # a proxy's page, say
            raise Unanswered("Something other than GitHub's API answered HTTP 404.")
        return reply


def require_accepted(request: Request, reply: Reply) -> None:
    if reply.status == 401 and request.token:
        raise AuditError(
            "GitHub refused the token. Renew or unset GITHUB_TOKEN and GH_TOKEN, "
            "or run `gh auth login`."
        )
