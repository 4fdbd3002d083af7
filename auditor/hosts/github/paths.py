"""The place inside a repository that a link's path names."""

from dataclasses import dataclass

from auditor.model import Place

DEFAULT = ""  # the default branch, as a ref
RENAMED_DEFAULTS = ("master", "main", "HEAD")  # the website sends these to the default branch
MOST_REF_SEGMENTS = 5


@dataclass(frozen=True, slots=True)
class Spot:
    place: Place = Place.REPOSITORY
    # A branch's name may hold slashes, so each split into ref and path is a reading.
    readings: tuple[tuple[str, str], ...] = ((DEFAULT, ""),)
    pull_request: str | None = None
    asset: str | None = None

    @property
    def whole(self) -> bool:
        return self == Spot()


def spot_of(path: str) -> Spot:
    match [segment for segment in path.split("/") if segment]:
        case ["tree", *rest] if rest:
            return Spot(Place.FOLDER, _splits(rest))
        case ["blob" | "raw" | "blame", *rest] if rest:
            return Spot(Place.FILE, _splits(rest))
        case ["commit", commit, *_]:
            return Spot(Place.COMMIT, ((commit, ""),))
        case ["pull", number, *_] if number.isdecimal():
            return Spot(Place.PULL_REQUEST, (), pull_request=number)
        case ["releases", "tag", *tag] if tag:
            return Spot(Place.RELEASE, (("/".join(tag), ""),))
        case ["releases", "download", *tag, asset] if tag:
            return Spot(Place.RELEASE, (("/".join(tag), ""),), asset=asset)
    return Spot()


def _splits(segments: list[str]) -> tuple[tuple[str, str], ...]:
    if segments[:2] in (["refs", "heads"], ["refs", "tags"]) and segments[2:]:
        segments = segments[2:]
    ends = range(1, min(len(segments), MOST_REF_SEGMENTS) + 1)
    splits = [("/".join(segments[:end]), "/".join(segments[end:])) for end in ends]
    if segments[0] in RENAMED_DEFAULTS:
        splits.append((DEFAULT, "/".join(segments[1:])))
    return tuple(splits)
