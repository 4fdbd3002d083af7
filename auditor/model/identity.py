"""Decides when two records are one paper, and merges them."""

import hashlib
import re
import string
import unicodedata
from collections.abc import Callable, Iterable

from auditor.model.papers import Paper

MIN_DISTINCTIVE_ABSTRACT = 100  # letters; "No abstract available" names no paper
MIN_DISTINCTIVE_TITLE = 16
MIN_SHARED_WORDS = 0.5
ARXIV_DOI = "10.48550/"
MAX_NAMESAKES = 50  # a title such as "Editorial" must not make reading quadratic

_LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())
_OTHER_SIGNS = re.compile(r"[^\w\x00-\x7f]")


def text_digest(title: str | None, abstract: str) -> str:
    """An id from the text's letters and digits alone. Stored ids rest on it: never change it."""
    letters = _letters(abstract)
    if len(letters) < MIN_DISTINCTIVE_ABSTRACT:
        letters = _letters(title or "") + b" " + letters
    return hashlib.sha1(letters, usedforsecurity=False).hexdigest()[:16]


def title_alias(title: str) -> str:
    return f"title:{hashlib.sha1(_letters(title), usedforsecurity=False).hexdigest()[:16]}"


def aliases(paper: Paper) -> list[str]:
    """The names by which a later record may match the paper, surest first."""
    names = [f"arxiv:{paper.arxiv_id}"] if paper.arxiv_id else []
    if paper.doi:
        names.append(f"doi:{paper.doi}")
    if not names:
        names.append(f"text:{paper.id}")
    elif paper.abstract:
        names.append(f"text:{text_digest(paper.title if paper.titled else None, paper.abstract)}")
    if paper.titled:
        names.append(title_alias(paper.title))
    return names


def matches(
    paper: Paper,
    names: list[str],
    known_as: Callable[[str], Iterable[int]],
    load: Callable[[int], Paper],
) -> list[int]:
    """The numbers of the known papers that are this one, oldest first.

    There are two where a record joins a paper known by DOI to one known by arXiv id.
    """
    found: dict[int, Paper] = {}
    for name in names:
        for number in known_as(name):
            if number not in found and _same_paper(known := load(number), paper, name):
                agree = (_same_paper(known, other, "text:") for other in found.values())
                if not found or (not name.startswith("title:") and all(agree)):
                    found[number] = known
    return sorted(found)


def _same_paper(known: Paper, new: Paper, shared_alias: str) -> bool:
    """Whether two records that share an alias are one paper. A title alone is not enough."""
    if known.arxiv_id and new.arxiv_id:
        return known.arxiv_id == new.arxiv_id
    if shared_alias.startswith(("arxiv:", "doi:")):
        return True
    dois = {doi for doi in (known.doi, new.doi) if doi and not doi.startswith(ARXIV_DOI)}
    if len(dois) > 1:
        return False
    if shared_alias.startswith("text:"):
        return True
    if known.source_id and known.source_id == new.source_id:
        return True
    if not (known.abstract and new.abstract):
        return len(_letters(new.title)) >= MIN_DISTINCTIVE_TITLE
    old_words, new_words = set(known.abstract.lower().split()), set(new.abstract.lower().split())
    return len(old_words & new_words) >= MIN_SHARED_WORDS * len(old_words | new_words)


def merged(known: Paper, new: Paper) -> Paper:
    """Merges a new record into a paper. Its passages replace their earlier versions.

    A field that is not named here takes the new record's value, unless that is the default.
    """
    defaults = Paper._field_defaults.items()
    given = {name: value for name, default in defaults if (value := getattr(new, name)) != default}
    title = new.title if new.titled or (new.abstract and not known.titled) else known.title
    kept_statements = (it for it in known.statements if (it.found_in, it.label) not in new.read)
    kept_links = (it for it in known.links if (it.found_in, it.label) not in new.read)
    kept_rejected = () if set(known.read) <= set(new.read) else known.rejected  # of no one passage
    read = tuple(dict.fromkeys(known.read + new.read))
    order = {passage: position for position, passage in enumerate(read)}
    return known._replace(**given)._replace(
        title=title,
        titled=known.titled or new.titled,
        source_id=known.source_id or new.source_id,
        arxiv_id=known.arxiv_id or new.arxiv_id,
        doi=known.doi or new.doi,
        published=known.published or new.published,
        columns={**known.columns, **new.columns},
        read=read,
        inputs=tuple(dict.fromkeys(known.inputs + new.inputs)),
        rejected=tuple(dict.fromkeys(kept_rejected + new.rejected)),
        statements=tuple(
            sorted((*kept_statements, *new.statements), key=lambda it: order[it.found_in, it.label])
        ),
        links=tuple(sorted((*kept_links, *new.links), key=lambda it: order[it.found_in, it.label])),
    )


def _letters(text: str) -> bytes:
    if not text.isascii():
        text = _OTHER_SIGNS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return text.encode().translate(_LOWER, _NOT_LETTERS)
