"""A long input gives the same papers, whichever process reads them."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from msgspec import msgpack

from auditor import mentions
from auditor.audit import reading
from auditor.model import FoundIn, Passage, Record

SENTENCES = ["That is all.", "Code will be released.", "Code: https://github.com/lab/r{}."]
RECORDS = [Record((Passage(FoundIn.ABSTRACT, SENTENCES[n % 3].format(n)),)) for n in range(60)]


@pytest.fixture(autouse=True)
def calls(monkeypatch):
    """Makes every input long, and the second process always ready. Gives the calls made of it."""
    submit, made = ThreadPoolExecutor.submit, []

    def at_once(*arguments):
        made.append(submit(*arguments))
        wait(made)
        return made[-1]

    monkeypatch.setattr(reading, "PART", 1000)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr(ThreadPoolExecutor, "submit", at_once)
    return made


def assert_read_in_order(may_read_ahead=lambda: True):
    batches = (RECORDS[n : n + 2] for n in range(0, len(RECORDS), 2))
    read = reading.with_mentions(batches, may_read_ahead)
    pairs = [pair for batch, found in read for pair in zip(batch, found, strict=True)]
    assert repr(pairs) == repr([(it, mentions.read(it.passages)) for it in RECORDS])


def test_a_second_process_finds_the_same(calls):
    assert_read_in_order()
    assert sum(len(msgpack.decode(call.result())) for call in calls[1:]) > len(RECORDS) / 2


def test_a_second_process_that_cannot_start_is_not_missed(monkeypatch, tmp_path):
    monkeypatch.setattr("sys.executable", str(tmp_path / "no-python"))
    assert_read_in_order()


def test_a_text_that_cannot_be_sent_is_read_here():
    half_a_character = Passage(FoundIn.ABSTRACT, "Code \ud83d will be released.")
    records = [Record((half_a_character,))] * len(RECORDS)
    read = reading.with_mentions(([record] for record in records), lambda: True)
    found = [each for _, part in read for each in part]
    assert found == [mentions.read([half_a_character])] * len(records)


def test_nothing_is_read_ahead_of_a_look_up(calls):
    assert_read_in_order(may_read_ahead=lambda: False)
    assert not calls


def test_reading_ahead_may_end_half_way():
    answers = iter([True] * 9)
    assert_read_in_order(may_read_ahead=lambda: next(answers, False))
