"""GitHub's REST routes for repositories and issues, and its website and raw-file host."""

import base64
import json
from typing import Any

from .git import archive_redirect
from .objects import SUBMODULE, Files, text_of
from .wire import Json, Request, Response, json_response, redirect, text_response
from .world import Release, Repo, World, digest, listing, size_of

API = "https://api.github.com"
Issues = list[dict[str, Any]]


def error(status: int, message: str, **more: Json) -> Response:
    return json_response(status, {"message": message, "status": str(status), **more})


def answer(request: Request, world: World, issues: Issues) -> Response:
    match request.parts:
        case ["repos", owner, name, *rest]:
            repo = world.repo(f"{owner}/{name}")
            if repo and repo.name.lower() != f"{owner}/{name}".lower():
                query = request.url.partition("?")[2]
                moved = "/".join([API, "repositories", str(repo.id), *rest])
                return redirect(301, f"{moved}?{query}" if query else moved)
        case ["repositories", number, *rest]:
            repo = next((r for r in world.repos if str(r.id) == number), None)
        case ["users", login, *rest] if owned := owned_by(world, login):
            account = {"login": login, "type": "User", "public_repos": len(owned)}
            return json_response(200, [_repo(r) for r in owned] if rest else account)
        case ["user"] if not request.token or request.token.startswith("ghs_"):
            return error(403 if request.token else 401, "Resource not accessible by integration")
        case ["rate_limit"] | ["user"]:
            return json_response(200, {"resources": {}, "login": "standin"})
        case _:
            return error(404, "Not Found")
    if repo is None or (repo.state == "private" and not request.token):
        return error(404, "Not Found")
    if repo.state in ("dmca", "tos"):
        block = {"reason": repo.state, "html_url": "https://github.com/github/dmca"}
        return error(451 if repo.state == "dmca" else 403, "Repository access blocked", block=block)
    if repo.state == "refuses_tokens" and request.token:
        return error(403, "The organization forbids access via this kind of token.")
    if repo.state == "failing":
        return error(500, "Server Error")
    if rest[:1] == ["issues"]:
        return _issues(request, repo, rest[1:], issues)
    return _resource(request, repo, rest)


def owned_by(world: World, login: str) -> list[Repo]:
    prefix = f"{login.lower()}/"
    public = (r for r in world.repos if r.state == "public" and r.host == "github.com")
    return [repo for repo in public if repo.name.lower().startswith(prefix)]


def website(request: Request, world: World) -> Response:
    """github.com and raw.githubusercontent.com, as a visitor who is not logged in sees them."""
    parts = request.parts
    name = "/".join(parts[:2]).removesuffix(".git")
    repo = world.repo(name)
    if repo is None or repo.state in ("private", "tos"):
        return text_response(200 if len(parts) == 1 and owned_by(world, name) else 404, "")
    if repo.state in ("dmca", "failing"):
        return text_response(451 if repo.state == "dmca" else 500, "")
    if request.host != "github.com":
        files, path = _split_ref(repo, parts[2:])
        found = path in files
        return text_response(200 if found else 404, text_of(files.get(path, "")), "text/plain")
    if repo.name.lower() != name.lower():
        return redirect(301, "/".join(["https://github.com", repo.name, *parts[2:]]))
    if parts[2:3] == ["archive"]:
        return archive_redirect(repo, "/".join(parts[3:]))
    if parts[2:3] in (["tree"], ["blob"]):
        if new := repo.old_branches.get("".join(parts[3:4])):
            return redirect(301, "/".join(["https://github.com", *parts[:3], new, *parts[4:]]))
        renamed = parts[3:4] == ["master"] and not repo.at("master")
        files, path = _split_ref(repo, ["HEAD", *parts[4:]] if renamed else parts[3:])
        if path not in files and not listing(files, path):
            return text_response(404, "")
    return text_response(200, f"<title>{repo.name}</title>")


def _split_ref(repo: Repo, parts: list[str]) -> tuple[Files, str]:
    for end in range(1, len(parts) + 1):
        if files := repo.at("/".join(parts[:end])):
            return files, "/".join(parts[end:])
    return {}, ""


def _resource(request: Request, repo: Repo, rest: list[str]) -> Response:
    ref = request.param("ref") or request.param("sha") or "HEAD"
    files = repo.at(ref) or {}
    stable = [release for release in repo.releases if not release.prerelease]
    match rest:
        case []:
            return json_response(200, _repo(repo))
        case ["commits", *_] | ["git", *_] if not repo.files:
            return error(409, "Git Repository is empty.")
        case ["commits"] if files:
            return json_response(200, [_commit(repo, ref)])
        case ["commits", *named] if repo.at("/".join(named)):
            return json_response(200, _commit(repo, "/".join(named)))
        case ["branches", *named] if repo.at(branch := "/".join(named)):
            return json_response(200, {"name": branch, "commit": _commit(repo, branch)})
        case ["branches", *named] if new := repo.old_branches.get("/".join(named)):
            return redirect(301, f"{API}/repos/{repo.name}/branches/{new}")
        case ["tarball" | "zipball" as kind, *named]:
            suffix = ".zip" if kind == "zipball" else ".tar.gz"
            return archive_redirect(repo, ("/".join(named) or "HEAD") + suffix)
        case ["branches"]:
            return _page(request, [{"name": b} for b in (repo.default_branch, *repo.branches)])
        case ["tags"]:
            return _page(request, [{"name": tag} for tag in repo.all_tags])
        case ["releases"]:
            return _page(request, [_release(repo, release) for release in repo.releases])
        case ["releases", "latest"] if stable:
            return json_response(200, _release(repo, stable[0]))
        case ["releases", "tags", *named]:
            if tagged := [release for release in repo.releases if release.tag == "/".join(named)]:
                return json_response(200, _release(repo, tagged[0]))
        case ["pulls", number] if number in repo.pulls:
            return json_response(200, {"head": {"sha": repo.sha(repo.pulls[number])}})
        case ["git", "trees", *named]:
            return _tree(request, repo, "/".join(named))
        case ["readme", *folder]:
            names = listing(files, "/".join(folder))
            if name := next((n for n in names if n.lower().startswith("readme")), None):
                return _contents(request, files, "/".join([*folder, name]))
        case ["contents", *path]:
            return _contents(request, files, "/".join(path))
    return error(404, "Not Found")


def _repo(repo: Repo) -> Json:
    owner, name = repo.name.split("/")
    key = "other" if repo.license == "NOASSERTION" else (repo.license or "").lower()
    return {
        "id": repo.id,
        "name": name,
        "full_name": repo.name,
        "owner": {"login": owner, "type": "User"},
        "private": repo.state == "private",
        "visibility": "private" if repo.state == "private" else "public",
        "url": f"{API}/repos/{repo.name}",
        "html_url": f"https://github.com/{repo.name}",
        "description": None,
        "homepage": None,
        "language": None,
        "topics": [],
        "fork": False,
        "archived": repo.archived,
        "disabled": False,
        "size": sum(map(size_of, repo.files.values())) // 1024,
        "stargazers_count": repo.stars,
        "watchers_count": repo.stars,
        "forks_count": repo.stars // 10,
        "open_issues_count": 0,
        "license": repo.license and {"key": key, "name": key, "spdx_id": repo.license},
        "default_branch": repo.default_branch,
        "created_at": "2020-01-01T00:00:00Z",
        "updated_at": repo.pushed_at,
        "pushed_at": repo.pushed_at,
    }


def _commit(repo: Repo, ref: str) -> Json:
    stamp = {"name": "A. Author", "date": repo.last_commit}
    commit = {"author": stamp, "committer": stamp, "message": "Update"}
    return {"sha": repo.sha(ref), "commit": commit | {"tree": {"sha": repo.sha(ref)}}}


def _release(repo: Repo, release: Release) -> Json:
    base = f"https://github.com/{repo.name}/releases"
    download = f"{base}/download/{release.tag}"
    return {
        "tag_name": release.tag,
        "name": release.tag,
        "html_url": f"{base}/tag/{release.tag}",
        "draft": False,
        "prerelease": release.prerelease,
        "created_at": release.published,
        "published_at": release.published,
        "assets": [
            {"name": n, "size": s, "download_count": 3, "browser_download_url": f"{download}/{n}"}
            | {"content_type": "application/octet-stream", "state": "uploaded"}
            for n, s in release.assets.items()
        ],
    }


def _tree(request: Request, repo: Repo, expression: str) -> Response:
    ref, _, folder = expression.partition(":")
    files = repo.at(ref) or {}

    def walk(inside: str) -> list[Json]:
        rows: list[Json] = []
        for name, content in listing(files, f"{folder}/{inside}".strip("/")).items():
            path = f"{inside}/{name}".strip("/")
            if content is None:
                rows.append({"path": path, "mode": "040000", "type": "tree"})
                rows += walk(path) if "recursive" in request.query else []
            elif content == SUBMODULE:
                rows.append({"path": path, "mode": "160000", "type": "commit"})
            else:
                size = size_of(content)
                rows.append({"path": path, "mode": "100644", "type": "blob", "size": size})
        return rows

    rows = [row | {"sha": digest(row["path"])} for row in walk("")]
    body = {"sha": repo.sha(ref), "tree": rows[:100_000], "truncated": len(rows) > 100_000}
    return json_response(200, body) if rows else error(404, "Not Found")


def _contents(request: Request, files: Files, path: str) -> Response:
    def entry(at: str, content: int | str | None) -> Json:
        kind, size = ("dir", 0) if content is None else ("file", size_of(content))
        return {"name": at.rpartition("/")[2], "path": at, "type": kind, "size": size}

    if path not in files:
        rows = [entry(f"{path}/{n}".strip("/"), c) for n, c in listing(files, path).items()]
        return json_response(200, rows) if rows else error(404, "Not Found")
    text = text_of(files[path])
    if "raw" in request.headers.get("accept", ""):
        return text_response(200, text, "text/plain")
    encoded = {"encoding": "base64", "content": base64.encodebytes(text.encode()).decode()}
    return json_response(200, entry(path, files[path]) | encoded)


def _page(request: Request, rows: list[Json]) -> Response:
    size, page = min(100, int(request.param("per_page", "30"))), int(request.param("page", "1"))
    following = f'<{API}{request.path}?per_page={size}&page={page + 1}>; rel="next"'
    link = {"link": following} if len(rows) > page * size else {}
    return json_response(200, rows[(page - 1) * size : page * size], link)


def _issues(request: Request, repo: Repo, rest: list[str], issues: Issues) -> Response:
    if request.method != "GET" and "read-only" in (request.token or "read-only"):
        return error(403 if request.token else 401, "Resource not accessible by integration")
    sent = json.loads(request.body or b"{}")
    if len(sent.get("body") or "") > 65_536:
        return error(422, "Validation Failed")
    if "labels" in sent:
        sent["labels"] = [{"name": label} for label in sent["labels"]]
    match request.method, rest:
        case "GET", []:
            state = request.param("state", "open")
            return _page(request, [i for i in reversed(issues) if state in ("all", i["state"])])
        case "POST", []:
            number = len(issues) + 1
            author = (
                "github-actions[bot]" if (request.token or "").startswith("ghs_") else "standin"
            )
            issue = {"id": number, "number": number, "state": "open", "labels": [], "comments": 0}
            issue["url"] = f"{API}/repos/{repo.name}/issues/{number}"
            issue["html_url"] = f"https://github.com/{repo.name}/issues/{number}"
            issues.append(issue | {"user": {"login": author}} | sent)
            return json_response(201, issues[-1])
        case "GET" | "PATCH", [n] if n.isdigit() and 0 < int(n) <= len(issues):
            issues[int(n) - 1] |= sent
            return json_response(200, issues[int(n) - 1])
        case "POST", [n, "comments"] if n.isdigit() and 0 < int(n) <= len(issues):
            issues[int(n) - 1]["comments"] += 1
            return json_response(201, {"id": 1} | sent)
    return error(404, "Not Found")
