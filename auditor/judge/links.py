"""Judges what a reader gets from each of a paper's links, and which count for its verdict."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum

from auditor.common import urls
from auditor.common.lexicon import items as item_words
from auditor.common.rules import URL, Example, Rule
from auditor.judge import downloads
from auditor.judge.content import classify, promises, releases, signposts
from auditor.judge.downloads import Download, is_empty_list
from auditor.judge.examples import CODE, with_readme
from auditor.judge.inventory import Inventory, inventory_of
from auditor.judge.strangers import credited
from auditor.model import (
    FURTHER_ON,
    Answer,
    Case,
    Content,
    Contents,
    Item,
    Kind,
    Link,
    Observation,
    Offer,
    Paper,
    ResourceType,
    Role,
    Status,
    Step,
    Target,
    distinct,
)


class LinkOutcome(IntEnum):
    """What a reader gets from a link, best first."""

    DELIVERS = 0
    RESTRICTED = 1
    UNKNOWN = 2
    PAGE = 3
    PLACEHOLDER = 4
    BROKEN = 5


OUTCOMES = {
    Status.RESTRICTED: LinkOutcome.RESTRICTED,
    Status.MISSING: LinkOutcome.BROKEN,
    Status.BLOCKED: LinkOutcome.BROKEN,
    Status.UNKNOWN: LinkOutcome.UNKNOWN,
    Status.SKIPPED: LinkOutcome.UNKNOWN,
}
FAILURES = frozenset({LinkOutcome.PLACEHOLDER, LinkOutcome.BROKEN})
REPOSITORY_KINDS = frozenset({Kind.GITHUB_REPO, Kind.HUB_MODEL, Kind.HUB_DATASET, Kind.HUB_SPACE})
PLACES_WITH_FILES = frozenset(ResourceType) - {
    ResourceType.COLLECTION,
    ResourceType.ACCOUNT,
    ResourceType.FORM,
    ResourceType.PAGE,
}
NOT_CHECKED = Answer(Observation(Status.UNKNOWN, "Not checked yet."))
NOT_ASKED = Answer(Observation(Status.SKIPPED, "It is only cited, and was not asked about."))


@dataclass(slots=True)
class JudgedLink:
    """A link with its answer, and what the judge makes of that."""

    paper: Paper = field(repr=False, compare=False)
    link: Link
    answer: Answer
    inventory: Inventory
    contents: Contents
    outcome: LinkOutcome
    ignored: str | None = None  # the user's reason
    passed_over: Step | None = None  # why it does not count, though it is the paper's own
    tentative: bool = False  # it, or the link that led here, may not be the paper's own
    in_place_of_code: frozenset[Item] = frozenset()  # all that its README offers, elsewhere
    leads_to: list["JudgedLink"] = field(default_factory=list, repr=False, compare=False)
    by_address: Mapping[str, "JudgedLink"] = field(default_factory=dict, repr=False, compare=False)

    def checked(self, url: str) -> "JudgedLink | None":
        """The paper's own link at an address that the README gives, if there is one."""
        return self.by_address.get(_address(url))

    def working_downloads(self, item: Item) -> list[tuple[Download, "JudgedLink | None"]]:
        """The README's own offers of the item that are not known to fail, each with its check."""
        offers = ((offer, self.checked(offer.url)) for offer in downloads.own(self.inventory, item))
        return [
            (offer, end)
            for offer, end in offers
            if not (end.fails if end else is_empty_list(offer, self.inventory))
        ]

    @property
    def is_download(self) -> bool:
        """Whether it is here only because a repository offers it as a download."""
        return self.link.offer in (Offer.DOWNLOAD, Offer.NEEDED)

    @property
    def is_own_folder(self) -> bool:
        """Whether it is this paper's folder in a repository that several papers share."""
        return self.link.offer is Offer.OWN_FOLDER

    @property
    def target(self) -> Target:
        return self.link.target

    @property
    def covers(self) -> tuple[Item, ...]:
        return self.link.covers

    @property
    def observation(self) -> Observation:
        return self.answer.observation

    @property
    def counts(self) -> bool:
        """Whether it bears on the verdict."""
        return self.is_own and not self.passed_over

    @property
    def is_own(self) -> bool:
        return self.link.role is Role.OWN and self.ignored is None

    @property
    def delivers(self) -> bool:
        return self.outcome is LinkOutcome.DELIVERS

    @property
    def fails(self) -> bool:
        return self.outcome in FAILURES

    @property
    def is_partial(self) -> bool:
        """Whether its README says that a central part is not there."""
        return self.contents.content is Content.PARTIAL

    @property
    def held(self) -> Item | None:
        """The item that a reader gets there, in whole or in part."""
        content = (releases.found_in(self.inventory) if self.is_partial else self.contents).content
        return classify.ITEM_OF.get(content) if content and self.delivers else None

    @property
    def further_on(self) -> bool:
        return self.link.found_in in FURTHER_ON

    @property
    def name(self) -> str:
        target = self.link.target
        if target.kind is Kind.WEB:
            return target.url.split("://", 1)[-1].removeprefix("www.").rstrip("/")
        path = self.answer.observation.path
        return f"{target.name}/{path}" if path else target.name

    @property
    def keeps_files(self) -> bool:
        """Whether it is a repository or a data archive, not a video, a demo or a page."""
        target = self.link.target
        return target.kind is not Kind.HUB_SPACE and (
            target.kind in REPOSITORY_KINDS
            or target.kind is Kind.HUB_COLLECTION
            or self.answer.observation.place in PLACES_WITH_FILES
            or urls.is_repository(target.url)
            or urls.is_store(target.url)
        )


def judged_links(case: Case) -> list[JudgedLink]:
    """Judge each distinct link of the paper, in order."""
    ignored = _ignored(case)
    by_identity: dict[str, JudgedLink] = {}
    # A target that the paper also reaches by a route that is not ignored keeps that route.
    kept = {link.target.identity: link for link in distinct(_not_reached_through(ignored, case))}
    for link in distinct(case.paper.links):
        identity = link.target.identity
        by_identity[identity] = judged = _judged(kept.get(identity, link), case)
        judged.ignored = ignored.get(identity, ignored.get(judged.target.identity))
    _connect(by_identity, case)
    links = list(by_identity.values())
    for rule in NOT_COUNTED:
        for judged in rule.when([link for link in links if link.counts]):
            judged.passed_over = rule.step(judged.name)
    return links


def _not_reached_through(ignored: dict[str, str], case: Case) -> Iterator[Link]:
    """The paper's links, without those found at an ignored target."""
    return (link for link in case.paper.links if not link.via or link.via.identity not in ignored)


def _ignored(case: Case) -> dict[str, str]:
    """The user's reason for each ignored target, and for those reached only through one."""
    reasons = dict(case.overrides.ignored)
    while reasons:
        reached = {link.target.identity for link in _not_reached_through(reasons, case)}
        cut_off = {
            link.target.identity: reasons[link.via.identity]
            for link in case.paper.links
            if link.via and link.target.identity not in reached | reasons.keys()
        }
        if not cut_off:
            break
        reasons |= cut_off
    return reasons


def _judged(link: Link, case: Case) -> JudgedLink:
    link, answer = _existing_reading(link, case)
    answer = credited(case, link.target, answer)
    inventory = inventory_of(link.target, answer.observation)
    contents = classify.judge(inventory)
    outcome = _outcome(inventory, contents)
    return JudgedLink(
        case.paper, link, answer, inventory, contents, outcome, tentative=link.tentative
    )


def _existing_reading(link: Link, case: Case) -> tuple[Link, Answer]:
    """Of a repaired link's readings, the one that exists. It is missing only if all are."""
    unanswered = NOT_CHECKED if link.role is Role.OWN else NOT_ASKED
    answer = case.answers.get(link.target.identity, unanswered)
    if answer.observation.status is not Status.MISSING:
        return link, answer
    for target in link.alternatives:
        other = case.answers.get(target.identity, NOT_CHECKED)
        match other.observation.status:
            case Status.AVAILABLE | Status.RESTRICTED | Status.BLOCKED:
                return replace(link, target=target), other
            case Status.UNKNOWN:
                reason = f"Not found as read; another reading, {target.url}, is not checked yet."
                answer = Answer(Observation(Status.UNKNOWN, reason))
    return link, answer


def _outcome(inventory: Inventory, contents: Contents) -> LinkOutcome:
    seen = inventory.observation
    if seen.status is not Status.AVAILABLE:
        return OUTCOMES[seen.status]
    if contents.content is Content.PLACEHOLDER:
        return LinkOutcome.PLACEHOLDER
    if contents.content:
        return LinkOutcome.DELIVERS
    has_files = (
        seen.place in PLACES_WITH_FILES if seen.place else inventory.target.kind in REPOSITORY_KINDS
    )
    return LinkOutcome.UNKNOWN if has_files and not inventory.read_in_full else LinkOutcome.PAGE


def _connect(by_identity: dict[str, JudgedLink], case: Case) -> None:
    """Tell each link which of the paper's own links it leads to."""
    by_address: dict[str, JudgedLink] = {}
    for link in case.paper.links:
        start = by_identity.get(link.via.identity) if link.via else None
        end = by_identity[link.target.identity]
        end.by_address = by_address
        if end.is_own:
            by_address[_address(link.written)] = by_address[_address(link.target.url)] = end
        if start and start is not end and end.is_own:
            start.leads_to.append(end)
            end.tentative |= start.tentative and end.link.via is not None
    for judged in by_identity.values():
        if judged.contents.signposts:
            _judge_signpost(judged)


def _address(url: str) -> str:
    """One spelling of an address. Its case stays: drives tell files apart by it."""
    return url.split("://", 1)[-1].removeprefix("www.").partition("#")[0].rstrip("/")


def _judge_signpost(link: JudgedLink) -> None:
    """A signpost is worth what it leads to, and a download of data does not stand in for code."""
    ends = [link.checked(url) for url in link.contents.signposts]
    unread = (end for end in link.leads_to if end.outcome is LinkOutcome.UNKNOWN)
    submodules = filter(None, map(link.checked, link.observation.submodules))
    delivering = (end for end in submodules if end.delivers)
    if code := next((end for end in delivering if end.contents.content is Content.CODE), None):
        evidence = f"Its submodule {code.name}: {code.contents.evidence}"
        link.contents = replace(link.contents, content=Content.CODE, evidence=evidence)
        link.outcome = LinkOutcome.DELIVERS
    elif any(end.target.kind is not Kind.WEB for end in unread):
        link.outcome = LinkOutcome.UNKNOWN
    elif all(end and end.outcome is LinkOutcome.BROKEN for end in ends):
        link.outcome = LinkOutcome.BROKEN
    elif offered := _in_place_of_code(link):
        link.outcome, link.in_place_of_code = LinkOutcome.PLACEHOLDER, offered


def _in_place_of_code(link: JudgedLink) -> frozenset[Item]:
    """What a signpost offers, if the paper promises code there and it offers only other things."""
    if Item.CODE not in link.covers or link.further_on:
        return frozenset()
    offered = [signposts.items_behind(url, link.inventory) for url in link.contents.signposts]
    if any(not items or Item.CODE in items for items in offered):
        return frozenset()
    for end in link.leads_to:  # a model on the Hub may keep its source beside its weights
        if end.contents.content is Content.CODE or releases.code_evidence(end.inventory):
            return frozenset()
    is_plain = any(
        item_words.CODE.search(statement.sentence.lower()) for statement in link.paper.statements
    )
    return frozenset().union(*offered) if is_plain else frozenset()


def _indirect_and_failing(links: list[JudgedLink]) -> list[JudgedLink]:
    return [
        link
        for link in links
        if link.further_on
        and link.outcome > LinkOutcome.RESTRICTED
        and not (link.is_own_folder and promises.of_code(link.inventory.readme))
    ]


def _cut_at_underscore(links: list[JudgedLink]) -> list[JudgedLink]:
    """The dead links that are the start of a working one, and are given for nothing else."""
    working = [link for link in links if link.outcome is not LinkOutcome.BROKEN]
    return [
        link
        for link in links
        if link.outcome is LinkOutcome.BROKEN
        and any(
            whole.target.key.startswith(f"{link.target.key.rstrip('_')}_")
            and (not whole.covers or set(link.covers) <= set(whole.covers))
            for whole in working
        )
    ]


def _pages_beside_files(links: list[JudgedLink]) -> list[JudgedLink]:
    stores = [link for link in links if link.keeps_files]
    covered = {item for link in stores for item in link.covers}
    return [
        link
        for link in links
        if stores
        and not link.keeps_files
        and link.target.kind in (Kind.WEB, Kind.HUB_SPACE)
        and link.observation.place is not ResourceType.FORM
        and (link.further_on or covered.issuperset(link.covers))
    ]


_MOVED = with_readme(f"The code has moved to {URL}-next.", {})
_SITE = "https://lab.example/tidewater"

# Each test is given the links that still count, and returns those that do not.
NOT_COUNTED: tuple[Rule[Callable[[list[JudgedLink]], list[JudgedLink]]], ...] = (
    Rule(
        "verdict.skips-tentative-link",
        "A link that may well be someone else's is not held against the authors when it fails.",
        lambda links: [link for link in links if link.tentative and link.fails],
        examples=[Example(facts={"status": Status.MISSING}, tentative=True)],
        counterexamples=[Example(facts={"status": Status.MISSING})],
    ),
    Rule(
        "verdict.skips-cut-name",
        "A dead link is passed over if it is a working one whose name was cut at an underscore.",
        _cut_at_underscore,
        examples=[Example(f"Code is at {URL} ({URL}_net).", facts={"status": Status.MISSING})],
        counterexamples=[
            Example(f"Code is at {URL}. Data is at {URL}_data.", facts={"status": Status.MISSING})
        ],
    ),
    Rule(
        "verdict.skips-link-further-on",
        "A link that the paper itself does not give counts only if it delivers or is restricted.",
        _indirect_and_failing,
        examples=[Example(files=_MOVED, answers={f"{URL}-next": Observation(Status.MISSING)})],
        counterexamples=[Example(files=_MOVED, answers={f"{URL}-next": CODE})],
    ),
    Rule(
        "verdict.skips-page",
        "Beside a repository or an archive, a page counts only as the one link for a claimed item.",
        _pages_beside_files,
        examples=[f"Code is available at {URL}. Our project page is {_SITE}."],
        counterexamples=[f"Code is available at {URL}. Our data is available at {_SITE}."],
    ),
)
