"""Whether a link is the authors' own. The words around it are plain and in lower case."""

import re

from auditor.mentions.claims import Offer
from auditor.mentions.items import ARTIFACT, CODE, heads

_BORROWED = re.compile(
    r"\b(?:(?:buil[dt]s?|building|based|rel(?:y|ies|ying)|depends?) (?:\w+ly )?(?:up)?on|on top of"
    r"|we (?:\w+ly |also |then )?(?:use|adopt|employ|utili[sz]e|leverage|follow|extend|modif|fork"
    r"|adapt|borrow|download|appl|thank|compare|reuse|start|took|take)\w*|using"
    r"|compared? (?:to|with)"
    r"|(?<!be )(?:adapted|taken|borrowed|forked|obtained|collected|downloaded"
    r"|derived|sourced|data) from"
    r"|(?:provided|released|developed|proposed|published|maintained|created|introduced) by(?! us)"
    r"|we (?:\w+ )?(?:evaluate|test|train|validate)\w* (?:[\w-]+ ){0,3}on"
    r"|such as|e\.g\.|(?<!and )their"
    r"|accepted (?:at|to|by|for|in)|presented (?:at|in)|submitted to|workshop|et al|courtesy"
    r"|registered (?:at|on|with|in)|third-party|baseline is|as (?:a|the"
    r"|our) (?:baseline|backbone))\b"
)
_OURS = re.compile(r"\b(?:our|my)\b|\bwe (?:\w+ )?(?:introduc|present|propos|releas|develop|creat)")
_OUR_WORK = re.compile(
    r"\b(?:our|my|we (?:\w+ )?(?:creat|collect|develop|train|releas)\w*|proposed|reproduc\w+"
    r"|replicat\w+|(?:this|the present) (?:paper|work|study|project|article|research|manuscript))\b"
)
_OUR_PAGE = re.compile(
    r"\b(?:project (?:web ?|home ?)?(?:page|site)|our (?:[\w-]+ )?(?:web ?|home ?)?(?:page|site"
    r"|demo|repo\w*|github|leaderboard)|supplementary (?:material|data)s?)\b[^.;]{0,40}$"
)
_OWN_CODE = re.compile(
    rf"\W*\d*(?:(?:the|all|both|full|complete|source|data|models?|datasets?|and),? )*(?:{CODE})\b"
    r"(?! (?:of|for|from|by|provided) (?!all|the (?:experiments|analys|simulations|figures)))"
)
_DATA_USED = re.compile(r"\bdata\w*(?: \w+){0,2} (?:used|analy[sz]ed)\b|\bwe used?\b")
_VENUE = re.compile(
    r"\b(?:conference|symposium|proceedings|journal|congress|meeting|published|to appear|talk"
    r"|slides?|presentation|p?reprints?|thesis|full version)\b"
)
_SHOWN = re.compile(r"\b(?:project|web ?(?:site|page)|home ?page|demo|video|code|data)")
_NEAR = 110


def is_borrowed(lead: str, offer: Offer | None) -> bool:
    """Whether the words that lead to a link present it as someone else's."""
    lead = lead[-_NEAR:]
    uses = list(_BORROWED.finditer(lead))
    if not uses:
        return False
    since = lead[uses[-1].end() :]
    if _OURS.search(since) or _OUR_PAGE.search(lead):
        return False
    if offer is None:
        return len(since.split()) <= 10
    if re.search(r"\b(?:available|released|found|accessible|sourced|be \w+ed)\b", since):
        return bool(re.search(r"\b(?:which|that)\b|[(,] ?(?:\w+ly )?available", since)) and (
            not _OURS.search(lead)
        )
    return not re.search(rf"\b(?:{CODE})\b[^(]*(?::|\bat|\bbe \w+ [io]n)\W*$", since)


def is_the_venue(lead: str, offer: Offer | None) -> bool:
    """Whether a comment's link to a plain page is that of a conference, a journal or a talk."""
    is_artifact = (offer and ARTIFACT.search(offer.thing)) or _OUR_PAGE.search(lead)
    venues = [venue.end() for venue in _VENUE.finditer(lead)]
    return bool(venues) and not is_artifact and not _SHOWN.search(lead, venues[-1])


def is_offered_as_own(lead: str, offer: Offer | None) -> bool:
    """The stricter test for a full text, where most links are other people's."""
    if _OUR_PAGE.search(lead):
        return True
    return offer is not None and speaks_of_own(offer)


def speaks_of_own(offer: Offer) -> bool:
    if offer.by_us:
        return True
    has_code = re.search(rf"\b(?:{CODE})\b", heads(offer.thing))
    if _DATA_USED.search(offer.thing) and not has_code:
        return False
    return bool(_OUR_WORK.search(offer.thing) or _OWN_CODE.match(offer.thing))
