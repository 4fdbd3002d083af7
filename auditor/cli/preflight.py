"""The command with which authors check their own release."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from auditor.cli.exits import ExitStatus, one_line_errors, status_of


def preflight(
    folder: Annotated[Path, Argument(metavar="FOLDER", help="What you will release.")] = Path(),
    paper: Annotated[
        Path | None,
        Option("--paper", metavar="FILE", help="Also check this paper's claims and links."),
    ] = None,
    anonymous: Annotated[
        bool, Option("--anonymous", help="Also list details that could identify the authors.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> ExitStatus:
    """Check your own folder before you release it, as a reader would get it."""
    with one_line_errors():
        from auditor.audit import preflight as job
        from auditor.audit.settings import Access
        from auditor.cli import display
        from auditor.report.preflight import preflight_json, preflight_lines

        with display.progress() as progress:
            found = job.preflight(folder, paper, anonymous, Access(), progress)
        print(preflight_json(found) if as_json else "\n".join(preflight_lines(found)))
        if found.unfinished:
            display.say(f"Unfinished. {' '.join(found.unfinished)}")
    return status_of(found.has_findings, bool(found.unfinished))
