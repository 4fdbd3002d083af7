"""The verbs of sharing, their tense, and the words that every kind of offer is tested for."""

import re
from typing import NamedTuple

from auditor.mentions.items import CODE, LITTLE_WORDS
from auditor.mentions.markup import LINK
from auditor.model import Claim


class Offer(NamedTuple):
    claim: Claim
    thing: str  # the words that name what is shared, in lower case
    start: int  # of the clause
    verb: int  # where the offer's verb is; the links that follow it are the offered ones
    by_us: bool = False  # whether the authors are the verb's subject
    implied: bool = False  # "an open-source tool" yields to "the code will be released"


_ADVERB = (
    r"(?:\w+ly(?: and)?|also|now|all|both|already|soon|further|then|hereby|thus|therefore|later"
    r"|first|not|never|yet|still|made|being|been|be|to|ready|going|planned|expected|scheduled|set"
    r"|will|free and)"
)
_OPEN_SOURCE = r"open[ -]?sourc"
_WE = (
    r"we|i|the authors|th(?:is|e|e present) (?:paper|work|study|article)|and|by|to(?! be )"
    rf"|,(?= (?:releas|{_OPEN_SOURCE})ed? (?:it|them|our|the|all) )"
)
_AUXILIARY = (
    r"have|are|shall|do|cannot|plan|intend|aim|hope|commit|committed|promise|pleased|excited"
    r"|happy|proud|glad|expect|would|like|on|in addition,|additionally,"
)
_PASSIVE = (
    r"(?: \w++){0,2}? (?:be|been|being|are)(?: (?:\w+ly|also|now|all)){0,2}"
    rf" (?:released?|published|shared|made|provided|uploaded|deposited|open|{_OPEN_SOURCE}ed?)\b"
    rf"(?!-sourcing| sourcing)|(?<=and) {_OPEN_SOURCE}ed?(?:\W*$| at | on )"
)
_WE_SHARE = (
    rf"releas(?:e|es|ed|ing)|{_OPEN_SOURCE}(?:e|es|ed|ing)|publish(?:es|ed|ing)?|shar(?:e|ed|ing)"
    r"|ma(?:ke|kes|de|king)|provid(?:e|es|ed|ing)|offer|distribute|host|upload(?:ed)?|contribute"
    r"|open|deposit(?:ed)?|maintain|preparing|include|attach|welcome"
    r"|publici[sz]e|disclose"
)
_IS_SHARED = (
    rf"av[ail]{{3,6}}ble|availabe|rele?ased?|{_OPEN_SOURCE}ed?|accessible|public|published|shared"
    r"|downloadable|open(?:[ -]access)?|online|publici[sz]ed"
)
_IS_THERE = (
    r"found|provided|obtained|hosted|downloaded|accessed|included|attached|given|located|archived"
    r"|deposited|uploaded|distributed|maintained|posted|requested|updated|installed|granted"
    r"|collected|listed|preserved|placed|put|added|disclosed|opened"
    r"|(?<=be )(?:find|up)|appear|live|at|on|in|here"
)
_VERB = re.compile(
    rf"\b(?:(?P<we>{_WE})(?!{_PASSIVE})"
    rf"(?P<tense>(?:'ll|'ve|,? (?:{_ADVERB}|{_AUXILIARY})){{0,6}})"
    rf" (?P<act>{_WE_SHARE})"
    r"|(?P<be>(?:is|are|was|were|will|shall|would|can|cannot|could|may|has|have|remains?|to be)"
    rf"(?:n't)?(?: {_ADVERB}){{0,6}}) (?:(?P<shared>{_IS_SHARED})|{_IS_THERE})"
    rf"|(?P<terse>(?:\w++(?<=ly) |now |made )?(?:available|released|{_OPEN_SOURCE}ed|accessible"
    r"|hosted|(?<=and )open[ -]source)(?= (?:at|on|in|from|via|under|upon|here"
    r"|online|soon|after)\b| (?:for|to) (?:\w+ ){0,2}(?:reproduc|replicat)| ?[^\w\s,-]|$)"
    r"|(?<=code |data )public(?=\W*$)|ship(?:s|ped)?(?= as )"
    r"|coming soon|forthcoming|accompan(?:y|ies) (?:this|the) (?:paper|work|article|submission)"
    r"|(?:to|will) (?:come|follow)(?= soon| shortly| publication|\W*$))"
    r"|(?P<adjective>(?:an?|first|new|novel|our|(?<=implemented in )the),? "
    r"(?:(?!(?:of|on|in|is|are|to|for|with|from|using|by|over|against|than|and)\b)[\w-]++,? ){0,2}?"
    rf"(?:{_OPEN_SOURCE}ed?|fully[ -]open|open[ -]weights?|(?:publicly|freely|openly)[ -]"
    rf"(?:available|released|accessible))(?=,? (?!(?:{LITTLE_WORDS})\b)[^\s.;)])|our released"
    r"|^the released)"
    r"|(?P<noun>(?:with|through|for) (?:the |this |a )?(?:public |open |open-source )?release"
    r"|release(?: of [\w ]{1,40})? is planned|contact the (?:\w+ )?authors?"
    r"|(?:can find|see|visit|check out) (?:our|the)(?= [\w ]{0,30}git ?hub))"
    r")\b(?!-)"
)

NEGATION = re.compile(r"\b(?:not|never|cannot|rarely|hardly|scarcely|seldom)\b|n't")
_FUTURE = re.compile(
    r"\b(?:will|shall|would be|soon|plan|planned|scheduled|intend|aim|hope|going|expect\w*"
    r"|commit\w*|promise|preparing|forthcoming|(?<!ready )to (?:be|come|follow))\b|'ll"
)
LATER = re.compile(
    r"\b(?:(?:up)?on|after|once|following|pending|when|if) (?:[\w']+ ){0,4}"
    r"(?:accept\w+|publication|published|review\b|camera)|\bsoon\b|\bshortly\b|\bin due course"
    r"|in the (?:near )?future(?! \w)|to be released|will be (?:released|available)\)"
)
ON_REQUEST = re.compile(
    r"\b(?:(?:up)?on|by|per|under|after|at) (?:\w+ ){0,2}request\b|\bby (?:contacting|e-?mailing)"
    r"|\bfrom the (?:\w+ )?authors?\b(?!')|^requested"
)
SERVICE = (
    r"git ?hub|gitlab|hugging ?face|zenodo|cran|pypi|pip|conda|bioconductor|figshare|kaggle|osf"
)
PLACE = (
    rf"{SERVICE}|supplement\w+|ancillary (?:material|file)s?"
    r"|(?:project|our|the) (?:\w+ )??(?:web ?"
    r"|home ?)?(?:page|site|repository)"
    r"|(?:this|following) (?:link|url)"
)
VENUE = re.compile(rf"\b(?:{PLACE}|licen[sc]e|cc[ -]by|for download)\b")
OPENLY = re.compile(
    rf"\b(?:public(?:ly|ally)?|freely|openly|rele?ased?|{_OPEN_SOURCE}\w+|online|community)\b"
)
OURS = re.compile(
    r"\b(?:ours?|my|we|proposed|th(?:is|e present) (?:paper|work|study|project|article|research)"
    r"|resulting|accompanying)\b"
)
WE_MADE = re.compile(
    r"\b(?:we|this (?:paper|work|study|article|report))\b(?: \w+){0,2} (?:introduc|present|propos"
    r"|develop|buil[dt](?!\w* (?:up)?on)|construct|creat|collect|curat|implement|design|describ"
    r"|contribut|provid|offer|compil|annotat)|\bby us\b"
    r"|\bto (?:the best of )?our knowledge, (?:this|it|\w+) (?:is|represents)"
    r"|\b(?:proposed|our) \w+ (?:is|are) implemented in"
    r"|\bour (?:contributions? (?:includes?|is|are)|\w+ is accompanied by|\w+ comes with)"
)
BARE_CODE = re.compile(rf"\b(?:{CODE})\b(?=\s*(?:$|[.,(&/]|and\b|{LINK}))")

_OPENER = re.compile(
    r"^\W*(?:(?:to|for|in|as|with|by|upon|after|given|once|unlike|while"
    r"|(?:al)?though|whereas|since|because|\w+ing)\b[^,]*|\w+ly|moreover"
    r"|further\w*), "
)
_NEW_CLAUSE = re.compile(r"[;(]|\b(?:and|but|while|with|whereas)\b|,")
_LAST_CLAUSE = re.compile(rf".*(?:;|: |\((?![^()]*\))|{LINK}\)?, (?=\w+\b(?<!and)))")
_RELATIVE = re.compile(r"\b(?:which|that|and|but)\s*$")


def verbs_in(sentence: str) -> list[re.Match[str]]:
    """In "we will make our code available", the last word belongs to the first verb."""
    verbs: list[re.Match[str]] = []
    for verb in _VERB.finditer(sentence):
        is_complement = verbs and (verbs[-1]["act"] or "").startswith(("mak", "made"))
        if not (is_complement and (verb["terse"] or verb["adjective"])):
            verbs.append(verb)
    return verbs


def clause_start(sentence: str, floor: int, verb: int) -> int:
    """Where the verb's subject begins. `floor` is the end of the verb before it, or 0."""
    if floor and (joint := _NEW_CLAUSE.search(sentence, floor, verb)):
        floor = joint.end()
    elif opener := _OPENER.match(sentence, 0, verb):
        floor = opener.end()
    last = _LAST_CLAUSE.match(sentence, floor, verb)
    return last.end() if last and sentence[last.end() : verb].strip() else floor


def refers_back(lead: str) -> bool:
    """Whether the verb that follows is about something named before: "…, which is available"."""
    return bool(_RELATIVE.search(lead, max(0, len(lead) - 12)))


def timing(verb: str, rest: str) -> Claim:
    rest = rest.partition("; ")[0]
    if ON_REQUEST.search(rest) or verb.endswith("requested"):
        return Claim.ON_REQUEST
    return Claim.PROMISED if _FUTURE.search(verb) or LATER.search(rest) else Claim.RELEASED
