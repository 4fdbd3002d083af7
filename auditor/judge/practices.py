"""Habits that make a release easy to cite and to find again."""

import re

from auditor.common.filetypes import FileType
from auditor.judge.inventory import Inventory
from auditor.model import Check, Paper

ARCHIVE_DOI = re.compile(r"10\.(?:5281|6084|17605|7910|5061|17632|24433|57967)/[\w./-]*\w")
CITATIONS = ("arxiv.org/", "@article", "@inproceedings")
BETWEEN_WORDS = re.compile(r"[\W_]+")
MIN_TITLE_WORDS = 3  # a shorter title may be just the project's name


def practices(inventory: Inventory, paper: Paper) -> tuple[Check, ...]:
    found = {
        "cites_paper": _citation(inventory, paper),
        "tagged_version": _tag(inventory),
        "doi": _doi(inventory),
    }
    return tuple(Check(name, bool(evidence), evidence or "") for name, evidence in found.items())


def can_be_recognised(paper: Paper) -> bool:
    """Whether enough is known of the paper to say that a README does not cite it."""
    return paper.titled and len(paper.title.split()) >= MIN_TITLE_WORDS


def _citation(inventory: Inventory, paper: Paper) -> str | None:
    readme = inventory.readme
    for known_id in filter(None, (paper.arxiv_id, paper.doi)):
        if known_id.lower() in readme.lower:
            return f"The README gives {known_id}"
    if can_be_recognised(paper):
        title = BETWEEN_WORDS.sub(" ", paper.title.lower()).strip()
        longest = max(title.split(), key=len, default="")
        for line in readme.lines_with((longest,))[:50] if longest else ():
            around = readme.lines[max(0, line.number - 1) : line.number + 2]
            if title in BETWEEN_WORDS.sub(" ", " ".join(near.lower for near in around)):
                return "The README gives the paper's title"
    elif not paper.arxiv_id and (cited := readme.lines_with(CITATIONS)):
        return f"Probably; the input gave no title to compare. {cited[0].cited}"
    files = inventory.of(FileType.HOUSEKEEPING)
    return next((file.path for file in files if file.path.lower().startswith("citation")), None)


def _tag(inventory: Inventory) -> str | None:
    seen = inventory.observation
    if seen.releases:
        return f"Release {seen.releases[0].tag}"
    return f"Tag {seen.tags[0]}" if seen.tags else None


def _doi(inventory: Inventory) -> str | None:
    if inventory.observation.doi:
        return inventory.observation.doi
    for line in inventory.readme.lines_with(("doi", "zenodo.org/badge")):
        if doi := ARCHIVE_DOI.search(line.lower):
            return f"The README gives {doi[0].removesuffix('.svg')}"
        if "zenodo.org/badge" in line.lower:
            return "The README has a Zenodo badge"
    return None
