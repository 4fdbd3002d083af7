"""Reads a paper's passages: finds the few sentences that matter, and judges each."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from auditor.mentions import sentences
from auditor.mentions.claims import prefilter
from auditor.mentions.fields import read_field
from auditor.mentions.links import find
from auditor.mentions.markup import LOST, MARK, Found, plain, prose_of
from auditor.mentions.meaning import Meaning, meaning_of
from auditor.mentions.names import introduced, squeezed
from auditor.mentions.sites import is_literature
from auditor.model import (
    REFERENCES,
    Claim,
    FoundIn,
    Item,
    Kind,
    Link,
    Mentions,
    Passage,
    Role,
    Statement,
)

MAX_STATEMENTS = 8  # of one passage
_SCENE = 1000  # characters

_SELF_REFERENCE = re.compile(r"\b(?:we|our|here|this (?:paper|work|study|article|report))\b")
_FOOTNOTE_NUMBER = re.compile(r"(?:\n|\A)\d{1,2}(?=[A-Z][a-z]| ?https?:|www\.|github\.com/)")
_NOTHING = Mentions()


def read(passages: Iterable[Passage]) -> Mentions:
    """The links and claims in a paper's passages, in the order of the text."""
    links: list[Link] = []
    statements: list[Statement] = []
    passages = tuple(passages)
    for passage in passages:
        if passage.found_in is FoundIn.FIELD:
            found, said = read_field(passage)
        else:
            found, said = _read_prose(passage, passages)
        links += found
        statements += said
    if not links and not statements:
        return _NOTHING
    return Mentions(_merged(links), tuple(statements))


def _read_prose(passage: Passage, paper: tuple[Passage, ...]) -> tuple[list[Link], list[Statement]]:
    found_in = passage.found_in
    text, lowered, pending = _marked(passage.text, typeset=found_in is FoundIn.FULLTEXT)
    positions = prefilter.positions(lowered)
    if pending:
        positions += [mark.start() for mark in MARK.finditer(text)]
    links: list[Link] = []
    said: list[tuple[Statement, bool]] = []
    if not positions:
        return links, []
    can_claim = passage.label != REFERENCES and found_in is not FoundIn.HUB_PAPER_PAGE
    for start, end in sentences.around(text, positions):
        sentence = plain(text[start:end])
        meaning = meaning_of(sentence, found_in)
        here = [pending.pop() for _ in meaning.links]
        for found, (role, covers) in zip(here, meaning.links, strict=True):
            if found and (link := _link(found, role, covers, passage, paper)):
                links.append(link)
        if can_claim and (here or (meaning.claims and not _is_background(found_in, lowered, end))):
            made = _statements(sentence, meaning, here, passage)
            said += [(statement, meaning.is_implied) for statement in made]
    is_withheld = any(it.claim in (Claim.PROMISED, Claim.ON_REQUEST) for it, _ in said)
    statements = [it for it, is_implied in said if not (is_implied and is_withheld)]
    return links, _most_telling(statements) if len(statements) > MAX_STATEMENTS else statements


def _link(
    found: Found, role: Role, covers: tuple[Item, ...], passage: Passage, paper: tuple[Passage, ...]
) -> Link | None:
    found_in, _, label = passage
    if not covers and is_literature(found.target):
        if found_in is not FoundIn.ABSTRACT:
            return None
        role = Role.CITED
    if label == REFERENCES:
        role, covers = Role.CITED, ()
    elif found_in is FoundIn.HUB_PAPER_PAGE or (
        found_in is FoundIn.FULLTEXT and _bears_papers_name(found, paper)
    ):
        role = Role.OWN
    return Link(found.target, found.written, found_in, role, covers, found.alternatives, label)


def _is_background(found_in: FoundIn, lowered: str, end: int) -> bool:
    """Whether a sentence sets the scene, early in an abstract and before the authors come in."""
    if found_in is not FoundIn.ABSTRACT or end > min(_SCENE, len(lowered) // 2):
        return False
    authors = _SELF_REFERENCE.search(lowered, 0, 2 * _SCENE)
    return authors is not None and authors.start() >= end


def _marked(text: str, typeset: bool) -> tuple[str, str, list[Found | None]]:
    """The text with marks for links, the same in lower case, and the links from last to first."""
    if not text.isascii():
        text = MARK.sub(" ", text).replace("İ", "I")  # the one letter whose lower case is longer
    if typeset:
        text = _FOOTNOTE_NUMBER.sub("\n\n", text)
    lowered = text.lower()
    hint = find.first_hint(text, lowered)
    if hint < 0:
        return text, lowered, []
    start = max(0, text.rfind(". ", 0, max(0, hint - 25)))
    if any(opener in text[:start] for opener in "{[<"):
        start = 0
    prose = prose_of(text[start:], typeset=typeset)
    return text[:start] + prose.text, lowered[:start] + prose.text.lower(), prose.links[::-1]


def _statements(
    sentence: str, meaning: Meaning, here: list[Found | None], passage: Passage
) -> list[Statement]:
    lost = LOST in sentence and any(
        found is None and role is Role.OWN
        for found, (role, _) in zip(here, meaning.links, strict=True)
    )
    said = meaning.claims or (((Claim.NONE, ()),) if lost else ())
    if said and here:
        shown = iter(here)
        sentence = MARK.sub(lambda mark: _shown(next(shown), mark), sentence)
    return [
        Statement(claim, sentence, passage.found_in, covers, lost, passage.label)
        for claim, covers in said
    ]


def _shown(found: Found | None, mark: re.Match[str]) -> str:
    if found is None:
        return "this https URL"
    address = found.written if found.written.isprintable() and "\\" not in found.written else ""
    address = address or found.target.url
    is_glued = mark.string[mark.start() - 1 : mark.start()].isalnum()
    return f"({address})" if found.caption else f" {address}" if is_glued else address


def _most_telling(statements: list[Statement]) -> list[Statement]:
    """The first statement of each kind, so that no claim or item is lost."""
    kinds = {(s.claim, s.covers, s.link_lost): s for s in reversed(statements)}
    return sorted(kinds.values(), key=statements.index)


def _bears_papers_name(found: Found, paper: tuple[Passage, ...]) -> bool:
    if found.target.kind in (Kind.WEB, Kind.GITHUB_OWNER, Kind.HUB_OWNER):
        return False
    return squeezed(found.target.name.rpartition("/")[2]) in _own_names(paper)


@lru_cache(maxsize=1)
def _own_names(paper: tuple[Passage, ...]) -> frozenset[str]:
    abstracts = [p.text for p in paper if p.found_in is FoundIn.ABSTRACT]
    return frozenset(squeezed(name) for text in abstracts for name in introduced(text))


def _merged(links: list[Link]) -> tuple[Link, ...]:
    """One link for each place in each part of the paper; an own mention beats a cited one."""
    if len(links) < 2:
        return tuple(links)
    best: dict[tuple[FoundIn, str], Link] = {}
    for link in links:
        target = link.target
        place = target.key + target.url.partition("?")[2] + "/" + target.path
        first = best.setdefault((link.found_in, place), link)
        if (first.role, link.role) == (Role.CITED, Role.OWN):
            best[link.found_in, place] = link
        elif first is not link and link.role is Role.OWN:
            covers = tuple(item for item in Item if item in first.covers + link.covers)
            best[link.found_in, place] = replace(first, covers=covers)
    return tuple(best.values())
