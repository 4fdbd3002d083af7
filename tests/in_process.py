"""Runs the `auditor` command inside the test's process, which saves a second of imports a call."""

import io
import os
import sys
from contextlib import chdir
from subprocess import CompletedProcess
from unittest.mock import patch

import pytest
import tenacity

from auditor.cli import main


def run_here(arguments, folder, env, stdin=""):
    """Like `subprocess.run`, with text captured. The waits between retries are cut short."""
    stdout, stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "12")
    given = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin.encode())), "utf-8")
    with (
        chdir(folder),
        patch.dict(os.environ, env, clear=True),
        patch.multiple(sys, argv=["auditor", *arguments], stdin=given),
        patch.multiple(sys, stdout=stdout, stderr=stderr),
        patch.object(tenacity, "wait_exponential", _brief_wait),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    output = (stream.buffer.getvalue().decode() for stream in (stdout, stderr))
    return CompletedProcess(arguments, int(ended.value.code or 0), *output)


def _brief_wait(**_):
    return tenacity.wait_none()
