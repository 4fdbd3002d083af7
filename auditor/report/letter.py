"""A draft message to a paper's authors, for the user to edit and send. Nothing is sent here."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from auditor.common.masking import masked
from auditor.common.text import ITEM_NAMES, counted, ended, listed, printable, some_of
from auditor.model import (
    FURTHER_ON,
    LACKING,
    Artifact,
    Assessment,
    Claim,
    Delivery,
    Item,
    Requirement,
    Verdict,
)
from auditor.model.collection import EMAIL
from auditor.report import wording
from auditor.report.views import gaps
from auditor.report.views.paper import item_label, own_artifacts, paper_view

FINDING_HEADER = "X-Auditor-Finding"  # by which a later command knows that a draft is out of date
WIDTH = 76
MAX_QUOTES = 2
MAX_LINKS = 5
MAX_NEEDED = 8
MAX_GAPS = 8
MAX_SUGGESTED = 3

_REQUESTS = {  # where there is no advice to quote
    Verdict.UNKNOWN: "This may well be a fault on our side. Could you confirm where the files are?",
    Verdict.NOT_STATED: "If there is code or data that readers may use, could you send us a link?",
    Verdict.PAGE_ONLY: "Could you confirm that the files can be downloaded there?",
    Verdict.IN_ARTICLE: "We have recorded that, and did not check the article's own files.",
    Verdict.NOT_SHARED: "We have recorded that, and ask for nothing.",
    Verdict.RESTRICTED: "Could you tell us how a reader can get access?",
}
_CLOSING = (
    "The check was {}, ran none of your code, and can be mistaken. If we have missed or "
    "misread something, please tell us, and we will correct our record."
)


def letter(assessment: Assessment, notice: str | None) -> str:
    """The message as plain text, with its subject."""
    return _laid_out([*_notice(notice), f"Subject: {_subject(assessment)}", *_body(assessment)])


def draft(assessment: Assessment, notice: str | None, finding: str) -> bytes:
    """The message as an `.eml` file, which a mail program opens as not yet sent."""
    from email.message import EmailMessage
    from email.policy import SMTP

    message = EmailMessage(SMTP)
    if addresses := assessment.case.paper.columns.get(EMAIL):
        message["To"] = addresses
    # In a header, "=?" begins encoded text, which may decode to a line break.
    message["Subject"] = _subject(assessment).replace("=?", "= ?")
    message["X-Unsent"] = "1"
    message[FINDING_HEADER] = finding
    message.set_content(_laid_out([*_notice(notice), *_body(assessment)]))
    return bytes(message)


def _notice(notice: str | None) -> list[str]:
    return [printable(f"[{notice}]")] if notice else []


def _subject(assessment: Assessment) -> str:
    return f'The materials for "{printable(paper_view(assessment).title)}"'


def _body(assessment: Assessment) -> Iterator[str]:
    """Quotes the claim, the finding and the fix, and asks to be corrected."""
    view = paper_view(assessment)
    yield "Dear authors,"
    yield printable(
        f'We are checking which materials readers can get for your paper "{view.title}".'
    )
    quotes = list(dict.fromkeys(quote.sentence for quote in view.quotes))[:MAX_QUOTES]
    if quotes:
        yield "The paper says:"
        yield from (printable(f"> {quote}") for quote in quotes)
    yield printable(f"What we found, without logging in: {_summary(assessment)} {view.checked}")
    yield "\n".join(_findings(assessment, quotes))
    yield from _request(assessment)
    yield _CLOSING.format("looked over by a person" if assessment.reviewed else "automatic")
    yield "With thanks,\n[Your name]"


def _summary(assessment: Assessment) -> str:
    """The finding, without the report's remarks on the overrides."""
    overrides = assessment.case.overrides
    if overrides.verdict:
        meaning = wording.VERDICTS[assessment.verdict].meaning
        return f"{meaning} {ended(overrides.verdict_reason or '')}"
    return assessment.summary.removesuffix(f" {overrides.outdated}")


def _laid_out(paragraphs: Iterable[str]) -> str:
    lines = (map(_wrapped, paragraph.split("\n")) for paragraph in paragraphs if paragraph)
    return "\n\n".join(map("\n".join, lines))


def _findings(assessment: Assessment, quotes: Sequence[str]) -> Iterator[str]:
    """A line for each link, and for each lacking item about which there is more to say."""
    own = own_artifacts(assessment)
    given = [artifact for artifact in own if artifact.link.found_in not in FURTHER_ON]
    for artifact in given[:MAX_LINKS]:
        detail = ended(_detail(artifact) or "The link works")
        yield printable(f"- {artifact.link.target.url}: {detail}")
    said = [*quotes, *filter(None, map(_detail, given[:MAX_LINKS]))]
    overrides = assessment.case.overrides
    has_files = any(artifact.contents.content for artifact in own) and not overrides.verdict
    for found in assessment.items:
        if found.delivery is Delivery.PRESENT:
            continue
        line = f"- {item_label(found)}: {wording.DELIVERIES[found.delivery].text.lower()}."
        if found.item in overrides.items:
            yield printable(f"{line} {ended(found.evidence)}")
        elif has_files and found.delivery is Delivery.UNVERIFIED:
            yield printable(line)  # the reason is about our check, and asks nothing of them
        elif has_files and not _repeats(found.evidence, said):
            said.append(found.evidence)
            yield printable(f"{line} {ended(found.evidence)}")


def _detail(artifact: Artifact) -> str:
    return artifact.answer.observation.reason or artifact.contents.evidence


def _repeats(evidence: str, said: Sequence[str]) -> bool:
    """Whether the letter already holds this evidence, or the words that it quotes."""
    quotation = evidence.partition(': "')[2].rpartition('"')[0].removesuffix("…")
    return any(
        evidence.endswith(text) or (quotation and quotation in masked(text)) for text in said
    )


def _request(assessment: Assessment) -> Iterator[str]:
    unmet = assessment.policy.unmet if assessment.policy else ()
    if unmet:
        names = listed([wording.REQUIREMENTS[requirement] for requirement in unmet])
        yield f"Our policy asks for {names}, and we could not find that."
    needed = assessment.needed[:MAX_NEEDED]
    if assessment.verdict is Verdict.ON_REQUEST and any(item.value in unmet for item in Item):
        needed = ()  # the usual advice allows restricted access, which would not meet the policy
    steps = [*needed, *_policy_steps(assessment, unmet, needed)]
    fixes = list(_fixes(assessment))
    if steps:
        yield "Could you do the following?"
    elif assessment.verdict in _REQUESTS:
        yield _REQUESTS[assessment.verdict]
    elif not fixes and (steps := list((assessment.advice or assessment.upkeep)[:MAX_SUGGESTED])):
        yield "Thank you for sharing your work. These steps are only suggestions:"
    elif not fixes and assessment.verdict in wording.NEED_ACTION:
        yield "Could you release what is missing, or tell us where it is?"
    yield "\n".join(printable(f"- {step}") for step in steps)
    yield from fixes


def _fixes(assessment: Assessment) -> Iterator[str]:
    """The gaps that a reader meets first, each with its place and its fix."""
    for artifact in own_artifacts(assessment) if assessment.fixes else ():
        if artifact.link.tentative or not (found := gaps.in_order(artifact.gaps or ())):
            continue
        lines, them = ("these lines", "them") if found[1:] else ("this line", "it")
        yield printable(
            f"As far as we can tell, {lines} of {artifact.link.target.url} would stop a reader. "
            f"Could you look at {them}?"
        )
        shown = [f"- {it.file}, line {it.line}: {gaps.fix_there(it)}" for it in found[:MAX_GAPS]]
        if rest := len(found[MAX_GAPS:]):
            shown.append(f"- We found {counted(rest, 'more gap')}, and can send the full list.")
        yield "\n".join(map(printable, shown))


def _policy_steps(
    assessment: Assessment, unmet: Sequence[Requirement], needed: Sequence[str]
) -> Iterator[str]:
    """What the policy asks for beyond what the paper itself offers."""
    asked = {found.item for found in assessment.items if needed and found.delivery in LACKING}
    claims = assessment.case.paper.claims
    for item in Item:
        if item.value not in unmet or item in asked:
            continue
        if claims.get(item) in (Claim.DECLINED, Claim.NOT_APPLICABLE):
            yield f"Tell us whether you ask for an exception for {ITEM_NAMES[item]}."
        else:
            yield f"Make {ITEM_NAMES[item]} public, and send us the link."
    if Requirement.LICENSE in unmet:
        bare = [
            artifact.link.target.url
            for artifact in own_artifacts(assessment)
            if wording.delivers(artifact.answer.observation.status, artifact.contents.content)
            and not artifact.license
        ]
        yield f"Add a licence to {some_of(bare) or 'what you release'}."
    if Requirement.ARCHIVAL in unmet:
        yield "Deposit a copy in an archive that gives a DOI, such as Zenodo, and send us the DOI."


def _wrapped(line: str) -> str:
    """Wraps a line for mail. An address stays whole."""
    indent = {"> ": "> ", "- ": "  "}.get(line[:2], "")
    return textwrap.fill(
        line,
        WIDTH,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
