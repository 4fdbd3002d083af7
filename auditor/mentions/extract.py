"""Reads a paper's passages: finds the few sentences that matter, and gathers what each says.

The rules here are those that need more than a sentence: its place in the paper, or an address.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from auditor.common.rules import URL, Example, Rule
from auditor.common.text import shortened, squeezed, whole_words
from auditor.common.urls import is_literature
from auditor.mentions import sentences
from auditor.mentions.claims import prefilter
from auditor.mentions.fields import found_link, read_field
from auditor.mentions.links import find
from auditor.mentions.markup import LOST, MARK, Found, plain, prose_of
from auditor.mentions.meaning import LinkRole, Meaning, SentenceClaim, meaning_of
from auditor.mentions.names import introduced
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
    Step,
)

MAX_STATEMENTS = 8  # of one passage
MAX_REJECTED = 8  # of one paper
_SCENE = 1000  # characters at an abstract's start that may be background

_FOOTNOTE_NUMBER = re.compile(r"(?:\n|\A)\d{1,2}(?=[A-Z][a-z]| ?https?:|www\.|github\.com/)")
_NOTHING = Mentions()


def _after_abstract(abstract: str) -> Example:
    passages = Passage(FoundIn.ABSTRACT, abstract), Passage(FoundIn.FULLTEXT, f"See {URL}.")
    return Example(record={"passages": passages})


BACKGROUND = Rule(
    "claim.background",
    'A sentence with no link, early in an abstract and before the first "we", sets the scene.',
    holds=whole_words("we|our|here", "this (?:paper|work|study|article|report)"),
    examples=["Kelp is an open-source library. We measure how it behaves on long, narrow seas."],
    counterexamples=["We measure long, narrow seas. Tidewater is an open-source library."],
)
YIELDS = Rule(
    "claim.implied-yields",
    'A release that is only implied yields to a promise or an "on request" in the same text.',
    holds=None,
    examples=["We present Tidewater, an open-source library. The code will be released."],
    counterexamples=["We release the data. The code will be released."],
)
LINK_LOST = Rule(
    "claim.link-lost",
    'A listing on arXiv puts "this https URL" for an address, for which nobody is blamed.',
    holds=None,
    examples=["Code is available at this https URL."],
    counterexamples=["We build on Kelp (this https URL)."],
)
LITERATURE = Rule(
    "role.literature",
    "A paper, a publisher's page or a licence text is cited, unless an artifact is offered there.",
    holds=is_literature,
    examples=["This extends https://arxiv.org/abs/2401.00001."],
    counterexamples=["Our data are at https://arxiv.org/abs/2401.00001."],
)
BIBLIOGRAPHY = Rule(
    "role.bibliography",
    "Every link in a bibliography is cited.",
    holds=None,
    examples=[Example(found_in=FoundIn.FULLTEXT, label=REFERENCES)],
    counterexamples=[Example(found_in=FoundIn.FULLTEXT)],
)
HUB_PAPER_PAGE = Rule(
    "role.hub-paper-page",
    "A link that the Hub's page for the paper gives is the authors' own.",
    holds=None,
    examples=[Example(URL, found_in=FoundIn.HUB_PAPER_PAGE)],
    counterexamples=[URL],
)
PAPERS_NAME = Rule(
    "role.named-in-abstract",
    "In a full text, a repository with the name that the abstract introduces is the authors' own.",
    holds=None,
    examples=[_after_abstract("We present Tidewater, a router.")],
    counterexamples=[_after_abstract("We present Kelp, a router.")],
)


def read(passages: Iterable[Passage]) -> Mentions:
    """The links and claims in a paper's passages, in the order of the text."""
    paper = tuple(passages)
    links: list[Link] = []
    statements: list[Statement] = []
    rejected: list[Step] = []
    for passage in paper:
        is_field = passage.found_in is FoundIn.FIELD
        found = read_field(passage) if is_field else _read_prose(passage, paper)
        links += found.links
        statements += found.statements
        rejected += found.rejected
    if not (links or statements or rejected):
        return _NOTHING
    return Mentions(_merged(links), tuple(statements), tuple(rejected[:MAX_REJECTED]))


def _read_prose(passage: Passage, paper: tuple[Passage, ...]) -> Mentions:
    """Reads each sentence that holds a link or one of the prefilter's cues."""
    found_in = passage.found_in
    text, lowered, pending = _marked(passage.text, typeset=found_in is FoundIn.FULLTEXT)
    positions = prefilter.positions(lowered)
    if pending:
        positions += [mark.start() for mark in MARK.finditer(text)]
    if not positions:
        return _NOTHING
    links: list[Link] = []
    said: list[tuple[Statement, bool]] = []
    rejected: list[Step] = []
    for start, end in sentences.around(text, positions):
        sentence = plain(text[start:end])
        meaning = meaning_of(sentence, found_in)
        here = [pending.pop() for _ in meaning.links]
        for found, by_words in zip(here, meaning.links, strict=True):
            if found and (role := _role(found, by_words, passage, paper)):
                links.append(found_link(found, passage, *role))
        if passage.label == REFERENCES or found_in is FoundIn.HUB_PAPER_PAGE:
            continue
        rejected += meaning.rejected
        if not here and meaning.claims and _is_background(found_in, lowered, end):
            rejected.append(BACKGROUND.step(shortened(sentence, 140)))
        else:
            said += [
                (it, meaning.is_implied) for it in _statements(sentence, meaning, here, passage)
            ]
    if any(it.claim in (Claim.PROMISED, Claim.ON_REQUEST) for it, _ in said):
        rejected += [YIELDS.step(it.steps[0].evidence) for it, is_implied in said if is_implied]
        said = [(it, is_implied) for it, is_implied in said if not is_implied]
    return Mentions(tuple(links), _most_telling([it for it, _ in said]), tuple(rejected))


def _role(
    found: Found, by_words: LinkRole, passage: Passage, paper: tuple[Passage, ...]
) -> LinkRole | None:
    """The role by the words, unless the address or its place overrules it. None drops the link."""
    is_paper = not by_words.covers and LITERATURE.holds(found.target)
    if is_paper and passage.found_in is not FoundIn.ABSTRACT:
        return None
    if passage.label == REFERENCES:
        return LinkRole(Role.CITED, (), (BIBLIOGRAPHY.step(REFERENCES),))
    if is_paper:
        return LinkRole(Role.CITED, (), (LITERATURE.step(found.target.name),))
    if passage.found_in is FoundIn.HUB_PAPER_PAGE:
        return LinkRole(Role.OWN, by_words.covers, (HUB_PAPER_PAGE.step(found.written),))
    if passage.found_in is FoundIn.FULLTEXT and _bears_papers_name(found, paper):
        return LinkRole(Role.OWN, by_words.covers, (PAPERS_NAME.step(found.target.name),))
    return by_words


def _is_background(found_in: FoundIn, lowered: str, end: int) -> bool:
    """Whether a sentence sets the scene, early in an abstract and before the authors come in."""
    if found_in is not FoundIn.ABSTRACT or end > min(_SCENE, len(lowered) // 2):
        return False
    authors = BACKGROUND.holds.search(lowered, 0, 2 * _SCENE)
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
    """The sentence's claims, each quoting it with its addresses."""
    lost = LOST in sentence and any(
        found is None and link.role is Role.OWN
        for found, link in zip(here, meaning.links, strict=True)
    )
    why = (LINK_LOST.step("this https URL"),) if lost else ()
    said = meaning.claims or ((SentenceClaim(Claim.NONE, (), ()),) if lost else ())
    if said and here:
        shown = iter(here)
        sentence = MARK.sub(lambda mark: _shown(next(shown), mark), sentence)
    return [
        Statement(claim, sentence, passage.found_in, covers, lost, passage.label, steps + why)
        for claim, covers, steps in said
    ]


def _shown(found: Found | None, mark: re.Match[str]) -> str:
    """The address to quote in place of a mark."""
    if found is None:
        return "this https URL"
    address = found.written if found.written.isprintable() and "\\" not in found.written else ""
    address = address or found.target.url
    is_glued = mark.string[mark.start() - 1 : mark.start()].isalnum()
    return f"({address})" if found.caption else f" {address}" if is_glued else address


def _most_telling(statements: list[Statement]) -> tuple[Statement, ...]:
    """Of too many statements, the first of each kind, so that no claim or item is lost."""
    if len(statements) <= MAX_STATEMENTS:
        return tuple(statements)
    kinds = {(s.claim, s.covers, s.link_lost): s for s in reversed(statements)}
    return tuple(sorted(kinds.values(), key=statements.index))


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
