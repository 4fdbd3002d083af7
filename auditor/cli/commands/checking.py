"""The commands that read papers and check links."""

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from auditor.cli import flags
from auditor.cli.exits import ExitStatus, one_line_errors, status_of
from auditor.cli.flags import DB, MAX_AGE, MAX_WAIT, examples

app = typer.Typer()


@app.command(
    epilog=examples(
        "run 2505.16968 --discover",
        "run submissions.csv --column id=Number --fail-on broken,placeholder",
        "run arxiv:abs:diffusion --limit 500",  # rich would draw the `:cat:` of a category
    )
)
def run(
    names: flags.Names,
    db: flags.Db = DB,
    out: flags.Out = None,
    fail_on: Annotated[
        list[str] | None,
        Option(metavar="VERDICTS", help="Exit 1 on any of these verdicts, comma-separated."),
    ] = None,
    discover: Annotated[
        bool,
        Option(
            "--discover",
            help="Search the Hub and arXiv for papers with no link, by id or by their abstract.",
        ),
    ] = False,
    overrides: flags.Overrides = None,
    columns: flags.Columns = None,
    encoding: flags.Encoding = None,
    limit: flags.Limit = None,
    sync: flags.Sync = False,
    scheduler: flags.DaskScheduler = None,
    deep: flags.Deep = False,
    own_only: flags.OwnOnly = False,
    max_age: flags.MaxAge = MAX_AGE,
    max_wait: flags.MaxWait = MAX_WAIT,
    record: flags.Record = None,
    replay: flags.Replay = None,
) -> ExitStatus:
    """Read papers, check their links, store the facts and write the reports."""
    with one_line_errors():
        from auditor.audit import results
        from auditor.audit.locations import locate
        from auditor.audit.run import run_audit
        from auditor.audit.settings import Inputs
        from auditor.cli import display, printing, values

        failing = values.failing(fail_on)
        inputs = Inputs(
            names, values.columns(columns), limit, scheduler, values.encoding(encoding), sync
        )
        access = values.access(max_age, max_wait, record, replay, deep, own_only)
        with display.progress() as progress:
            files = locate(db, out, overrides, progress.warn)
            outcome = run_audit(inputs, files, access, discover, progress)
        if len(outcome.papers) == 1:
            printing.paper(*results.report_of(db, outcome.papers[0]))
        printing.summary(outcome, with_table=len(outcome.papers) > 1)
        printing.hints(outcome)
        printing.failures(outcome, failing)
    return status_of(bool(failing & outcome.verdicts.keys()), bool(outcome.unfinished))


@app.command(epilog=examples("links paper.pdf", "links abstracts.txt --json"))
def links(
    names: flags.Names,
    as_json: flags.Json = False,
    explain: flags.Explain = False,
    columns: flags.Columns = None,
    encoding: flags.Encoding = None,
    limit: flags.Limit = None,
    scheduler: flags.DaskScheduler = None,
    max_wait: flags.MaxWait = MAX_WAIT,
    record: flags.Record = None,
    replay: flags.Replay = None,
) -> ExitStatus:
    """List the papers' links and claims, and check nothing."""
    with one_line_errors():
        import tempfile

        from auditor.audit.links import list_links
        from auditor.audit.settings import Inputs
        from auditor.cli import display, printing, values

        inputs = Inputs(names, values.columns(columns), limit, scheduler, values.encoding(encoding))
        access = values.access("0", max_wait, record, replay)
        with tempfile.TemporaryFile(buffering=1 << 18) as spool:
            with display.progress() as progress:
                lines, unfinished = list_links(inputs, access, progress, spool, explain)
            printing.unfinished(unfinished)
            printing.links(lines, as_json)
    return status_of(False, bool(unfinished))


@app.command(epilog=examples("check", "check 2505.16968", "check --issue my-lab/paper-watch"))
def check(
    papers: Annotated[
        list[str] | None,
        Argument(metavar="[ID]...", help="Ask afresh about these papers only.", show_default=False),
    ] = None,
    db: flags.Db = DB,
    out: flags.Out = None,
    confirm: Annotated[
        int, Option(metavar="N", min=1, help="Checks in a row that must agree on a loss.")
    ] = 2,
    issue: Annotated[
        str | None,
        Option(metavar="OWNER/REPO", help="Keep one rolling GitHub issue of losses up to date."),
    ] = None,
    news: Annotated[
        bool, Option("--news", help="With --issue, also tell of each release, once.")
    ] = False,
    overrides: flags.Overrides = None,
    deep: flags.Deep = False,
    own_only: flags.OwnOnly = False,
    max_age: flags.MaxAge = MAX_AGE,
    max_wait: flags.MaxWait = MAX_WAIT,
    record: flags.Record = None,
    replay: flags.Replay = None,
) -> ExitStatus:
    """Check the stored links again and record what changed. A confirmed loss exits 1."""
    with one_line_errors(), ExitStack() as stack:
        from auditor.audit.check import checking
        from auditor.audit.locations import locate
        from auditor.audit.settings import CheckOptions
        from auditor.cli import display, printing, values
        from auditor.model import LOSSES

        access = values.access(max_age, max_wait, record, replay, deep, own_only)
        options = CheckOptions(papers=papers or (), confirm=confirm, issue=issue, news=news)
        with display.progress() as progress:
            files = locate(db, out, overrides, progress.warn)
            outcome = stack.enter_context(checking(files, access, options, progress))
        lost = any(change.kind in LOSSES for change in outcome.changes)
        printing.changes(outcome.changes, as_json=False)
        printing.summary(outcome)
        sys.stdout.flush()  # changes count as told only if this block ends well
    return status_of(lost, bool(outcome.unfinished))


@app.command(epilog=examples("preflight .", "preflight . --paper paper.pdf --anonymous"))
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
        from auditor.cli import display
        from auditor.report.preflight import preflight_json, preflight_lines

        with display.progress() as progress:
            found = job.preflight(folder, paper, anonymous, progress)
        print(preflight_json(found) if as_json else "\n".join(preflight_lines(found)))
        if found.unfinished:
            display.say(f"Unfinished. {' '.join(found.unfinished)}")
    return status_of(found.has_findings, bool(found.unfinished))
