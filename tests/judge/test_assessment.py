import pytest

from auditor.model import (
    Answer,
    Claim,
    FoundIn,
    Item,
    Kind,
    Observation,
    PaperOverrides,
    ResourceType,
    Role,
    Status,
    Watch,
)
from tests.judge.made import (
    CODE,
    DEMO,
    MISSING,
    PAGE,
    UNKNOWN,
    WEIGHTS,
    github,
    hub,
    judged,
    link,
    says,
    seen,
    web,
)

REPO, MODEL, SITE, NEXT = github(), hub(), web(), github("lab/next")
SPACE = hub(Kind.HUB_SPACE, "lab/demo")
GOOD, EMPTY = (REPO, seen(CODE)), (REPO, seen())
GATED = seen(WEIGHTS, status=Status.RESTRICTED)
SIGNPOST = REPO, seen(readme=f"The code has moved to {NEXT.url}.")
PROMISE = says(Item.CODE, claim=Claim.PROMISED, text="Code will be released.")
LATER_WEIGHTS = says(Item.WEIGHTS, claim=Claim.PROMISED, text="Weights will be released.")


def onward(target, via):
    return link(target, found_in=FoundIn.README, via=via)


CASES = {
    "code": ([GOOD], "available", "The code is there."),
    "code and weights": (
        [GOOD, (MODEL, seen(WEIGHTS))],
        "available",
        "The code and the model weights are there.",
    ),
    "a kept promise": ([PROMISE, GOOD], "available", "The code is there."),
    "an archive that could hold anything": (
        [(REPO, seen({"all.zip": 9000}))],
        "available",
        "Files are there, in a form that was not opened.",
    ),
    "gated weights": (
        [says(Item.WEIGHTS), GOOD, (MODEL, GATED)],
        "available",
        "The code is there; the model weights are gated.",
    ),
    "a second link unanswered": (
        [says(Item.WEIGHTS), GOOD, (MODEL, UNKNOWN)],
        "available",
        "The code is there; the link to lab/tidewater-7b could not be checked.",
    ),
    "a dead video": ([GOOD, (SITE, MISSING)], "available", "The code is there."),
    "a dead demo": ([GOOD, (SPACE, MISSING)], "available", "The code is there."),
    "a dead link further on": (
        [GOOD, (onward(MODEL, REPO), MISSING)],
        "available",
        "The code is there.",
    ),
    "a dead cited link": (
        [GOOD, (link(NEXT, role=Role.CITED), MISSING)],
        "available",
        "The code is there.",
    ),
    "a signpost": ([SIGNPOST, (onward(NEXT, REPO), seen(CODE))], "available", "The code is there."),
    "an open to-do": (
        [(REPO, seen(DEMO, "- [ ] Evaluation scripts"))],
        "partial",
        "The code is there; the evaluation scripts are still to come.",
    ),
    "training code withheld": (
        [(REPO, seen(DEMO, "We cannot share the training code."))],
        "partial",
        "Some code is there; the README says that the training code is not included.",
    ),
    "weights promised here and present there": (
        [(REPO, seen(DEMO, "- [ ] Checkpoints")), (MODEL, seen(WEIGHTS))],
        "partial",
        "The code and the model weights are there; more of the model weights are still to come.",
    ),
    "a second link dead": (
        [GOOD, (MODEL, MISSING)],
        "partial",
        "The code is there; the link to lab/tidewater-7b leads to nothing public.",
    ),
    "the only link for the data dead": (
        [GOOD, (link(SITE, Item.DATA), MISSING)],
        "partial",
        "The code is there; the link to lab.example/tidewater leads to nothing public.",
    ),
    "claimed weights absent": (
        [says(Item.CODE, Item.WEIGHTS), GOOD],
        "partial",
        "The code is there; the model weights, which the paper also names, could not be found.",
    ),
    "promised weights absent": (
        [LATER_WEIGHTS, GOOD],
        "partial",
        "The code is there; the model weights are still to come.",
    ),
    "a gate": (
        [(MODEL, GATED), (REPO, UNKNOWN)],
        "restricted",
        "The link to lab/tidewater-7b needs a login or an approval.",
    ),
    "no answer": (
        [PROMISE, (REPO, UNKNOWN), (NEXT, MISSING)],
        "unknown",
        "The link to lab/tidewater could not be checked.",
    ),
    "files not read": (
        [(REPO, Observation(Status.AVAILABLE, place=ResourceType.REPOSITORY))],
        "unknown",
        "The link to lab/tidewater works, but its files are not read yet.",
    ),
    "a lost address": (
        [says(link_lost=True)],
        "unknown",
        "The text refers to a link, but the input lost its address.",
    ),
    "a signpost to what is unanswered": (
        [SIGNPOST, (onward(NEXT, REPO), UNKNOWN)],
        "unknown",
        "The link to lab/tidewater points on to lab/next, which could not be checked.",
    ),
    "a promise": (
        [PROMISE],
        "promised",
        "A release is promised, and there is no link in the abstract.",
    ),
    "a promise with an address": (
        [PROMISE, (REPO, MISSING)],
        "promised",
        "A release is promised; the link to lab/tidewater leads to nothing public.",
    ),
    "nothing of use": (
        [EMPTY, (NEXT, MISSING)],
        "placeholder",
        "The link to lab/tidewater works, but nothing of use is there yet.",
    ),
    "a demo beside an empty repository": (
        [EMPTY, (onward(SPACE, REPO), seen({"app.py": 900}))],
        "placeholder",
        "The link to lab/tidewater works, but nothing of use is there yet.",
    ),
    "dead, beside an unanswered page": (
        [(REPO, MISSING), (SITE, UNKNOWN)],
        "broken",
        "The link to lab/tidewater leads to nothing public.",
    ),
    "promised, delivered, then gone": (
        [PROMISE, (REPO, Answer(MISSING, watch=Watch(delivered=True)))],
        "broken",
        "The link to lab/tidewater worked before, and now leads to nothing public.",
    ),
    "a page": (
        [(SITE, PAGE)],
        "page_only",
        "The link to lab.example/tidewater leads to a page whose contents cannot be inspected.",
    ),
    "a page that leads to an empty repository": (
        [(SITE, PAGE), (onward(REPO, SITE), seen())],
        "page_only",
        "The link to lab.example/tidewater points on to lab/tidewater, "
        "which holds nothing of use yet.",
    ),
    "on request": (
        [says(claim=Claim.ON_REQUEST)],
        "on_request",
        "The authors offer their material on request.",
    ),
    "a claim alone": (
        [says(Item.CODE)],
        "unlinked",
        "The paper says that it shares its work, but there is no link in the abstract.",
    ),
    "silence": (
        [],
        "not_stated",
        "There is no link in the abstract, and no statement about sharing.",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_verdict_and_summary(name):
    parts, verdict, summary = CASES[name]
    found = judged(*parts)
    assert (found.verdict, found.summary) == (verdict, summary)


def test_a_repaired_link_is_missing_only_if_every_reading_is():
    repaired = link(REPO, alternatives=(NEXT,))
    assert judged((repaired, MISSING)).verdict == "unknown"
    cited = link(NEXT, role=Role.CITED)
    assert judged((repaired, MISSING), (cited, MISSING)).verdict == "broken"
    found = judged((repaired, MISSING), (cited, seen(CODE)))
    assert (found.verdict, found.artifacts[0].link.target) == ("available", NEXT)


def test_ignoring_a_link_ignores_what_only_it_leads_to():
    ignored = PaperOverrides(ignored={SITE.identity: "Another group's page"})
    found = judged((SITE, PAGE), (onward(REPO, SITE), seen(CODE)), corrections=ignored)
    assert found.verdict == "not_stated"
    assert [artifact.ignored for artifact in found.artifacts] == ["Another group's page"] * 2


def test_the_user_has_the_last_word():
    corrections = PaperOverrides(verdict="available", verdict_reason="Sent by post")
    found = judged(EMPTY, corrections=corrections)
    assert (found.verdict, found.advice) == ("available", ())
    assert found.summary.startswith(
        'Set in the overrides: Sent by post. The rules would give "placeholder".'
    )
