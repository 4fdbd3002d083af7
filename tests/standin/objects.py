"""Git's objects for a set of files, so that commit ids agree on every route."""

import hashlib
from datetime import datetime

Files = dict[str, int | str]  # path -> size in bytes, the file's text, or SUBMODULE
SUBMODULE = -1
LFS_FROM = 1_000_000


def text_of(content: int | str) -> str:
    return content if isinstance(content, str) else "#" * min(content, 2000)


class Objects(dict[str, bytes]):
    """Object id -> the object with its header, as git stores it before compression."""

    def commit(self, files: Files, date: str, parent: str | None, message: str) -> str:
        stamp = f"A. Author <author@lab.example> {_seconds(date)} +0000"
        lines = [f"tree {self._tree(files)}", *([f"parent {parent}"] if parent else [])]
        lines += [f"author {stamp}", f"committer {stamp}", "", message, ""]
        return self._add("commit", "\n".join(lines).encode())

    def _tree(self, files: Files) -> str:
        folders: dict[str, Files] = {}
        entries: dict[bytes, tuple[str, str]] = {}
        for path, content in files.items():
            name, deeper, rest = path.partition("/")
            if deeper:
                folders.setdefault(name, {})[rest] = content
            elif content == SUBMODULE:
                entries[name.encode()] = "160000", "1" * 40
            else:
                entries[name.encode()] = "100644", self._blob(content)
        for name, inside in folders.items():  # git sorts a folder as if it ended in a slash
            entries[f"{name}/".encode()] = "40000", self._tree(inside)
        rows = (
            b"%s %s\0%s" % (mode.encode(), name.rstrip(b"/"), bytes.fromhex(oid))
            for name, (mode, oid) in sorted(entries.items())
        )
        return self._add("tree", b"".join(rows))

    def _blob(self, content: int | str) -> str:
        if isinstance(content, int) and content >= LFS_FROM:
            oid = hashlib.sha256(b"%d" % content).hexdigest()
            content = (
                f"version https://git-lfs.github.com/spec/v1\noid sha256:{oid}\nsize {content}\n"
            )
        return self._add("blob", text_of(content).encode())

    def _add(self, kind: str, body: bytes) -> str:
        stored = b"%s %d\0%s" % (kind.encode(), len(body), body)
        oid = hashlib.sha1(stored).hexdigest()
        self[oid] = stored
        return oid


def _seconds(date: str) -> int:
    try:
        return int(datetime.fromisoformat(date).timestamp())
    except ValueError:  # git allows a year that Python does not
        return 10**12
