"""What the reports call each value, in one place for every format."""

from typing import NamedTuple

from auditor.common.licences import UNIDENTIFIED
from auditor.common.text import ITEM_NAMES, capitalised, listed
from auditor.model import (
    ChangeKind,
    Compliance,
    Content,
    Delivery,
    FoundIn,
    Kind,
    PolicyResult,
    Requirement,
    Status,
    Verdict,
)


class Label(NamedTuple):
    text: str
    tone: str  # good, fair, gated, waiting, bad, neutral or unsure; a colour in each format
    meaning: str = ""


# Best first, as counts are shown. `unknown` is no finding, so it comes last and apart.
VERDICTS = {
    Verdict.AVAILABLE: Label("Available", "good", "Anyone can get the files."),
    Verdict.PARTIAL: Label("Partly released", "fair", "Some files are there, and some are not."),
    Verdict.RESTRICTED: Label("Restricted", "gated", "Behind a login, an approval or a form."),
    Verdict.ON_REQUEST: Label("On request", "gated", "The authors offer it on request."),
    Verdict.IN_ARTICLE: Label(
        "In the article", "neutral", "Said to be in the article or its supplement."
    ),
    Verdict.PAGE_ONLY: Label(
        "Page only", "neutral", "The link works, but its contents cannot be inspected."
    ),
    Verdict.PROMISED: Label("Promised", "waiting", "A release is promised, and not found yet."),
    Verdict.UNLINKED: Label("No link given", "waiting", "Said to be shared, with no link."),
    Verdict.PLACEHOLDER: Label("Placeholder", "bad", "The link works; nothing of use is there."),
    Verdict.BROKEN: Label("Broken link", "bad", "The link leads to nothing public."),
    Verdict.NOT_SHARED: Label(
        "Not shared", "neutral", "The authors do not share it, or have nothing to share."
    ),
    Verdict.NOT_STATED: Label(
        "Not stated", "neutral", "No link and no statement in the text that was read."
    ),
    Verdict.UNKNOWN: Label("Could not check", "unsure", "This says nothing about the paper."),
}
NEED_ACTION = (  # worst first
    Verdict.BROKEN,
    Verdict.PLACEHOLDER,
    Verdict.UNLINKED,
    Verdict.PROMISED,
    Verdict.PARTIAL,
)
OTHERS = (
    Verdict.UNKNOWN,
    Verdict.AVAILABLE,
    Verdict.RESTRICTED,
    Verdict.ON_REQUEST,
    Verdict.IN_ARTICLE,
    Verdict.PAGE_ONLY,
    Verdict.NOT_SHARED,
    Verdict.NOT_STATED,
)
ORDER = (*NEED_ACTION, *OTHERS)
COLOURS = {  # of bars and dots; each is at least 3:1 against both white and GitHub's dark page
    "good": "#2a9150",
    "fair": "#869a1c",
    "gated": "#4285d6",
    "waiting": "#c98209",
    "bad": "#d9493e",
    "neutral": "#878f99",
    "unsure": "#9672d4",
}
VERDICT_COLOURS = {verdict: COLOURS[label.tone] for verdict, label in VERDICTS.items()} | {
    Verdict.ON_REQUEST: "#1f97a8",
    Verdict.IN_ARTICLE: "#5f9488",
    Verdict.NOT_SHARED: "#8a7a9b",
    Verdict.PAGE_ONLY: "#9a7b63",
    Verdict.UNLINKED: "#e0661f",
    Verdict.PLACEHOLDER: "#d1559f",
}

NOT_ASKED = "the work shows no sign of training, so the other items are not asked"
UPKEEP = "Optional upkeep"
NO_GROUP = "not given"
ITEMS = {item: capitalised(name.removeprefix("the ")) for item, name in ITEM_NAMES.items()}
DELIVERIES = {
    Delivery.PRESENT: Label("Present", "good"),
    Delivery.GATED: Label("Gated", "gated"),
    Delivery.NOT_YET: Label("Not yet", "waiting"),
    Delivery.ABSENT: Label("Not found", "bad"),
    Delivery.UNVERIFIED: Label("Not verified", "neutral"),
}
REQUIREMENTS = {
    Requirement.CODE: "public code",
    Requirement.DATA: "public data",
    Requirement.WEIGHTS: "public model weights",
    Requirement.CLAIMED: "all that the paper claims",
    Requirement.LICENSE: "a licence",
    Requirement.ARCHIVAL: "an archived copy with a DOI",
    Requirement.NO_GAPS: "code with no gaps",
}
_POLICY_RESULTS = {
    PolicyResult.PASS: "Meets the policy.",
    PolicyResult.FAIL: "Does not meet the policy, which requires {}.",
    PolicyResult.UNDECIDED: "Undecided under the policy. Not verified: {}.",
}
_STATUSES = {
    Status.AVAILABLE: Label("Link works", "neutral"),
    Status.RESTRICTED: Label("Restricted", "gated"),
    Status.MISSING: Label("Not found", "bad"),
    Status.BLOCKED: Label("Taken down", "bad"),
    Status.UNKNOWN: Label("Could not check", "unsure"),
    Status.SKIPPED: Label("Not contacted", "unsure"),
}
_CONTENTS = {
    Content.CODE: Label("Code", "good"),
    Content.PARTIAL: Label("Partly there", "fair"),
    Content.WEIGHTS: Label("Model weights", "good"),
    Content.DATA: Label("Data", "good"),
    Content.PLACEHOLDER: Label("Placeholder", "bad"),
}
KINDS = {
    Kind.GITHUB_REPO: "GitHub repository",
    Kind.GITHUB_OWNER: "GitHub account",
    Kind.HUB_MODEL: "Hugging Face model",
    Kind.HUB_DATASET: "Hugging Face dataset",
    Kind.HUB_SPACE: "Hugging Face Space",
    Kind.HUB_COLLECTION: "Hugging Face collection",
    Kind.HUB_OWNER: "Hugging Face account",
}
PLACES = {
    FoundIn.ABSTRACT: "the abstract",
    FoundIn.COMMENT: "the comments",
    FoundIn.FIELD: "a field of the input",
    FoundIn.FULLTEXT: "the full text",
    FoundIn.OVERRIDE: "the overrides",
    FoundIn.HUB_PAPER_PAGE: "the Hub's page for the paper",
    FoundIn.PROJECT_PAGE: "the project page",
    FoundIn.README: "the README",
    FoundIn.COLLECTION: "the collection",
}
_UNNAMED_LICENCES = {
    UNIDENTIFIED: "unidentified licence",
    "other": "other licence",  # these two are the Hub's
    "unknown": "unknown licence",
}
CHANGES = {
    ChangeKind.VANISHED: Label("Vanished", "bad"),
    ChangeKind.EMPTIED: Label("Emptied", "bad"),
    ChangeKind.GATED: Label("Gated", "bad"),
    ChangeKind.REPLACED: Label("Replaced", "bad"),
    ChangeKind.RELEASED: Label("Released", "good"),
    ChangeKind.RESTORED: Label("Restored", "good"),
    ChangeKind.MOVED: Label("Moved", "neutral"),
    ChangeKind.ARCHIVED: Label("Archived", "neutral"),
    ChangeKind.RELICENSED: Label("Relicensed", "neutral"),
    ChangeKind.NEW_RELEASE: Label("New release", "good"),
}


def state(status: str, content: str | None) -> Label:
    """What a reader finds at a link, in a word or two."""
    if content and status == Status.AVAILABLE:
        return _CONTENTS[Content(content)]
    return _STATUSES[Status(status)]


def standing(policy: Compliance | None, reviewed: bool) -> str:
    """Sentences on how a paper meets the policy and on its review. Empty if there is neither."""
    review = "Reviewed by a person." if reviewed else ""
    if not policy:
        return review
    names = listed([REQUIREMENTS[name] for name in policy.unmet or policy.undecided])
    return f"{_POLICY_RESULTS[policy.result].format(names)} {review}".rstrip()


def delivers(status: str, content: str | None) -> bool:
    return status == Status.AVAILABLE and content not in (None, Content.PLACEHOLDER)


def licence(name: str | None) -> str:
    return _UNNAMED_LICENCES.get(name, name) if name else "no licence"


def and_more(count: int) -> str:
    return f" and {count:,} more" if count > 0 else ""
