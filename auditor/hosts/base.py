"""What every host is given and gives back."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from auditor.model import File, Observation, Status, Target, Tree, timestamp
from auditor.net import Client, Json, PrivateAddress, Reply, Request, Service, Services, Unanswered

MAX_FILES_KEPT = 20_000
MAX_README_BYTES = 512_000
README_FOLDERS = ("", ".github/", "docs/")
WRONG_SHAPE = (LookupError, TypeError, ValueError, AttributeError, OverflowError, RecursionError)

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Context:
    """Hosts judge nothing and parse no text, so the crawler lends them those two skills."""

    client: Client
    services: Services
    target_of: Callable[[str], Target | None]
    shows_code: Callable[[Target, Observation], bool]
    looks_empty: Callable[[Target, Observation], bool]


@dataclass(frozen=True, slots=True)
class Visit:
    target: Target
    previous: Observation | None = None  # spares reading the files again at the same commit
    wants_detail: bool = False  # the second call on a link that has its status already
    rest_only: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    observation: Observation
    retry: bool = False  # there was no answer, where there might be one next time
    detail_due: bool = False
    rest_only: bool = False  # the repository times out in GraphQL


class Settled(Exception):
    """Ends a visit early, with its answer."""

    def __init__(self, status: Status, reason: str) -> None:
        self.observation = Observation(status, reason)


async def guarded(work: Awaitable[T]) -> T | Result:
    """Whatever goes wrong with one link stays with that link."""
    try:
        return await work
    except Settled as settled:
        return Result(settled.observation)
    except PrivateAddress as refusal:
        return Result(Observation(Status.SKIPPED, str(refusal)))
    except Unanswered as failure:
        return unknown(str(failure))
    except WRONG_SHAPE:
        return unknown("The service's reply was not in the form expected.")


def unknown(reason: str) -> Result:
    return Result(Observation(Status.UNKNOWN, reason), retry=True)


def required(kind: type[T], value: Json) -> T:
    if not isinstance(value, kind) or (isinstance(value, int) and abs(value) >= 2**63):
        raise TypeError(f"not {kind.__name__}")
    return value


def optional(kind: type[T], value: Json) -> T | None:
    return None if value is None else required(kind, value)


def moment(value: Json) -> str | None:
    """A commit's date is whatever its author's machine said, so a bad one spoils nothing."""
    try:
        return timestamp(value) if value else None
    except (ValueError, OverflowError):
        return None


def file_of(path: Json, size: Json, submodule: bool = False) -> File:
    return File(required(str, path), optional(int, size), submodule)


def tree_of(files: Iterable[File], complete: bool, root_names: Iterable[str] = ()) -> Tree:
    """Shallowest first."""
    ordered = sorted(files, key=_by_depth)
    if len(ordered) > MAX_FILES_KEPT:
        ordered, complete = sorted(_sample(ordered), key=_by_depth), False
    return Tree(tuple(ordered), complete, tuple(sorted(root_names)))


def _by_depth(file: File) -> tuple[int, str]:
    return file.path.count("/"), file.path


def _sample(files: list[File]) -> list[File]:
    """Some of each type from each top folder, so that a heap of images crowds out no code."""
    met: Counter[tuple[str, str]] = Counter()

    def rank(file: File) -> int:
        top, _, below = file.path.partition("/")
        _, dot, suffix = file.path.rpartition("/")[2].rpartition(".")
        kind = top if below else "", dot and suffix
        met[kind] += 1
        return met[kind]

    return sorted(files, key=rank)[:MAX_FILES_KEPT]


def under(folder: str, files: Iterable[File]) -> list[File]:
    if not folder:
        return list(files)
    inside = (file for file in files if file.path.startswith(f"{folder}/"))
    return [file._replace(path=file.path[len(folder) + 1 :]) for file in inside]


def join(*parts: str) -> str:
    return "/".join(part for part in parts if part)


def text_request(service: Service, url: str, accept: str = "*/*") -> Request:
    return Request(service, url, accept, most_bytes=MAX_README_BYTES, partial=True)


def text_of(reply: Reply) -> str:
    """A listed file's text. It is kept until the next commit, so a failure must not pass for it."""
    if reply.status != 200:
        raise reply.unexpected()
    if reply.truncated and len(reply.body) < MAX_README_BYTES:
        raise Unanswered("The README did not arrive in time.")
    return reply.text


def readme_in(tree: Tree) -> str | None:
    """The file that the site would show: Markdown first, and the plain name before translations."""
    for folder in README_FOLDERS:
        paths = [
            file.path
            for file in tree.files
            if file.path.lower().startswith(f"{folder}readme")
            and file.path.count("/") == folder.count("/")
            and not file.path.lower().endswith((".pdf", ".png", ".jpg", ".gif", ".docx"))
            and not file.submodule
        ]
        if paths:
            return min(paths, key=lambda path: (not path.lower().endswith(".md"), len(path), path))
    return None
