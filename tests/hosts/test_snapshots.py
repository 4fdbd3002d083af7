import asyncio

import pytest

from auditor.mentions import target_of
from tests.driver import GH
from tests.net.fakes import reply

LOST = f"{GH}/lab/tide/tree/main/src"
CAPTURE = "https://web.archive.org/web/2024/https://github.com/lab/tide"


def capture(status):
    return reply(200, {"archived_snapshots": {"closest": {"url": CAPTURE, "status": status}}})


def search(lab, url=LOST):
    return asyncio.run(lab.start().archived_copy(target_of(url)))


def test_software_heritage_comes_first_for_a_repository(lab):
    lab.on(f"origin/{GH}/lab/tide/visit", reply(200, {"snapshot": "ab12"}))
    copy, answered = search(lab)
    assert copy.endswith(f"?origin_url={GH}/lab/tide") and answered and not lab.asked("wayback")


def test_a_page_is_looked_for_in_the_wayback_machine_alone(lab):
    lab.on("wayback", capture("200"))
    assert search(lab, "https://lab.example/") == (CAPTURE, True)
    assert not lab.asked("heritage")


def test_a_visit_with_no_snapshot_and_a_captured_error_are_no_copies(lab):
    lab.on("heritage", reply(200, {"snapshot": None}))
    lab.on("wayback", capture("404"))
    assert search(lab) == (None, True)


@pytest.mark.parametrize(
    "failure", [reply(503), reply(200, "<title>A check</title>"), reply(200, [])]
)
def test_an_archive_that_fails_is_asked_another_time(lab, failure):
    lab.on("heritage", failure)
    assert search(lab) == (None, False)
    lab.on("wayback", capture("200"))
    assert search(lab) == (CAPTURE, True)


def test_the_wayback_machine_is_asked_again_without_the_scheme(lab):
    lab.on("url=lab.example", capture("200"))
    assert search(lab, "https://lab.example/") == (CAPTURE, True)
