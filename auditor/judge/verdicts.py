"""A paper's verdict, given by the first rule that fits."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from auditor.common.rules import URL, Example, Rule
from auditor.common.text import listed, quoted
from auditor.judge import examples
from auditor.judge.examples import (
    CLAIMS_DATA,
    CLAIMS_WEIGHTS,
    CODE,
    MISSING,
    PLACEHOLDER,
    with_readme,
)
from auditor.judge.items import name_of
from auditor.judge.links import FAILURES, JudgedLink, LinkOutcome
from auditor.model import (
    Case,
    Claim,
    FoundIn,
    ItemFinding,
    PaperOverrides,
    Status,
    Step,
    Verdict,
)


class Situation(NamedTuple):
    """All that a verdict depends on."""

    case: Case
    links: Sequence[JudgedLink]
    shortfalls: Sequence[ItemFinding]

    def links_that(self, *outcomes: LinkOutcome) -> str:
        """The names of the links that count and have one of these outcomes."""
        return listed(
            [link.name for link in self.links if link.counts and link.outcome in outcomes]
        )

    def sentence_that(self, claim: Claim) -> str | None:
        """The sentence that makes this claim, if the paper makes no stronger one."""
        paper = self.case.paper
        if paper.claim is not claim:
            return None
        return next(
            quoted(statement.sentence) for statement in paper.statements if statement.claim is claim
        )


def verdict_of(situation: Situation) -> tuple[Verdict, Step]:
    """The verdict, and the rule that gave it."""
    return next(
        (rule.gives, rule.step(evidence)) for rule in RULES if (evidence := rule.when(situation))
    )


def _partial_content(situation: Situation) -> str | None:
    counting = (link for link in situation.links if link.counts and not link.tentative)
    partial = [link.name for link in counting if link.is_partial]
    return situation.links_that(LinkOutcome.DELIVERS) and listed(partial)


def _lacking_item(situation: Situation) -> str | None:
    if situation.links_that(LinkOutcome.DELIVERS) and situation.shortfalls:
        return listed([name_of(finding) for finding in situation.shortfalls])
    claims = situation.case.paper.claims
    released = {item for item, claim in claims.items() if claim is Claim.RELEASED}
    counting = (link for link in situation.links if link.counts)
    return listed([link.name for link in counting if link.in_place_of_code & released])


def _lost_link(situation: Situation) -> str | None:
    if situation.case.overrides.added:
        return None
    statements = situation.case.paper.statements
    return next(
        (quoted(statement.sentence) for statement in statements if statement.link_lost), None
    )


def _doubtful_link(situation: Situation) -> str | None:
    given = (link for link in situation.links if link.is_own and not link.further_on)
    failing = [link.name for link in given if link.fails]
    return situation.sentence_that(Claim.RELEASED) and listed(failing)


def _open_promise(situation: Situation) -> str | None:
    if any(link.is_own and link.answer.watch.delivered for link in situation.links):
        return None
    return situation.sentence_that(Claim.PROMISED)


_ONLY_DATA = with_readme(f"Download the data: {examples.DRIVE}", {})
_TWO_LINKS = f"Code is available at {URL}. Our data is available at {URL}-data."

NOTHING_STATED = Step("verdict.not-stated", "No claim and no own link in the text that was read")

# Each test returns its evidence, or nothing if the rule does not fit.
RULES: tuple[Rule[Callable[[Situation], str | None], Verdict], ...] = (
    Rule(
        "verdict.partial-content",
        "A release is partial when its README says that a central part is not there.",
        _partial_content,
        gives=Verdict.PARTIAL,
        examples=[with_readme("- [ ] Release the training code")],
        counterexamples=[examples.DEMO],
    ),
    Rule(
        "verdict.partial-links",
        "A release is partial when one of its links delivers and another fails.",
        lambda paper: paper.links_that(LinkOutcome.DELIVERS) and paper.links_that(*FAILURES),
        gives=Verdict.PARTIAL,
        examples=[Example(_TWO_LINKS, CODE, answers={f"{URL}-data": PLACEHOLDER})],
        counterexamples=[Example(_TWO_LINKS, CODE)],
    ),
    Rule(
        "verdict.partial-items",
        "A release is partial when code, weights or data that the paper names are not there.",
        _lacking_item,
        gives=Verdict.PARTIAL,
        examples=[Example(CLAIMS_WEIGHTS, CODE), Example(CLAIMS_DATA, _ONLY_DATA)],
        counterexamples=[Example(CLAIMS_WEIGHTS, CODE | {"download.sh": 900}), _ONLY_DATA],
    ),
    Rule(
        "verdict.available",
        "The work is available when one of the paper's links gives code, weights or data.",
        lambda paper: paper.links_that(LinkOutcome.DELIVERS),
        gives=Verdict.AVAILABLE,
        examples=[CODE],
        counterexamples=[PLACEHOLDER],
    ),
    Rule(
        "verdict.restricted",
        "The work is restricted when a reader needs a login, an approval or a form to get it.",
        lambda paper: paper.links_that(LinkOutcome.RESTRICTED),
        gives=Verdict.RESTRICTED,
        examples=[Example(facts={"status": Status.RESTRICTED})],
        counterexamples=[MISSING],
    ),
    Rule(
        "verdict.unanswered",
        "A link that gave no answer, or whose files are not read yet, may still hold the work.",
        lambda paper: paper.links_that(LinkOutcome.UNKNOWN),
        gives=Verdict.UNKNOWN,
        examples=[Example(facts={"status": Status.UNKNOWN}), Example(facts={"tree": None})],
        counterexamples=[MISSING],
    ),
    Rule(
        "verdict.lost-link",
        "Nothing can be said of a link whose address the input lost.",
        _lost_link,
        gives=Verdict.UNKNOWN,
        examples=["Code is available at this https URL."],
        counterexamples=[examples.UNLINKED],
    ),
    Rule(
        "verdict.promised",
        "A promise explains an empty or missing link, unless something was delivered before.",
        _open_promise,
        gives=Verdict.PROMISED,
        examples=[Example(f"Code will be released at {URL}.", PLACEHOLDER)],
        counterexamples=[Example(f"Code will be released at {URL}.", CODE)],
    ),
    Rule(
        "verdict.placeholder",
        "A link that works and holds nothing of use is a placeholder.",
        lambda paper: paper.links_that(LinkOutcome.PLACEHOLDER),
        gives=Verdict.PLACEHOLDER,
        examples=[PLACEHOLDER],
        counterexamples=[CODE],
    ),
    Rule(
        "verdict.broken",
        "A link is broken when it leads to nothing public, or to something that was taken down.",
        lambda paper: paper.links_that(LinkOutcome.BROKEN),
        gives=Verdict.BROKEN,
        examples=[MISSING, Example(facts={"status": Status.BLOCKED})],
        counterexamples=[Example(facts={"status": Status.UNKNOWN})],
    ),
    Rule(
        "verdict.page-only",
        "A page, an account or a drive cannot be inspected, so it earns neither credit nor blame.",
        lambda paper: paper.links_that(LinkOutcome.PAGE),
        gives=Verdict.PAGE_ONLY,
        examples=[examples.PAGE],
        counterexamples=[PLACEHOLDER],
    ),
    Rule(
        "verdict.on-request",
        "With no link to check, an offer to send the material is all that a reader has.",
        lambda paper: paper.sentence_that(Claim.ON_REQUEST),
        gives=Verdict.ON_REQUEST,
        examples=[examples.ON_REQUEST],
        counterexamples=[examples.UNLINKED],
    ),
    Rule(
        "verdict.doubtful-link",
        "Nothing can be said of a release whose one link fails, if that link may be another's.",
        _doubtful_link,
        gives=Verdict.UNKNOWN,
        examples=[Example(facts={"status": Status.MISSING}, tentative=True)],
        counterexamples=[MISSING],
    ),
    Rule(
        "verdict.unlinked",
        "A paper that says it shares its work, and does not say where, cannot be checked.",
        lambda paper: paper.sentence_that(Claim.RELEASED),
        gives=Verdict.UNLINKED,
        examples=[examples.UNLINKED],
        counterexamples=[examples.ON_REQUEST],
    ),
    Rule(
        "verdict.in-article",
        "What is said to be in the article or its supplement needs no link.",
        lambda paper: paper.sentence_that(Claim.IN_ARTICLE),
        gives=Verdict.IN_ARTICLE,
        examples=[examples.IN_ARTICLE],
        counterexamples=[examples.UNLINKED],
    ),
    Rule(
        "verdict.not-shared",
        "Authors who decline to share, or have nothing to share, have said so and owe no link.",
        lambda paper: (
            paper.sentence_that(Claim.DECLINED) or paper.sentence_that(Claim.NOT_APPLICABLE)
        ),
        gives=Verdict.NOT_SHARED,
        examples=[examples.DECLINED, "No new data were generated."],
        counterexamples=[examples.IN_ARTICLE],
    ),
    Rule(
        "verdict.not-understood",
        "Nothing can be said of an availability statement that no rule understands.",
        lambda paper: next((quoted(said.sentence) for said in paper.case.paper.statements), None),
        gives=Verdict.UNKNOWN,
        examples=[Example("# Data availability\n\nSee the ledgers.", found_in=FoundIn.FULLTEXT)],
        counterexamples=[examples.DECLINED],
    ),
    Rule(
        NOTHING_STATED.rule,
        "A paper with no claim and no link of its own has said nothing to compare.",
        lambda _: NOTHING_STATED.evidence,
        gives=Verdict.NOT_STATED,
        examples=["We study tides at twelve sites."],
        counterexamples=[examples.UNLINKED],
    ),
)
OVERRIDE: Rule[Callable[[PaperOverrides], str]] = Rule(
    "verdict.override",
    "A verdict that the user sets in the overrides wins over the one that the rules give.",
    lambda overrides: overrides.verdict_reason or "Set in the overrides",
    examples=[Example(files=PLACEHOLDER, verdict=Verdict.AVAILABLE)],
    counterexamples=[PLACEHOLDER],
)
