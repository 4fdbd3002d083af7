import asyncio

import pytest

from auditor.net.exchange import Quota, QuotaSpent, Service
from auditor.net.limiter import Limiter
from tests.net.fakes import FakeClock


def limiter(**options):
    clock = FakeClock()
    return Limiter(Service("Main", "https://api.example", **options), clock), clock


def starts(limiter, clock, count, max_wait=120):
    """For each of so many workers: when it began, and how many were then at work."""
    began, working = [], set()

    async def work(number):
        async with limiter.turn(max_wait):
            working.add(number)
            began.append((round(clock.time), len(working)))
            await asyncio.sleep(0)
            working.remove(number)

    async def all_work():
        await asyncio.gather(*map(work, range(count)))

    asyncio.run(all_work())
    return began


def test_width():
    assert max(busy for _, busy in starts(*limiter(width=3), 20)) == 3


def test_pace():
    began = starts(*limiter(width=1, pace=(2, 10.0)), 5, max_wait=0)
    assert [time for time, _ in began] == [0, 0, 10, 10, 20]


def test_all_workers_pause_together():
    it, clock = limiter(width=4)
    it.pause(30)
    it.pause(5)
    assert {time for time, _ in starts(it, clock, 4)} == {30}


def test_no_more_requests_start_than_remain():
    it, clock = limiter(width=1)
    it.learn(Quota(2, 60))
    assert [time for time, _ in starts(it, clock, 4)] == [0, 0, 61, 61]


def test_a_long_wait_stops_the_service_with_advice():
    it, clock = limiter(advice="Set a token.")
    it.learn(Quota(0, 1800))
    with pytest.raises(QuotaSpent, match=r"within 31 min\. Set a token\."):
        starts(it, clock, 1)


def test_replies_out_of_order_give_back_nothing():
    it, _ = limiter()
    it.learn(Quota(5, 60))
    it.learn(Quota(7, 61))
    assert it.remaining == 5


def test_requests_that_were_not_counted_are_given_back():
    it, clock = limiter()
    it.learn(Quota(50, 60))
    starts(it, clock, 10)
    it.learn(Quota(49, 60))
    assert it.remaining == 49


def test_a_window_may_open_a_moment_before_it_was_expected():
    it, clock = limiter()
    it.learn(Quota(1, 10))
    clock.time = 9.5
    it.learn(Quota(4999, 3600))
    it.learn(Quota(0, 0))  # late, from the window before
    assert (it.remaining, it.wait) == (4999, 0)


def test_advice_comes_once_and_before_the_wait():
    clock, said = FakeClock(), []
    service = Service("Main", "https://api.example", advice="Set a token.")
    spent = Limiter(service, clock, lambda message: said.append((clock.time, message)))
    spent.learn(Quota(0, 59))
    starts(spent, clock, 3)
    assert said == [(0, "Waiting 60 s for Main. Set a token.")]


def test_an_allowance_that_no_reply_reports_is_counted():
    counted, clock = limiter(allowance=(2, 100.0), width=1)
    assert [began for began, _ in starts(counted, clock, 5)] == [0, 0, 101, 101, 202]
