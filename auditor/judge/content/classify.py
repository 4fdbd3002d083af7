"""What a linked repository, folder or record holds. The files outrank the README's wording."""

from collections.abc import Callable
from functools import lru_cache

from auditor.common.filetypes import Sort, sort_of
from auditor.common.text import counted, listed
from auditor.judge import parts
from auditor.judge.content import material, promises, websites
from auditor.judge.content.phrases import Part
from auditor.judge.content.promises import Promise
from auditor.judge.content.signposts import data_on_request, own_package, signposts
from auditor.judge.inventory import README_NAME, Holdings, total_size
from auditor.model import Content, Contents, File, Item, Kind, Observation, Place, Status, Target

USABLE = frozenset({Content.CODE, Content.PARTIAL, Content.WEIGHTS, Content.DATA})
NOT_READ = Contents(None)
ON_REQUEST = "The data is offered on request."
LINKED_FILES = {Sort.WEIGHTS: Content.WEIGHTS, Sort.DATA: Content.DATA, Sort.TEXT: Content.DATA}
HUB_PAYLOAD = (Sort.WEIGHTS, Sort.DATA, Sort.ARCHIVE, Sort.OTHER)

PROJECT_FILES = frozenset({"setup.py", "pyproject.toml", "src", "cmakelists.txt", "cargo.toml"})
COMMANDS = ("python ", "python3 ", "bash ", "torchrun ", "pip install", "import ", "--")

MOST_ILLUSTRATIONS = 3  # in a dataset on the Hub
SMALLEST_WEIGHTS = 100_000  # bytes, of a file on the Hub whose name does not say what it is
MOST_HELPER_SCRIPTS = 3  # beside a dataset


@lru_cache(maxsize=8)  # the crawl asks about one observation several times in a row
def contents(target: Target, observation: Observation) -> Contents:
    return NOT_READ if observation.tree is None else judge(Holdings(target, observation))


def delivers(target: Target, observation: Observation) -> bool:
    is_open = observation.status is Status.AVAILABLE
    return is_open and contents(target, observation).content in USABLE


def judge(holdings: Holdings) -> Contents:
    seen = holdings.observation
    if seen.tree is None:
        return NOT_READ
    if (found := found_in(holdings)).content:
        if waiting := central_promises(holdings):
            return Contents(Content.PARTIAL, f"{found.evidence}; {waiting[0].evidence}")
        return found
    if not holdings.read_in_full or seen.status is not Status.AVAILABLE:
        return NOT_READ
    if leads := signposts(holdings):
        return Contents(None, f"The README points to {listed(leads)}", leads)
    if offer := data_on_request(holdings):
        return Contents(None, f"{ON_REQUEST} {offer.cited}")
    if command := own_package(holdings):
        return Contents(None, f"A package is offered from a registry. {command.cited}")
    if _is_a_page(holdings):
        return Contents(None, _inventory(holdings))
    soon = promises.says_soon(holdings.readme)
    return Contents(Content.PLACEHOLDER, _inventory(holdings) + (f"; {soon.cited}" if soon else ""))


def found_in(holdings: Holdings) -> Contents:
    """What is there, whatever is still to come."""
    return next(filter(None, (rule(holdings) for rule in RULES)), NOT_READ)


def central_promises(holdings: Holdings) -> list[Promise]:
    """The open promises without which the release is only a part."""
    if holdings.on_hub or holdings.observation.place is Place.FILE:
        return []  # a model card's to-do list is the whole project's
    waiting = promises.outstanding(holdings)
    # With the training code, weights can be made again.
    if waiting and (promises.can_train(holdings) or promises.ticks_training(holdings.readme)):
        return [promise for promise in waiting if promise.part is not Part.WEIGHTS]
    return waiting


def _linked_file(holdings: Holdings) -> Contents | None:
    seen = holdings.observation
    if seen.place is not Place.FILE or not seen.path:
        return None
    name = seen.path.rpartition("/")[2]
    file = next((file for file in holdings.files if file.path == name), File(name))
    sort = sort_of(file)
    content = Content.CODE if sort is Sort.SOURCE else LINKED_FILES.get(sort)
    return Contents(content, holdings.described([file], sort)) if content else None


def _hub_files(holdings: Holdings) -> Contents | None:
    """On the Hub the kind of repository says what its large files are."""
    if holdings.target.kind is Kind.HUB_DATASET:
        files = holdings.of(*HUB_PAYLOAD, Sort.TEXT)
        others = holdings.of(Sort.MEDIA, Sort.DOCUMENT, Sort.NOTES, Sort.SETTINGS)
        others = [file for file in others if not parts.is_illustration(file)]
        files += others if len(others) > MOST_ILLUSTRATIONS else []
        return Contents(Content.DATA, holdings.described(files, Sort.DATA)) if files else None
    if holdings.on_hub and holdings.target.kind is not Kind.HUB_SPACE:
        large = [
            f for f in holdings.of(*HUB_PAYLOAD) if f.size is None or f.size > SMALLEST_WEIGHTS
        ]
        if files := holdings.of(Sort.WEIGHTS) or large:
            return Contents(Content.WEIGHTS, holdings.described(files, Sort.WEIGHTS))
    return None


def _dataset(holdings: Holdings) -> Contents | None:
    """Data with a loader or a scorer beside it."""
    sources = holdings.of(Sort.SOURCE)
    if not 0 < len(sources) <= MOST_HELPER_SCRIPTS or parts.training(holdings):
        return None
    outweighed = total_size(holdings.of(Sort.DATA, Sort.TEXT)) > 20 * total_size(sources)
    return _data(holdings) if outweighed and holdings.is_dataset else None


def _code(holdings: Holdings) -> Contents | None:
    evidence = code_evidence(holdings)
    return Contents(Content.CODE, evidence) if evidence else None


def code_evidence(holdings: Holdings) -> str | None:
    sources = holdings.of(Sort.SOURCE, Sort.WEB_SCRIPT)
    if sources and not websites.is_website(holdings):
        return holdings.described(sources, Sort.SOURCE)
    if submodules := holdings.of(Sort.SUBMODULE):
        return f"{counted(len(submodules), Sort.SUBMODULE)}{holdings.at_commit}"
    return parts.packed(holdings, Item.CODE)


def is_unopened(holdings: Holdings) -> bool:
    """Whether the code, if that is what it is, lies in an archive, a submodule or a program."""
    return not holdings.of(Sort.SOURCE, Sort.WEB_SCRIPT)


def _programs(holdings: Holdings) -> Contents | None:
    if files := holdings.of(Sort.PROGRAM):
        return Contents(Content.CODE, f"{holdings.described(files, Sort.PROGRAM)}, without source")
    for release, file in holdings.assets(Sort.SOURCE, Sort.PROGRAM, Sort.OTHER):
        return Contents(Content.CODE, f"{file.path} in release {release.tag}")
    return None


def _recipe(holdings: Holdings) -> Contents | None:
    """A folder of settings or instructions for the code that its repository holds."""
    tree = holdings.observation.tree
    names = [name.lower() for name in tree.root_names] if tree else []
    if not any(name in PROJECT_FILES or sort_of(File(name)) is Sort.SOURCE for name in names):
        return None
    if holdings.of(Sort.SETTINGS) or any(
        line.in_code for line in holdings.readme.lines_with(COMMANDS)
    ):
        return Contents(Content.CODE, f"Instructions for the repository's code{holdings.at_commit}")
    return None


def _weights(holdings: Holdings) -> Contents | None:
    evidence = parts.weights(holdings)
    return Contents(Content.WEIGHTS, evidence) if evidence else None


def _data(holdings: Holdings) -> Contents | None:
    evidence = parts.data(holdings)
    return Contents(Content.DATA, evidence) if evidence else None


RULES: tuple[Callable[[Holdings], Contents | None], ...] = (
    _linked_file,
    _hub_files,
    _dataset,
    _code,
    _weights,
    _data,
    _programs,
    _recipe,
    websites.application,
    material.reading_list,
    material.samples,
    material.unfamiliar_files,
    material.texts,
    material.supplement,
    material.deposit,
)
"""The first that finds something of use decides."""


def _is_a_page(holdings: Holdings) -> bool:
    """A linked document or a hosted demo: there to be looked at, so not a placeholder."""
    seen = holdings.observation
    if seen.place is Place.FILE:
        return not README_NAME.fullmatch((seen.path or "").rpartition("/")[2])
    if seen.place is Place.RELEASE:  # older than the releases that were read
        return all(release.tag != seen.branch for release in seen.releases) and bool(seen.releases)
    if seen.place is Place.ARCHIVE:
        return True
    if seen.place is Place.FOLDER:  # of figures or videos, linked for their own sake
        return seen.readme is None and bool(holdings.of(Sort.MEDIA, Sort.DOCUMENT, Sort.PAGE))
    return holdings.target.kind is Kind.HUB_SPACE and (
        seen.stage in ("RUNNING", "SLEEPING") or bool(holdings.of(Sort.PAGE))
    )


def _inventory(holdings: Holdings) -> str:
    if not holdings.files:
        return "No files"
    if holdings.of(Sort.PAGE) and len(holdings.files) > 3:
        return f"Only a website ({counted(len(holdings.files), 'file')}){holdings.at_commit}"
    names = [file.path for file in holdings.files[:4]]
    while len(names) > 1 and sum(map(len, names)) > 80:
        names.pop()
    if rest := len(holdings.files) - len(names):
        names.append(counted(rest, "more file"))
    return f"Only {listed(names)}{holdings.at_commit}"
