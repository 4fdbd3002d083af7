"""An author's folder as a reader would get it: tracked files only, and nothing from outside."""

import os
import stat
from collections.abc import Iterator
from pathlib import Path

from auditor.audit.preflight.worktree import Tracked, work_tree_of
from auditor.common.text import counted
from auditor.model import AuditError, File

MAX_FILES = 200_000
SUBMODULE_MODE = 0o160000
NEVER_RELEASED = (".git", ".hg", ".svn", "__pycache__", "node_modules", ".mypy_cache")
UTF_16_MARKS = (b"\xff\xfe", b"\xfe\xff")


class Checkout:
    """Paths are relative to the folder, with forward slashes."""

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
        self._real: dict[str, str] = {}  # where each readable file is
        tracked = self._tracked()
        self.is_tracked = tracked is not None
        listed = dict.fromkeys(self._walk(), Tracked(0, 0)) if tracked is None else tracked
        for path in sorted(listed):
            self._add(path, listed)

    @property
    def scope(self) -> str:
        if self.is_tracked:
            return f"{counted(len(self.files), 'file')} that git tracks. Others do not count."
        return f"{counted(len(self.files), 'file')}. Git tracks none here, so all of them count."

    def text(self, path: str, longest: int) -> str | None:
        """The file's text, cut after `longest` bytes. None if it is binary or cannot be read."""
        try:
            with Path(self._real[path]).open("rb") as file:
                data = file.read(min(longest, 4096))
                if b"\0" in data and not data.startswith(UTF_16_MARKS):
                    return None
                data += file.read(longest - len(data))
        except (KeyError, OSError):
            return None
        return data.decode("utf-16" if data.startswith(UTF_16_MARKS) else "utf-8-sig", "replace")

    def withholds(self, path: str) -> bool:
        """Whether the folder has this file and git does not track it."""
        real = self._inside(path) if self.is_tracked and path not in self.files else None
        return real is not None and os.path.isfile(real)  # noqa: PTH113  (no error on long names)

    def _tracked(self) -> dict[str, Tracked] | None:
        """None outside a work tree, and in a sub-folder of which git knows nothing."""
        if (tree := work_tree_of(self.root)) is None:
            return None
        prefix = "".join(f"{part}/" for part in self.root.relative_to(tree.root).parts)
        inside = {
            path.removeprefix(prefix): entry
            for path, entry in tree.tracked().items()
            if path.startswith(prefix)
        }
        if prefix and not inside:
            return None
        self.remotes, self.tags, self.prefix = tree.remotes(), tree.tags(), prefix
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
        shown = os.fsencode(path).decode(errors="replace")
        if listed[path].mode == SUBMODULE_MODE:
            self.files[shown] = File(shown, None, submodule=True)
            return
        real = self._inside(path)
        if real is None:
            link = self.root / path
            is_link = self._inside(os.path.dirname(path)) and link.is_symlink()  # noqa: PTH120
            self.outward[shown] = str(link.readlink()) if is_link else ""
            return
        try:
            facts = os.lstat(real)
        except OSError:  # deleted, or outside a sparse checkout; it is still in the index
            self.files[shown] = File(shown, listed[path].size or None)
            return
        is_released = real[len(str(self.root)) + 1 :].replace(os.sep, "/") in listed
        if stat.S_ISREG(facts.st_mode) and is_released:
            self.files[shown] = File(shown, facts.st_size)
            self._real[shown] = real
        elif stat.S_ISDIR(facts.st_mode):
            self.files[shown] = File(shown)

    def _inside(self, path: str) -> str | None:
        """Where the path really leads, unless that is out of the folder."""
        real = os.path.realpath(f"{self.root}/{path}")
        return real if f"{real}{os.sep}".startswith(f"{self.root}{os.sep}") else None
