"""The Markdown pages, each small enough for GitHub to render."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from auditor.common.text import shortened
from auditor.model import LOSSES, Change, Listing, Overview, Verdict
from auditor.report import escaping, paths, wording
from auditor.report.styled import StyledLine, StyledText, joined, page_link
from auditor.report.templating import template
from auditor.report.views import collection
from auditor.report.views.collection import change_list, collection_view
from auditor.report.views.paper import PaperView

ROWS_ON_INDEX = 30  # for each verdict; a longer list gets pages of its own
ROWS_BEFORE_PAGES = 10  # and then the index shows only these
SECTION_BYTES = 20_000
ROWS_ON_PAGE = 500
PAGE_BYTES = 300_000  # GitHub cuts a README off at 500 KiB
MAX_PAGE_LINKS = 20
MAX_LINKS = 3  # in a row


class Section(NamedTuple):
    """The papers with one verdict, as the index shows them."""

    label: wording.Label
    papers: int
    rows: list[Markup]
    pages: StyledLine


def render_paper(paper: PaperView, notice: str | None) -> str:
    return template("paper.md").render(paper=paper, notice=notice)


def job_summary(overview: Overview, changes: Sequence[Change]) -> str:
    """The summary of one check, for the page of a GitHub Actions job."""
    losses_first = sorted(changes, key=lambda change: change.kind not in LOSSES)
    told = set(changes)
    return template("summary.md").render(
        view=collection_view(overview),
        changes=change_list(losses_first),
        earlier=change_list([loss for loss in reversed(overview.open_losses) if loss not in told]),
        notice=overview.notice,
    )


def index_pages(
    overview: Overview, now: str | None, notice: str | None, has_site: bool
) -> Iterator[tuple[str, str]]:
    """Each page's path and text. The entry page is last, so that no link of it is dead."""
    sections = {}
    for verdict, papers in overview.verdicts.items():
        label = wording.VERDICTS[verdict]
        rows = (_row(listing, "") for listing in overview.listings(verdict))
        shown, is_all = next(_batches(rows, ROWS_ON_INDEX, SECTION_BYTES))
        pages = 0
        if not is_all:
            del shown[ROWS_BEFORE_PAGES:]
            for text in _list_pages(verdict, overview.listings(verdict), notice):
                pages += 1
                yield paths.list_page(verdict, pages), text
        if shown:
            sections[verdict] = Section(label, papers, shown, _page_links(verdict, pages))
    text = template("index.md").render(
        view=collection_view(overview, now, lambda paper_id: f"{paths.paper(paper_id)}.md"),
        action=[sections[verdict] for verdict in wording.NEED_ACTION if verdict in sections],
        others=[sections[verdict] for verdict in wording.OTHERS if verdict in sections],
        notice=notice,
        has_site=has_site,
    )
    yield paths.INDEX, text


def _list_pages(verdict: Verdict, listings: Iterable[Listing], notice: str | None) -> Iterator[str]:
    rows = (_row(listing, "../") for listing in listings)
    for number, (batch, is_last) in enumerate(_batches(rows, ROWS_ON_PAGE, PAGE_BYTES), start=1):
        yield template("list.md").render(
            label=wording.VERDICTS[verdict],
            rows=batch,
            number=number,
            previous=number > 1 and f"../{paths.list_page(verdict, number - 1)}",
            next=not is_last and f"../{paths.list_page(verdict, number + 1)}",
            notice=notice,
        )


def _row(listing: Listing, to_root: str) -> Markup:
    """One paper's table row. It is built without a template, since there may be a million."""
    page = f"{to_root}{paths.paper(listing.id)}.md"
    paper = escaping.markdown(page_link(collection.title(listing.id, listing.title), page))
    summary = escaping.markdown(shortened(listing.summary, collection.LONGEST_SENTENCE))
    return Markup(f"| {paper} | {summary} | {_links(listing) if listing.links else ''} |")


def _links(listing: Listing) -> Markup:
    pieces: list[str | StyledText] = []
    for link in collection.failing_first(listing.links)[:MAX_LINKS]:
        pieces += ", " if pieces else "", collection.listed_link(link)
        if wording.delivers(link.status, link.content):
            remark = shortened(wording.licence(link.license), 40)
        else:
            remark = wording.state(link.status, link.content).text.lower()
        pieces.append(f" ({remark})")
    if len(listing.links) > MAX_LINKS:
        pieces.append(f" and {len(listing.links) - MAX_LINKS:,} more")
    return escaping.markdown(StyledLine(pieces))


def _batches(
    rows: Iterable[Markup], max_rows: int, max_bytes: int
) -> Iterator[tuple[list[Markup], bool]]:
    """The rows of each page, and whether it is the last."""
    batch: list[Markup] = []
    size = 0
    for row in rows:
        if len(batch) == max_rows or size > max_bytes:
            yield batch, False
            batch, size = [], 0
        batch.append(row)
        size += len(row.encode())
    yield batch, True


def _page_links(verdict: Verdict, pages: int) -> StyledLine:
    links: list[str | StyledText] = [
        page_link(
            f"page {number:,}" if number == 1 else f"{number:,}", paths.list_page(verdict, number)
        )
        for number in range(1, pages + 1)
    ]
    if pages > MAX_PAGE_LINKS:
        links[MAX_PAGE_LINKS - 1 : -1] = ["…"]
    return joined(links, " · ")
