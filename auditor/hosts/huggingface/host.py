"""What the Hub says of a repository, a collection or an account."""

from dataclasses import replace
from typing import Any
from urllib.parse import quote, urlencode

from auditor.hosts.base import Context, Settled, Visit, file_of, join, moment, optional, required
from auditor.hosts.huggingface.api import api, get, page_of
from auditor.hosts.huggingface.files import with_files
from auditor.model import File, Kind, Observation, ResourceType, Status, Target
from auditor.net import MEGABYTE, Json, Reply, Request

SITE = "https://huggingface.co"
SECTIONS = {Kind.HUB_MODEL: "models", Kind.HUB_DATASET: "datasets", Kind.HUB_SPACE: "spaces"}
_COMMON = ("sha", "lastModified", "private", "gated", "disabled", "likes", "downloads", "tags")
FIELDS = {
    "models": _COMMON,
    "datasets": _COMMON,
    "spaces": ("sha", "lastModified", "private", "disabled", "likes", "tags", "runtime"),
}
MAX_LISTED_BYTES = 8 * MEGABYTE
MAX_REVISION_SEGMENTS = 3
NOT_PUBLIC = "Hugging Face has no public {} at this address; it may be deleted or private."
DISABLED = "Hugging Face has disabled this repository."
GATES = {"auto": "a login and agreeing to terms", "manual": "a request that its owners approve"}


async def observe(context: Context, visit: Visit) -> Observation:
    match visit.target.kind:
        case Kind.HUB_COLLECTION:
            return await _collection(context, visit.target)
        case Kind.HUB_OWNER:
            return await _account(context, visit)
    return await _repository(context, visit, SECTIONS[visit.target.kind])


async def owned_by(context: Context, owner: str, section: str) -> list[str]:
    # The default order is by trend, which would change the hundred from day to day.
    query = urlencode({"author": owner, "sort": "createdAt", "limit": 100})
    rows = required(list, (await api(context, f"{section}?{query}")).expect())
    return sorted(_address(section, row["id"]) for row in rows if not row.get("private"))


def summary_of(asked: str, section: str, row: Json) -> tuple[Observation, list[File] | None]:
    """The repository's facts, and its files where the reply lists them."""
    from huggingface_hub import DatasetInfo, ModelInfo, SpaceInfo

    if row.get("private"):
        raise Settled(Status.MISSING, NOT_PUBLIC.format(section[:-1]))
    if row.get("disabled"):
        raise Settled(Status.BLOCKED, DISABLED)
    parser: Any = {"models": ModelInfo, "datasets": DatasetInfo, "spaces": SpaceInfo}[section]
    # Only what we read is parsed, so that an odd model card cannot spoil the answer.
    info = parser(**{k: row[k] for k in ("id", "siblings", *_COMMON) if k in row})
    gate = str(info.gated) if info.gated else None
    licences = [tag.removeprefix("license:") for tag in info.tags or () if tag[:8] == "license:"]
    summary = Observation(
        Status.RESTRICTED if gate else Status.AVAILABLE,
        reason=gate and f"It is gated: its files need {GATES.get(gate, 'a login')}.",
        place=ResourceType.REPOSITORY,
        repository_id=optional(str, row.get("_id")),
        name=required(str, info.id),
        moved_to=None if info.id.lower() == asked.lower() else info.id,
        stars=optional(int, info.likes),
        downloads=optional(int, getattr(info, "downloads", None)),
        license=licences[0] if licences else None,
        gate=gate,
        stage=optional(str, (row.get("runtime") or {}).get("stage")),
        doi=next((tag[4:] for tag in info.tags or () if tag.startswith("doi:")), None),
        commit=optional(str, info.sha),
        last_commit=moment(info.last_modified),
    )
    if info.siblings is None:
        return summary, None
    return summary, [file_of(sibling.rfilename, sibling.size) for sibling in info.siblings]


def require_found(reply: Reply, what: str) -> None:
    code = reply.headers.get("x-error-code")
    message = reply.headers.get("x-error-message") or str(reply.member("error") or "")
    if code == "GatedRepo":
        raise Settled(Status.RESTRICTED, "It is gated: its files need a login.")
    # 401 is the Hub's answer to an anonymous caller. One without its message is a gateway's.
    if (reply.status == 401 and message) or code == "RepoNotFound":
        raise Settled(Status.MISSING, NOT_PUBLIC.format(what))
    if reply.status == 403 and "disabled" in message:
        raise Settled(Status.BLOCKED, DISABLED)


async def _repository(context: Context, visit: Visit, section: str) -> Observation:
    name, readings = visit.target.name, _readings(visit.target.path)
    for revision, path in readings:
        reply = await _metadata(context, section, name, revision)
        if reply.headers.get("x-error-code") != "RevisionNotFound":
            found, siblings = summary_of(name, section, reply.expect())
            found = replace(found, path=path or None, branch=revision or None)
            return await with_files(context, visit, found, section, siblings)
    # Asked, because our token may see a repository that the public does not.
    found, _ = summary_of(name, section, (await _metadata(context, section, name, "")).expect())
    reason = f"The repository exists, but has no revision {readings[0][0]}."
    return replace(found, status=Status.MISSING, reason=reason, commit=None, last_commit=None)


async def _metadata(context: Context, section: str, name: str, revision: str) -> Reply:
    """With the files, unless there are too many. A dataset may hold 300,000."""
    service = context.services.hub
    at = f"/revision/{quote(revision, safe='')}" if revision else ""
    url = f"{service.root}/api/{section}/{name}{at}"
    reply = None
    if section != "datasets":
        request = Request(service, f"{url}?blobs=true", most_bytes=MAX_LISTED_BYTES, partial=True)
        reply = await get(context, request)
    if reply is None or reply.truncated:
        fields = urlencode([("expand[]", field) for field in FIELDS[section]])
        reply = await get(context, Request(service, f"{url}?{fields}"))
    require_found(reply, section[:-1])
    return reply


def _readings(path: str) -> list[tuple[str, str]]:
    """Each split of a link into revision (empty for the default) and path."""
    verb, *rest = path.split("/")
    if verb not in ("tree", "blob", "resolve", "raw") or not rest:
        return [("", "")]
    if rest[0] in ("main", "master"):
        return [("", join(*rest[1:]))]
    least = min(len(rest), 3) if rest[0] == "refs" else 1  # refs/pr/1, refs/convert/parquet
    ends = range(least, min(len(rest), MAX_REVISION_SEGMENTS) + 1)
    return [(join(*rest[:end]), join(*rest[end:])) for end in ends]


async def _collection(context: Context, target: Target) -> Observation:
    reply = await api(context, f"collections/{target.name}")
    require_found(reply, "collection")
    if (reply.status == 404 and reply.member("error")) or reply.expect().get("private"):
        return Observation(Status.MISSING, NOT_PUBLIC.format("collection"))
    row = reply.json()
    items = ((f"{it.get('type')}s", it.get("id")) for it in row["items"] if not it.get("private"))
    members = tuple(
        _address(section, name) for section, name in items if section in SECTIONS.values()
    )
    title = optional(str, row.get("title"))
    return Observation(Status.AVAILABLE, place=ResourceType.COLLECTION, name=title, members=members)


async def _account(context: Context, visit: Visit) -> Observation:
    """One name may be an organisation, a user, or a model from before names had owners."""
    name = visit.target.name
    for kind in ("organizations", "users"):
        reply = await api(context, f"{kind}/{name}/overview")
        if reply.status == 200:
            members = await owned_by(context, name, "models")
            members += await owned_by(context, name, "datasets")
            return Observation(Status.AVAILABLE, place=ResourceType.ACCOUNT, members=tuple(members))
        if reply.status not in (401, 404):
            raise reply.unexpected()
    try:
        return await _repository(context, visit, "models")
    except Settled as settled:
        if settled.observation.status is Status.MISSING:
            return Observation(Status.MISSING, NOT_PUBLIC.format("account or model"))
        raise


def _address(section: str, name: Json) -> str:
    return f"{SITE}/{page_of(section, required(str, name))}"
