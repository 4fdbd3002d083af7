"""Finds the submodules, downloads and files in Git LFS that a reader cannot get.

These gaps rest on the answers of other links, so they are derived whenever a paper is judged.
`follow` has the crawl check those links. No answer is no gap.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from auditor.common import urls
from auditor.common.rules import Example
from auditor.judge import downloads, needs
from auditor.judge.downloads import AddressInContext, Download
from auditor.judge.examples import CODE, DRIVE, with_readme
from auditor.judge.gaps.rules import GapRule
from auditor.judge.inventory import Inventory
from auditor.judge.links import JudgedLink
from auditor.model import GONE, Observation, Status
from auditor.model.external import ExternalParts, LargeFile, Submodule
from auditor.model.source import Gap, GapKind, SourceFacts

Found = Iterator[tuple[str, int, str]]
"""Each dead end's file and line, and the text at fault."""
IsDead = Callable[[str], bool]


def dead_ends(link: JudgedLink, links: Sequence[JudgedLink]) -> Iterator[Gap]:
    """The dead ends of one of the paper's links."""
    judged = {other.target.identity: other for other in links}
    identities = {other.written: other.target.identity for other in link.paper.links}

    def is_dead(url: str) -> bool:
        end = judged.get(identities.get(url, "")) or link.checked(url)
        return bool(end and end.ignored is None and end.observation.status in GONE)

    for rule in RULES:
        for file, line, missing in rule.when(link.inventory, is_dead):
            fix = rule.fix.format(file=file, missing=missing)
            yield Gap(rule.gives, file, line, missing, rule=rule.id, fix=fix)


def _submodules(inventory: Inventory, is_dead: IsDead) -> Found:
    for submodule in needs.external(inventory).submodules:
        if is_dead(submodule.url):
            yield ".gitmodules", submodule.line, submodule.written


def _downloads(inventory: Inventory, is_dead: IsDead) -> Found:
    """A line may offer one file at several sites, and then any of them will do."""
    needed: list[Download | AddressInContext] = [
        *needs.in_readme(inventory),
        *needs.in_scripts(inventory),
    ]
    for url, line in {address.url: address.line for address in needed}.items():
        beside = (other.url for other in downloads.found_in(inventory) if other.line is line)
        if is_dead(url) and all(
            is_dead(other) for other in beside if urls.host_of(other) != urls.host_of(url)
        ):
            file = line.file or inventory.observation.readme_path or "README.md"
            yield file, line.source_line, url


def _large_files(inventory: Inventory, is_dead: IsDead) -> Found:
    """One gap for each reason, since a spent quota stops every file at once."""
    first = {file.refusal: file for file in reversed(inventory.refused_files)}
    return ((file.path, 1, file.path) for file in first.values())


_GONE = Observation(Status.MISSING)
_KELP = "https://github.com/ann/kelp"
_DATA = "https://lab.example/cores.zip"
_SCRIPT = with_readme("Run `sh get.sh`.", CODE | {"get.sh": f"wget {_DATA}"})
_WEIGHTS = with_readme(f"Download our weights from {DRIVE}")


def _holding(external: ExternalParts, **answers: Observation) -> Example:
    return Example(files=CODE, facts={"source": SourceFacts(external=external)}, answers=answers)


_SUBMODULE = ExternalParts((Submodule("kelp", 3, "git@github.com:ann/kelp.git", _KELP),))
_POINTER = LargeFile("tides.pt", "5e" * 32, 10**8)

RULES = (
    GapRule(
        "gap.dead-submodule",
        "A submodule's repository is gone or private, so a reader's clone stays without it.",
        _submodules,
        gives=GapKind.DEAD_LINK,
        fix="Make the submodule {missing} public, or correct its address in {file}.",
        examples=[_holding(_SUBMODULE, **{_KELP: _GONE})],
        counterexamples=[_holding(_SUBMODULE)],
    ),
    GapRule(
        "gap.dead-download",
        "The authors' weights or data, or a file that the README's script downloads, are gone.",
        _downloads,
        gives=GapKind.DEAD_LINK,
        fix="Restore {missing}, or give another address in {file}.",
        examples=[
            Example(files=_WEIGHTS, deep=True, answers={DRIVE: _GONE}),
            Example(files=_SCRIPT, deep=True, answers={_DATA: _GONE}),
        ],
        counterexamples=[Example(files=_WEIGHTS, deep=True), Example(files=_SCRIPT, deep=True)],
    ),
    GapRule(
        "gap.dead-lfs",
        "Git LFS refuses a file of weights or data, so a reader gets only its pointer.",
        _large_files,
        gives=GapKind.DEAD_LINK,
        fix="Offer {missing} and the other files in Git LFS elsewhere, or have Git LFS serve them.",
        examples=[_holding(ExternalParts(large_files=(replace(_POINTER, refusal="Spent"),)))],
        counterexamples=[_holding(ExternalParts(large_files=(_POINTER,)))],
    ),
)
