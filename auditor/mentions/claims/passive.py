"""Offers whose subject is the artifact: "the code is available at", "data will be released"."""

import re
from typing import NamedTuple

from auditor.mentions.claims.grammar import (
    BARE_CODE,
    LATER,
    NEGATION,
    OPENLY,
    OURS,
    PLACE,
    SERVICE,
    VENUE,
    WE_MADE,
    Offer,
    refers_back,
    timing,
)
from auditor.mentions.items import ARTIFACT, CODE, DATA, heads, is_showcase
from auditor.mentions.markup import MARK, REPOSITORY
from auditor.model import Claim

_OTHERS = re.compile(
    r"\b(?:their|existing|prior|previous(?:ly)?|other(?! (?:\w+ )?(?:resources|materials))|most"
    r"|many|several|such(?! as)|some|few|little|limited|no|none|neither|only|recently|often"
    r"|third-party|requires?|numerous|various|increasingly|whose|future)\b|^\W*(?:new|more) \w+\s*$"
)
_SURELY_OTHERS = re.compile(r"\b(?:their|existing|third-party|no)\b")
_CONDITION = re.compile(
    r"\b(?:when(?:ever)?|if|where|whether|unless|once|until|although|though|while|whereas|since"
    r"|because|assum\w+|despite|however|how|what|as(?<!well as)(?<!such as)(?! well)|that(?= \w+ ))"
    r"\b(?![^,]*\b(?:our|we)\b)"
)
_WE_USE = re.compile(
    r"\bwe (?:\w+ )?(?:use|evaluate|test|train|analy[sz]e|collect|stud|audit)\w* (?:[^,]|,\d)*$"
)
_BORROWED_THING = re.compile(
    r"\b(?:on|from|using|uses?|against)(?: [\w-]+){1,3},? (?:that|which) $"
)
_OWN_SUBJECT = re.compile(
    rf"(?:our \w+|(?:the )?(?:{CODE}|dataset|benchmark|corpus"
    rf"|system))\b[\w, ]{{0,20}} (?:is|are|has|have) "
)
_FOR_OTHERS = re.compile(r" (?:to|for) (?:\w+ ){0,2}(?:reproduc|replicat|future|further)")
_GENERALISES = re.compile(
    r", (?:but|yet|however)\b|\b(?:only|widely|increasingly|frequently|usually|typically|commonly"
    r"|readily|every|for many|without their|\w+er than|differential privacy)\b"
    r"|\b(?:in|since) (?:19|20)\d\d"
)
_AS_A_RULE = re.compile(r"(?:typically|usually|commonly|often|increasingly|traditionally|today),")
_JUST_AN_ARTIFACT = re.compile(
    rf"\W*(?:(?:the|all|both|our|and|{CODE}|{DATA}|models?|benchmark|baselines?)\b\W*)+"
)
_NAME = re.compile(
    r"\W*(?:The )?(?:It|They|Both|Everything|Ours|[\w.+-]+(?<=\w)[A-Z\d][\w.+-]*)\s*"
)
_MAYBE_A_NAME = re.compile(r"\W*[A-Z]\w+\s*")
_SURELY_SHARED = re.compile(r"open[ -]?sourc|publicly|freely|openly")
_THE_WORK = re.compile(
    r"\b(?:project|work|system|method|approach|algorithm|everything|it|them|ours)\b"
)
_PUT_THERE = re.compile(
    rf"(?: [\w-]+){{0,4}}? (?:at|on|in|via|through|as|with) (?:the |our "
    rf"|an? )?(?:\w+ )?(?:{PLACE})\b"
    rf"(?! copilot)|(?<= at| on| in) (?:the |our )?(?:{PLACE})\b|(?<=installed) \w+ pip"
    rf"|(?<=be downloaded) from (?:the |our )?(?:{PLACE})\b"
)
_HAS_A_HOME = re.compile(rf" (?:on|at|via|from|through) (?:the )?(?:{SERVICE})\W*$")
_ONLY_SHOWN = re.compile(r"page|site|video|demo|result|sample|example")
_AS_SOFTWARE = re.compile(rf" as (?:[\w-]+,? ){{1,8}}(?:{CODE}|plugin|artifacts?)\b")
_VAGUE = ("shared", "accessible", "open", "online", "published", "public")
_NEAR_ITS_VERB = 60


class Clause(NamedTuple):
    cased: str  # the sentence
    lowered: str
    verb: re.Match[str]
    start: int
    end: int


def passive(clause: Clause, earlier: list[Offer]) -> Offer | None:
    _, sentence, verb, start, end = clause
    subject, rest = sentence[start : verb.start()], sentence[verb.end() : end]
    if MARK.search(sentence, 0, verb.start()):
        subject = subject.rpartition("where ")[2]
    if NEGATION.search(verb[0]):
        return None
    claim = timing(verb[0], rest + (sentence[:start] if LATER.match(sentence) else ""))
    if not subject.strip() or refers_back(subject):
        lead = sentence[: verb.start()]
        if earlier:
            goes_on = verb["shared"] or claim is Claim.ON_REQUEST
            return Offer(claim, earlier[-1].thing, start, verb.start()) if goes_on else None
        is_placed = VENUE.search(rest) or _AS_SOFTWARE.match(rest)
        is_linked = MARK.search(rest[:40]) or (subject.endswith("and ") and is_placed)
        is_same_subject = not lead.endswith(("which ", "that ")) and _OWN_SUBJECT.match(lead)
        if not (is_linked or is_same_subject or _made_by_us(lead)):
            return None
        if not (is_linked or OPENLY.search(verb[0] + rest) or claim is not Claim.RELEASED):
            return None
        subject, start = f"our {lead}", 0
    elif _is_foreign(subject, linked=bool(MARK.search(rest))):
        return None
    is_in_repository = REPOSITORY in rest[:_NEAR_ITS_VERB] and not _ONLY_SHOWN.search(subject)
    if (is_showcase(subject) and not is_in_repository) or not _is_offer(
        clause, subject, rest, claim
    ):
        return None
    return Offer(claim, subject, start, verb.start())


def _made_by_us(lead: str) -> bool:
    """Whether "…, which" or "… and" goes on about something that the authors made."""
    if _BORROWED_THING.search(lead[-60:]):
        return False
    return bool(WE_MADE.search(lead)) or lead.startswith("our ")


def _is_foreign(subject: str, linked: bool) -> bool:
    """Whether the subject is other people's, or only supposed."""
    named = heads(subject)
    if linked:
        return bool(_SURELY_OTHERS.search(named)) and "our" not in named
    is_others = (_OTHERS.search(named) or _WE_USE.match(subject)) and "our " not in subject
    return bool(is_others or _CONDITION.search(named) or _CONDITION.match(subject.strip()))


def _is_offer(clause: Clause, subject: str, rest: str, claim: Claim) -> bool:
    """The surer the verb and the place, the less the subject has to say."""
    verb, named = clause.verb, heads(subject)
    is_artifact = bool(ARTIFACT.search(named))
    is_sharing = bool(verb["shared"] or verb["terse"])
    if link := MARK.search(rest):
        if not is_sharing and link.start() > _NEAR_ITS_VERB:
            return False
        if is_artifact or link[0] == REPOSITORY or OPENLY.search(verb[0] + rest[:30]):
            return True
        return is_sharing and not named.strip().endswith("project")
    if claim is Claim.ON_REQUEST:
        return is_sharing or bool(ARTIFACT.search(subject))
    cased = clause.cased[clause.start : verb.start()]
    if not is_sharing:
        if _PUT_THERE.match(clause.lowered, verb.end()):
            is_named = _NAME.fullmatch(cased) or _MAYBE_A_NAME.fullmatch(cased)
            return is_artifact or bool(is_named)
        is_handed_over = verb[0].endswith(("provided", "included", "attached")) and (
            len(rest) < 3 or bool(_FOR_OTHERS.match(rest))
        )
        is_awaited = claim is Claim.PROMISED and (LATER.search(rest) or BARE_CODE.search(named))
        return is_artifact and bool(is_awaited or (is_handed_over and BARE_CODE.search(named)))
    return _is_shared_without_link(verb, cased, subject, rest, claim is Claim.PROMISED)


def _is_shared_without_link(
    verb: re.Match[str], cased: str, subject: str, rest: str, is_promised: bool
) -> bool:
    named, said = heads(subject), verb[0] + rest
    is_ours = bool(OURS.search(subject))
    is_general = _GENERALISES.search(said) or _AS_A_RULE.match(verb.string)
    if not is_ours and (is_general or verb[0].startswith(("was", "were", "may"))):
        return False
    is_artifact, is_code = bool(ARTIFACT.search(named)), bool(BARE_CODE.search(named))
    is_pointed = bool(VENUE.search(said) or MARK.search(subject) or _AS_SOFTWARE.match(rest))
    if verb["terse"]:
        if _BORROWED_THING.search(f"{subject}that "):
            return False
        if _AS_SOFTWARE.match(rest) or ("implemented in" in subject and _HAS_A_HOME.match(rest)):
            return not re.search(r"\b(?:use[sd]?|using)\b", subject)
        is_brief = len(named.split()) < 5 and (is_code or bool(_SURELY_SHARED.search(verb[0])))
        return is_artifact and (is_pointed or is_promised or is_brief)
    is_open = bool(OPENLY.search(verb[0]) or OPENLY.search(rest[:30]))
    is_listed = verb["shared"] == "public" and (is_code or named.startswith("all "))
    is_plain = len(rest) < 3 and (is_listed or bool(_JUST_AN_ARTIFACT.fullmatch(named)))
    is_sure = is_pointed or is_promised or "made" in verb[0]
    if verb["shared"] in _VAGUE and not (
        is_sure or is_plain or (is_ours and is_artifact and is_open and not rest.startswith(","))
    ):
        is_open = bool(_SURELY_SHARED.search(said) or "community" in rest or "the public" in rest)
        if not is_open:
            return False
    if is_artifact:
        return is_sure or is_open or is_ours or is_code or is_plain
    if _HAS_A_HOME.match(rest) or _AS_SOFTWARE.match(rest):
        return True
    if _NAME.fullmatch(cased) or (is_ours and _THE_WORK.search(named)):
        return is_sure or is_open
    if _MAYBE_A_NAME.fullmatch(cased) or _THE_WORK.search(named):
        return is_pointed or bool(_SURELY_SHARED.search(said))
    return is_open and (is_ours or is_sure)
