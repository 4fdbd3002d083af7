"""What the commands print."""

import io
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from importlib import import_module
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from auditor.audit.settings import RunSummary
from auditor.cli.display import say
from auditor.common.text import counted, printable, shortened
from auditor.model import Assessment, Change, Listing, Paper, Verdict
from auditor.report.json import change_row, json_line, result_row

if TYPE_CHECKING:
    from auditor.audit.letters import DraftCounts
    from auditor.audit.review import Review
    from auditor.model.validation import Validation

FEW_PAPERS = 10
MAX_TITLE = 100
MAX_ID_COLUMN = 24
TOKEN_ADVICE = (
    "GitHub was asked without a token, which allows 60 requests an hour: about 50 repositories. "
    "Set GITHUB_TOKEN, or run `gh auth login`, to check thousands."
)


def paper(assessment: Assessment, notice: str | None, explain: bool = False) -> None:
    from auditor.report.terminal import PipedConsole, show

    if explain:
        import_module("auditor.mentions.fulltext.reader")  # enters the rules that stored steps name
    show(assessment, notice, PipedConsole(), explain)


def reviewed(review: "Review") -> None:
    if not review.waiting:
        print("No paper waits for a review.")
        return
    done, left = len(review.done), len(review.waiting) - len(review.done)
    saved = f" The decisions are in {review.file}." if done else ""
    print(f"Reviewed {counted(done, 'paper')}; {left:,} left.{saved}")


def drafts(counts: "DraftCounts", folder: Path) -> None:
    if not (counts.written or counts.kept):
        print("No chosen paper needs action or fails the policy, so there is no draft.")
        return
    print(f"Wrote {counted(counts.written, 'draft')} to {folder}. Nothing was sent.")
    if counts.written:
        advice = " `auditor review` goes through them." if counts.unreviewed else ""
        print(f"Drafts that rest on unreviewed findings: {counts.unreviewed:,}.{advice}")
    if counts.unaddressed:
        print(f"Drafts with no address, as the input gives none: {counts.unaddressed:,}.")
    if counts.kept:
        print(f"Earlier drafts left as they are: {counts.kept:,}. Delete one to have it rewritten.")


def listings(found: Sequence[Listing]) -> None:
    """One line a paper: its verdict, its id and its title, and its other id if it has one."""
    width = min(MAX_ID_COLUMN, max((len(paper.id) for paper in found), default=0))
    for paper in found:
        own_id = "".join(f"[{other}] " for other in paper.other_ids[:1] if other != paper.id)
        title = shortened(paper.title, MAX_TITLE)
        line = f"{paper.verdict:<11}  {paper.id:<{width}}  {own_id}{title}{_marks(paper)}"
        print(printable(line))
    if not found:
        say("No paper matches.")


def _marks(paper: Listing) -> str:
    """Its gaps, the policy's result with the requirements that decide it, and its review."""
    marks = f"  ({counted(paper.gaps, 'gap')})" if paper.gaps else ""
    if policy := paper.policy:
        deciding = ", ".join(policy.unmet or policy.undecided)
        marks += f"  ({policy.result}: {deciding})" if deciding else f"  ({policy.result})"
    return marks + ("  (reviewed)" if paper.reviewed else "")


def removed(outcome: RunSummary) -> None:
    print(f"Removed {counted(len(outcome.papers), 'paper')}.")
    summary(outcome, with_table=False)


def summary(outcome: RunSummary, with_table: bool = True) -> None:
    if with_table:
        from auditor.report.terminal import PipedConsole, verdict_table

        PipedConsole().print(verdict_table(outcome.verdicts))
    if outcome.dropped:
        print(f"Removed {counted(outcome.dropped, 'paper')} that no input holds any more.")
    if outcome.unanswered:
        print(f"Links that gave no answer: {outcome.unanswered:,}")
    for link in outcome.silent:
        print(printable(f"  {link.url} worked on {link.worked_at[:10]}. {link.reason}"))
    if outcome.unread_sources:
        print(f"Repositories whose source was not read: {outcome.unread_sources:,}")
    if outcome.doubts:
        print(f"Losses that wait for `auditor check` to confirm them: {outcome.doubts:,}")
    if outcome.entry:
        print(f"Reports: {outcome.entry} (files changed: {outcome.written:,})", flush=True)
    if outcome.lacked_token and not any("GITHUB_TOKEN" in why for why in outcome.unfinished):
        say(TOKEN_ADVICE)
    unfinished(outcome.unfinished)


def hints(outcome: RunSummary) -> None:
    """Says how to get fresher or fuller answers, where a run could have."""
    papers = len(outcome.papers)
    if outcome.oldest_cached and papers <= FEW_PAPERS:
        age = datetime.now(UTC) - datetime.fromisoformat(outcome.oldest_cached)
        say(
            f"This rests on a stored answer that is {_duration(age)} old. "
            "`auditor check ID`, or --max-age 0, asks again."
        )
    if outcome.undiscovered and outcome.undiscovered * 3 >= papers:
        without = counted(outcome.undiscovered, "paper has", "papers have")
        say(f"{without} no link. --discover looks further, on the Hub and in arXiv's PDFs.")


def _duration(age: timedelta) -> str:
    minutes = max(0, age // timedelta(minutes=1))
    if minutes < 120:
        return counted(minutes, "minute") if minutes else "less than a minute"
    return counted(minutes // 60, "hour") if age.days < 2 else counted(age.days, "day")


def unfinished(reasons: Sequence[str]) -> None:
    if reasons:
        say(f"Unfinished. {' '.join(reasons)} Run the same command again to resume.")


def failures(outcome: RunSummary, failing: set[Verdict]) -> None:
    counts = [f"{count:,} {name}" for name, count in outcome.verdicts.items() if name in failing]
    if counts:
        say(f"--fail-on: {', '.join(counts)}.")


def links(lines: Iterator[bytes], as_json: bool) -> None:
    if as_json:
        while block := b"".join(islice(lines, 1000)):  # the stream may have no buffer
            sys.stdout.buffer.write(block)
        return
    for row in map(json.loads, lines):
        print(printable(f"{row['id']}  {row['title']}  [claim: {row['claim']}]"))
        for link in row["artifacts"]:
            print("   ", printable(f"{link['url']}  ({link['role']}, {link['found_in']})"))
        for step in row.get("explanation", ()):
            print("   ", printable(f"[{step['rule']}] {step['evidence']}"))


def changes(found: Iterable[Change], as_json: bool) -> None:
    count = 0
    for change in found:
        count += 1
        if as_json:
            sys.stdout.buffer.write(json_line(change_row(change)))
            continue
        print(printable(f"{change.at[:10]}  {change.kind:<11}  {change.url}"))
        for line in (change.detail, *(f"Paper {id}: {title}" for id, title in change.papers[:3])):
            print("   ", printable(line))
    if not (count or as_json):
        print("No changes.")


def results(assessments: Iterable[Assessment], as_csv: bool, explain: bool) -> None:
    rows = (result_row(assessment, explain) for assessment in assessments)
    if not as_csv:
        sys.stdout.buffer.writelines(map(json_line, rows))
        return
    from auditor.report.csv import write_csv

    first = list(islice(rows, 1))  # a database that cannot be opened must print no header
    write_csv(chain(first, rows), _csv_output(), explain)


def sheet(papers: Sequence[Paper], size: int) -> None:
    from auditor.report.validation import write_sheet

    write_sheet(papers, _csv_output())
    if len(papers) < size:
        say(f"The sheet has all that were chosen: {counted(len(papers), 'paper')}.")


def validation(found: "Validation", as_json: bool) -> None:
    from auditor.report.validation import json_row, lines

    rows = (json.dumps(json_row(item, len(found.sheets) > 1)) for item in found.agreements)
    for line in rows if as_json else lines(found):
        print(printable(line))


def _csv_output() -> TextIO:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")
    return sys.stdout
