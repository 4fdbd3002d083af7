import os
import time
from concurrent.futures import CancelledError

import pytest

from auditor.common.processes import MAX_MEMORY, ChildProcesses, Crashed
from auditor.model import AuditError


@pytest.fixture
def children():
    children = ChildProcesses()
    yield children
    children.close()


def test_one_process_serves_many_calls(children):
    assert children.call(30, os.getpid) == children.call(30, os.getpid) != os.getpid()


@pytest.mark.parametrize("call", [(os.abort,), (int, "x")], ids=["abort", "exception"])
def test_a_crash_costs_one_call(children, call):
    with pytest.raises(Crashed):
        children.call(30, *call)
    assert children.call(30, abs, -1) == 1


@pytest.mark.skipif(not hasattr(os, "sched_getaffinity"), reason="only Linux holds the limit")
def test_memory_is_limited(children):
    with pytest.raises(Crashed):
        children.call(30, bytes, 2 * MAX_MEMORY)


def test_a_hang_costs_one_call(children):
    with pytest.raises(TimeoutError):
        children.call(0.2, time.sleep, 600)
    assert children.call(30, abs, -1) == 1


def test_what_a_child_prints_does_not_spoil_its_reply(children):
    assert children.call(30, os.write, 1, b"noise") == 5


def test_nothing_starts_after_closing(children):
    children.close()
    with pytest.raises(CancelledError):
        children.call(30, os.getpid)


def test_a_python_that_cannot_start_is_not_blamed_on_the_file(children, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONHOME", str(tmp_path))
    monkeypatch.setattr("sys.path", [])
    with pytest.raises(AuditError, match="cannot start"):
        children.call(30, os.getpid)
