"""Chooses the addresses that a repository gives for what the paper claims, so they are checked."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from auditor.common import urls
from auditor.common.filetypes import FileType
from auditor.common.rules import URL, Example, Rule
from auditor.common.text import squeezed
from auditor.judge import downloads, needs
from auditor.judge.content import classify
from auditor.judge.examples import CLAIMS_WEIGHTS, CODE, DRIVE, MANY_PAPERS, with_readme
from auditor.judge.gaps.tree import README
from auditor.judge.inventory import Inventory, inventory_of, once
from auditor.model import (
    Content,
    Item,
    Kind,
    Observation,
    Offer,
    Paper,
    ResourceType,
    Role,
    Step,
    Target,
)

MAX_DOWNLOADS = 3  # for one item
MIN_PROJECTS = 3  # folders with a README of their own, in a repository that several papers share
SHORTEST_NAME = 4


class OfferedLink(NamedTuple):
    """An address to check, what it is said to hold, and the rule that chose it."""

    url: str
    covers: tuple[Item, ...]
    offer: Offer
    step: Step

    @property
    def role(self) -> Role:
        """What a reader needs may be anyone's, unless it is the authors' weights or data."""
        return Role.CITED if self.offer is Offer.NEEDED and not self.covers else Role.OWN


Found = Iterator[tuple[str, tuple[Item, ...], str]]
"""Addresses, each with what it is said to hold and the evidence."""


def offers(paper: Paper, target: Target, observation: Observation) -> list[OfferedLink]:
    """What the repository offers this paper's reader elsewhere, or in a folder of its own."""
    if observation.tree is None:
        return []
    inventory = inventory_of(target, observation)
    return [
        OfferedLink(url, covers, rule.gives, rule.step(evidence))
        for rule in RULES
        for url, covers, evidence in rule.when(paper, inventory)
    ]


def _downloads(paper: Paper, inventory: Inventory) -> Found:
    if inventory.on_hub:
        return
    chosen: dict[str, list[downloads.Download]] = {}
    for item in sorted(downloads.STORED & paper.offered):
        for download in downloads.own(inventory, item)[:MAX_DOWNLOADS]:
            if not _is_related_link(download) and not downloads.lists_releases(download.url):
                chosen.setdefault(download.url, []).append(download)
    for url, same in chosen.items():
        covers = tuple(dict.fromkeys(download.item for download in same))
        yield url, covers, same[0].line.cited


def _is_related_link(download: downloads.Download) -> bool:
    """The README's links to the Hub, archives and forms are chosen among the related links."""
    url, line = download.url, download.line
    is_written_out = not line.file and url in line.text
    return is_written_out and (urls.is_on_hub(url) or urls.is_archive(url) or urls.is_form(url))


def _needed(paper: Paper, inventory: Inventory) -> Found:
    if not inventory.observation.source or classify.judge(inventory).content is not Content.CODE:
        return
    for download in needs.in_readme(inventory):
        if download.item not in paper.offered and not _is_related_link(download):
            yield download.url, (download.item,), download.line.cited
    for address in needs.in_scripts(inventory):
        yield address.url, (), address.line.cited
    for submodule in needs.external(inventory).submodules:
        yield submodule.url, (), f"the submodule {submodule.path}"


def _own_folder(paper: Paper, inventory: Inventory) -> Found:
    seen, name = inventory.observation, squeezed(paper.title.partition(":")[0])
    if inventory.target.kind is not Kind.GITHUB_REPO or seen.place is not ResourceType.REPOSITORY:
        return
    if len(name) < SHORTEST_NAME or squeezed(inventory.name) == name:
        return
    projects = _projects(inventory)
    if len(projects) >= MIN_PROJECTS and (folder := projects.get(name)):
        branch = seen.branch or seen.default_branch or "HEAD"
        url = f"https://github.com/{inventory.target.name}/tree/{quote(f'{branch}/{folder}')}"
        yield url, (), folder


@once
def _projects(inventory: Inventory) -> dict[str, str]:
    """The folders of the top two levels that have a README, by their squeezed names."""
    found: dict[str, str] = {}
    for file in inventory.of(FileType.HOUSEKEEPING):
        folder, _, name = file.path.rpartition("/")
        if folder and folder.count("/") < 2 and README.fullmatch(name):
            found.setdefault(squeezed(folder.rpartition("/")[2]), folder)
    return found


RULES: tuple[Rule[Callable[[Paper, Inventory], Found], Offer], ...] = (
    Rule(
        "role.related.download",
        "What the authors' documents or scripts offer as the claimed weights or data is own.",
        _downloads,
        gives=Offer.DOWNLOAD,
        examples=[
            Example(CLAIMS_WEIGHTS, with_readme(f"## Checkpoints\n[Google Drive]({DRIVE})")),
            Example(CLAIMS_WEIGHTS, with_readme("Download our weights: https://lab.example/get")),
            Example(CLAIMS_WEIGHTS, with_readme(f"[Weights]({URL}/releases/download/v1/best.pt)")),
        ],
        counterexamples=[
            with_readme(f"## Checkpoints\n[Google Drive]({DRIVE})"),
            Example(CLAIMS_WEIGHTS, with_readme(f"Download the [ResNet-50 weights]({DRIVE}).")),
            Example(CLAIMS_WEIGHTS, with_readme("Get https://models.example/kelp.pth first.")),
        ],
    ),
    Rule(
        "role.related.needed",
        "A deep reading checks submodules, scripts' downloads and unclaimed weights and data.",
        _needed,
        gives=Offer.NEEDED,
        examples=[Example(files=with_readme(f"Download our weights from {DRIVE}"), deep=True)],
        counterexamples=[with_readme(f"Download our weights from {DRIVE}")],
    ),
    Rule(
        "role.related.own-folder",
        "In a repository that several papers share, the folder named for this one is its own link.",
        _own_folder,
        gives=Offer.OWN_FOLDER,
        examples=[Example(f"Code is available at {URL}-lab.", MANY_PAPERS)],
        counterexamples=[MANY_PAPERS, Example(f"Code is available at {URL}-lab.", CODE)],
    ),
)
