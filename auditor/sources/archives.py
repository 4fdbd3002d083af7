"""Takes files out of a tar or zip archive, into memory. No path in it ever reaches the disk."""

import io
import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

from auditor.sources.source import MEGABYTE, Source, Unreadable

_MAX_FILES = 20_000
_MAX_UNPACKED = 50 * MEGABYTE  # of the files that are wanted
_DAMAGE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,  # a password, or an unknown method
    ValueError,
)

_Member = tuple[str, Callable[[], IO[bytes] | None]]  # a path, and how to open the file


def unpack(source: Source, is_wanted: Callable[[str], object]) -> dict[str, bytes]:
    """The content of each wanted file, by its path. Links and folders are passed over."""
    content = io.BytesIO(source.content())
    files, room = {}, _MAX_UNPACKED
    try:
        for count, (name, opened) in enumerate((_in_tar if source.is_tar else _in_zip)(content)):
            if count == _MAX_FILES:
                raise Unreadable(f"it holds more than {_MAX_FILES} files")
            path = posixpath.normpath(name)
            if is_wanted(path) and (file := opened()):
                with file:
                    files[path] = file.read(room + 1)
                room -= len(files[path])
                if room < 0:
                    raise Unreadable(
                        f"its text unpacks to more than {_MAX_UNPACKED // MEGABYTE} MB"
                    )
    except _DAMAGE:
        raise Unreadable("it is damaged, cut short or encrypted") from None
    return files


def _in_tar(content: IO[bytes]) -> Iterator[_Member]:
    with tarfile.open(fileobj=content, mode="r:") as archive:
        for member in archive:
            yield member.name, partial(archive.extractfile, member) if member.isreg() else _nothing


def _in_zip(content: IO[bytes]) -> Iterator[_Member]:
    with zipfile.ZipFile(content) as archive:
        for member in archive.infolist():
            # Python unpacks other methods without regard to how much was asked for.
            is_bounded = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            yield member.filename, partial(archive.open, member) if is_bounded else _nothing


def _nothing() -> None:
    return None
