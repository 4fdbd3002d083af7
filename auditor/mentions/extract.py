"""Reads a paper's passages: finds the few sentences that matter, and gathers what each says.

The rules here are those that need more than a sentence: its place in the paper, or an address.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from auditor.common.lexicon.ownership import THIS_WORK
from auditor.common.rules import URL, Example, Rule
from auditor.common.text import shortened, whole_words
from auditor.common.urls import is_literature
from auditor.mentions.abstract import prefilter
from auditor.mentions.boilerplate import is_this_article
from auditor.mentions.fields import read_field
from auditor.mentions.gather import Gatherer
from auditor.mentions.links.roles import CITED, OWN, LinkRole, role_by
from auditor.mentions.markup import Found
from auditor.mentions.meaning import meaning_of
from auditor.mentions.scan import marked
from auditor.model import REFERENCES, FoundIn, Item, Link, Mentions, Passage, Role, Step

MAX_REJECTED = 8  # of one paper
_SCENE = 1000  # characters at an abstract's start that may be background

_MAY_BE_STATEMENT = re.compile(r"availab|access|sharing|statement")
NOTHING = Mentions()

BACKGROUND = Rule(
    "claim.background",
    'A sentence with no link, early in an abstract and before the first "we", sets the scene.',
    when=whole_words("we|our|here", *THIS_WORK),
    examples=["Kelp is an open-source library. We measure how it behaves on long, narrow seas."],
    counterexamples=["We measure long, narrow seas. Tidewater is an open-source library."],
)
LITERATURE = Rule(
    "role.literature",
    "A paper, a publisher's page or a licence text is cited, unless an artifact is offered there.",
    when=is_literature,
    gives=CITED,
    examples=["This extends https://arxiv.org/abs/2401.00001."],
    counterexamples=["Our data are at https://arxiv.org/abs/2401.00001."],
)
BIBLIOGRAPHY = Rule(
    "role.bibliography",
    "Every link in a bibliography is cited.",
    when=None,
    gives=CITED,
    examples=[Example(found_in=FoundIn.FULLTEXT, label=REFERENCES)],
    counterexamples=[Example(found_in=FoundIn.FULLTEXT)],
)
HUB_PAPER_PAGE = Rule(
    "role.hub-paper-page",
    "A link that the Hub's page for the paper gives is the authors' own.",
    when=None,
    gives=OWN,
    examples=[Example(URL, found_in=FoundIn.HUB_PAPER_PAGE)],
    counterexamples=[URL],
)


def read(
    passages: Iterable[Passage], doi: str | None = None, title: str | None = None, authors: str = ""
) -> Mentions:
    """The links and claims in a paper's passages, in the order of the text.

    With the `doi`, a link to the paper itself is no artifact. The `title` may name its work,
    and the `authors` tell which citations are of their own deposits.
    """
    paper = tuple(passages)
    parts = []
    for passage in paper:
        if passage.found_in is FoundIn.FULLTEXT and passage.label != REFERENCES:
            from auditor.mentions.fulltext.reader import read_body  # slow, and seldom needed

            part = read_body(passage, paper, doi, title, authors)
        elif passage.found_in is not FoundIn.FIELD:
            part = _read_prose(passage, doi)
        elif " " in passage.text.strip() and _MAY_BE_STATEMENT.search(passage.label):
            from auditor.mentions.fulltext.reader import read_column

            part = read_column(passage, doi) or read_field(passage)
        else:
            part = read_field(passage)
        if part is not NOTHING:
            parts.append(_only_links(part, passage.label) if passage.is_note else part)
    if not parts:
        return NOTHING
    if len(parts) == 1 and len(parts[0].links) < 2 and not parts[0].rejected:
        return parts[0]
    return Mentions(
        _merged([link for part in parts for link in part.links]),
        tuple([statement for part in parts for statement in part.statements]),
        tuple([step for part in parts for step in part.rejected][:MAX_REJECTED]),
    )


def _only_links(note: Mentions, label: str) -> Mentions:
    """A note's links, with none of its words and nothing that it says the paper shares."""

    def unquoted(link: Link) -> Link:
        steps = tuple(Step(step.rule, f'a note in "{label}"') for step in link.steps)
        return replace(link, covers=(), steps=steps)

    return Mentions(tuple(map(unquoted, note.links)))


def _read_prose(passage: Passage, doi: str | None) -> Mentions:
    """Reads each sentence that holds a link or one of the prefilter's cues."""
    found_in = passage.found_in
    text = marked(passage.text, typeset=found_in is FoundIn.FULLTEXT)
    only_links = found_in is FoundIn.HUB_PAPER_PAGE or passage.label == REFERENCES
    cues = [] if only_links else prefilter.positions(text.lowered)
    if not (cues or text.links):
        return NOTHING
    gathered = Gatherer(passage)
    for sentence in text.sentences(cues):
        meaning = meaning_of(sentence.text, found_in)
        if meaning.names_record and not only_links:
            from auditor.mentions.fulltext.reader import read_deposit

            if read_deposit(sentence, gathered, doi):
                continue
        if meaning.is_stock_line:
            sentence = sentence._replace(links=[None] * len(sentence.links))
        for found, by_words in zip(sentence.links, meaning.links, strict=True):
            if found and (role := _role(found, by_words, passage, doi)):
                gathered.link(found, role)
        if only_links:
            continue
        gathered.reject(*meaning.rejected)
        is_unlinked_claim = meaning.claims and not meaning.links
        if is_unlinked_claim and _is_background(found_in, text.lowered, sentence.end):
            gathered.reject(BACKGROUND.step(shortened(sentence.text, 140)))
        else:
            gathered.say(sentence, meaning)
    return gathered.mentions()


def _role(found: Found, by_words: LinkRole, passage: Passage, doi: str | None) -> LinkRole | None:
    """The role by the words, unless the address or its place overrules it. None drops the link."""
    if is_this_article(found, doi):
        return None
    is_paper = not by_words.covers and LITERATURE.when(found.target)
    if is_paper and passage.found_in is not FoundIn.ABSTRACT:
        return None
    if passage.label == REFERENCES:
        return role_by(BIBLIOGRAPHY, REFERENCES)
    if is_paper:
        return role_by(LITERATURE, found.target.name)
    if passage.found_in is FoundIn.HUB_PAPER_PAGE:
        return role_by(HUB_PAPER_PAGE, found.written, by_words.covers)
    return by_words


def _is_background(found_in: FoundIn, lowered: str, end: int) -> bool:
    """Whether a sentence sets the scene, early in an abstract and before the authors come in."""
    if found_in is not FoundIn.ABSTRACT or end > min(_SCENE, len(lowered) // 2):
        return False
    authors = BACKGROUND.when.search(lowered, 0, 2 * _SCENE)
    return authors is not None and authors.start() >= end


def _sureness(link: Link) -> tuple[bool, bool]:
    """Orders mentions: cited, probably cited, probably own, own."""
    is_own = link.role is Role.OWN
    return is_own, is_own != link.tentative


def _merged(links: list[Link]) -> tuple[Link, ...]:
    """One link for each place in each part of the paper; the surest own mention wins."""
    best: dict[tuple[FoundIn, str], Link] = {}
    for link in links:
        target = link.target
        place = target.key + target.url.partition("?")[2] + "/" + target.path
        first = best.setdefault((link.found_in, place), link)
        if _sureness(link) > _sureness(first):
            best[link.found_in, place] = link
        elif first is not link and link.role is Role.OWN:
            covers = tuple(item for item in Item if item in first.covers + link.covers)
            best[link.found_in, place] = replace(first, covers=covers)
    return tuple(best.values())
