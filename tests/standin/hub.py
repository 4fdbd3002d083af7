"""huggingface.co: repositories, collections, accounts and paper pages."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from .objects import text_of
from .quota import FixedWindow
from .wire import Json, Request, Response, json_response, redirect, text_response
from .world import HubRepo, World, digest, listing, size_of, words_of

KINDS = ("models", "datasets", "spaces")
NOT_EXPANDABLE = {"spaces": {"gated", "downloads"}, "models": {"runtime"}, "datasets": {"runtime"}}
MOST_SIBLINGS, TREE_PAGE = 100_000, 1000


def _error(status: int, message: str, code: str = "") -> Response:
    headers = {"x-error-message": message} | ({"x-error-code": code} if code else {})
    return json_response(status, {"error": message}, headers)


class Hub:
    def __init__(self, world: World, tally: Counter[str], hour: float) -> None:
        self.world = world
        self.tally = tally
        limits = {"api": 500, "resolvers": 3000, "pages": 100}  # the anonymous allowances
        self.windows = {name: FixedWindow(limit, hour / 12) for name, limit in limits.items()}

    def answer(self, request: Request) -> Response:
        parts = request.parts
        bucket = "api" if parts[:1] == ["api"] else "resolvers" if "resolve" in parts else "pages"
        window = self.windows[bucket]
        if not window.take():
            self.tally["hub refusals"] += 1
            response = _error(429, "Too many requests.")
        elif request.token and request.token.startswith("bad"):
            response = _error(401, "Invalid credentials in Authorization header")
        else:
            response = self._api(request) if bucket == "api" else self._site(request)
        wait = math.ceil(window.reset - time.time())
        policy = f'"fixed window";"{bucket}";q={window.limit};w={window.seconds:.0f}'
        response.headers["ratelimit"] = f'"{bucket}";r={window.remaining};t={wait}'
        response.headers["ratelimit-policy"] = policy
        return response

    def _api(self, request: Request) -> Response:
        match request.parts[1:]:
            case [kind] if kind in KINDS:
                owned = self._owned(request.param("author"))
                return json_response(200, [_info(r, request) for r in owned if r.kind == kind])
            case [kind, *rest] if kind in KINDS:
                return self._repo(request, kind, rest)
            case ["collections", owner, slug]:
                return self._collection(f"{owner}/{slug}")
            case ["users" | "organizations", name, "overview"] if owned := self._owned(name):
                counts = {f"num{k.title()}": sum(r.kind == k for r in owned) for k in KINDS}
                return json_response(200, {"name": name, "user": name} | counts)
            case ["papers", "search"]:
                return json_response(200, self._search(request))
            case ["papers", number] if number in self.world.papers:
                return json_response(200, self._paper(number))
            case ["daily_papers"]:
                day = request.param("date") or request.param("month")
                listed = [n for n, p in self.world.papers.items() if p.daily.startswith(day or "2")]
                size, page = (
                    min(100, int(request.param("limit", "50"))),
                    int(request.param("p", "0")),
                )
                papers = map(self._paper, listed[page * size : (page + 1) * size])
                return json_response(200, [{"paper": p, "title": p["title"]} for p in papers])
            case ["whoami-v2"] if request.token:
                return json_response(200, {"name": "standin"})
        return _error(404, "Not found")

    def _site(self, request: Request) -> Response:
        first, *rest = request.parts or [""]
        if first in KINDS:
            return self._repo(request, first, rest)
        if first == "collections":
            return self._collection("/".join(rest))
        if first in ("", "docs", "blog", "papers") or (not rest and self._owned(first)):
            return text_response(200, "<title>Hugging Face</title>")
        return self._repo(request, "models", request.parts)

    def _repo(self, request: Request, kind: str, parts: list[str]) -> Response:
        length = 1 if parts[1:2] in (["resolve"], ["revision"], ["tree"]) else 2
        name, rest = "/".join(parts[:length]), parts[length:]
        repo = self.world.hub_repo(kind, name)
        if repo is None or (repo.state == "private" and not request.token):
            if request.token:
                return _error(404, "Repository not found", "RepoNotFound")
            return _error(401, "Invalid username or password.")
        if repo.name.lower() != name.lower():
            target = "/" + request.url.split("/", 3)[3]
            return redirect(307, target.replace(f"/{name}", f"/{repo.name}", 1))
        if repo.state == "disabled":
            return _error(403, "Access to this resource is disabled.")
        if rest[1:2] and rest[1] not in ("main", digest(repo.name, repo.last_modified)):
            return _error(404, "Invalid rev id", "RevisionNotFound")
        if NOT_EXPANDABLE[kind] & set(_expanded(request)):
            return _error(400, "Invalid option at expand")
        path = "/".join(rest[2:])
        if path and path not in repo.files and not listing(repo.files, path):
            return _error(404, "Entry not found", "EntryNotFound")
        match rest:
            case ["resolve" | "raw", *_] if repo.gated and path != "README.md":
                return _error(403 if request.token else 401, "Gated.", "GatedRepo")
            case ["resolve", *_] if "etag" not in request.query:
                return redirect(307, f"{request.path}?etag=1")
            case ["resolve" | "raw", *_]:
                return text_response(200, text_of(repo.files.get(path, "")), "text/plain")
            case _ if request.parts[0] != "api":
                return text_response(200, f"<title>{repo.name}</title>")
            case ["tree", *_]:
                return _tree(repo, path, request)
        return json_response(200, _info(repo, request))

    def _owned(self, owner: str) -> list[HubRepo]:
        prefix = f"{owner.lower()}/"
        return [r for r in self.world.hub if r.name.lower().startswith(prefix)]

    def _collection(self, slug: str) -> Response:
        for known, members in self.world.collections.items():
            if slug.lower() in (known.lower(), known.lower().rpartition("-")[0]):
                pairs = (member.partition("/") for member in members)
                items = [
                    {"_id": digest(name)[:24], "position": n, "type": kind[:-1], "id": name}
                    for n, (kind, _, name) in enumerate(pairs)
                ]
                body: dict[str, Json] = {"slug": known, "title": known, "items": items}
                body |= {"owner": {"name": known.partition("/")[0]}, "private": False}
                body |= {"lastUpdated": "2025-02-01T12:00:00.000Z", "theme": "blue"}
                return json_response(200, body | {"position": 0, "upvotes": 0})
        return _error(404, "Collection not found")

    def _search(self, request: Request) -> Json:
        """The nearest papers, however far they are: the real search is by meaning."""
        asked, papers = set(words_of(request.param("q")).split()), self.world.papers
        nearest = sorted(papers, key=lambda n: -len(asked & set(papers[n].words.split())))
        found = map(self._paper, nearest[: int(request.param("limit", "20"))])
        return [{"paper": paper, "title": paper["title"]} for paper in found]

    def _paper(self, number: str) -> Json:
        paper = self.world.papers[number]
        body = {"id": number, "title": paper.title, "summary": paper.abstract, "authors": []}
        linked = {"githubRepo": paper.hub_repo} if paper.hub_repo else {}
        return body | {"publishedAt": paper.published.replace("Z", ".000Z"), "upvotes": 0} | linked


def _expanded(request: Request) -> list[str]:
    return request.query.get("expand", []) + request.query.get("expand[]", [])


def _tree(repo: HubRepo, folder: str, request: Request) -> Response:
    recursive = request.param("recursive").lower() in ("true", "1")

    def walk(inside: str) -> Iterator[Json]:
        for name, content in listing(repo.files, inside).items():
            path, kind = f"{inside}/{name}".strip("/"), "directory" if content is None else "file"
            yield {"type": kind, "path": path, "size": size_of(content or 0), "oid": digest(path)}
            if content is None and recursive:
                yield from walk(path)

    start = int(request.param("cursor", "0"))
    rows = list(islice(walk(folder), start, start + TREE_PAGE + 1))
    following = f"{request.url.partition('?')[0]}?recursive={recursive}&cursor={start + TREE_PAGE}"
    link = {"link": f'<{following}>; rel="next"'} if len(rows) > TREE_PAGE else {}
    return json_response(200, rows[:TREE_PAGE], link)


def _info(repo: HubRepo, request: Request) -> Json:
    sized = request.param("blobs").lower() in ("true", "1")
    licences = [repo.license] if isinstance(repo.license, str) else repo.license or []
    info: dict[str, Json] = {
        "_id": digest(repo.kind, (repo.old_names or [repo.name])[0])[:24],
        "id": repo.name,
        "author": repo.name.partition("/")[0],
        "sha": digest(repo.name, repo.last_modified),
        "createdAt": "2024-01-01T00:00:00.000Z",
        "lastModified": repo.last_modified,
        "private": repo.state == "private",
        "gated": repo.gated,
        "disabled": False,
        "likes": repo.likes,
        "tags": [f"license:{licence}" for licence in licences],
        "siblings": [
            {"rfilename": path} | ({"size": size_of(content)} if sized else {})
            for path, content in ({".gitattributes": 1519} | repo.files).items()
        ][:MOST_SIBLINGS],
    }
    if repo.license:
        info["cardData"] = {"license": repo.license}
    if repo.kind == "spaces":
        info["runtime"] = {"stage": repo.stage, "hardware": {"current": None, "requested": None}}
    else:
        info["downloads"] = repo.downloads
    if expand := _expanded(request):
        return {key: value for key, value in info.items() if key in ("_id", "id", *expand)}
    return info
