"""What the rest of a paper tells about its full text."""

from typing import NamedTuple

from auditor.common.text import squeezed
from auditor.mentions.fulltext.citations import References


class Article(NamedTuple):
    doi: str | None = None
    names: frozenset[str] = frozenset()  # of its own work, squeezed
    references: References = References("")
    front: str = ""  # its title and abstract
    body: str = ""

    def is_named_in(self, words: str) -> bool:
        """Whether the words hold a name of its own work."""
        return any(name in squeezed(words) for name in self.names)
