"""Cuts a sentence of an availability statement into clauses, and tells what each one names."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from auditor.common.lexicon import items, ownership, places, requests, timing
from auditor.common.lexicon.ownership import THIS_WORK
from auditor.common.rules import Example, Rule
from auditor.common.text import any_of, shortened, whole_words
from auditor.mentions.abstract import quote
from auditor.mentions.fulltext.article import Article
from auditor.mentions.items import covered, heads
from auditor.mentions.markup import LINK, MARK, Found
from auditor.mentions.scan import Sentence
from auditor.model import Claim, FoundIn, Item

_QUOTED = 160  # characters

_WE = rf"(?:{timing.WE_WILL} |we (?:\w+ ){{0,2}}?)"
SHARING = whole_words(rf"""
    avail\w{{0,2}}ble|accessible|downloadable|obtainable
    deposited|released|shared|hosted|archived|preserved|uploaded|posted|stored|provided
    (?:be|is|are) (?:\w+ )?(?:found|accessed|downloaded|obtained|cloned|installed|retrieved|viewed)
    (?:be|is|are|been|made) (?:\w+ly )?(?:public|online|open(?:.source)?|published)
    (?:been|was|were) submitted|(?:link|repository) (?:\w+ )?(?:contains|includes|holds)
    {_WE}(?:provide|share|release|deposit|publish|supply|open.source|included? all)
    (?:is|are) on(?= (?:the )?{places.SERVICES}\b)
""")
PLACE = whole_words(*places.NAMED, *places.STORES)
DEPOSITED = "(?<!as )(?<!previously )(?<!recently )(?<!already )deposited"  # for this paper
MADE_HERE = whole_words(
    r"our(?! (?:study|research|work|paper|experiments?|colleagues|approach)\b)",
    *ownership.CUSTOM,
    rf"newly|{DEPOSITED}|(?:original (?:\w+ )?|replication (?:\w+ and )?)(?:codes?|scripts?)",
    rf"(?:{ownership.MADE}|reported|presented)\b.{{0,40}}{THIS_WORK}",
    rf"(?:related to|associated with|accompanying) {THIS_WORK}",
    r"to (?:reproduce|replicate)|reproduced using the (?:\w+ )?data",
    r"to (?:generate|produce|create|make|plot) (?:\w+ ){0,2}(?:figures?|figs?|graphs|plots)",
    r"support(?:s|ing)? (?:the )?(?:findings|conclusions|results)",
    rf"we (?:\w+ )?(?:provide|share|release|deposit|{ownership.MADE})",
)
INSIDE = re.compile(  # the article, as the place where something is
    r"\b(?:(?:with)?in|as|with|from|and)(?:/or)? (?:part of )?"
    rf"(?:the |this |its |an? )?(?:\w+ ){{0,2}}?\[?{places.IN_THE_ARTICLE}\b"
)
_IN_PERSON = whole_words(
    MADE_HERE.pattern,
    rf"we (?:\w+ ){{0,2}}(?:{ownership.PRESENTING}|{ownership.MAKING})\w*",
    r"we (?:\w+ ){0,2}(?:releas|provid|shar|publish|ma[kd]e|open.sourc|upload)\w*",
    rf"(?:{items.CODE}|{items.DATA}|implementation) (?:\w+ ){{0,3}}(?:{THIS_WORK}|our|proposed)",
    r"(?<!\ba )proposed|project (?:web ?|home ?)?(?:page|site|repository)",
)
REQUEST = whole_words(
    *requests.ON_REQUEST,
    *requests.ASKING,
    *requests.CONDITIONS,
    "by the authors,? without undue reservation|be obtained by the authors",
    "(?:can|may|could) be (?:made available|shared|provided)(?! at| in)",
)
PLAIN_SUBJECT = re.compile(  # no word says which code or data, as it would of other people's
    r"\W*(?:(?:the|all|a copy|of|raw|processed|source|research|original|relevant|supporting) )*"
    rf"(?:data|files|materials|replication|they|these|it|available|doi|{LINK}|$)"
)
_MEANS = re.compile(
    rf"\b(?:{ownership.USING}(?:e?s|e?d?|ing)|{ownership.BUILT_ON}|relied on|via|written in)"
    rf" (?:the )?[\w.+-]+(?: {items.PACKAGES}| software)? \($"
)
_A_WAY_THERE = whole_words(*places.PAGES, *places.LINKS, *items.CODE, *items.DATA, "our")
_PREDICATE = re.compile(
    rf"{SHARING.pattern}|{LINK}"
    r"|\b(?:is|are|was|were|has|have|can|will|cannot|(?:up)?on \w* ?request)\b"
)
_JOINT = re.compile(r";|,? (?:and|but|while|whereas|however,?) |, ")
_WE_SHARE = re.compile(rf"\b{_WE}(?:provid|shar|releas|deposit|publish|suppl|ma[kd]e|open)\w*")
_ASKS_FOR = re.compile(r"\b(?:apply|requests?|applications?) (?:for|to access)\b|^\W*access to\b")

_NO_PROGRAM = any_of(r"""
    accession|access|id|entry|pdb|project|reference|identification|under|with
    icd\S*|diagnos\w+|billing|postal|zip|qr|colou?r|genetic
""")
_NO_CODE = re.compile(
    rf"\b{_NO_PROGRAM} codes?\b|\bcodes? (?:ocean|of (?:conduct|ethics)|books?|availability)"
    r"|\b(?:using|by|with) the (?:\w+ )?(?:code|scripts?)\b(?! (?:used|to|for|is|are)\b)"
)
_SOFTWARE = whole_words(*items.CODE, *items.PACKAGES, *items.LOOSE_CODE, *items.PROGRAMS)
_AS_SOFTWARE = re.compile(rf"\bas (?:[\w-]+ ){{1,4}}{_SOFTWARE.pattern}|\b(?:is|as) open.source\b")
_TRAINED = re.compile(
    rf"{items.WEIGHTS}|trained|tuned|models|adapters"
    r"|and (?:\w+ )?model\W*$|model(?: and|,) (?:the )?(?:code|data)"
)
_DATA = whole_words(*items.DATA, *items.LOOSE_DATA, *items.MEASUREMENTS)
_MODIFIES = re.compile(  # "data" in "data analysis code", and "code" in "code review data"
    r"\bdata(?:[ -](?!\w+ed\b)(?:pre-?)?(?:analy|process|clean|visuali|generat|extract|access\b"
    r"|availab(?=ility)|shar(?=ing)|reposit|protect|privacy|bank)\w*)"
)
_BESIDE_THE_SUBJECT = re.compile(r", which [^,]*,|^\W*(?:the authors?|we) \w+ that ")
NO_ARTIFACT = whole_words("""
    information|inquiries|enquiries|questions|correspondence|details|policy|protocols?
    materials?|reagents?|plasmids?|strains?|samples|lines|mice|antibodies
    proofs?|hyper-?parameters|appendix|settings|demo|documentation
    videos?|movies?|films?|colou?r figures?|thesis
""")
ARTIFACT = whole_words(
    *items.SOURCE_FILES, *items.WEIGHTS, "models", _SOFTWARE.pattern, _DATA.pattern
)


class StatementClause(NamedTuple):
    """What a rule is shown."""

    words: str  # in lower case
    written: str
    start: int  # in its sentence
    links: dict[int, Found]  # by their positions in the sentence
    article: Article
    refers_to_reuse: bool = False  # as "they" does after "we used public datasets"

    @classmethod
    def of(cls, sentence: Sentence, start: int, end: int, article: Article) -> "StatementClause":
        marks = zip(MARK.finditer(sentence.text), sentence.links, strict=True)
        links = {mark.start(): link for mark, link in marks if link and start <= mark.start() < end}
        written = sentence.text[start:end]
        return cls(written.lower(), written, start, links, article)

    @property
    def urls(self) -> list[str]:
        return [link.target.url for link in self.links.values()]

    @property
    def has_link(self) -> bool:
        return bool(MARK.search(self.words))

    @property
    def credits_authors(self) -> bool | None:
        """Whether it cites the authors, or only others; None if that is unknown."""
        return self.article.references.credits_authors(self.written, self.urls)

    @property
    def subject(self) -> str:
        """The words for what is shared, as they are written."""
        return subject_of(self.written)

    @property
    def predicate(self) -> str:
        verb = SHARING.search(self.words)
        return self.words[verb.start() :] if verb else self.words


class Reading(NamedTuple):
    """What a rule concludes of a clause."""

    claim: Claim
    is_reuse: bool = False  # whether the clause is about somebody else's work
    is_guess: bool = False  # whether no word says so, so that its links are tentative


StatementRule: TypeAlias = Rule[Callable[[StatementClause], object], Reading]


def body(text: str) -> Example:
    """A rule's example from a paper's running text."""
    return Example(text, found_in=FoundIn.FULLTEXT)


def statement(text: str, heading: str = "Data availability") -> Example:
    """A rule's example from an availability statement."""
    return body(f"# {heading}\n\n{text}")


def spans(sentence: str) -> Iterator[tuple[int, int]]:
    """Each clause has a verb or a link, and each later one a subject of its own."""
    start = 0
    for joint in _JOINT.finditer(sentence):
        later = _PREDICATE.search(sentence, joint.end())
        if not later or not _has_said_something(sentence[start : joint.start()]):
            continue
        subject = _MODIFIES.sub("", sentence[joint.end() : later.start()])
        before = sentence[start : joint.start()]
        is_aside = before.count("(") > before.count(")")
        if not is_aside and ARTIFACT.search(subject) and not re.search(";|restrictions", subject):
            yield start, joint.start()
            start = joint.end()
    yield start, len(sentence)


@lru_cache(maxsize=8)  # most rules ask for it
def subject_of(clause: str) -> str:
    """The words for what is shared: before the verb, or after "we provide" or "apply for"."""
    words = clause.lower()
    if we := _WE_SHARE.search(words):
        return f"{clause[: we.start()]}, {re.split(LINK, clause[we.end() :])[0]}".lstrip(", ")
    if asked := _ASKS_FOR.search(words):
        return re.split(LINK, clause[asked.end() :])[0]
    verb = SHARING.search(words, 12) or _PREDICATE.search(words)
    early = _PREDICATE.search(words)
    if early and early.start() < 12 and ARTIFACT.search(words, 0, early.start()):
        verb = early
    return clause[: verb.start()] if verb else clause


def items_in(clause: str) -> tuple[Item, ...]:
    """What the clause offers. "Code" counts anywhere, and vaguer words only as its subject."""
    subject = _MODIFIES.sub("", _BESIDE_THE_SUBJECT.sub("", subject_of(clause)))
    nouns = heads(subject)
    named: set[Item] = {
        item for item in covered(subject) if item in (Item.WEIGHTS, Item.EVALUATION)
    }
    if not _TRAINED.search(subject):  # most sciences' model is a program
        named.discard(Item.WEIGHTS)
    has_data = _DATA.search(nouns) or re.search(r"\band (?:\w+ )?data(?:sets?)? \w*\W*$", subject)
    if has_data:
        named.add(Item.DATA)
    is_software = _SOFTWARE.search(_NO_CODE.sub("", nouns)) or (
        not named and _AS_SOFTWARE.search(clause)
    )
    if is_software or items.SOURCE_FILES.search(_NO_CODE.sub("", clause)):
        named.add(Item.CODE)
    return tuple(item for item in Item if item in named)


def is_offered_in_person(words: str) -> bool:
    """Whether "we", "our" or "this study" says that the thing is the authors' own."""
    return bool(_IN_PERSON.search(words.rpartition(" whose ")[2]))


def is_a_means(lead: str) -> bool:
    """Whether the link follows the name of something that was used, as in "built on Kelp ("."""
    used = _MEANS.search(lead[-80:])
    return bool(used and not (PLACE.search(used[0]) or _A_WAY_THERE.search(used[0])))


def quoted(words: str, tail: bool = False) -> str:
    """The start of a clause, or its tail, as evidence."""
    words = quote(words, max(0, len(words) - _QUOTED) if tail else 0, len(words))
    return shortened(words, _QUOTED + 20) or "URL"


def _has_said_something(words: str) -> bool:
    return bool(SHARING.search(words) or re.search(rf"{LINK}|request|\b(?:no|not|cannot)\b", words))
