"""Decides from the words before a link whether it is the authors' own or only cited."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias, TypeVar

from auditor.common.lexicon import ownership
from auditor.common.lexicon.items import SOURCE_FILES
from auditor.common.rules import URL, Example, Rule
from auditor.common.text import any_of, whole_words
from auditor.mentions.abstract import Offered, quote
from auditor.mentions.boilerplate import REGISTERS
from auditor.mentions.items import ARTIFACT, CODE, heads
from auditor.mentions.markup import PAGE
from auditor.model import FoundIn, Item, Role, Step

_NEAR = 110  # characters before a link

_BORROWS = whole_words(
    *ownership.BUILT_ON,
    *ownership.MADE_BY_OTHERS,
    rf"""
    we (?:\w+ly |also |then )?(?:{ownership.USING}|appl|took|take)\w*
    we (?:\w+ly |also |then )?(?:follow|extend|modif|fork|adapt|borrow|download|start)\w*
    we (?:\w+ly |also |then )?(?:thank|compare)\w*
    we (?:\w+ )?(?:evaluate|test|train|validate)\w* (?:[\w-]+ ){{0,3}}on
    using
    compared? (?:to|with)
    baseline is|as (?:a|the|our) (?:baseline|backbone)
    (?<!be ){ownership.TAKEN_FROM}  # but not "can be ... from"
    (?<!be )(?<!ly )(?:obtained|collected|downloaded|sourced|data) from
    (?<!and )(?!existing){ownership.THEIRS}|courtesy
    such as|e\.g\.
    accepted (?:at|to|by|for|in)|presented (?:at|in)|submitted to|workshop
""",
)
_OURS = re.compile(
    r"\b(?:our|my|in-house|custom(?:-\w+)? (?:\w+ )?(?:scripts?|code|software|pipeline|program))\b"
    rf"|\bwe (?:\w+ )?(?:{ownership.PRESENTING}|{ownership.MAKING}|releas)"
)
_OUR_WORK = whole_words(
    *ownership.OURS,
    rf"we (?:\w+ )?(?:{ownership.MAKING}|train|releas)\w*",
    r"reproduc\w+|replicat\w+",
)
_OUR_PAGES = any_of(r"""
    project (?:web ?|home ?)?(?:page|site)
    our (?:[\w-]+ )?(?:web ?|home ?)?(?:page|site|demo|repo\w*|github|leaderboard)
    supplementary (?:material|data)s?
""")
_OUR_PAGE = re.compile(rf"\b{_OUR_PAGES}\b[^.;]{{0,40}}$")
_OWN_CODE = re.compile(  # "the code", but not "the code of Kelp"
    rf"\W*\d*(?:(?:the|all|both|full|complete|source|corresponding|data|models?|datasets?|and),? )*"
    rf"{CODE}\b"
    r"(?! (?:of|for|from|by|provided) (?!all|the (?:experiments|analys|simulations|figures)))"
)
_ONLY_USED = re.compile(
    r"(?<!^our )\b\w+\]? (?:used|analy[sz]ed|employed|utili[sz]ed)\b|\bwe used?\b"
)
_VENUE = whole_words("""
    conference|symposium|congress|meeting
    proceedings|journal|published|to appear
    talk|slides?|presentation
    p?reprints?|thesis|full version
""")
_SHOWN = re.compile(r"\b(?:project|web ?(?:site|page)|home ?page|demo|video|code|data)")
_IS_SHARED = whole_words(r"available|released|found|accessible|sourced|be \w+ed")
_THEIRS_BY_NAME = re.compile(r" (?:the (?:recently|previously) |(?:the |an? )?\w+ly.available \w)")
_ASIDE = re.compile(r"\b(?:which|that)\b|[(,] ?(?:\w+ly )?available")
_CODE_AT = re.compile(rf"\b{CODE}\b[^(]*(?::|\bat|\bbe \w+ [io]n)\W*$")


class LinkRole(NamedTuple):
    """Whose a link is, what it is said to hold, and why."""

    role: Role
    covers: tuple[Item, ...] = ()
    steps: tuple[Step, ...] = ()
    tentative: bool = False  # whether the text leaves it open, for the repository to settle
    is_guess: bool = False  # whether it is a default or the model's opinion, which may be overruled


OWN, CITED = LinkRole(Role.OWN), LinkRole(Role.CITED)

Seen = TypeVar("Seen")
RoleRule: TypeAlias = Rule[Callable[[Seen], object], LinkRole]
"""A rule for links. Each family of them is shown one kind of value."""


def role_by(rule: Rule[object, LinkRole], evidence: str, covers: tuple[Item, ...] = ()) -> LinkRole:
    """The role that the rule gives. Only a link that may be own `covers` anything."""
    may_be_own = rule.gives.role is Role.OWN or rule.gives.tentative
    return rule.gives._replace(covers=covers if may_be_own else (), steps=(rule.step(evidence),))


def first_rule(rules: Iterable[RoleRule[Seen]], link: Seen) -> RoleRule[Seen] | None:
    return next((rule for rule in rules if rule.when(link)), None)


class LinkInSentence(NamedTuple):
    """What a rule is shown of a link."""

    lead: str  # the sentence from its start, or from the link before; plain and in lower case
    mark: str  # the character that stands for the link
    offer: Offered | None  # the last one before it
    found_in: FoundIn


def role_of(link: LinkInSentence, covers: tuple[Item, ...]) -> LinkRole:
    """The role that the first rule to hold gives."""
    rule = first_rule(RULES, link) or IN_SUMMARY
    words = link.lead + link.mark
    return role_by(rule, quote(words, max(0, len(words) - _NEAR), len(words)), covers)


def speaks_of_own(offer: Offered) -> bool:
    """Whether the offer says that the thing is the authors', as one in a full text must."""
    if offer.by_us:
        return True
    if _ONLY_USED.search(offer.thing) and not SOURCE_FILES.search(heads(offer.thing)):
        return False
    return bool(_OUR_WORK.search(offer.thing) or _OWN_CODE.match(offer.thing))


def _is_borrowed(link: LinkInSentence) -> object:
    lead = link.lead[-_NEAR:]
    *before, after = _BORROWS.split(lead)
    if not before or _OURS.search(after) or _OUR_PAGE.search(lead):
        return False
    if link.offer is None or _THEIRS_BY_NAME.match(after):
        return len(after.split()) <= 10
    if _IS_SHARED.search(after):  # "we use Kelp, which is available at"
        return _ASIDE.search(after) and not _OURS.search(lead)
    return not _CODE_AT.search(after)


def _is_registration(link: LinkInSentence) -> object:
    *before, after = REGISTERS.split(link.lead)
    return before and not ARTIFACT.search(after)


def _is_the_venue(link: LinkInSentence) -> object:
    if link.found_in is not FoundIn.COMMENT or link.mark != PAGE:
        return False
    is_artifact = (link.offer and ARTIFACT.search(link.offer.thing)) or _OUR_PAGE.search(link.lead)
    *before, after = _VENUE.split(link.lead)
    return before and not is_artifact and not _SHOWN.search(after)


def _is_offered_as_own(link: LinkInSentence) -> object:
    return _OUR_PAGE.search(link.lead) or (link.offer and speaks_of_own(link.offer))


BORROWED: RoleRule[LinkInSentence] = Rule(
    "role.borrowed",
    "The words before the link present it as something that the authors use, so it is cited.",
    when=_is_borrowed,
    gives=CITED,
    examples=[f"We build on Kelp ({URL}).", f"We use Kelp, which is available at {URL}."],
    counterexamples=[f"We build on Kelp, and our code is at {URL}."],
)
REGISTRATION: RoleRule[LinkInSentence] = Rule(
    "role.registration",
    "The entry of a trial or a review in a register is cited.",
    when=_is_registration,
    gives=CITED,
    examples=[
        "Trial registration: https://register.example/tides.",
        "The review is registered at https://osf.io/abcde.",
    ],
    counterexamples=[f"Code for image registration: {URL}."],
)
VENUE: RoleRule[LinkInSentence] = Rule(
    "role.venue",
    "In a comment, the page of a conference, a journal or a talk is cited.",
    when=_is_the_venue,
    gives=CITED,
    examples=[Example("Tides Conference, https://tides.example/", found_in=FoundIn.COMMENT)],
    counterexamples=[Example("Conference demo: https://lab.example/", found_in=FoundIn.COMMENT)],
)
OFFERED: RoleRule[LinkInSentence] = Rule(
    "role.offered",
    "The authors offer the link as their code, their work or their page, so it is their own.",
    when=_is_offered_as_own,
    gives=OWN,
    examples=[Example("Our code is at https://lab.example/sea.", found_in=FoundIn.FULLTEXT)],
    counterexamples=[Example(f"The code of Kelp is at {URL}.", found_in=FoundIn.FULLTEXT)],
)
IN_FULL_TEXT: RoleRule[LinkInSentence] = Rule(
    "role.in-full-text",
    "Any other link in a full text is cited, unless the model finds it own.",
    when=lambda link: link.found_in is FoundIn.FULLTEXT,
    gives=LinkRole(Role.CITED, is_guess=True),
    examples=[Example("Kelp (https://kelp.example) is slower.", found_in=FoundIn.FULLTEXT)],
    counterexamples=[f"Kelp ({URL}) is slower."],
)
IN_SUMMARY = Rule(
    "role.in-summary",
    "Any other link in an abstract or a comment is the authors' own, as nearly all there are.",
    when=None,
    gives=OWN,
    examples=["More at https://lab.example/tides."],
    counterexamples=["We use https://lab.example/tides."],
)
RULES = REGISTRATION, BORROWED, VENUE, OFFERED, IN_FULL_TEXT
