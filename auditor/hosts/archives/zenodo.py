"""Zenodo records, by address or by DOI."""

import re

from auditor.hosts.base import Context, Visit, file_of, moment, optional, required, tree_of
from auditor.model import Observation, ResourceType, Status
from auditor.net import Reply, Request

ADDRESS = re.compile(
    r"(?!.*[?&]token=)"  # a secret link opens what the API would call absent or closed
    r"//(?:www\.)?(?:zenodo\.org/(?:records?/|doi/10\.5281/zenodo\.)"
    r"|(?:dx\.)?doi\.org/10\.5281(?:/|%2F)zenodo\.)(\d+)",
    re.IGNORECASE,
)


async def observe(context: Context, visit: Visit, address: re.Match[str]) -> Observation:
    url = f"https://zenodo.org/api/records/{address[1]}"
    return record_of(await context.client.fetch(Request(context.services.api(url), url)))


def record_of(reply: Reply) -> Observation:
    if reply.status == 410:
        return Observation(
            Status.MISSING, "The Zenodo record has been removed.", ResourceType.ARCHIVE
        )
    if reply.status == 404 and reply.member("message"):
        return Observation(
            Status.MISSING, "Zenodo has no public record of this number.", ResourceType.ARCHIVE
        )
    row = reply.expect()
    metadata = row["metadata"]
    access = required(str, metadata.get("access_right", "open"))
    is_open = access == "open"
    files = [file_of(file["key"], file.get("size")) for file in row["files"]] if is_open else None
    return Observation(
        Status.AVAILABLE if is_open else Status.RESTRICTED,
        reason=None if is_open else f"Access to the record's files is {access}.",
        place=ResourceType.ARCHIVE,
        name=optional(str, metadata.get("title")),
        license=optional(str, (metadata.get("license") or {}).get("id")),
        downloads=optional(int, (row.get("stats") or {}).get("downloads")),
        gate=None if is_open else access,
        doi=optional(str, row.get("doi")),
        last_commit=moment(row.get("modified")),
        tree=None if files is None else tree_of(files, complete=True),
    )
