"""What the judge is given, and what it concludes. All text here is plain and unescaped."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple

from auditor.model.history import Answer, Change
from auditor.model.papers import Item, Link, Paper, Role, Step, Target
from auditor.model.policy import Compliance, Requirement
from auditor.model.source import Gap

Action = Literal["add", "ignore", "verdict", "note", "item", "review"]
"""The kinds of entry in the overrides file."""


class Content(StrEnum):
    CODE = "code"
    PARTIAL = "partial"
    WEIGHTS = "weights"
    DATA = "data"
    PLACEHOLDER = "placeholder"


class Verdict(StrEnum):
    PARTIAL = "partial"
    AVAILABLE = "available"
    RESTRICTED = "restricted"
    UNKNOWN = "unknown"
    PROMISED = "promised"
    PLACEHOLDER = "placeholder"
    BROKEN = "broken"
    PAGE_ONLY = "page_only"
    ON_REQUEST = "on_request"
    UNLINKED = "unlinked"
    IN_ARTICLE = "in_article"
    NOT_SHARED = "not_shared"
    NOT_STATED = "not_stated"


class Delivery(StrEnum):
    """How one claimed item turned out."""

    PRESENT = "present"
    GATED = "gated"
    NOT_YET = "not_yet"
    ABSENT = "absent"
    UNVERIFIED = "unverified"


LACKING = frozenset({Delivery.ABSENT, Delivery.NOT_YET})


class Cause(StrEnum):
    """Why an item is absent, where more is known than that it was not found."""

    LEFT_OUT = "left_out"  # the README says so
    LINK_FAILS = "link_fails"  # the paper's link for it
    DOWNLOAD_FAILS = "download_fails"  # the README's link for it


class ItemCorrection(NamedTuple):
    delivery: Delivery
    reason: str


@dataclass(frozen=True, slots=True)
class PaperOverrides:
    """The user's overrides for one paper, each with its reason."""

    ignored: Mapping[str, str] = field(default_factory=dict)  # by target identity
    added: Mapping[str, str] = field(default_factory=dict)  # the links are among the paper's
    verdict: Verdict | None = None
    verdict_reason: str | None = None
    outdated: str | None = None  # a sentence, if the facts have changed since a correction
    notes: tuple[str, ...] = ()  # remarks for the report, which change no verdict
    items: Mapping[Item, ItemCorrection] = field(default_factory=dict)
    reviews: tuple[str, ...] = ()  # the fingerprints of the findings that a person has seen


@dataclass(frozen=True, slots=True)
class Case:
    """All that the judge is told about one paper."""

    paper: Paper  # its links include those found further on
    answers: Mapping[str, Answer]  # by target identity; absent for a target never asked
    changes: tuple[Change, ...] = ()  # oldest first
    overrides: PaperOverrides = field(default_factory=PaperOverrides)
    blind_review: bool = False  # if so, no advice may reveal who the authors are
    policy: tuple[Requirement, ...] = ()


@dataclass(frozen=True, slots=True)
class Contents:
    """What is in a linked repository, folder or record."""

    content: Content | None  # None for a page, an account, a signpost, or when not read
    evidence: str = ""
    signposts: tuple[str, ...] = ()  # the addresses that a README which only points away names
    steps: tuple[Step, ...] = field(default=(), compare=False)
    on_request: bool = False  # there is only a README that says how to ask for the data


@dataclass(frozen=True, slots=True)
class Check:
    """One item of the checklist, or one good practice, and whether it is met."""

    name: str
    label: str
    met: bool
    evidence: str = ""  # the file or README line
    rule: str = field(default="", compare=False)  # the one that gave the tick
    doubt: str | None = None  # if it is not met: why it may be met in what was not seen
    is_asked: bool = True  # false for an item of machine learning, where the work trains nothing


@dataclass(frozen=True, slots=True)
class Artifact:
    """One link of a paper, with all that was found there."""

    link: Link  # of a repair's readings, the one that exists
    answer: Answer
    contents: Contents
    license: str | None = None  # SPDX where there is one
    checklist: tuple[Check, ...] = ()  # the five items of the ML Code Completeness Checklist
    practices: tuple[Check, ...] = ()  # `cites_paper`, `tagged_version`, `doi`
    suggestion: str | None = None
    notes: tuple[str, ...] = ()  # sentences for the report
    ignored: str | None = None  # the user's reason
    gaps: tuple[Gap, ...] | None = None  # None unless the source was read
    unexamined: tuple[str, ...] | None = None  # the languages that were not searched for gaps
    repeats: bool = False  # whether another link's checklist and gaps already speak for its code

    @property
    def is_own(self) -> bool:
        """Whether it is the authors' own, and no override ignores it."""
        return self.link.role is Role.OWN and self.ignored is None


@dataclass(frozen=True, slots=True)
class ItemFinding:
    """What was found of one item that the paper names."""

    item: Item
    delivery: Delivery
    evidence: str
    rule: str = field(default="", compare=False)
    part: str = ""  # such as "the training code", if the finding is not about the whole item
    cause: Cause | None = None


@dataclass(frozen=True, slots=True)
class Assessment:
    """All that the judge concludes about one paper."""

    case: Case
    verdict: Verdict
    summary: str  # a sentence or two that follow the verdict's heading
    artifacts: tuple[Artifact, ...] = ()
    items: tuple[ItemFinding, ...] = ()
    advice: tuple[str, ...] = ()  # what the authors could do
    steps: tuple[Step, ...] = field(default=(), compare=False)  # why it has this verdict
    archival: bool = False  # whether an own link delivers from an archive that gives a DOI
    days_to_code: int | None = None  # from publication to the first code
    needed: tuple[str, ...] = ()  # the first of the advice, which gives readers what they lack
    fixes: tuple[str, ...] = ()  # the next of the advice, a line for each gap
    upkeep: tuple[str, ...] = ()  # good habits, which no reader needs today and so are no advice
    reviewed: bool = False  # whether a person confirmed or corrected the finding as it now stands
    policy: Compliance | None = None
    uncorrected: "Assessment | None" = None  # before the user's items and verdict, if there are any


@dataclass(frozen=True, slots=True)
class Override:
    """One entry of the user's file: a correction, a note, or the record of a review."""

    action: Action
    name: str  # how messages refer to the entry
    reason: str
    paper: str | None = None  # as the user wrote it
    target: Target | None = None
    verdict: Verdict | None = None
    item: Item | None = None
    delivery: Delivery | None = None
    finding: str | None = None  # the fingerprint of what was reviewed


class OverridesFile(NamedTuple):
    entries: list[Override]
    policy: tuple[Requirement, ...] = ()
