"""What one sentence says: whose each of its links is, and what it claims."""

import re
from functools import lru_cache
from typing import NamedTuple

from auditor.mentions.claims import Offer, offers
from auditor.mentions.items import ARTIFACT, covered
from auditor.mentions.links import roles
from auditor.mentions.markup import MARK, PAGE, REPOSITORY
from auditor.model import Claim, FoundIn, Item, Role

_A_WORD = re.compile(r"\w{4}")
_POINTS_TO_REPOSITORY = re.compile(rf"(?::|\b(?:at|in|see|visit|via|with))\W*{REPOSITORY}")
_ONLY_SHOWN = re.compile(r"page|site|video|demo|leaderboard|challenge|competition")


class Meaning(NamedTuple):
    """It holds for whichever addresses the sentence's marks stand for."""

    links: tuple[tuple[Role, tuple[Item, ...]], ...]  # one for each mark
    claims: tuple[tuple[Claim, tuple[Item, ...]], ...]
    is_implied: bool


@lru_cache(maxsize=2048)  # a few wordings, such as "Code is available at", recur in most papers
def meaning_of(sentence: str, found_in: FoundIn) -> Meaning:
    lowered = sentence.lower()
    offered = offers(sentence)
    links: list[tuple[Role, tuple[Item, ...]]] = []
    disowned = set()
    start = 0
    for mark in MARK.finditer(lowered):
        offer = next((it for it in reversed(offered) if it.verb <= mark.start()), None)
        its_own = offer if offer and offer.verb >= start else None
        lead = lowered[start : mark.start()]
        if links and not its_own and not _A_WORD.search(lead):  # "A and B"
            links.append(links[-1])
        elif _is_cited(lead, mark[0], offer, found_in):
            links.append((Role.CITED, ()))
            if its_own and not its_own.by_us:
                disowned.add(its_own)
        else:
            links.append((Role.OWN, covered(its_own.thing) if its_own else ()))
        start = mark.end()
    made: dict[Claim, set[Item]] = {}
    for offer in offered:
        if offer not in disowned and _is_claim(offer, lowered, found_in):
            made.setdefault(offer.claim, set()).update(covered(offer.thing))
    if not offered and found_in is FoundIn.ABSTRACT and _points_to_own_repository(lowered, links):
        return Meaning(tuple(links), ((Claim.RELEASED, ()),), is_implied=True)
    said = tuple((claim, tuple(i for i in Item if i in items)) for claim, items in made.items())
    return Meaning(tuple(links), said, not links and all(offer.implied for offer in offered))


def _points_to_own_repository(sentence: str, links: list[tuple[Role, tuple[Item, ...]]]) -> bool:
    """As in "we track new work at URL", which names no artifact."""
    if not links or any(role is Role.CITED for role, _ in links):
        return False
    return bool(_POINTS_TO_REPOSITORY.search(sentence)) and not _ONLY_SHOWN.search(sentence)


def _is_cited(lead: str, mark: str, offer: Offer | None, found_in: FoundIn) -> bool:
    if roles.is_borrowed(lead, offer):
        return True
    if found_in is FoundIn.FULLTEXT:
        return not roles.is_offered_as_own(lead, offer)
    return found_in is FoundIn.COMMENT and mark == PAGE and roles.is_the_venue(lead, offer)


def _is_claim(offer: Offer, sentence: str, found_in: FoundIn) -> bool:
    if found_in is FoundIn.FULLTEXT:
        return roles.speaks_of_own(offer)
    if found_in is FoundIn.COMMENT:  # where figures, slides and longer versions are offered too
        return REPOSITORY in sentence or bool(ARTIFACT.search(offer.thing))
    return True
