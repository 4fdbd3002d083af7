"""Reports for a terminal. Outside text goes in as `Text`, so it is never read as markup."""

from collections.abc import Iterable, Iterator, Mapping

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from auditor.common.rules import RULES
from auditor.common.text import printable
from auditor.model import Assessment, Step, Verdict
from auditor.report import explanation
from auditor.report.styled import StyledLine, StyledText
from auditor.report.views.artifacts import ArtifactView, Tick
from auditor.report.views.collection import Tally
from auditor.report.views.gaps import in_order
from auditor.report.views.paper import PaperView, own_artifacts, paper_view
from auditor.report.wording import Label

WIDEST = 100
REVIEWED_LINKS = 6
REVIEWED_GAPS = 5  # of one link
TONES = {
    "good": "green",
    "fair": "yellow",
    "gated": "cyan",
    "waiting": "yellow",
    "bad": "red",
    "neutral": "default",
    "unsure": "magenta",
}


class PipedConsole(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # rich would exit 1, which here means findings


def show(
    assessment: Assessment, notice: str | None, console: Console, explain: bool = False
) -> None:
    """Prints one paper's report, and with `explain` the rules behind it."""
    blocks = list(_blocks(paper_view(assessment), notice))
    if explain:
        blocks += _explanation(explanation.of_assessment(assessment))
    _print(blocks, console)


def show_for_review(assessment: Assessment, heading: str, console: Console) -> None:
    """Prints what a person needs to judge the finding, with the addresses to open."""
    paper = paper_view(assessment)
    blocks: list[RenderableType] = ["", Rule(heading, align="left"), *_finding(paper, None), ""]
    pages = (piece.href for piece in paper.details if isinstance(piece, StyledText))
    blocks += [_text(f"The paper: {page}") for page in pages if page][:1]
    own, views = own_artifacts(assessment), (*paper.given, *paper.further)
    for number, (artifact, view) in enumerate(zip(own[:REVIEWED_LINKS], views, strict=False), 1):
        gaps = [f"Gap: {gap.fix}" for gap in in_order(artifact.gaps or ())[:REVIEWED_GAPS]]
        state = Text.assemble(_label(view.state, "."), " ", _text(view.finding))
        blocks.append(_text(f"{number}. {artifact.link.target.url}", "bold"))
        blocks += [Padding(line, (0, 0, 0, 3)) for line in (state, *map(_text, gaps))]
    if own[REVIEWED_LINKS:]:
        blocks.append(_text(f"`auditor show {assessment.case.paper.id}` has all {len(own)} links."))
    _print(blocks, console)


def _print(blocks: Iterable[RenderableType], console: Console) -> None:
    width = min(console.width, WIDEST)
    with console.capture() as captured:
        for block in blocks:
            console.print(block, width=width)
    # Tables pad their rows, and a pipe should not get the padding.
    rows = (row.rstrip(" ") for row in captured.get().split("\n"))
    console.print(Text.from_ansi("\n".join(rows).rstrip("\n")), soft_wrap=True)


def verdict_table(counts: Mapping[Verdict, int]) -> Table:
    tally = Tally(counts)
    table = Table("Verdict", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.add_column("Papers", justify="right")
    table.add_column("Meaning")
    for count in tally.counts:
        if count.verdict is Verdict.UNKNOWN:
            table.add_section()
        # The value itself, since that is what --fail-on takes and the export holds.
        name = Text(count.verdict, TONES[count.label.tone])
        table.add_row(name, f"{count.papers:,}", Text(count.label.meaning, "dim"))
    return table


def _finding(paper: PaperView, notice: str | None) -> Iterator[RenderableType]:
    yield _text(paper.title, "bold")
    yield _text(paper.details, "dim")
    if notice:
        yield _text(notice, "italic")
    yield ""
    yield Text.assemble(_label(paper.verdict, "."), " ", _text(f"{paper.summary} {paper.checked}"))
    if paper.standing:
        yield Text(paper.standing)
    if paper.caution:
        yield Text(paper.caution, TONES["waiting"])
    for quote in paper.quotes:
        yield Padding(_text(f'"{quote.sentence}" ({quote.source})', "italic"), (1, 0, 0, 2))
    if paper.findings:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for heading in ("The paper says", "Found", "Evidence"):
            table.add_column(heading, overflow="fold")
        for found in paper.findings:
            table.add_row(found.item, _label(found.delivery), _text(found.evidence))
        yield ""
        yield table


def _blocks(paper: PaperView, notice: str | None) -> Iterator[RenderableType]:
    yield from _finding(paper, notice)
    for artifact in (*paper.given, *paper.further):
        yield ""
        yield _text(artifact.name.href or artifact.name.text, "bold")
        for block in _artifact(artifact):
            yield Padding(block, (0, 0, 0, 2))
    for section in paper.sections:
        yield ""
        yield _text(section.heading, "bold")
        yield Padding(_bullets(section.lines), (0, 0, 0, 2))


def _explanation(steps: Iterable[Step]) -> Iterator[RenderableType]:
    yield ""
    yield Text("Why", "bold")
    for step in steps:
        rule = RULES.get(step.rule)  # a stored step may name a rule that has since gone
        why = f"  {rule.why}" if rule else ""
        yield Padding(Text.assemble(_text(step.rule, "bold"), why), (0, 0, 0, 2))
        yield Padding(_text(step.evidence, "italic"), (0, 0, 0, 4))


def _artifact(artifact: ArtifactView) -> Iterator[RenderableType]:
    yield Text.assemble(_label(artifact.state, "."), " ", _text(artifact.finding))
    if artifact.facts:
        yield _text(artifact.facts)
    yield _text(artifact.origin, "dim")
    if artifact.notes:
        yield _bullets(artifact.notes)
    for listed in artifact.lists:
        yield _text(f"{listed.heading}:")
        yield _bullets(listed.lines)
    for heading, ticks in artifact.checks:
        yield Text(f"{heading}:")
        yield _ticks(ticks)


def _bullets(lines: Iterable[StyledLine]) -> Table:
    return _hanging((Text("-"), _text(line)) for line in lines)


def _ticks(ticks: Iterable[Tick]) -> Table:
    return _hanging(
        (Text("[x]", TONES["good"]), _text(f"{tick.name}: {tick.evidence}"))
        if tick.met
        else (Text("[ ]", "dim"), _text(f"{tick.name}: {tick.evidence}", "dim"))
        for tick in ticks
    )


def _hanging(rows: Iterable[tuple[Text, Text]]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(no_wrap=True)
    grid.add_column(overflow="fold")
    for row in rows:
        grid.add_row(*row)
    return grid


def _label(label: Label, ending: str = "") -> Text:
    return Text(label.text + ending, f"bold {TONES[label.tone]}")


def _text(value: str | StyledLine, style: str = "") -> Text:
    text = Text(style=style)
    for piece in (value,) if isinstance(value, str) else value:
        span = StyledText(piece) if isinstance(piece, str) else piece
        # A name that was cut short is of no use where it cannot be clicked.
        shown = span.href if span.href and span.text.endswith("…") else span.text
        text.append(printable(shown), "bold" if span.style == "strong" else None)
    return text
