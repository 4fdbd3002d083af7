"""The site, opened from disk in a real browser."""

import pytest

from auditor.model import ListedLink, Verdict
from auditor.report import html
from auditor.report.folder import Reports
from tests.report import browser, made_up
from tests.report.made_up import HOSTILE, NOW, change, listing_of, listings, overview_of

TIDEWATER = "Tidewater routing for oceans"
EVERYONE = 123


def hub(name, licence, stars):
    url = f"https://huggingface.co/example-lab/{name}"
    return (
        ListedLink(f"hf-model:example-lab/{name}", url, "available", "weights", licence, stars),
    )


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("site")
    reports = Reports(out, html=True, notice="Made-up data.", warn=pytest.fail)
    papers = [made_up.tidewater(), made_up.hostile(), made_up.look_alike()]
    for paper in papers:
        reports.paper(paper)
    listed = [*map(listing_of, papers), *listings(Verdict.BROKEN, 118)]
    for title, published, links in [
        ("Éddy currents", "2019", hub("eddy", "MIT", 9000)),
        ("Aquifers", "2026-01-02", hub("aquifer" * 12, None, 3)),
    ]:
        listed += listings(Verdict.AVAILABLE, 1, title=title, published=published, links=links)
    lost = [change(detail=HOSTILE, papers=[(HOSTILE, HOSTILE)])]
    groups = [(HOSTILE, {Verdict.AVAILABLE: 3, Verdict.BROKEN: 1}), (None, {Verdict.UNKNOWN: 1})]
    overview = overview_of(
        listed, open_losses=lost, recent_changes=lost, groups=groups, group_count=2
    )
    reports.index(overview, NOW)
    return out


@pytest.fixture(scope="module")
def chromium():
    pytest.importorskip("playwright", reason="Playwright is not installed")
    if not browser.program():
        pytest.skip("there is no chromium on PATH")
    with browser.chromium() as started:
        yield started


@pytest.fixture
def page(chromium, folder):
    """Fails the test on a script error, a dialog, or a request for anything but a local file."""
    page, trouble = chromium.new_page(offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda it: it.url.startswith("file:") or trouble.append(it.url))
    page.goto((folder / "index.html").as_uri())
    yield page
    page.close()
    assert trouble == []


def titles(page):
    return page.locator("#rows h2").all_inner_texts()


def choose(page, **values):
    for name, value in values.items():
        page.select_option(f"[name={name}]", value)


def test_the_index_holds_each_papers_links_without_a_browser(folder):
    text = (folder / "index.html").read_text("utf-8")
    assert made_up.REPO in text and made_up.MODEL in text and "<script>alert" not in text


def test_past_its_limit_the_index_keeps_the_worst_and_says_so(monkeypatch):
    monkeypatch.setattr(html, "MAX_PAPERS", 2)
    text = "".join(html.index_page(overview_of(made_up.one_of_each()), NOW, None))
    assert "Paper placeholder 0" in text and "Paper available 0" not in text
    assert "cannot hold the last 9 papers" in text


def test_it_opens_on_the_worst_and_pages_through_everyone(page):
    assert titles(page)[0] == "Paper broken 0"
    found = titles(page)
    while page.is_enabled("#next"):
        page.click("#next")
        found += titles(page)
    assert len(set(found)) == len(found) == EVERYONE
    assert page.inner_text("#place") == "Page 3 of 3"


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("CURRENTS eddy", ["Éddy currents"]),
        ("2019", ["Éddy currents"]),
        ("broken-117", ["Paper broken 117"]),
        ("huggingface.co/example-lab/tidewater-7b", [TIDEWATER]),
        ("(nothing", []),
    ],
)
def test_search(page, query, expected):
    page.fill("#search", query)
    assert titles(page) == expected
    assert page.inner_text("#count").startswith(f"{len(expected)} of {EVERYONE} papers")


def test_filters_combine_on_one_link(page):
    choose(page, verdict="action")
    assert page.inner_text("#count").startswith("119 of")
    choose(page, verdict="available", host="huggingface.co")
    assert titles(page) == [TIDEWATER, "Éddy currents", "Aquifers"]
    choose(page, licence="no licence")
    assert titles(page) == ["Aquifers"]  # Tidewater's unlicensed link is on GitHub
    page.click("#clear")
    assert page.inner_text("#count") == f"{EVERYONE} papers"


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("title", ["Aquifers", "Éddy currents", TIDEWATER]),
        ("newest", ["Aquifers", TIDEWATER, "Éddy currents"]),
        ("oldest", ["Éddy currents", TIDEWATER, "Aquifers"]),
        ("stars", ["Éddy currents", TIDEWATER, "Aquifers"]),
    ],
)
def test_sorting(page, order, expected):
    choose(page, verdict="available", sort=order)
    assert titles(page) == expected


def test_a_bar_of_a_chart_is_a_filter(page):
    bar = page.locator('.bar[value="MIT"]')
    bar.click()
    assert (titles(page), bar.get_attribute("aria-pressed")) == (["Éddy currents"], "true")
    bar.click()
    assert page.inner_text("#count") == f"{EVERYONE} papers"


def test_the_keyboard_reaches_a_paper_and_back_keeps_the_view(page):
    page.keyboard.press("/")
    page.keyboard.type("oceans")
    for _ in range(6):  # four menus, "Clear filters", the first paper
        page.keyboard.press("Tab")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert page.inner_text("h1") == TIDEWATER
    page.go_back()
    assert (page.input_value("#search"), titles(page)) == ("oceans", [TIDEWATER])


def test_the_first_tab_stop_skips_to_the_search(page):
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert page.evaluate("document.activeElement.id") == "search"


def test_a_mangled_address_shows_the_nearest_view(page, folder):
    page.goto("about:blank")
    page.goto((folder / "index.html").as_uri() + "#verdict=gone&sort=constructor&page=99&host=%")
    assert page.inner_text("#place") == "Page 3 of 3"


def test_outside_text_stays_text_and_a_look_alike_is_not_clickable(page):
    choose(page, verdict="unknown")
    assert "huggingfaze.example" in page.inner_text(".links")
    assert page.locator(".links a").count() == 0
    choose(page, verdict="partial")
    assert "<script>alert(1)</script>" in titles(page)[0]
    page.click("#rows h2 a")
    assert "<script>alert(1)</script>" in page.inner_text("h1")


def test_both_kinds_of_page_fit_a_phone_and_follow_the_theme(page):
    page.set_viewport_size({"width": 340, "height": 700})
    choose(page, verdict="available")
    for _ in ("index", "paper"):
        assert page.evaluate("document.documentElement.scrollWidth") <= 340
        for scheme, colour in (("dark", "rgb(14, 18, 24)"), ("light", "rgb(246, 247, 249)")):
            page.emulate_media(color_scheme=scheme)
            assert page.evaluate("getComputedStyle(document.body).backgroundColor") == colour
        page.click("#rows h2 a, .paper nav a")
    assert page.url.endswith("index.html")
