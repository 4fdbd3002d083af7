"""Looks for each claimed item at the paper's links, and says what was found."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from auditor.common import urls
from auditor.common.lexicon import places
from auditor.common.rules import URL, Example, Rule
from auditor.common.text import ITEM_NAMES, any_of, quoted
from auditor.judge import examples, parts
from auditor.judge.content import classify, promises, releases
from auditor.judge.content.phrases import Part
from auditor.judge.examples import CLAIMS_WEIGHTS, CODE, DRIVE, with_readme
from auditor.judge.items import absence, leads
from auditor.judge.items.search import UNVERIFIED, LinkRule, Outcome, Search, SearchRule
from auditor.judge.links import JudgedLink, LinkOutcome
from auditor.model import (
    HUB_ITEMS,
    LACKING,
    Claim,
    Delivery,
    FoundIn,
    Item,
    ItemFinding,
    Kind,
    Observation,
    Paper,
    ResourceType,
    Statement,
    Status,
)

CENTRAL = frozenset({Item.CODE, Item.WEIGHTS, Item.DATA})
ROUTES = {
    FoundIn.README: "linked from the README",
    FoundIn.PROJECT_PAGE: "linked from the project page",
    FoundIn.COLLECTION: "in the collection",
    FoundIn.HUB_PAPER_PAGE: "linked from the Hub's paper page",
}
# The longest first, so that "GitHub Gist" is not read as "GitHub".
PLACE_NAMES = sorted((*places.NAMED, *places.SUPPLEMENTS, "appendix"), key=len, reverse=True)
A_PLACE = re.compile(rf"\b{any_of(*PLACE_NAMES)}\b(?!-)")


def findings(paper: Paper, links: Sequence[JudgedLink]) -> tuple[ItemFinding, ...]:
    """One finding for each item that the paper offers, or says is in the article."""
    own = [link for link in links if link.is_own and not (link.tentative and link.fails)]
    claimed = paper.offered
    claimed.update(item for link in own if not link.further_on for item in link.covers)
    found = (
        _finding(item, paper, own) if item in claimed else _in_article(item, paper, own)
        for item in Item
    )
    return tuple(filter(None, found))


def shortfalls(found: Sequence[ItemFinding]) -> list[ItemFinding]:
    """The findings of central items, and of named parts, that are shown not to be there."""
    lacking = (finding for finding in found if finding.delivery in LACKING)
    return [finding for finding in lacking if finding.item in CENTRAL or finding.part]


def name_of(finding: ItemFinding) -> str:
    """What a finding is about: the part of the code that falls short, or else its item."""
    return finding.part or ITEM_NAMES[finding.item]


def _finding(item: Item, paper: Paper, own: list[JudgedLink]) -> ItemFinding:
    def rank(link: JudgedLink) -> tuple[bool, ...]:
        """A place made for the item comes first, then the link given for it, and a demo last."""
        kind = link.target.kind
        return kind is Kind.HUB_SPACE, HUB_ITEMS.get(kind) is not item, item not in link.covers

    # A download counts only for the items that the README offers it for.
    own = sorted((link for link in own if item in link.covers or not link.is_download), key=rank)
    rule, evidence = _at_a_link(item, own) or _at_no_link(item, paper, own)
    outcome = rule.gives
    return ItemFinding(item, outcome.delivery, evidence, rule.id, outcome.part, outcome.cause)


def _in_article(item: Item, paper: Paper, own: list[JudgedLink]) -> ItemFinding | None:
    """An item that is in the article may be at a link too, but is never missed there."""
    if not (evidence := IN_ARTICLE.when(Search(item, paper, own))):
        return None
    found = _finding(item, paper, own)
    if found.delivery is Delivery.PRESENT:
        return found
    return ItemFinding(item, IN_ARTICLE.gives.delivery, evidence, IN_ARTICLE.id)


def _at_a_link(item: Item, own: list[JudgedLink]) -> tuple[LinkRule, str] | None:
    for rules, link in product(ROUNDS, own):
        for rule in rules:
            may_apply = not (link.tentative and rule.gives.delivery in LACKING)
            if may_apply and (evidence := rule.when(item, link)):
                return rule, evidence
    return None


def _at_no_link(item: Item, paper: Paper, own: list[JudgedLink]) -> tuple[SearchRule, str]:
    if item is Item.CODE:
        misleading = {id(end) for link in own if link.in_place_of_code for end in link.leads_to}
        own = [link for link in own if not (link.further_on and id(link) in misleading)]
    search = Search(item, paper, own)
    rule, evidence = next((rule, found) for rule in NOT_FOUND if (found := rule.when(search)))
    if search.promise and rule.gives.delivery is Delivery.UNVERIFIED:
        evidence = f"Promised in the paper. {evidence}"
    return rule, evidence


def _held(item: Item, link: JudgedLink) -> str | None:
    """The files at this link that are the item, whether or not a reader can get them."""
    inventory, contents = link.inventory, link.contents
    if item is Item.EVALUATION:
        return parts.evaluation(inventory)
    if (
        item is Item.DATA
        and not inventory.on_hub
        and (
            parts.has_only_examples(inventory)
            or parts.lone_appendices(inventory)
            or releases.is_only_a_reading_list(inventory)
        )
    ):
        return parts.own_data(inventory)
    if contents.content and classify.ITEM_OF.get(contents.content) is item:
        return contents.evidence
    if item is Item.CODE:
        return None if inventory.on_hub else releases.code_evidence(inventory)
    return parts.own_weights(inventory) if item is Item.WEIGHTS else parts.own_data(inventory)


def _delivered(item: Item, link: JudgedLink) -> str | None:
    """Those of `_held` that a reader can get. A demo's few files are not the paper's code."""
    is_demo = link.target.kind is Kind.HUB_SPACE and link.further_on
    return _held(item, link) if link.delivers and not is_demo else None


def _rest_to_come(item: Item, link: JudgedLink) -> promises.Promise | None:
    """The README's promise of more of the item, in a partial release."""
    waiting = promises.outstanding(link.inventory) if link.is_partial else []
    return next((promise for promise in waiting if promise.item is item), None)


def _only_a_start(item: Item, link: JudgedLink) -> str | None:
    promise = _rest_to_come(item, link)
    if promise and promise.part in (Part.CODE, Part.DATA) and (files := _delivered(item, link)):
        return f"Only {files}; {promise.evidence}"
    return None


def _present(item: Item, link: JudgedLink) -> str | None:
    if not (files := _delivered(item, link)):
        return None
    promise = _rest_to_come(item, link)
    return _with_place(f"{files}; {promise.evidence}" if promise else files, link)


def _gated(item: Item, link: JudgedLink) -> str | None:
    seen = link.observation
    if seen.status is not Status.RESTRICTED or link.is_download:
        return None
    if files := _held(item, link):
        return _with_place(files, link)
    if item in link.covers or HUB_ITEMS.get(link.target.kind) is item:
        gate = "a form" if seen.place is ResourceType.FORM else "a login or an approval"
        return _with_place(f"behind {gate}", link, always=True)
    return None


def _promised_in_readme(item: Item, link: JudgedLink) -> str | None:
    if link.inventory.on_hub and link.outcome is not LinkOutcome.PLACEHOLDER:
        return None  # a model card's to-do list is the whole project's
    for promise in promises.outstanding(link.inventory):
        if promise.item is item and not promise.withheld:
            said = (statement.sentence.lower() for statement in link.paper.statements)
            if promise.part is not Part.PROMPTS or any("prompt" in statement for statement in said):
                return promise.evidence
    return None


def _closed_download(item: Item, link: JudgedLink) -> str | None:
    working = link.working_downloads(item)
    if form := next((download for download, _ in working if urls.is_form(download.url)), None):
        return f"Behind a form. {form.line.cited}"
    if working and all(end and end.outcome is LinkOutcome.RESTRICTED for _, end in working):
        return f"{working[0][0].linked}, which needs a login or an approval"
    return None


def _download(item: Item, link: JudgedLink) -> str | None:
    working = link.working_downloads(item)
    for download, end in working:
        if end and end.observation.status is Status.AVAILABLE:
            return f"{download.linked}, which works; its files were not inspected"
    return f"{working[0][0].linked}, which was not inspected" if working else None


def _with_place(evidence: str, link: JudgedLink, always: bool = False) -> str:
    """The evidence with the name of its place, unless that is the paper's own repository."""
    if not (always or link.further_on or link.target.kind is not Kind.GITHUB_REPO):
        return evidence
    route = ROUTES.get(link.link.found_in)
    return f"{link.name}, {evidence}" + (f", {route}" if route else "")


def _tentative(search: Search) -> str | None:
    name = next((link.name for link in search.links if link.tentative), None)
    return name and f"{name} may not be the authors' own"


def _unread(search: Search) -> str | None:
    name = next((link.name for link in search.links if link.outcome is LinkOutcome.UNKNOWN), None)
    return name and f"It may be at {name}, which was not read"


def _only_promised(search: Search) -> str | None:
    has_gone = any(link.answer.watch.delivered and link.fails for link in search.links)
    if not search.promise or has_gone or leads.has_lead(search):
        return None
    return f"The paper: {quoted(search.promise.sentence)}"


def _no_link(search: Search) -> str | None:
    """A claim of the item that is not tied to any of the links that were checked."""
    said, own = search.said(Claim.RELEASED), search.links
    if search.said(Claim.ON_REQUEST) and not (said and own):
        return "Offered on request"
    if not own:
        return "No link to check"
    said = [statement for statement in said if not _gives_a_link(statement, search)]
    for statement in said:
        for name in A_PLACE.findall(statement.sentence.lower()):
            if not any(places.is_name_of(name, link.target.url) for link in own):
                return f"No link is given: {quoted(statement.sentence)}"
    in_the_body = all(statement.found_in in (FoundIn.FULLTEXT, FoundIn.FIELD) for statement in said)
    is_untied = said and in_the_body and not search.given
    return f"No link is given: {quoted(said[0].sentence)}" if is_untied else None


def _gives_a_link(statement: Statement, search: Search) -> bool:
    sentence = statement.sentence.lower()
    written = (link.written.lower() for link in search.paper.links if not link.via)
    return "://" in sentence or any(address in sentence for address in written)


_FORM = Example(CLAIMS_WEIGHTS, with_readme("Request the [weights](https://forms.gle/abc)."))
_ON_A_DRIVE = Example(CLAIMS_WEIGHTS, with_readme(f"Weights: {DRIVE}"))

IN_ARTICLE: SearchRule = Rule(
    "item.in-article",
    "An item that is said to be in the article or its supplement is not checked there.",
    lambda search: next(
        (f"The paper: {quoted(said.sentence)}" for said in search.said(Claim.IN_ARTICLE)), None
    ),
    gives=UNVERIFIED,
    examples=[examples.IN_ARTICLE],
    counterexamples=[examples.UNLINKED],
)
# The rules of one round are tried on every link before those of the next round.
ROUNDS: tuple[tuple[LinkRule, ...], ...] = (
    (absence.AWAITED_IN_OWN_FOLDER,),
    (
        absence.METHOD_LEFT_OUT,
        absence.NO_TRAINING_CODE,
        absence.NO_EVALUATION_SCRIPT,
        Rule(
            "item.only-a-start",
            "A few scripts or small files are not the item while the README says it is to come.",
            _only_a_start,
            gives=Outcome(Delivery.NOT_YET),
            examples=[with_readme("The code will be released soon.", {"demo.py": 4000})],
            counterexamples=[with_readme("The code will be released soon.", CODE)],
        ),
        Rule(
            "item.present",
            "An item is present when such files are at one of the paper's links.",
            _present,
            gives=Outcome(Delivery.PRESENT),
            examples=[CODE],
            counterexamples=[examples.PLACEHOLDER],
        ),
    ),
    (
        Rule(
            "item.gated",
            "An item is gated when its files, or the link given for it, need a login or a form.",
            _gated,
            gives=Outcome(Delivery.GATED),
            examples=[Example(facts={"status": Status.RESTRICTED})],
            counterexamples=[examples.MISSING],
        ),
    ),
    (
        Rule(
            "item.awaited-in-readme",
            "An item is not there yet when the README says that it is still to come.",
            _promised_in_readme,
            gives=Outcome(Delivery.NOT_YET),
            examples=[Example(CLAIMS_WEIGHTS, with_readme("- [ ] Release the checkpoints"))],
            counterexamples=[Example(CLAIMS_WEIGHTS, with_readme("- [ ] Release a demo"))],
        ),
    ),
    (
        Rule(
            "item.behind-a-form",
            "Weights or data that the README offers only through a form or a login are gated.",
            _closed_download,
            gives=Outcome(Delivery.GATED),
            examples=[_FORM, replace(_ON_A_DRIVE, answers={DRIVE: Observation(Status.RESTRICTED)})],
            counterexamples=[_ON_A_DRIVE],
        ),
        Rule(
            "item.offered-as-download",
            "A download that the README offers earns no credit until it is inspected.",
            _download,
            gives=UNVERIFIED,
            examples=[_ON_A_DRIVE],
            counterexamples=[_FORM],
        ),
    ),
    (absence.ASK_THE_AUTHORS,),
)
NOT_FOUND: tuple[SearchRule, ...] = (
    Rule(
        "item.tentative-link",
        "Nothing is called absent from a place that may well be someone else's.",
        _tentative,
        gives=UNVERIFIED,
        examples=[Example(CLAIMS_WEIGHTS, CODE, tentative=True)],
        counterexamples=[Example(CLAIMS_WEIGHTS, CODE)],
    ),
    Rule(
        "item.may-be-at-unread-link",
        "A link that gave no answer, or was not read, may hold the item.",
        _unread,
        gives=UNVERIFIED,
        examples=[Example(facts={"status": Status.UNKNOWN})],
        counterexamples=[examples.MISSING],
    ),
    absence.WITHDRAWN,
    absence.DEAD_DOWNLOADS,
    Rule(
        "item.promised-in-paper",
        "An item that the paper only promises is not there yet, unless it was there and has gone.",
        _only_promised,
        gives=Outcome(Delivery.NOT_YET),
        examples=["Our code will be released upon acceptance."],
        counterexamples=[Example(f"Code will be released at {URL}.", CODE)],
    ),
    Rule(
        "item.no-link",
        "An item that is offered on request, or in a place with no address, cannot be checked.",
        _no_link,
        gives=UNVERIFIED,
        examples=[
            examples.ON_REQUEST,
            examples.UNLINKED,
            Example(f"Our data are available on Hugging Face. Code is available at {URL}.", CODE),
        ],
        counterexamples=[
            examples.MISSING,
            Example(f"Our data are available on GitHub. Code is available at {URL}.", CODE),
        ],
    ),
    *leads.RULES,
    absence.LFS_REFUSES,
    absence.LINK_FAILS,
    absence.NOWHERE,
)
