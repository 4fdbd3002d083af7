"""An author's folder as a reader would get it: tracked files only, and nothing from outside."""

import os
import stat
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from auditor.audit.preflight.index import Tracked
from auditor.audit.preflight.worktree import WorkTree, work_tree_of
from auditor.common import licences
from auditor.common.decoding import decode
from auditor.common.text import counted
from auditor.hosts.git.objects import LFS_POINTER, SUBMODULE_MODE
from auditor.judge import is_wanted_source
from auditor.model import AuditError, File

MAX_FILES = 200_000
LONGEST_COMPARED = 1_000_000  # bytes
POINTER_SIZES = range(120, 200)  # bytes
NEVER_RELEASED = (".git", ".hg", ".svn", "__pycache__", "node_modules", ".mypy_cache")


class Checkout:
    """The folder's files, by their paths from it, with forward slashes."""

    def __init__(self, folder: Path) -> None:
        if not folder.is_dir():
            problem = "is not a folder" if folder.exists() else "does not exist"
            raise AuditError(f"{folder} {problem}. Give the folder that you will release.")
        self.root = folder.resolve()
        self.files: dict[str, File] = {}
        self.outward: dict[str, str] = {}  # symbolic links that lead out, and where to
        self.remotes: list[str] = []
        self.tags: list[str] = []
        self.prefix = ""  # of its paths within a larger work tree
        self.beside: dict[str, Tracked] = {}  # the rest of that work tree, by path from its root
        self.edited: list[str] = []  # since they were staged
        self.unread: set[str] = set()  # neither on disk nor among git's objects
        self._real: dict[str, str] = {}  # where each readable file is
        self._off_disk: dict[str, Tracked] = {}  # deleted, or outside a sparse checkout
        self._tree: WorkTree | None = work_tree_of(self.root)
        tracked = self._tracked()
        self.is_tracked = tracked is not None
        listed = dict.fromkeys(self._walk(), Tracked()) if tracked is None else tracked
        for path in sorted(listed):
            self._add(path, listed)

    def close(self) -> None:
        if self._tree:
            self._tree.close()

    @property
    def scope(self) -> str:
        files = counted(len(self.files), "file")
        if not self.is_tracked:
            return f"{files}. Git tracks none here, so all of them count."
        where = f" in {self.prefix}" if self.prefix else ""
        unread = f" This clone lacks the text of {len(self.unread):,}." if self.unread else ""
        return f"{files} that git tracks{where}. Others do not count.{unread}"

    def licence(self, longest: int) -> str | None:
        """Its own licence, or else the one at the root of its work tree."""
        own = {path: self.text(path, longest) or "" for path in licences.files_to_read(self.files)}
        if (licence := licences.from_files(own)) or self._tree is None:
            return licence
        above = {
            path: decode((self._tree.stored(self.beside[path]) or b"")[:longest])
            for path in licences.files_to_read(self.beside)
        }
        return licences.from_files(above)

    def text(self, path: str, longest: int) -> str | None:
        """The file's text, cut after `longest` bytes. None if it is binary or cannot be read."""
        try:
            with self._opened(path) as file:
                text = decode(file.read(longest))
        except (KeyError, OSError):
            return None
        return None if "\0" in text else text

    def withholds(self, path: str) -> bool:
        """Whether the folder has this file and git does not track it."""
        real = self._inside(path) if self.is_tracked and path not in self.files else None
        return real is not None and os.path.isfile(real)  # noqa: PTH113  (no error on long names)

    def is_on_disk(self, path: str) -> bool:
        return path in self._real

    def _opened(self, path: str) -> BinaryIO:
        if self._tree and path in self._off_disk:
            if (data := self._tree.stored(self._off_disk[path])) is not None:
                return BytesIO(data)
            self.unread.add(path)
        return Path(self._real[path]).open("rb")

    def _tracked(self) -> dict[str, Tracked] | None:
        """None outside a work tree, and in a sub-folder of which git knows nothing."""
        if (tree := self._tree) is None:
            return None
        prefix = "".join(f"{part}/" for part in self.root.relative_to(tree.root).parts)
        whole = tree.tracked()
        inside = {
            path.removeprefix(prefix): whole[path] for path in whole if path.startswith(prefix)
        }
        if prefix and not inside:
            return None
        self.remotes, self.tags, self.prefix = tree.remotes(), tree.tags(), prefix
        self.beside = {path: whole[path] for path in whole if not path.startswith(prefix)}
        return inside

    def _walk(self) -> Iterator[str]:
        count = 0
        for folder, folders, names in os.walk(self.root):
            here = Path(folder)
            links = [name for name in folders if (here / name).is_symlink()]
            is_environment = "pyvenv.cfg" in names or "conda-meta" in folders
            if is_environment and here != self.root:
                folders.clear()
                continue
            folders[:] = [name for name in folders if name not in NEVER_RELEASED]
            if (count := count + len(names)) > MAX_FILES:
                raise AuditError(
                    f"{self.root} holds over {MAX_FILES:,} files. "
                    "Give the folder of one project, or let git track its files."
                )
            prefix = "".join(f"{part}/" for part in here.relative_to(self.root).parts)
            yield from (prefix + name for name in (*names, *links) if name != ".git")

    def _add(self, path: str, listed: dict[str, Tracked]) -> None:
        shown, entry = os.fsencode(path).decode(errors="replace"), listed[path]
        if entry.mode == SUBMODULE_MODE:
            self.files[shown] = File(shown, None, submodule=True)
            return
        real = self._inside(path)
        if real != f"{self.root}/{path}":
            target = self._link_target(path)
            # A link that leaves the folder and comes back would break in a reader's copy.
            reached = Path(os.path.normpath(Path(path).parent / target))
            if reached.is_absolute() or reached.parts[:1] == (os.pardir,):
                real = None
            if real is None:
                self.outward[shown] = target
        if real is None:
            return
        try:
            facts = os.lstat(real)
        except OSError:
            self._add_from_git(shown, entry)
            return
        is_released = real[len(str(self.root)) + 1 :].replace(os.sep, "/") in listed
        if stat.S_ISREG(facts.st_mode) and is_released:
            self._real[shown] = real
            self.files[shown] = File(shown, self._size(shown, facts.st_size))
            if stat.S_ISREG(entry.mode) and self._is_edited(real, facts, entry):
                self.edited.append(shown)
        elif stat.S_ISDIR(facts.st_mode):
            self.files[shown] = File(shown)

    def _add_from_git(self, path: str, entry: Tracked) -> None:
        """Lists a tracked file that is not on disk.

        A sparse index gives no sizes. Source files are measured, to tell code from empty files.
        """
        size = entry.size or None
        if self._tree and stat.S_ISREG(entry.mode):
            self._off_disk[path] = entry
            if size is None and is_wanted_source(path):
                stored = self._tree.stored(entry)
                size = None if stored is None else len(stored)
        self.files[path] = File(path, size)

    def _link_target(self, path: str) -> str:
        link = self.root / path
        is_link = self._inside(os.path.dirname(path)) and link.is_symlink()  # noqa: PTH120
        return str(link.readlink()) if is_link else ""

    def _size(self, path: str, on_disk: int) -> int:
        """A pointer of Git LFS tells the size of the file that a reader gets for it."""
        text = self.text(path, on_disk) if on_disk in POINTER_SIZES else None
        pointer = LFS_POINTER.match(text.encode()) if text else None
        return int(pointer["size"]) if pointer else on_disk

    def _is_edited(self, real: str, facts: os.stat_result, entry: Tracked) -> bool:
        """Whether the file differs from git's. It is read only if its size and time do not tell."""
        size = facts.st_size % 2**32
        if entry.size and (size != entry.size or int(facts.st_mtime) == entry.modified):
            return size != entry.size
        stored = self._tree.stored(entry) if self._tree and size < LONGEST_COMPARED else None
        if stored is None or LFS_POINTER.match(stored) or not os.access(real, os.R_OK):
            return False
        return stored.splitlines() != Path(real).read_bytes().splitlines()

    def _inside(self, path: str) -> str | None:
        """Where the path really leads, unless that is out of the folder."""
        real = os.path.realpath(f"{self.root}/{path}")
        return real if f"{real}{os.sep}".startswith(f"{self.root}{os.sep}") else None
