"""What a linked repository, folder or record holds. The files outrank the README's wording."""

from collections.abc import Callable
from functools import lru_cache

from auditor.common.filetypes import FileType, file_type_of
from auditor.common.text import counted, listed
from auditor.judge import parts
from auditor.judge.content import material, promises, websites
from auditor.judge.content.phrases import Part
from auditor.judge.content.promises import Promise
from auditor.judge.content.signposts import data_on_request, own_package, signposts
from auditor.judge.inventory import README_NAME, Inventory, total_size
from auditor.model import (
    Content,
    Contents,
    File,
    Item,
    Kind,
    Observation,
    ResourceType,
    Status,
    Target,
)

USABLE = frozenset({Content.CODE, Content.PARTIAL, Content.WEIGHTS, Content.DATA})
NOT_READ = Contents(None)
ON_REQUEST = "The data is offered on request."
LINKED_FILES = {
    FileType.WEIGHTS: Content.WEIGHTS,
    FileType.DATA: Content.DATA,
    FileType.TEXT: Content.DATA,
}
HUB_PAYLOAD = (FileType.WEIGHTS, FileType.DATA, FileType.ARCHIVE, FileType.OTHER)

PROJECT_FILES = frozenset({"setup.py", "pyproject.toml", "src", "cmakelists.txt", "cargo.toml"})
COMMANDS = ("python ", "python3 ", "bash ", "torchrun ", "pip install", "import ", "--")

MAX_ILLUSTRATIONS = 3  # in a dataset on the Hub
SMALLEST_WEIGHTS = 100_000  # bytes, of a file on the Hub whose name does not say what it is
MAX_HELPER_SCRIPTS = 3  # beside a dataset


@lru_cache(maxsize=8)  # the crawl asks about one observation several times in a row
def contents(target: Target, observation: Observation) -> Contents:
    return NOT_READ if observation.tree is None else judge(Inventory(target, observation))


def delivers(target: Target, observation: Observation) -> bool:
    is_open = observation.status is Status.AVAILABLE
    return is_open and contents(target, observation).content in USABLE


def judge(inventory: Inventory) -> Contents:
    seen = inventory.observation
    if seen.tree is None:
        return NOT_READ
    if (found := found_in(inventory)).content:
        if waiting := central_promises(inventory):
            return Contents(Content.PARTIAL, f"{found.evidence}; {waiting[0].evidence}")
        return found
    if not inventory.read_in_full or seen.status is not Status.AVAILABLE:
        return NOT_READ
    if leads := signposts(inventory):
        return Contents(None, f"The README points to {listed(leads)}", leads)
    if offer := data_on_request(inventory):
        return Contents(None, f"{ON_REQUEST} {offer.cited}")
    if command := own_package(inventory):
        return Contents(None, f"A package is offered from a registry. {command.cited}")
    if _is_a_page(inventory):
        return Contents(None, _inventory(inventory))
    soon = promises.says_soon(inventory.readme)
    return Contents(
        Content.PLACEHOLDER, _inventory(inventory) + (f"; {soon.cited}" if soon else "")
    )


def found_in(inventory: Inventory) -> Contents:
    """What is there, whatever is still to come."""
    return next(filter(None, (rule(inventory) for rule in RULES)), NOT_READ)


def central_promises(inventory: Inventory) -> list[Promise]:
    """The open promises without which the release is only a part."""
    if inventory.on_hub or inventory.observation.place is ResourceType.FILE:
        return []  # a model card's to-do list is the whole project's
    waiting = promises.outstanding(inventory)
    # With the training code, weights can be made again.
    if waiting and (promises.can_train(inventory) or promises.ticks_training(inventory.readme)):
        return [promise for promise in waiting if promise.part is not Part.WEIGHTS]
    return waiting


def _linked_file(inventory: Inventory) -> Contents | None:
    seen = inventory.observation
    if seen.place is not ResourceType.FILE or not seen.path:
        return None
    name = seen.path.rpartition("/")[2]
    file = next((file for file in inventory.files if file.path == name), File(name))
    file_type = file_type_of(file)
    content = Content.CODE if file_type is FileType.SOURCE else LINKED_FILES.get(file_type)
    return Contents(content, inventory.described([file], file_type)) if content else None


def _hub_files(inventory: Inventory) -> Contents | None:
    """On the Hub the kind of repository says what its large files are."""
    if inventory.target.kind is Kind.HUB_DATASET:
        files = inventory.of(*HUB_PAYLOAD, FileType.TEXT)
        others = inventory.of(FileType.MEDIA, FileType.DOCUMENT, FileType.NOTES, FileType.SETTINGS)
        others = [file for file in others if not parts.is_illustration(file)]
        files += others if len(others) > MAX_ILLUSTRATIONS else []
        return Contents(Content.DATA, inventory.described(files, FileType.DATA)) if files else None
    if inventory.on_hub and inventory.target.kind is not Kind.HUB_SPACE:
        large = [
            f for f in inventory.of(*HUB_PAYLOAD) if f.size is None or f.size > SMALLEST_WEIGHTS
        ]
        if files := inventory.of(FileType.WEIGHTS) or large:
            return Contents(Content.WEIGHTS, inventory.described(files, FileType.WEIGHTS))
    return None


def _dataset(inventory: Inventory) -> Contents | None:
    """Data with a loader or a scorer beside it."""
    sources = inventory.of(FileType.SOURCE)
    if not 0 < len(sources) <= MAX_HELPER_SCRIPTS or parts.training(inventory):
        return None
    outweighed = total_size(inventory.of(FileType.DATA, FileType.TEXT)) > 20 * total_size(sources)
    return _data(inventory) if outweighed and inventory.is_dataset else None


def _code(inventory: Inventory) -> Contents | None:
    evidence = code_evidence(inventory)
    return Contents(Content.CODE, evidence) if evidence else None


def code_evidence(inventory: Inventory) -> str | None:
    sources = inventory.of(FileType.SOURCE, FileType.WEB_SCRIPT)
    if sources and not websites.is_website(inventory):
        return inventory.described(sources, FileType.SOURCE)
    if submodules := inventory.of(FileType.SUBMODULE):
        return f"{counted(len(submodules), FileType.SUBMODULE)}{inventory.at_commit}"
    return parts.packed(inventory, Item.CODE)


def is_unopened(inventory: Inventory) -> bool:
    """Whether the code, if that is what it is, lies in an archive, a submodule or a program."""
    return not inventory.of(FileType.SOURCE, FileType.WEB_SCRIPT)


def _programs(inventory: Inventory) -> Contents | None:
    if files := inventory.of(FileType.PROGRAM):
        return Contents(
            Content.CODE, f"{inventory.described(files, FileType.PROGRAM)}, without source"
        )
    for release, file in inventory.assets(FileType.SOURCE, FileType.PROGRAM, FileType.OTHER):
        return Contents(Content.CODE, f"{file.path} in release {release.tag}")
    return None


def _recipe(inventory: Inventory) -> Contents | None:
    """A folder of settings or instructions for the code that its repository holds."""
    tree = inventory.observation.tree
    names = [name.lower() for name in tree.root_names] if tree else []
    if not any(
        name in PROJECT_FILES or file_type_of(File(name)) is FileType.SOURCE for name in names
    ):
        return None
    if inventory.of(FileType.SETTINGS) or any(
        line.in_code for line in inventory.readme.lines_with(COMMANDS)
    ):
        return Contents(
            Content.CODE, f"Instructions for the repository's code{inventory.at_commit}"
        )
    return None


def _weights(inventory: Inventory) -> Contents | None:
    evidence = parts.weights(inventory)
    return Contents(Content.WEIGHTS, evidence) if evidence else None


def _data(inventory: Inventory) -> Contents | None:
    evidence = parts.data(inventory)
    return Contents(Content.DATA, evidence) if evidence else None


RULES: tuple[Callable[[Inventory], Contents | None], ...] = (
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


def _is_a_page(inventory: Inventory) -> bool:
    """A linked document or a hosted demo: there to be looked at, so not a placeholder."""
    seen = inventory.observation
    if seen.place is ResourceType.FILE:
        return not README_NAME.fullmatch((seen.path or "").rpartition("/")[2])
    if seen.place is ResourceType.RELEASE:  # older than the releases that were read
        return all(release.tag != seen.branch for release in seen.releases) and bool(seen.releases)
    if seen.place is ResourceType.ARCHIVE:
        return True
    if seen.place is ResourceType.FOLDER:  # of figures or videos, linked for their own sake
        return seen.readme is None and bool(
            inventory.of(FileType.MEDIA, FileType.DOCUMENT, FileType.PAGE)
        )
    return inventory.target.kind is Kind.HUB_SPACE and (
        seen.stage in ("RUNNING", "SLEEPING") or bool(inventory.of(FileType.PAGE))
    )


def _inventory(inventory: Inventory) -> str:
    if not inventory.files:
        return "No files"
    if inventory.of(FileType.PAGE) and len(inventory.files) > 3:
        return f"Only a website ({counted(len(inventory.files), 'file')}){inventory.at_commit}"
    names = [file.path for file in inventory.files[:4]]
    while len(names) > 1 and sum(map(len, names)) > 80:
        names.pop()
    if rest := len(inventory.files) - len(names):
        names.append(counted(rest, "more file"))
    return f"Only {listed(names)}{inventory.at_commit}"


def is_on_request(found: Contents) -> bool:
    return found.evidence.startswith(ON_REQUEST)
