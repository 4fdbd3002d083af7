"""Makes sure that a linked release and its asset exist, and lists that release."""

from dataclasses import replace

from auditor.hosts.base import MAX_RELEASES, Settled
from auditor.hosts.github.replies import MAX_ASSETS
from auditor.hosts.github.rest import RepositoryReader
from auditor.model import Observation, Release, Status

LATEST = ""  # as a tag


async def with_linked_release(
    repository: RepositoryReader, found: Observation, tag: str, asset: str | None
) -> Observation:
    """End the visit if the asset is absent. A tag alone needs no release."""
    release = next((it for it in found.releases if it.tag == tag), None)
    may_be_older = release is None and (found.release_count or 0) > len(found.releases)
    may_be_cut = release and len(release.assets) >= MAX_ASSETS
    if tag == LATEST or may_be_older or may_be_cut:
        release = await repository.release(tag)
    names = [file.path.lower() for file in release.assets] if release else []
    if asset and asset.lower() not in names:
        which = "latest release" if tag == LATEST else f"release {tag}"
        raise Settled(Status.MISSING, f"The repository has no {which} with {asset}.")
    return replace(found, releases=_including(release, found.releases)) if release else found


def _including(release: Release, newest: tuple[Release, ...]) -> tuple[Release, ...]:
    if any(it.tag == release.tag for it in newest):
        return tuple(release if it.tag == release.tag else it for it in newest)
    return (*newest[: MAX_RELEASES - 1], release)
