"""What the rest of a paper tells about its full text."""

from typing import NamedTuple

from auditor.mentions.fulltext.citations import References


class Article(NamedTuple):
    doi: str | None = None
    names: frozenset[str] = frozenset()  # of its own work, squeezed
    references: References = References("")
