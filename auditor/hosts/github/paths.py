"""The place inside a repository that a link's path names."""

from dataclasses import dataclass

from auditor.model import ResourceType

DEFAULT = ""  # the default branch, as a ref
RENAMED_DEFAULTS = ("master", "main", "HEAD")  # the website sends these to the default branch
MAX_REF_SEGMENTS = 5


@dataclass(frozen=True, slots=True)
class RepoPath:
    place: ResourceType = ResourceType.REPOSITORY
    # A branch's name may hold slashes, so each split into ref and path is a reading.
    checks: tuple[tuple[str, str], ...] = ((DEFAULT, ""),)
    pull_request: str | None = None
    asset: str | None = None

    @property
    def whole(self) -> bool:
        return self == RepoPath()


def spot_of(path: str) -> RepoPath:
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
    return RepoPath()


def _splits(segments: list[str]) -> tuple[tuple[str, str], ...]:
    if segments[:2] in (["refs", "heads"], ["refs", "tags"]) and segments[2:]:
        segments = segments[2:]
    ends = range(1, min(len(segments), MAX_REF_SEGMENTS) + 1)
    splits = [("/".join(segments[:end]), "/".join(segments[end:])) for end in ends]
    if segments[0] in RENAMED_DEFAULTS:
        splits.append((DEFAULT, "/".join(segments[1:])))
    return tuple(splits)
