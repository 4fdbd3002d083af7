import asyncio
from dataclasses import replace

import pytest

from auditor.model import Allowance
from auditor.net import Client, Request, Service, Services, Stopped, Unanswered
from auditor.net.services import header_quota
from auditor.net.transport import TimedOut, Transient, Unverified
from tests.net.fakes import FakeClock, FakeTransport, in_turn, reply

ROOT = "https://api.example"
MAIN = Service("Main", ROOT, "secret", health=f"{ROOT}/health", quota=header_quota)
SITE = Services.site(ROOT)
OK = reply(200, {"ok": True})


class Rig:
    def __init__(self, answer, max_wait=120):
        self.clock, self.transport = FakeClock(), FakeTransport(answer)
        self.client = Client(max_wait, transport=self.transport, clock=self.clock)

    def fetch(self, service=MAIN, count=1):
        """The last of so many requests: its reply, or its failure."""

        async def fetch():
            for _ in range(count):
                try:
                    outcome = await self.client.fetch(Request(service, f"{ROOT}/thing"))
                except Unanswered as failure:
                    outcome = failure
            return outcome

        return asyncio.run(fetch())


def quota(remaining, seconds, status=200):
    headers = {"x-ratelimit-remaining": str(remaining), "x-ratelimit-reset": str(seconds)}
    return reply(status, headers=headers)


@pytest.mark.parametrize(
    "fault",
    [reply(500), reply(408), reply(429), reply(200, b'{"ha'), Transient("Cut."), TimedOut("Slow.")],
)
def test_a_passing_fault_is_retried(fault):
    rig = Rig(in_turn(fault, OK))
    assert rig.fetch().json() == {"ok": True} and len(rig.transport.sent) == 2


@pytest.mark.parametrize(
    ("fault", "attempts"),
    [(reply(503), 5), (TimedOut("Slow."), 2), (Unverified("Bad."), 1), (Unanswered("Large."), 1)],
)
def test_attempts_are_bounded(fault, attempts):
    rig = Rig(in_turn(fault))
    assert isinstance(rig.fetch(SITE), Unanswered) and len(rig.transport.sent) == attempts
    assert rig.clock.time < 4


def test_a_refusal_is_an_answer():
    rig = Rig(in_turn(reply(404)))
    assert rig.fetch().status == 404 and len(rig.transport.sent) == 1


def test_a_failing_site_is_left_alone_and_leaves_the_run_finished():
    rig = Rig(in_turn(reply(503)))
    assert isinstance(rig.fetch(SITE, count=50), Stopped)
    assert len(rig.transport.sent) == 15 and not rig.client.unfinished


@pytest.mark.parametrize("fault", [reply(503), Unverified("Bad."), reply(200, "<p>Free Wi-Fi")])
def test_a_main_service_that_is_down_leaves_the_run_unfinished(fault):
    rig = Rig(in_turn(fault))
    assert isinstance(rig.fetch(count=50), Stopped) and len(rig.transport.sent) <= 10
    assert rig.client.unfinished["Main"].startswith("Main is not answering")


def test_one_failing_address_is_no_outage_but_many_in_a_row_are():
    rig = Rig(lambda request: quota(0, 3600) if request.url == MAIN.health else reply(500))
    assert not isinstance(rig.fetch(count=24), Stopped) and not rig.client.unfinished
    assert isinstance(rig.fetch(), Stopped) and rig.client.unfinished


def test_one_refusal_among_other_faults_stops_nothing():
    rig = Rig(in_turn(*[reply(500)] * 4, reply(429), OK))
    assert rig.fetch(count=2).status == 200 and not rig.client.unfinished


def test_a_service_that_keeps_refusing_is_left_alone():
    rig = Rig(in_turn(reply(429, headers={"retry-after": "1"})))
    assert "fewer requests" in str(rig.fetch(count=9)) and len(rig.transport.sent) == 5


def test_retry_after_is_obeyed():
    rig = Rig(in_turn(reply(429, headers={"retry-after": "90"}), OK))
    assert rig.fetch().status == 200 and rig.clock.time == pytest.approx(90)


@pytest.mark.parametrize(("service", "max_wait"), [(MAIN, 60), (SITE, 120)])
def test_a_wait_that_is_too_long_is_not_begun(service, max_wait):
    rig = Rig(in_turn(reply(429, headers={"retry-after": "90"}), OK), max_wait)
    assert "within 2 min" in str(rig.fetch(service)) and rig.clock.time < 1
    assert bool(rig.client.unfinished) == service.trusted


def test_a_quota_is_waited_for_before_any_refusal():
    rig = Rig(in_turn(quota(0, 30), quota(99, 3600)))
    rig.fetch()
    assert rig.client.allowances() == [Allowance("Main", 0, 31)]
    assert rig.fetch().status == 200 and rig.clock.time == pytest.approx(31)


def test_a_refused_token_says_nothing_of_the_quota():
    assert Rig(in_turn(quota(0, 3600, status=401))).fetch(count=2).status == 401


def test_optional_requests_wait_for_nothing_and_leave_nothing_undone():
    rig = Rig(in_turn(quota(0, 30)))
    with rig.client.optional():
        assert isinstance(rig.fetch(count=2), Stopped)
    assert (rig.clock.time, rig.client.unfinished, rig.client.max_wait) == (0, {}, 120)


def test_a_wait_on_one_service_stalls_no_other():
    rig = Rig(in_turn(quota(0, 3600), OK))
    assert isinstance(rig.fetch(count=2), Stopped)
    assert rig.fetch(replace(MAIN, name="Other")).status == 200


def test_a_redirect_loop_ends():
    rig = Rig(in_turn(reply(302, headers={"location": "/thing"})))
    assert "without end" in str(rig.fetch()) and len(rig.transport.sent) == 10


@pytest.mark.parametrize(
    ("location", "token"),
    [
        ("/moved", "secret"),
        ("http://api.example/moved", None),
        ("https://api.example:8443/moved", None),
        ("https://api.example.other.example/", None),
        ("https://api.example@other.example/", None),
        ("//other.example/", None),
    ],
)
def test_a_token_follows_a_redirect_only_within_its_origin(location, token):
    rig = Rig(in_turn(reply(307, headers={"location": location}), OK))
    rig.fetch()
    assert [request.token for request in rig.transport.sent] == ["secret", token]
    assert "secret" not in repr(rig.transport.sent)
