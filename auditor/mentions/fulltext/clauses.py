"""Cuts a sentence of an availability statement into clauses, and tells what each one names."""

import re
from collections.abc import Iterator

from auditor.common.text import any_of, shortened, whole_words
from auditor.mentions.claims import quote
from auditor.mentions.items import covered, heads
from auditor.mentions.markup import LINK
from auditor.model import Item

_QUOTED = 160  # characters

SHARING = whole_words(r"""
    avail\w{0,2}ble|accessible|downloadable|obtainable
    deposited|released|shared|hosted|archived|uploaded|posted|stored|provided
    (?:be|is|are) (?:\w+ )?(?:found|accessed|downloaded|obtained|cloned|installed|retrieved|viewed)
    (?:be|is|are|been|made) (?:\w+ly )?(?:public|online|open(?:.source)?|published)
    (?:been|was|were) submitted|(?:link|repository) (?:\w+ )?(?:contains|includes|holds)
    we (?:\w+ ){0,2}(?:provide|share|release|deposit|publish|supply|open.source)
""")
_PREDICATE = re.compile(
    rf"{SHARING.pattern}|{LINK}"
    r"|\b(?:is|are|was|were|has|have|can|will|cannot|(?:up)?on \w* ?request)\b"
)
_JOINT = re.compile(r";|,? (?:and|but|while|whereas|however,?) |, ")
_WE_SHARE = re.compile(
    r"\bwe (?:\w+ ){0,2}?(?:provid|shar|releas|deposit|publish|suppl|ma[kd]e|open)\w*"
)

_ASKS_FOR = re.compile(r"\b(?:apply|requests?|applications?) (?:for|to access)\b|^\W*access to\b")

_NO_PROGRAM = any_of(r"""
    accession|access|id|entry|pdb|project|reference|identification|under|with
    icd\S*|diagnos\w+|billing|postal|zip|qr|colou?r|genetic
""")
_CODE = whole_words(r"codes?|code ?bases?|scripts?|notebooks?|macros?|(?:do|syntax|rmd)[ -]files?")
_NO_CODE = re.compile(
    rf"\b{_NO_PROGRAM} codes?\b|\bcodes? (?:ocean|of (?:conduct|ethics)|books?|availability)"
    r"|\b(?:using|by|with) the (?:\w+ )?(?:code|scripts?)\b(?! (?:used|to|for|is|are)\b)"
)
_SOFTWARE = whole_words(r"""
    software|implementations?|packages?|librar(?:y|ies)|tool(?:s|box|kit)?
    pipelines?|workflows?|programs?|algorithms?|frameworks?|functions|plugins?|syntax|sources
""")
_AS_SOFTWARE = re.compile(rf"\bas (?:[\w-]+ ){{1,4}}{_SOFTWARE.pattern}|\b(?:is|as) open.source\b")
_DATA = whole_words(r"""
    (?:meta)?data(?:[ -]?(?:sets?|bases?|files?))?|corpus|corpora|annotations
    sequences?|reads|genomes?|assembl(?:y|ies)|coordinates|structures?|maps
    statistics|matrices|images|recordings|measurements|outputs?|spectra|transcripts
""")
_MODIFIES = re.compile(  # "data" in "data analysis code", and "code" in "code review data"
    r"\bdata(?:[ -](?:pre-?)?(?:analy|process|clean|visuali|generat|extract|access\b"
    r"|availab(?=ility)|shar(?=ing)|reposit|protect|privacy|bank)\w*)"
)
_NAMES_SOMETHING = re.compile(
    rf"{_CODE.pattern}|{_SOFTWARE.pattern}|{_DATA.pattern}|weights|models"
)


def spans(sentence: str) -> Iterator[tuple[int, int]]:
    """Each clause has a verb or a link, and each later one a subject of its own."""
    start = 0
    for joint in _JOINT.finditer(sentence):
        later = _PREDICATE.search(sentence, joint.end())
        if not later or not _has_said_something(sentence[start : joint.start()]):
            continue
        subject = _MODIFIES.sub("", sentence[joint.end() : later.start()])
        is_aside = sentence.count("(", start, joint.start()) > sentence.count(
            ")", start, joint.end()
        )
        if (
            not is_aside
            and _NAMES_SOMETHING.search(subject)
            and not re.search(";|restrictions", subject)
        ):
            yield start, joint.start()
            start = joint.end()
    yield start, len(sentence)


def subject_of(clause: str) -> str:
    """The words for what is shared: before the verb, or after "we provide" or "apply for"."""
    if we := _WE_SHARE.search(clause):
        return f"{clause[: we.start()]}, {re.split(LINK, clause[we.end() :])[0]}".lstrip(", ")
    if asked := _ASKS_FOR.search(clause):
        return re.split(LINK, clause[asked.end() :])[0]
    verb = SHARING.search(clause, 12) or _PREDICATE.search(clause)
    early = _PREDICATE.search(clause)
    if early and early.start() < 12 and _NAMES_SOMETHING.search(clause, 0, early.start()):
        verb = early
    return clause[: verb.start()] if verb else clause


def items_in(clause: str) -> tuple[Item, ...]:
    """What the clause offers. "Code" counts anywhere, and vaguer words only as its subject."""
    subject = _MODIFIES.sub("", re.sub(r", which [^,]*,", "", subject_of(clause)))
    nouns = heads(subject)
    named: set[Item] = {
        item for item in covered(subject) if item in (Item.WEIGHTS, Item.EVALUATION)
    }
    has_data = _DATA.search(nouns) or re.search(r"\band (?:\w+ )?data(?:sets?)? \w*\W*$", subject)
    if has_data:
        named.add(Item.DATA)
    is_software = _SOFTWARE.search(nouns) or (not named and _AS_SOFTWARE.search(clause))
    if is_software or _CODE.search(_NO_CODE.sub("", clause)):
        named.add(Item.CODE)
    return tuple(item for item in Item if item in named)


def quoted(words: str, tail: bool = False) -> str:
    """The start of a clause, or its tail, as evidence."""
    words = quote(words, max(0, len(words) - _QUOTED) if tail else 0, len(words))
    return shortened(words, _QUOTED + 20) or "URL"


def _has_said_something(words: str) -> bool:
    return bool(SHARING.search(words) or re.search(rf"{LINK}|request|\b(?:no|not|cannot)\b", words))
