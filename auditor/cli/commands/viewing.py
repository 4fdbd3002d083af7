"""The commands that print what is stored."""

from enum import StrEnum
from typing import Annotated

import typer
from typer import Argument, Option

from auditor.cli import flags
from auditor.cli.exits import one_line_errors
from auditor.cli.flags import DB, examples

app = typer.Typer()


class ExportFormat(StrEnum):
    JSONL = "jsonl"
    CSV = "csv"


@app.command("list", epilog=examples("list --verdict broken,placeholder --where year=2025"))
def list_papers(
    db: flags.Db = DB,
    as_json: flags.Json = False,
    verdict: flags.Verdicts = None,
    where: flags.Where = None,
    search: flags.Search = None,
    policy: flags.Policy = None,
) -> None:
    """List the stored papers, those that need action first."""
    with one_line_errors():
        from auditor.audit import results
        from auditor.cli import printing, values

        wanted = values.wanted(verdict, where, search, policy)
        if as_json:
            printing.results(results.assessments(db, wanted), as_csv=False, explain=False)
        else:
            printing.listings(results.listings(db, wanted))


@app.command(epilog=examples("show 2505.16968 --explain", "show 'words from the title'"))
def show(
    paper: Annotated[
        str, Argument(metavar="ID", help="An id, arXiv id, DOI, your own id, or part of a title.")
    ],
    db: flags.Db = DB,
    explain: flags.Explain = False,
    as_letter: Annotated[
        bool, Option("--letter", help="Print a draft message to the authors. Nothing is sent.")
    ] = False,
) -> None:
    """Print one paper's report."""
    with one_line_errors():
        from auditor.audit import results
        from auditor.cli import printing
        from auditor.report.letter import letter

        if as_letter:
            print(letter(*results.report_of(db, paper)))
        else:
            printing.paper(*results.report_of(db, paper), explain)


@app.command(epilog=examples("changes --since 30d"))
def changes(
    db: flags.Db = DB,
    since: Annotated[
        str | None, Option(metavar="TIME", help="Only those of the last 30d, 12h or the like.")
    ] = None,
    as_json: flags.Json = False,
) -> None:
    """List the recorded changes, oldest first."""
    with one_line_errors():
        from auditor.audit import results
        from auditor.audit.settings import duration
        from auditor.cli import printing

        within = None if since is None else duration(since, "--since")
        printing.changes(results.changes(db, within), as_json)


@app.command(epilog=examples("export --format csv > results.csv"))
def export(
    db: flags.Db = DB,
    form: Annotated[ExportFormat, Option("--format", case_sensitive=False)] = ExportFormat.JSONL,
    explain: flags.Explain = False,
    verdict: flags.Verdicts = None,
    where: flags.Where = None,
    search: flags.Search = None,
    policy: flags.Policy = None,
) -> None:
    """Write the results to standard output."""
    with one_line_errors():
        from auditor.audit import results
        from auditor.cli import printing, values

        found = results.assessments(db, values.wanted(verdict, where, search, policy))
        printing.results(found, form is ExportFormat.CSV, explain)
