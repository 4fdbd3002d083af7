"""What is said about one file: a line for each bad record, or one line if it has no paper."""

from collections.abc import Callable

_MAX_HELD = 1000


class Problems:
    """Holds warnings back until the file's first paper shows that it is of the right kind."""

    def __init__(self, name: str, warn: Callable[[str], None]) -> None:
        self._name, self._warn = name, warn
        self._held: list[str] = []
        self._count = 0
        self._has_paper = False

    def reject(self, line: int, cause: str) -> None:
        warning = f"{self._name}:{line}: {cause}"
        self._count += 1
        if self._has_paper:
            self._warn(warning)
        elif len(self._held) < _MAX_HELD:
            self._held.append(warning)

    def found_paper(self) -> None:
        self._has_paper = True
        for warning in self._held:
            self._warn(warning)
        if unnamed := self._count - len(self._held):
            self._warn(f"{self._name}: {unnamed} more bad records stand before the first paper")

    def fail(self, cause: str | None) -> None:
        """Reading stops here. With no cause, the file has ended without a paper."""
        if self._has_paper:
            self._warn(f"{self._name}: the rest was not read: {cause}")
        elif cause or not self._held:
            self._warn(f"{self._name}: {cause or 'it holds no title, abstract or arXiv id'}")
        elif self._count == 1:
            self._warn(self._held[0])
        else:
            self._warn(f"{self._held[0]}; none of its {self._count} records could be read")
