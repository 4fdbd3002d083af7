"""Offers that are only a label on a link."""

import re
from collections.abc import Iterator

from auditor.mentions.claims.grammar import Offer, timing
from auditor.mentions.items import ARTIFACT, heads, is_showcase
from auditor.mentions.markup import LINK, LOST, MARK, REPOSITORY

_FOR_WHAT = re.compile(rf"{LINK}\W* (?:for|contains|hosts|includes|provides) ([^.;]*)")
_INTRODUCED_BY = re.compile(r"(?:[:(\[<=-]|\b(?:at|in|on|here|see|via|link))[\s:(\[<'\"]*$")
_WE_PRESENT = re.compile(r"\bwe (?:\w+ )?(?:present|introduce|propose|develop)\w* [\w.+-]+ ?\($")
_POINTER = re.compile(r"\W*(?:(?:please|see|visit|check|out|also|refer to|at|link|url)\W*)*")


def labelled(sentence: str, found: list[Offer]) -> Iterator[Offer]:
    """Links that no verb offers: "Code: URL", "our dataset (URL)", "see URL for code"."""
    start = 0
    for link in MARK.finditer(sentence):
        begin, start = start, link.end()
        label = re.split(r"[.;]\s", sentence[begin : link.start()])[-1]
        if any(begin <= offer.verb < link.start() for offer in found):
            continue
        after = _FOR_WHAT.match(sentence, link.start())
        if after and ARTIFACT.search(heads(after[1])):
            label = after[1]
        elif not _names_a_release(label, link[0], is_first=not begin):
            continue
        earlier = [offer.claim for offer in found if offer.verb < link.start()]
        rest = MARK.split(sentence[link.end() :])[0][:40]
        claim = earlier[-1] if earlier and ":" not in label else timing(label[-30:], label + rest)
        if not any(offer.start <= link.start() < offer.verb for offer in found):
            yield Offer(claim, label, begin, link.start())
        else:
            later = next(offer for offer in found if offer.verb > link.start())
            yield Offer(later.claim, label, begin, link.start())


def _names_a_release(label: str, mark: str, is_first: bool) -> bool:
    if _POINTER.fullmatch(label):
        return is_first and mark == REPOSITORY
    if mark == REPOSITORY and _WE_PRESENT.search(label):
        return True
    words = label.split()
    if len(words) > 8 and not _INTRODUCED_BY.search(label):
        words = words[-3:]
    near = " ".join(words[-12:]).replace(" with ", " and ")
    named = heads(near) if len(words) <= 12 else " ".join(words[-5:])
    if is_showcase(named):
        return False
    return bool(ARTIFACT.search(named) or (mark != LOST and ARTIFACT.search(" ".join(words[-3:]))))
