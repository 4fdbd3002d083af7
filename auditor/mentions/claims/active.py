"""Offers that the authors make in their own voice: "we release", "our open-source tool"."""

import re

from auditor.mentions.claims.grammar import (
    BARE_CODE,
    LATER,
    NEGATION,
    ON_REQUEST,
    OPENLY,
    OURS,
    VENUE,
    WE_MADE,
    Offer,
    refers_back,
    timing,
)
from auditor.mentions.items import ARTIFACT, heads, is_showcase
from auditor.mentions.markup import MARK, REPOSITORY
from auditor.model import Claim

_MADE_PUBLIC = re.compile(
    r"\b(?:available|public(?! \w+(?<!ly)s\b)|open[ -]?sourced?|open(?=\W*$| to\b)"
    r"|accessible(?=\W*$)"
    r"|(?:publicly|freely|openly) \w+)\b"
)
_BORROWS = re.compile(
    r"\b(?:on|using|use[sd]?|with|from|against|than|across|over|of|via|in|into|to|for|by|upon"
    r"|leverag\w+|evaluat\w+|outperform\w*|fine-?tun\w+|is|are)(?: the)?\s*$"
)
_NOT_AN_ARTIFACT = re.compile(
    r"\s*(?:(?:the|this|these|that|our|an?|some|such|key) )?(?:\w+ )?(?:assumptions?|constraints?"
    r"|requirements?|restrictions?|burden|potential|power|need|limitations?|insights?|lessons"
    r"|findings|experiences?|energy|memory|weights (?:across|between|among)|parameters|gripper"
    r"|objects?|pressure|locks?)\b(?! (?:and|data|code|bench))"
)
_ANOTHER_OBJECT = re.compile(r"\b(?:on|using|with|against|of|in|for|to|that|which|by|from)\b")
_NO_OBJECT = re.compile(r" (?:\w+ly )?(?:at|as|under|available)\b")
_SPOKEN_LIKE_A_VERB = re.compile(r"\s+(?:the|our|an?|all|both|it|them|its|this|these|two|three)\b")
_IS_A_TOOL = re.compile(r"\W*(?:[\w.+-]+ ){1,2}(?:\([^()]*\) )?is $")
_TAKES_ITS_FORM = re.compile(
    r"\b(?:is|are|be|been|and) (?:\w+ly |also |now )?(?:(?:available|provided|distributed|shipped"
    r"|packaged|delivered|offered|implemented) as|implemented in) $"
)
_ASIDE = re.compile(r"\([^()]*\)")
_WE_HOPE = re.compile(r", we (?:\w+ )?(?:hope|aim|seek|invite|enable|provide|encourage|expect)")
_IS_DUE = re.compile(
    r"\b(?:is|are) (?:\w+ )?(?:being prepared|scheduled|planned|slated|intended) $"
)
_NEAR_ITS_MAKING = 90


def active(sentence: str, verb: re.Match[str], end: int) -> Offer | None:
    """As in "we release our code" and "we will make the data public"."""
    lead, thing = sentence[: verb.start()], sentence[verb.end() : end]
    if NEGATION.search(verb["tense"]) or _NOT_AN_ARTIFACT.match(thing):
        return None
    if verb["we"] in ("and", ",", "by", "to") and not _continues_us(verb, lead, thing):
        return None
    tense = verb[0] + (" will" if verb["we"] == "and" and "we will" in lead else "")
    claim = timing(
        lead[-40:] + tense if verb["we"] == "to" else tense,
        thing + (lead if LATER.match(lead) else ""),
    )
    is_named_before = refers_back(lead) or _NO_OBJECT.match(thing)
    if is_named_before and not ARTIFACT.search(heads(f"it{thing}")):
        thing = lead
    if is_showcase(thing) or not _shares(verb, thing, thing is lead, claim):
        return None
    return Offer(claim, thing, verb.start(), verb.start(), by_us=True)


def _shares(verb: re.Match[str], thing: str, is_named_before: bool, claim: Claim) -> bool:
    """Only "release" and "open-source" mean sharing by themselves."""
    act, rest = verb["act"], verb.string[verb.end() :]
    if act.startswith(("releas", "publici")) or "sourc" in act:
        return True
    if act == "preparing":
        return "release" in rest
    pointed = MARK.search(rest) or VENUE.search(rest) or ON_REQUEST.search(rest)
    if act.startswith(("mak", "made")):
        public = _MADE_PUBLIC.search(rest)
        is_sure = is_named_before or pointed or claim is Claim.PROMISED
        if not public or _BORROWS.search(rest, 0, public.start()):
            return False
        if public[0] == "accessible":  # more often "easy to use" than "shared"
            return claim is Claim.PROMISED and bool(ARTIFACT.search(thing))
        return bool(is_sure or ARTIFACT.search(thing) or OPENLY.search(rest))
    named = heads(thing)
    if not ARTIFACT.search(named):
        return REPOSITORY in thing
    if act == "include" and not re.search(r"\bour\b|\bcode\b", named):
        return False
    if act.startswith(("publish", "shar")) or pointed or REPOSITORY in thing:
        return True
    if act in ("maintain", "include", "attach", "welcome"):
        return False
    if act in ("contribute", "open") and re.search(r"to the (?:\w+ )?(?:community|public)", rest):
        return True
    openly = _MADE_PUBLIC.search(named) or OPENLY.search(verb[0])
    return bool(
        openly or BARE_CODE.search(named) or (claim is Claim.PROMISED and LATER.search(rest))
    )


def _continues_us(verb: re.Match[str], lead: str, thing: str) -> bool:
    """Whether "and release", "by releasing" or "to release" has the authors as its subject."""
    act = verb["act"]
    if verb["we"] == "by":
        is_ours = ARTIFACT.search(thing) and OURS.search(lead + thing)
        return act.endswith("ing") and bool(is_ours or _WE_HOPE.search(thing))
    if verb["we"] == "to":
        return bool(re.search(r"\bwe (?:\w+ ){1,3}$", lead) and re.match(r" (?:our|all) ", thing))
    if not re.search(r"\bwe\b", lead) or act.endswith(("ing", "es")):
        return False
    if verb["tense"] or _SPOKEN_LIKE_A_VERB.match(thing):
        return True
    is_paired = re.search(r"\bwe (?:\w+,? ){1,3}$", lead) and not act.endswith("ed")
    return bool(is_paired or (act == "release" and ARTIFACT.search(heads(thing))))


def described_as_open(sentence: str, verb: re.Match[str]) -> Offer | None:
    """As in "we present Tide, an open-source library"."""
    lead, thing = sentence[: verb.start()], heads(f"x{sentence[verb.end() :]}")
    if is_showcase(thing):
        return None
    by_us = verb[0].startswith("our ")
    if verb[0].startswith("a") and _TAKES_ITS_FORM.search(lead[-40:]) and ARTIFACT.search(thing):
        claim = timing(lead[-40:], thing)
        return Offer(claim, thing, verb.start(), verb.start(), implied=claim is Claim.RELEASED)
    if made := None if by_us else WE_MADE.search(lead):
        between = _ASIDE.sub("", lead[made.end() :])
        if len(between) > _NEAR_ITS_MAKING or _ANOTHER_OBJECT.search(between):
            return None
        by_us = not _BORROWS.search(between)
    is_subject = verb[0] == "the released" or _IS_A_TOOL.match(lead)
    if by_us or (is_subject and ARTIFACT.search(thing)):
        return Offer(Claim.RELEASED, thing, verb.start(), verb.start(), by_us, implied=True)
    return None


def named_release(sentence: str, verb: re.Match[str]) -> Offer | None:
    """As in "with the release of Tide, we hope" and "the data is scheduled for release"."""
    lead, rest = sentence[: verb.start()], sentence[verb.end() :]
    if verb[0].startswith("contact"):
        claim, thing = Claim.ON_REQUEST, sentence
    elif verb[0].endswith((" our", " the")):
        return (
            None
            if MARK.search(rest) or is_showcase(rest)
            else Offer(Claim.RELEASED, rest, 0, verb.start())
        )
    elif verb[0].endswith("planned"):
        claim, thing = Claim.PROMISED, lead + verb[0]
    elif _IS_DUE.search(lead):
        claim, thing = Claim.PROMISED, lead
    elif not lead and _WE_HOPE.search(rest):
        thing = rest.removeprefix(" of").partition(", we ")[0]
        return Offer(Claim.RELEASED, thing, 0, 0, by_us=True, implied=True)
    else:
        return None
    return Offer(claim, thing, 0, verb.start()) if ARTIFACT.search(thing) else None
