"""The command line: flags, progress and the exit status."""

import io
import sys
from typing import NoReturn

import typer

from auditor.cli.commands import app
from auditor.cli.exits import ExitStatus


def main() -> NoReturn:
    """Runs the command that the arguments name, and exits with its status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # data is UTF-8 wherever it is written
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = app(prog_name="auditor", standalone_mode=False)
    except typer.TyperException as error:
        from auditor.cli.display import say

        say(f"error: {' '.join(error.format_message().split())} See `auditor --help`.")
        status = ExitStatus.BAD_USE
    sys.exit(status)
