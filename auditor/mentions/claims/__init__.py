"""What a sentence says that its authors share. Sentences are plain and of bounded length."""

import re

from auditor.mentions.claims.active import active, described_as_open, named_release
from auditor.mentions.claims.grammar import Offer, clause_start, verbs_in
from auditor.mentions.claims.passive import Clause, passive
from auditor.mentions.claims.verbless import labelled
from auditor.mentions.markup import LINK
from auditor.model import Claim

__all__ = ["Offer", "offers"]

# What joins a release to the words that take it back: "at URL (to be released)".
_CORRECTS = {
    Claim.PROMISED: re.compile(rf"[\w :]{{0,20}}{LINK} ?\("),
    Claim.ON_REQUEST: re.compile(r",? (?:and|but) "),
}


def offers(sentence: str) -> list[Offer]:
    """The sentence's offers, in order. Its lower case must be as long as itself."""
    lowered = sentence.lower().replace("’", "'")
    verbs = verbs_in(lowered)
    found: list[Offer] = []
    for number, verb in enumerate(verbs):
        end = verbs[number + 1].start() if number + 1 < len(verbs) else len(lowered)
        if verb["act"]:
            offer = active(lowered, verb, end)
        elif verb["adjective"]:
            offer = described_as_open(lowered, verb)
        elif verb["noun"]:
            offer = named_release(lowered, verb)
        else:
            start = clause_start(lowered, verbs[number - 1].end() if number else 0, verb.start())
            offer = passive(Clause(sentence, lowered, verb, start, end), found)
        if offer:
            if found and _corrects(offer, found[-1], verbs[number - 1]):
                found[-1] = found[-1]._replace(claim=offer.claim)
            found.append(offer)
    return sorted([*found, *labelled(lowered, found)], key=lambda offer: offer.verb)


def _corrects(offer: Offer, earlier: Offer, verb_before: re.Match[str]) -> bool:
    joint = _CORRECTS.get(offer.claim)
    if not joint or earlier.verb != verb_before.start():
        return False
    return bool(joint.fullmatch(verb_before.string, verb_before.end(), offer.verb))
