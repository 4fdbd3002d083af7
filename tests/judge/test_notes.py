import pytest

from auditor.model import Answer, ChangeKind, Kind, Observation, ResourceType, Status, Target, Watch
from tests.judge.made import CODE, MISSING, github, hub, judged, seen, web

REPO = github()


@pytest.mark.parametrize(
    ("target", "answer", "note"),
    [
        (
            github(path="pull/7"),
            seen(CODE, place=ResourceType.PULL_REQUEST, stars=9000),
            "The link is to a pull request; the stars belong to the whole repository.",
        ),
        (
            REPO,
            seen(CODE, branch="dev", default_branch="main"),
            "The files are on the branch dev, not on main.",
        ),
        (
            web("anonymous.4open.science/r/tide-1"),
            seen(CODE),
            "This is an anonymous link for peer review; such links expire.",
        ),
        (hub(Kind.HUB_SPACE), seen(CODE, stage="PAUSED"), "The Space is paused."),
        (
            REPO,
            Answer(MISSING, watch=Watch(doubt=ChangeKind.VANISHED)),
            "The link has stopped working since an earlier check. This is not confirmed yet.",
        ),
        (
            REPO,
            Answer(seen(CODE), "2026-03-02T10:00:00Z", trouble="HTTP 503"),
            "The latest check got no answer: HTTP 503. This is the answer of 2026-03-02.",
        ),
    ],
)
def test_note(target, answer, note):
    assert judged((target, answer)).artifacts[0].notes == (note,)


def test_an_account_suggests_the_repository_that_the_paper_names():
    members = tuple(f"https://github.com/lab/{name}" for name in ("dotfiles", "Tidewater-code"))
    account = Target(Kind.GITHUB_OWNER, "github:lab", "https://github.com/lab", "lab")
    found = judged(
        (account, Observation(Status.AVAILABLE, place=ResourceType.ACCOUNT, members=members))
    )
    assert (found.verdict, found.artifacts[0].suggestion) == ("page_only", members[1])
