"""Settles whose a tentative link is, from what its repository or deposit shows.

The text makes a link own or cited. Where it does not say so plainly, the link is tentative, and
its role is only the link model's or a rule's best guess. These rules then weigh the facts.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from auditor.common import urls
from auditor.common.people import people_in, words_in
from auditor.common.rules import Example, Rule
from auditor.judge import ties
from auditor.judge.examples import CODE, with_readme
from auditor.model import (
    GONE,
    Answer,
    Claim,
    FoundIn,
    Item,
    Link,
    Observation,
    Paper,
    ResourceType,
    Role,
    Statement,
    Status,
)

_NOT_ASKED = Observation(Status.UNKNOWN)
_WRITINGS = re.compile(  # among DataCite's general types of resource
    "Book|BookChapter|Conference.+|DataPaper|Dissertation|Journal|JournalArticle|PeerReview"
    "|Preprint|Report|Standard|StudyRegistration"
)


class TentativeLink(NamedTuple):
    """What a rule is shown."""

    link: Link
    paper: Paper
    answers: Mapping[str, Answer]

    @property
    def seen(self) -> Observation:
        return _observation(self.link, self.answers)


OwnershipRule = Rule[Callable[[TentativeLink], str | None], Role]
"""Its test returns the evidence, or nothing if the rule does not fit."""


def with_owners_known(paper: Paper) -> Paper:
    """The paper before any check: an owner's name can make a link own, and the rest stays open."""
    return _settled(paper, {}, (TIED,))


def settled(paper: Paper, answers: Mapping[str, Answer]) -> Paper:
    """The paper with the roles that the answers show, and no claim that rests on another's link."""
    return _settled(paper, answers, RULES)


def _settled(paper: Paper, answers: Mapping[str, Answer], rules: Sequence[OwnershipRule]) -> Paper:
    offered = {link.target.identity for link in paper.links if _is_firmly_own(link)}
    decided: dict[str, Link] = {}
    links = []
    for link in paper.links:  # each comes after the one that led to it
        if link.tentative:
            if link.target.identity in offered:
                link = replace(link, role=Role.OWN, tentative=False)
            elif link.via and (parent := decided.get(link.via.identity)):
                role = Role.CITED if Role.CITED in (parent.role, link.role) else Role.OWN
                link = replace(link, role=role, tentative=False)
            else:
                link = _decided(TentativeLink(link, paper, answers), rules)
            if not link.tentative:
                decided[link.target.identity] = link
        links.append(link)
    own = [link for link in links if link.role is Role.OWN]
    disowned = [link for link in decided.values() if link.role is Role.CITED]
    said = (_following(one, own, disowned) for one in paper.statements)
    return paper._replace(links=tuple(links), statements=tuple(filter(None, said)))


def _following(said: Statement, own: list[Link], disowned: list[Link]) -> Statement | None:
    """The statement, once it is known whose its links are."""
    if _gives(said, own):
        seemed_reuse = said.is_headed and said.claim is Claim.NOT_APPLICABLE and not said.covers
        if not seemed_reuse:
            return said
        claim = Claim.RELEASED
    elif not _gives(said, disowned):
        return said
    elif said.is_headed:
        claim = Claim.NOT_APPLICABLE
    else:
        return None
    return replace(said, claim=claim, covers=(), steps=(FOLLOWS_ITS_LINK.step(claim),))


def _decided(asked: TentativeLink, rules: Sequence[OwnershipRule]) -> Link:
    link = asked.link
    for rule in rules:
        if evidence := rule.when(asked):
            steps = (*link.steps, rule.step(evidence))
            return replace(link, role=rule.gives, tentative=False, steps=steps)
    return link


def _observation(link: Link, answers: Mapping[str, Answer]) -> Observation:
    """What was seen at the link, or at the reading of it that exists."""
    readings = (answers.get(target.identity) for target in (link.target, *link.alternatives))
    seen = [answer.observation for answer in readings if answer]
    return min(seen, key=lambda one: one.status is Status.MISSING, default=_NOT_ASKED)


def _is_firmly_own(link: Link) -> bool:
    return link.role is Role.OWN and not link.tentative


def _gives(statement: Statement, links: list[Link]) -> bool:
    """Whether the sentence gives one of these links."""
    sentence = statement.sentence
    return any(link.written in sentence or link.target.url in sentence for link in links)


def _is_a_writing(asked: TentativeLink) -> str | None:
    kind = asked.seen.deposit_type
    return kind if kind and _WRITINGS.fullmatch(kind) else None


def _presents_another_paper(asked: TentativeLink) -> str | None:
    """A library that the title names may well cite only the paper whose method it implements."""
    name = asked.link.target.name.rpartition("/")[2].lower()
    is_in_title = name == asked.paper.title.lower().partition(":")[0]
    return None if is_in_title else ties.other_paper(asked.paper, asked.seen)


def _made_by_others(asked: TentativeLink) -> str | None:
    """A shared family name is too little for a tie, but enough to leave the link tentative."""
    families = {author.family for author in people_in(asked.paper.authors)}
    seen = asked.seen
    is_deposit = seen.deposit_type or seen.place is ResourceType.ARCHIVE
    are_named = all(len(words_in(name)) > 1 for name in seen.people)  # an account could be anybody
    creators = words_in(" ".join(seen.people)) if is_deposit and are_named else []
    are_others = families and creators and families.isdisjoint(creators)
    return "None of its creators is among the authors" if are_others else None


def _own_code_is_elsewhere(asked: TentativeLink) -> str | None:
    """What the paper says of its own code, if this link would pass for that code."""
    link, paper = asked.link, asked.paper
    is_for_code = Item.CODE in link.covers if link.covers else urls.is_repository(link.target.url)
    if link.role is Role.CITED or not is_for_code:
        return None
    for other in filter(_is_firmly_own, paper.links):
        if Item.CODE in other.covers and _observation(other, asked.answers).status in GONE:
            return f"Its own code is at {other.target.url}"
    on_code = [said for said in paper.statements if Item.CODE in said.covers]
    apart = {said.claim: said for said in on_code if not _gives(said, [link])}
    if Claim.RELEASED in apart:
        return None
    return next((said.sentence for claim, said in apart.items() if claim is not Claim.NONE), None)


def _in_body(text: str, files: Mapping[str, str | int] | None = CODE, **facts: object) -> Example:
    record = {"authors": "Reed, Ann; Moss, Bo"}
    return Example(text, files, facts, found_in=FoundIn.FULLTEXT, record=record)


_KELP = "https://github.com/reef/kelp"
_OFFER = f"The source code is available at {_KELP}."
_DEPOSIT = "The tide data are available at https://doi.org/10.99999/tides."
_ANOTHER = with_readme('Code for the paper "Sorting reeds by their height".')

_STATEMENT = f"# Code availability\n\nThe Kelp code is available at {_KELP}."

FOLLOWS_ITS_LINK = Rule(
    "claim.follows-its-link",
    "A statement releases what turns out to be the authors', and nothing that is other people's.",
    when=None,
    examples=[_in_body(_STATEMENT, _ANOTHER)],
    counterexamples=[_in_body(_STATEMENT)],
)
TIED: OwnershipRule = Rule(
    "role.tied-to-paper",
    "A tentative link is own if it names the paper, or its owner or maker is an author.",
    lambda asked: ties.tie(asked.paper, asked.link.target, asked.seen),
    gives=Role.OWN,
    examples=[
        _in_body(_OFFER, with_readme("Tidewater: sparse routing for ocean models")),
        _in_body("The source code is available at https://github.com/annreed/sea."),
        _in_body(_DEPOSIT, None, deposit_type="Dataset", people=("Moss, Bo",)),
    ],
    counterexamples=[_in_body(_OFFER)],
)
RULES: tuple[OwnershipRule, ...] = (
    Rule(
        "role.doi-of-a-paper",
        "A tentative DOI is cited if DataCite has it as an article, a thesis or a report.",
        _is_a_writing,
        gives=Role.CITED,
        examples=[_in_body(_DEPOSIT, None, deposit_type="Preprint")],
        counterexamples=[_in_body(_DEPOSIT, None, deposit_type="Dataset")],
    ),
    TIED,
    Rule(
        "role.names-another-paper",
        "A tentative link is cited if its README presents another paper.",
        _presents_another_paper,
        gives=Role.CITED,
        examples=[_in_body(_OFFER, _ANOTHER)],
        counterexamples=[_in_body(f"Our code is available at {_KELP}.", _ANOTHER)],
    ),
    Rule(
        "role.deposited-by-others",
        "A tentative deposit is cited if none of its creators is among the paper's authors.",
        _made_by_others,
        gives=Role.CITED,
        examples=[_in_body(_DEPOSIT, None, deposit_type="Dataset", people=("Fen, Cy",))],
        counterexamples=[_in_body(_DEPOSIT, None, deposit_type="Dataset")],
    ),
    Rule(
        "role.own-code-is-elsewhere",
        "A tentative link does not stand in for code that is promised, withheld or at a dead link.",
        _own_code_is_elsewhere,
        gives=Role.CITED,
        examples=[_in_body(f"{_OFFER} Our code will be released upon acceptance.")],
        counterexamples=[_in_body(f"{_OFFER} Our data will be released upon acceptance.")],
    ),
)
