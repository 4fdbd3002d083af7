"""The static site. The index carries its papers as JSON, and draws only the rows in view."""

import json
from collections.abc import Iterator
from itertools import chain, islice

from markupsafe import Markup

from auditor.common.text import printable, shortened
from auditor.model import ListedLink, Listing, Overview
from auditor.report import paths, wording
from auditor.report.templating import template
from auditor.report.views import collection
from auditor.report.views.collection import collection_view
from auditor.report.views.paper import PaperView

MAX_PAPERS = 100_000  # more than a browser should be asked to hold
ORDER = (*wording.NEED_ACTION, *wording.OTHERS)

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def render_paper(paper: PaperView, notice: str | None) -> str:
    return template("paper.html").render(paper=paper, notice=notice)


def styles() -> str:
    return template("site.css").render()


def index_page(overview: Overview, now: str | None, notice: str | None) -> Iterator[str]:
    return template("index.html").generate(
        view=collection_view(overview, now, lambda paper_id: f"{paths.paper(paper_id)}.html"),
        papers=_papers(overview),
        left_out=max(0, overview.papers - MAX_PAPERS),
        notice=notice,
    )


def _papers(overview: Overview) -> Iterator[Markup]:
    listings = chain.from_iterable(map(overview.listings, ORDER))
    for listing in islice(listings, MAX_PAPERS):
        # With no "<" in it, nothing can end the script element that holds the data.
        yield Markup(_encode(_paper(listing)).replace("<", "\\u003c"))


def _paper(listing: Listing) -> list[object]:
    """One paper's values, in the order in which `site.js` unpacks them."""
    return [
        printable(listing.id),
        paths.paper(listing.id),
        printable(collection.title(listing.id, listing.title)),
        listing.verdict,
        printable(shortened(listing.summary, collection.LONGEST_SENTENCE)),
        listing.published or "",
        [_link(link) for link in listing.links],
    ]


def _link(link: ListedLink) -> list[object]:
    name, state = collection.listed_link(link), wording.state(link.status, link.content)
    delivers = wording.delivers(link.status, link.content)
    licence = printable(wording.licence(link.license)) if delivers else ""
    return [
        printable(name.text),
        name.href,
        _host(link),
        state.text,
        state.tone,
        licence,
        link.stars,
    ]


def _host(link: ListedLink) -> str:
    host = printable(link.url.split("/")[2]).removeprefix("www.")
    return "github.io" if host.endswith(".github.io") else host
