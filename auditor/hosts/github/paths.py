"""The place inside a repository that a link's path names."""

from dataclasses import dataclass

from auditor.hosts.base import MAX_REF_SEGMENTS, RENAMED_DEFAULTS, ref_splits
from auditor.model import ResourceType

DEFAULT = ""  # the default branch, as a ref


@dataclass(frozen=True, slots=True)
class RepoPath:
    """What the part of a link after `owner/name` points at."""

    place: ResourceType = ResourceType.REPOSITORY
    splits: tuple[tuple[str, str], ...] = ((DEFAULT, ""),)  # each possible ref and path
    pull_request: str | None = None
    asset: str | None = None  # of the release that `splits` names, or else of the latest


def parse_path(path: str) -> RepoPath:
    match [segment for segment in path.split("/") if segment]:
        case ["tree", *rest] if rest:
            return RepoPath(ResourceType.FOLDER, _splits(rest))
        case ["blob" | "raw" | "blame", *rest] if rest:
            return RepoPath(ResourceType.FILE, _splits(rest))
        case ["commit", commit, *_]:
            return RepoPath(ResourceType.COMMIT, ((commit, ""),))
        case ["pull", number, *_] if number.isdecimal():
            return RepoPath(ResourceType.PULL_REQUEST, (), pull_request=number)
        case ["releases", "tag", *tag] if tag:
            return RepoPath(ResourceType.RELEASE, (("/".join(tag), ""),))
        case ["releases", "download", *tag, asset] if tag:
            return RepoPath(ResourceType.RELEASE, (("/".join(tag), ""),), asset=asset)
        case ["releases", "latest", "download", asset]:
            return RepoPath(asset=asset)
    return RepoPath()


def _splits(segments: list[str]) -> tuple[tuple[str, str], ...]:
    if segments[:2] in (["refs", "heads"], ["refs", "tags"]) and segments[2:]:
        segments = segments[2:]
    splits = ref_splits(segments, MAX_REF_SEGMENTS)
    if segments[0] in RENAMED_DEFAULTS:
        splits.append((DEFAULT, "/".join(segments[1:])))
    return tuple(splits)
