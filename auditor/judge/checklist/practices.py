"""Checks for the habits that make a release easy to cite and to find again."""

import re
from collections.abc import Callable
from typing import NamedTuple

from auditor.common.filetypes import FileType
from auditor.common.rules import Example, Rule
from auditor.common.sites import DOI_REGISTRANTS
from auditor.judge.checklist.ticks import check
from auditor.judge.examples import DEMO, with_file, with_readme
from auditor.judge.inventory import Inventory
from auditor.model import Check, Paper, Release

ARCHIVE_DOI = re.compile(rf"10\.(?:{DOI_REGISTRANTS})/[\w./-]*\w")
DOI_BADGE = "zenodo.org/badge"
CITATION_CUES = ("arxiv.org/", "@article", "@inproceedings")
BETWEEN_WORDS = re.compile(r"[\W_]+")
MIN_TITLE_WORDS = 3  # a shorter title may be just the project's name
MAX_TITLE_LINES = 50


class Work(NamedTuple):
    """A paper and its own code."""

    paper: Paper
    inventory: Inventory


Practice = Rule[Callable[[Work], str | None]]


def practices(inventory: Inventory, paper: Paper) -> tuple[Check, ...]:
    """Whether the repository cites the paper, has a tagged version, and has a copy with a DOI."""
    work = Work(paper, inventory)
    return tuple(check(name, rules, work) for name, rules in PRACTICES.items())


def can_be_recognised(paper: Paper) -> bool:
    """Whether enough is known of the paper to say that a README does not cite it."""
    return paper.titled and len(paper.title.split()) >= MIN_TITLE_WORDS


def _cites_id(work: Work) -> str | None:
    ids = filter(None, (work.paper.arxiv_id, work.paper.doi))
    given = (it for it in ids if it.lower() in work.inventory.readme.lower)
    return next((f"The README gives {it}" for it in given), None)


def _cites_title(work: Work) -> str | None:
    readme = work.inventory.readme
    title = BETWEEN_WORDS.sub(" ", work.paper.title.lower()).strip()
    if not (title and can_be_recognised(work.paper)):
        return None
    for line in readme.lines_with((max(title.split(), key=len),))[:MAX_TITLE_LINES]:
        around = readme.lines[max(0, line.number - 1) : line.number + 2]
        if title in BETWEEN_WORDS.sub(" ", " ".join(near.lower for near in around)):
            return "The README gives the paper's title"
    return None


def _cites_any_paper(work: Work) -> str | None:
    if can_be_recognised(work.paper) or work.paper.arxiv_id:
        return None
    lines = work.inventory.readme.lines_with(CITATION_CUES)
    return f"Probably; the input gave no title to compare. {lines[0].cited}" if lines else None


def _citation_file(work: Work) -> str | None:
    files = work.inventory.of(FileType.HOUSEKEEPING)
    return next((file.path for file in files if file.path.lower().startswith("citation")), None)


def _tag(work: Work) -> str | None:
    seen = work.inventory.observation
    if seen.releases:
        return f"Release {seen.releases[0].tag}"
    return f"Tag {seen.tags[0]}" if seen.tags else None


def _doi_in_readme(work: Work) -> str | None:
    for line in work.inventory.readme.lines_with(("doi", DOI_BADGE)):
        if doi := ARCHIVE_DOI.search(line.lower):
            return f"The README gives {doi[0].removesuffix('.svg')}"
        if DOI_BADGE in line.lower:
            return "The README has a Zenodo badge"
    return None


_CITES_ARXIV = with_readme("See https://arxiv.org/abs/9901.00001")

PRACTICES: dict[str, tuple[Practice, ...]] = {
    "cites_paper": (
        Rule(
            "checklist.cites-id",
            "A README that gives the paper's arXiv id or DOI cites it.",
            _cites_id,
            examples=[Example(files=_CITES_ARXIV, record={"arxiv_id": "9901.00001"})],
            counterexamples=[Example(files=_CITES_ARXIV, record={"arxiv_id": "9901.00002"})],
        ),
        Rule(
            "checklist.cites-title",
            "A README that gives the paper's whole title, even over several lines, cites it.",
            _cites_title,
            examples=[with_readme("Sparse Routing for Ocean Models")],
            counterexamples=[with_readme("Sparse routing")],
        ),
        Rule(
            "checklist.cites-some-paper",
            "When the input gives no title or arXiv id, any citation is taken for the paper's.",
            _cites_any_paper,
            examples=[Example(files=_CITES_ARXIV, record={"title": None})],
            counterexamples=[_CITES_ARXIV],
        ),
        Rule(
            "checklist.cites-in-file",
            "A citation file in the top folder says how to cite the work.",
            _citation_file,
            examples=[with_file("CITATION.cff")],
            counterexamples=[with_file("citation_graph.py")],
        ),
    ),
    "tagged_version": (
        Rule(
            "checklist.tagged-version",
            "A release or a tag lets a reader find one fixed version.",
            _tag,
            examples=[Example(files=DEMO, facts={"releases": (Release("v1"),)})],
            counterexamples=[DEMO],
        ),
    ),
    "doi": (
        Rule(
            "checklist.doi-of-record",
            "Code that is in an archive has the DOI of its record.",
            lambda work: work.inventory.observation.doi,
            examples=[Example(files=DEMO, facts={"doi": "10.5281/zenodo.1"})],
            counterexamples=[DEMO],
        ),
        Rule(
            "checklist.doi-in-readme",
            "An archive's DOI or badge in the README points to a lasting copy.",
            _doi_in_readme,
            examples=[with_readme("Archived as doi:10.5281/zenodo.1")],
            counterexamples=[with_readme("Published as doi:10.1000/tides.1")],
        ),
    ),
}
