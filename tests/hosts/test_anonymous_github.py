import pytest

from tests.driver import GH
from tests.hosts.lab import paths
from tests.net.fakes import reply

LINK = "https://anonymous.4open.science/r/tide-1A2B/README.md"
TOP = [{"name": "README.md", "size": 6}, {"name": "src"}, {"name": "tests"}]
EXPIRED = reply(410, {"error": "repository_expired"})


@pytest.fixture
def live(lab):
    lab.on("tide-1A2B/files/$", reply(200, TOP))
    lab.on("path=src$", reply(200, [{"name": "run.py", "size": 900}]))
    lab.on("file/README.md$", reply(200, b"# Tide"))
    return lab


def test_folders_are_opened_until_code_shows(live):
    seen = live.see(LINK)
    assert (paths(seen), seen.tree.complete) == (["README.md", "src/run.py"], False)
    assert seen.readme == "# Tide" and not live.asked("options|/r/")


def test_a_readme_that_fails_is_not_taken_for_none(live):
    live.on("file/README.md$", reply(403, "<title>Blocked</title>"))
    assert live.see(LINK).status == "unknown"


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (EXPIRED, "missing"),
        (reply(404, {"error": "repo_not_found"}), "missing"),
        (reply(425, {"error": "repository_not_ready"}), "unknown"),
        (reply(401, {"error": "not_connected"}), "unknown"),
        (reply(404, "<title>Not found</title>"), "unknown"),
        (reply(200, []), "unknown"),
    ],
)
def test_other_answers(lab, answer, status):
    lab.on("/files/", answer)
    assert lab.see(LINK).status == status


def test_an_expired_link_may_send_its_reader_on(lab):
    lab.on("/files/", EXPIRED)
    lab.on("/options", reply(200, {"url": f"{GH}/lab/tide"}))
    assert lab.see(LINK).redirect == f"{GH}/lab/tide"


def test_the_listing_itself_may_redirect_to_the_repository(lab):
    lab.on("/files/", reply(302, "", {"location": f"{GH}/lab/tide"}))
    assert lab.see(LINK).redirect == f"{GH}/lab/tide" and len(lab.asked()) == 1
