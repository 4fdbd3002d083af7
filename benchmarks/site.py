"""How quick the site's index is in headless Chromium."""

import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from auditor.model import ListedLink, Listing, Verdict
from auditor.report.folder import Reports
from auditor.report.markdown import ListPages
from benchmarks.measuring import Figures
from benchmarks.papers import SENTENCES
from tests.report import browser
from tests.report.made_up import NOW, overview_of

if TYPE_CHECKING:
    from playwright.sync_api import CDPSession, Page

ROUNDS = 5
ACTIONS = {
    "search": ("q", "models r12"),
    "filter": ("verdict", "broken"),
    "sort": ("sort", "title"),
}
ACT = """([name, value]) => {
    if (name === "verdict") return document.querySelector("[name=verdict][value=broken]").click();
    const field = document.getElementById("filters").elements[name];
    field.value = value;
    field.dispatchEvent(new Event("input", {bubbles: true}));
}"""
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def index(count: int = 10_000) -> Figures:
    """The CPU time of the page's main thread until its next paint, as a median."""
    times: dict[str, list[float]] = {name: [] for name in ("open", *ACTIONS)}
    with TemporaryDirectory() as folder, browser.chromium() as chromium:
        reports = Reports(Path(folder), html=True, notice=None, warn=print)
        reports.index(overview_of(list(_collection(count))), NOW, ListPages())
        for _ in range(ROUNDS):
            page = chromium.new_page(offline=True)
            clock = page.context.new_cdp_session(page)
            clock.send("Performance.enable", {"timeDomain": "threadTicks"})
            page.goto(Path(folder, "index.html").as_uri())
            times["open"].append(_spent(page, clock))
            for name, (field, value) in ACTIONS.items():
                before = _spent(page, clock)
                page.evaluate(ACT, [field, value])
                times[name].append(_spent(page, clock) - before)
                page.evaluate(ACT, [field, ""])
            page.close()
    return {f"ms to {name}": median(measured) for name, measured in times.items()}


def _collection(count: int) -> Iterator[Listing]:
    dice, words = random.Random(0), " ".join(SENTENCES).split()
    for n in range(count):
        url, stars = f"https://github.com/example-lab/r{n}", dice.randrange(999)
        links = (ListedLink(f"github:example-lab/r{n}", url, "available", "code", "MIT", stars),)
        title, verdict = " ".join(dice.sample(words, 8)), dice.choice(list(Verdict))
        yield Listing(f"p{n}", title, verdict, "The code is there.", "2025-05-22", links)


def _spent(page: "Page", clock: "CDPSession") -> float:
    page.evaluate(PAINTED)
    metrics = clock.send("Performance.getMetrics")["metrics"]
    return 1000 * float(next(it["value"] for it in metrics if it["name"] == "TaskDuration"))
