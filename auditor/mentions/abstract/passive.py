"""Offers whose subject is the artifact: "the code is available at", "data will be released".

The surer the verb and the place, the less the subject has to say. So there is one list of rules
for a clause with a link, and one for each kind of verb without a link.
"""

import re

from auditor.common.lexicon import ownership, places
from auditor.common.lexicon.items import DATA
from auditor.common.rules import URL, Rule
from auditor.common.text import any_of, whole_words
from auditor.mentions.abstract.clause import (
    DECLINED,
    NEAR,
    NEGATED,
    OFFER,
    REJECTED,
    SHOWCASE,
    Clause,
    ClauseRule,
    Offered,
    decide,
    is_refused,
)
from auditor.mentions.abstract.timing import LATER, timing
from auditor.mentions.abstract.verbs import HANDED_OVER, refers_back
from auditor.mentions.abstract.words import BARE_CODE, OPENLY, OURS, PLACE, PLACE_OR_TERMS, WE_MADE
from auditor.mentions.items import ARTIFACT, CODE, heads
from auditor.mentions.markup import MARK, REPOSITORY
from auditor.model import Claim

# Subjects.
_OTHERS = whole_words(
    *ownership.THEIRS,
    r"whose|other(?! (?:\w+ )?(?:resources|materials))",
    r"prior|previous(?:ly)?|recently|future",
    r"most|many|several|some|numerous|various|such(?! as)|often|increasingly",
    r"few|little|limited|no|none|neither|only|requires?",
    r"^(?:new|more) \w+(?=\s*$)",
)
_SURELY_OTHERS = whole_words(*ownership.THEIRS, "no")
_SUPPOSING = any_of(
    r"when(?:ever)?|if|where|whether|unless|once|until|assum\w+",
    r"although|though|while|whereas|despite|however",
    r"since|because|as(?<!well as)(?<!such as)(?! well)",
    r"how|what|that(?= \w+ )",
)
_CONDITION = re.compile(rf"\b{_SUPPOSING}\b(?![^,]*\b(?:our|we)\b)")
_WE_USE = re.compile(
    rf"\bwe (?:\w+ )?(?:{ownership.USING}|evaluate|test|train|analy[sz]e|collect|stud|audit)\w* "
    r"(?:[^,]|,\d)*$"
)
_USED_THING = re.compile(r"\b(?:on|from|using|uses?|against)(?: [\w-]+){1,3},? (?:that|which) $")
_OWN_SUBJECT = re.compile(
    rf"(?:our \w+|(?:the )?(?:{CODE}|dataset|benchmark|corpus|system))\b"
    r"[\w, ]{0,20} (?:is|are|has|have) "
)
_JUST_ARTIFACTS = re.compile(
    rf"\W*(?:(?:the|all|both|our|and|{CODE}|{DATA}|models?|benchmark|baselines?)\b\W*)+"
)
_NAME = re.compile(
    r"\W*(?:The )?(?:It|They|Both|Everything|Ours|[\w.+-]+(?<=\w)[A-Z\d][\w.+-]*)\s*"
)
_MAYBE_A_NAME = re.compile(r"\W*[A-Z]\w+\s*")
_THE_WORK = whole_words(
    r"project|work|system|method|approach|algorithm", r"everything|it|them|ours"
)

# What follows the verb.
_GENERALISES = re.compile(
    r", (?:but|yet|however)\b"
    r"|\b(?:only|widely|increasingly|frequently|usually|typically|commonly|readily|every)\b"
    r"|\b(?:for many|without their|\w+er than|differential privacy)\b"
    r"|\b(?:in|since) (?:19|20)\d\d"
)
_LET_OUT = re.compile(" (?:into|from|during|in response) ")  # as a hormone is released
_NEXT_SUBJECT = re.compile(r"[,;] (?:and )?(?:the )?(.+) ")
_AS_A_RULE = re.compile(r"(?:typically|usually|commonly|often|increasingly|today),")
_FOR_OTHERS = re.compile(r" (?:to|for) (?:\w+ ){0,2}(?:reproduc|replicat|future|further)")
_SURELY_OPEN = re.compile(r"open[ -]?sourc|publicly|freely|openly")
_EVERYONE = re.compile("community|the public")
_AT_A_PLACE = re.compile(
    r"(?:(?: [\w-]+){0,4}? (?:at|on|in|via|through|as|with) (?:the |our |an? )?(?:\w+ )?"
    r"|(?:(?<= at| on| in)|(?<=be downloaded) from) (?:the |our )?)"
    rf"{PLACE}\b(?! copilot)"
    r"|(?<=installed) \w+ pip"
)
_AT_A_SERVICE = re.compile(rf" (?:on|at|via|from|through) (?:the )?{places.SERVICES}\W*$")
_AS_SOFTWARE = re.compile(rf" as (?:[\w-]+,? ){{1,8}}(?:{CODE}|plugin|artifacts?)\b")
_VAGUE_VERBS = ("shared", "accessible", "open", "online", "published", "public")


def passive_offer(
    written: str, verb: re.Match[str], start: int, end: int, earlier: Offered | None
) -> Offered | None:
    """The offer of a passive verb, whose clause reaches from `start` to `end`."""
    sentence = verb.string
    lead, rest = sentence[: verb.start()], sentence[verb.end() : end]
    subject = lead[start:].rpartition("where ")[2] if MARK.search(lead) else lead[start:]
    when = timing(verb[0], rest + (lead[:start] if LATER.match(sentence) else ""))
    clause = Clause(
        verb, start, lead, rest, subject, heads(subject), *when, written[start : len(lead)]
    )
    if subject.strip() and not refers_back(subject):
        return decide(clause, _rules_for(clause), (*LIMITS, *SUBJECT_LIMITS))
    if earlier:
        return decide(clause._replace(thing=earlier.thing), [GOES_ON], [NEGATED])
    if not _refers_to_own_work(clause):
        return None
    clause = clause._replace(start=0, thing=f"our {lead}", nouns=heads(f"our {lead}"))
    return decide(clause, _rules_for(clause), LIMITS)


def _rules_for(clause: Clause) -> tuple[ClauseRule, ...]:
    if MARK.search(clause.rest):
        return (AT_LINK,)
    if clause.claim is Claim.ON_REQUEST:
        return (ASKED_FOR,)
    if clause.verb["shared"]:
        return ARTIFACT_IS_SHARED, HAS_A_HOME, WORK_IS_SHARED
    return (HAS_A_HOME, TERSE_NOTE) if clause.verb["terse"] else (AT_PLACE, HANDED)


def _refers_to_own_work(clause: Clause) -> object:
    """Whether "…, which is" or "… and is" goes on to share something of the authors'."""
    if MARK.search(clause.rest[:40]) or (clause.thing.endswith("and ") and _says_where(clause)):
        return True
    is_subject = not clause.lead.endswith(("which ", "that ")) and _OWN_SUBJECT.match(clause.lead)
    is_made = WE_MADE.search(clause.lead) or clause.lead.startswith("our ")
    is_own = is_subject or (is_made and not _USED_THING.search(clause.lead[-60:]))
    return is_own and (
        clause.claim is not Claim.RELEASED or OPENLY.search(clause.verb[0] + clause.rest)
    )


def _means_sharing(clause: Clause) -> object:
    return clause.verb["shared"] or clause.verb["terse"]


def _says_where(clause: Clause) -> object:
    is_placed = PLACE_OR_TERMS.search(clause.rest) or _AS_SOFTWARE.match(clause.rest)
    return is_placed or MARK.search(clause.thing)


def _is_deliberate(clause: Clause) -> object:
    """Whether it tells of an act of sharing, and not of how things happen to be."""
    return clause.is_promised or "made" in clause.verb[0] or _says_where(clause)


def _says_openly(clause: Clause) -> object:
    is_stressed = clause.verb["shared"] in _VAGUE_VERBS and _is_for_everyone(clause)
    return is_stressed or OPENLY.search(clause.verb[0] + clause.rest[:30])


def _is_for_everyone(clause: Clause) -> object:
    return _SURELY_OPEN.search(clause.verb[0] + clause.rest) or _EVERYONE.search(clause.rest)


def _says_nothing_else(clause: Clause) -> object:
    """Whether the clause is as bare as "the data are online"."""
    is_all = clause.verb["shared"] == "public" and (
        BARE_CODE.search(clause.nouns) or clause.nouns.startswith("all ")
    )
    following = _NEXT_SUBJECT.fullmatch(clause.rest)
    is_over = len(clause.rest) < 3 or (following and ARTIFACT.fullmatch(following[1]))
    return is_over and (is_all or _JUST_ARTIFACTS.fullmatch(clause.nouns))


def _is_at_link(clause: Clause) -> object:
    link = MARK.search(clause.rest)
    if not link or (link.start() > NEAR and not _means_sharing(clause)):
        return False
    is_shared = _means_sharing(clause) and not clause.nouns.strip().endswith("project")
    return is_shared or clause.is_artifact or link[0] == REPOSITORY or _says_openly(clause)


def _is_at_place(clause: Clause) -> object:
    is_named = _NAME.fullmatch(clause.written) or _MAYBE_A_NAME.fullmatch(clause.written)
    is_placed = _AT_A_PLACE.match(clause.verb.string, clause.verb.end())
    return is_placed and (clause.is_artifact or is_named)


def _is_handed_over(clause: Clause) -> object:
    is_code = BARE_CODE.search(clause.nouns)
    if clause.is_promised:
        return clause.is_artifact and (is_code or LATER.search(clause.rest))
    says_no_more = len(clause.rest) < 3 or _FOR_OTHERS.match(clause.rest)
    return is_code and clause.verb[0].endswith(HANDED_OVER) and says_no_more


def _has_a_home(clause: Clause) -> object:
    is_offered = clause.verb["shared"] or "implemented in" in clause.thing
    return _AS_SOFTWARE.match(clause.rest) or (is_offered and _AT_A_SERVICE.match(clause.rest))


def _is_artifact_shared(clause: Clause) -> object:
    is_own = BARE_CODE.search(clause.nouns) or OURS.search(clause.thing)
    is_plain = _is_deliberate(clause) or _says_openly(clause) or _says_nothing_else(clause)
    return clause.is_artifact and (is_own or is_plain or is_refused(clause))


def _is_work_shared(clause: Clause) -> object:
    if _LET_OUT.match(clause.rest) and not _says_where(clause):
        return _is_for_everyone(clause) or OPENLY.search(clause.rest[:30])
    is_ours, is_work = OURS.search(clause.thing), _THE_WORK.search(clause.nouns)
    if _NAME.fullmatch(clause.written) or (is_ours and is_work):
        return _is_deliberate(clause) or _says_openly(clause)
    if _MAYBE_A_NAME.fullmatch(clause.written) or is_work:
        return _says_where(clause) or _SURELY_OPEN.search(clause.verb[0] + clause.rest)
    return _says_openly(clause) and (is_ours or _is_deliberate(clause))


def _is_terse_note(clause: Clause) -> object:
    is_clear = BARE_CODE.search(clause.nouns) or _SURELY_OPEN.search(clause.verb[0])
    is_brief = is_clear and len(clause.nouns.split()) < 5
    return clause.is_artifact and (is_brief or clause.is_promised or _says_where(clause))


def _stands_alone(clause: Clause) -> object:
    """Whether only the verb speaks of sharing, with no link or request to bear it out."""
    is_borne_out = MARK.search(clause.rest) or clause.claim is Claim.ON_REQUEST
    return _means_sharing(clause) and not is_borne_out


def _is_general(clause: Clause) -> object:
    verb = clause.verb
    is_past = verb[0].startswith(("was", "were", "may"))
    is_usual = _GENERALISES.search(verb[0] + clause.rest) or _AS_A_RULE.match(verb.string)
    return (is_past or is_usual) and _stands_alone(clause) and not OURS.search(clause.thing)


def _is_vague(clause: Clause) -> object:
    if clause.verb["shared"] not in _VAGUE_VERBS or not _stands_alone(clause):
        return False
    is_ours = OURS.search(clause.thing) and clause.is_artifact
    if is_ours and _says_openly(clause) and clause.rest[:1] != ",":
        return False
    return not (_is_deliberate(clause) or _says_nothing_else(clause) or _is_for_everyone(clause))


def _is_used(clause: Clause) -> object:
    is_tool = _AS_SOFTWARE.match(clause.rest) or "implemented in" in clause.thing
    is_used = is_tool and re.search(r"\b(?:use[sd]?|using)\b", clause.thing)
    is_object = is_used or _USED_THING.search(f"{clause.thing}that ")
    return clause.verb["terse"] and is_object and _stands_alone(clause)


def _belongs_to_others(clause: Clause) -> object:
    if MARK.search(clause.rest):
        return _SURELY_OTHERS.search(clause.nouns) and not re.search(r"\bour\b", clause.nouns)
    is_others = _OTHERS.search(clause.nouns.strip()) or _WE_USE.match(clause.thing)
    return is_others and not re.search(r"\bour\b", clause.thing)


GOES_ON: ClauseRule = Rule(
    "claim.goes-on",
    "A second verb with no subject of its own speaks of what the first one shared.",
    when=lambda clause: clause.verb["shared"] or clause.claim is Claim.ON_REQUEST,
    gives=OFFER,
    examples=["We release the logs, which are available on request."],
    counterexamples=["We release the logs, which are collected at sea."],
)
AT_LINK: ClauseRule = Rule(
    "claim.at-link",
    "Something is available at a link, or an artifact is found there.",
    when=_is_at_link,
    gives=OFFER,
    examples=[f"Code is available at {URL}.", "The data are at https://lab.example/tides."],
    counterexamples=["The harbour is listed at https://lab.example/harbours."],
)
ASKED_FOR: ClauseRule = Rule(
    "claim.can-be-asked-for",
    "Something is available, or an artifact can be had, by asking.",
    when=lambda clause: _means_sharing(clause) or ARTIFACT.search(clause.thing),
    gives=OFFER,
    examples=["The data can be obtained from the authors."],
    counterexamples=["A pilot is provided on request."],
)
AT_PLACE: ClauseRule = Rule(
    "claim.at-place",
    "An artifact or a named work is kept in a place from which readers can take it.",
    when=_is_at_place,
    gives=OFFER,
    examples=["The data are deposited in Zenodo.", "The code can be found on GitLab."],
    counterexamples=["The same bug is found on GitHub."],
)
HANDED: ClauseRule = Rule(
    "claim.provided",
    "Code that is or will be provided needs no place, nor does an artifact promised for a date.",
    when=_is_handed_over,
    gives=OFFER,
    examples=["Code is included.", "Code will be uploaded.", "The data will be posted soon."],
    counterexamples=["The code is provided to the model.", "The data will be collected in May."],
)
HAS_A_HOME: ClauseRule = Rule(
    "claim.has-a-home",
    "Whatever comes as software, or is available on a service such as PyPI, is an artifact.",
    when=_has_a_home,
    gives=OFFER,
    examples=["The router is available on PyPI.", "The whole router ships as a library."],
    counterexamples=["The router is available on weekdays.", "The grain ships as bulk cargo."],
)
TERSE_NOTE: ClauseRule = Rule(
    "claim.terse-note",
    'A note with no "is" shares an artifact if it is brief, or says where or when.',
    when=_is_terse_note,
    gives=OFFER,
    examples=["Code available on GitHub.", "Dataset coming soon."],
    counterexamples=["We fit the curve to all the data available."],
)
ARTIFACT_IS_SHARED: ClauseRule = Rule(
    "claim.artifact-is-shared",
    "An artifact is available, and is code, the authors' own, or said to be so openly.",
    when=_is_artifact_shared,
    gives=OFFER,
    examples=["The dataset is publicly available.", "Our weights will be released."],
    counterexamples=["Tide data are available for each harbour."],
)
WORK_IS_SHARED: ClauseRule = Rule(
    "claim.work-is-shared",
    "A subject that names no artifact needs surer words, the less it looks like the work.",
    when=lambda clause: not clause.is_artifact and _is_work_shared(clause),
    gives=OFFER,
    examples=["TideNet is publicly available.", "Our method will be released."],
    counterexamples=["Water is available."],
)
LIMITS: tuple[ClauseRule, ...] = (
    DECLINED,
    NEGATED,
    SHOWCASE,
    Rule(
        "claim.general-remark",
        "What is usually, only or formerly available is a remark on the field.",
        when=_is_general,
        gives=REJECTED,
        examples=["Tide datasets are publicly available, but they are small."],
        counterexamples=["Our datasets are publicly available, but they are small."],
    ),
    Rule(
        "claim.vague-verb",
        'A verb with other senses, such as "shared" or "open", needs a place or a "publicly".',
        when=_is_vague,
        gives=REJECTED,
        examples=["Our weights are shared between layers."],
        counterexamples=["Our weights are shared on Zenodo."],
    ),
    Rule(
        "claim.only-used",
        "What the authors work on or with is not what they share.",
        when=_is_used,
        gives=REJECTED,
        examples=["We use tide datasets available on Kaggle."],
        counterexamples=["Tide datasets available on Kaggle."],
    ),
)
SUBJECT_LIMITS: tuple[ClauseRule, ...] = (
    Rule(
        "claim.other-peoples",
        'Artifacts that are "existing", "many" or "theirs" belong to others.',
        when=_belongs_to_others,
        gives=REJECTED,
        examples=["Four existing datasets are publicly available."],
        counterexamples=["Several of our datasets are publicly available."],
    ),
    Rule(
        "claim.supposed",
        "A condition or a concession claims nothing.",
        when=lambda clause: (
            not MARK.search(clause.rest)
            and (_CONDITION.search(clause.nouns) or _CONDITION.match(clause.thing.strip()))
        ),
        gives=REJECTED,
        examples=["Audits are easy when the code is available."],
        counterexamples=["Since audits matter, the code is available."],
    ),
)
