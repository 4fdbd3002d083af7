"""Finds each part of a release among a repository's files. Every answer is its evidence."""

import re
from collections.abc import Callable

from auditor.common import urls
from auditor.common.filetypes import MODEL_PATH, FileType
from auditor.common.readme import Line
from auditor.common.terms import CREDIT, TOPICS, topics_of
from auditor.common.text import sized
from auditor.judge.inventory import CODE_TITLE, Inventory, total_size
from auditor.model import File, Item, Kind

TRAINS = r"(?:(?<!s)train(?!ed)|fine[_-]?tun|(?<![a-z])sft)"
TRAINING_FILE = re.compile(TRAINS)
TRAINING_SCRIPT = re.compile(
    rf"^(?!.*(?:util|helper|option|config|dataset|loader|arg|log))(?:[^/]*/){{0,2}}[^/]*{TRAINS}"
)
EVALUATION_FOLDER = re.compile(r"(?<![rd]i)eval|^benchmarks?/")
EVALUATION_SCRIPT = re.compile(
    r"(?:(?<![rd]i)eval|benchmark)[^/]*$|^test_|^\w+(?:test|scorer)\."
    r"|^(?!tests/)(?:.*/)?(?:run_|main_)?(?:test(?:ing|_net|_model|er)?|(?:train)?val|validate"
    r"|scorer?)\.\w+$"
)
ILLUSTRATION_FOLDER = re.compile(
    r"(?:^|/)(?:static|assets?|docs?|public|_\w+|figs?|figures?|media|web(?:site|page)?|site)/",
    re.IGNORECASE,
)
ARCHIVE_NAMES = (
    (Item.CODE, re.compile(r"code|src|source|software|script|toolbox|master|main\b|-v?\d+\.\d")),
    (Item.WEIGHTS, MODEL_PATH),
    (Item.DATA, re.compile(r"data|corpus|annot|label|image|video|train|test|split|result|bench")),
)
DATASET_NAME = re.compile(r"data-?set|corpus|数据集")
BORROWED = re.compile(
    r"base model|start(?:s|ed|ing)? from|initiali[sz]|third.party|based on|provided by|borrow"
)
MAX_OFFERS = 200
SMALLEST_PLAIN_DATA = 20_000  # bytes of JSON or text that, beside code, are more than settings
DATA_PATH = re.compile(r"data|corpus|annot|label|bench|prompt|question|split|task", re.IGNORECASE)


def weights(inventory: Inventory) -> str | None:
    if inventory.target.kind is Kind.HUB_DATASET:
        return None
    return _stored(inventory, inventory.of(FileType.WEIGHTS), FileType.WEIGHTS, Item.WEIGHTS)


def data(inventory: Inventory) -> str | None:
    files = inventory.of(FileType.DATA)
    plain = [file for file in inventory.of(FileType.TEXT) if DATA_PATH.search(file.path)]
    if total_size(plain, unknown=SMALLEST_PLAIN_DATA) >= SMALLEST_PLAIN_DATA:
        files += plain
    files = [f for f in files if not is_illustration(f) or (f.size or 0) >= 1_000_000]
    return _stored(inventory, files, FileType.DATA, Item.DATA)


def training(inventory: Inventory) -> str | None:
    """A script that starts training, as opposed to a helper or a library's trainer."""
    return inventory.script_named(TRAINING_SCRIPT)


def evaluation(inventory: Inventory) -> str | None:
    return inventory.script_named(EVALUATION_SCRIPT) or inventory.script_named(EVALUATION_FOLDER)


def packed(inventory: Inventory, item: Item) -> str | None:
    """An archive that, by its name, holds the item."""
    files = [file for file in inventory.of(FileType.ARCHIVE) if _packs(inventory, file) is item]
    if files:
        return inventory.described(files, FileType.ARCHIVE)
    return _asset(inventory, FileType.ARCHIVE, lambda file: _packs(inventory, file) is item)


def download(inventory: Inventory, item: Item) -> tuple[str, Line] | None:
    """A README link that offers weights or data from somewhere else."""
    readme, topic = inventory.readme, TOPICS[item]
    for url, line in inventory.offers[:MAX_OFFERS]:
        if CREDIT.search(line.heading) or BORROWED.search(line.words):
            continue
        if evident := _evident_item(url):
            if evident is item:
                return url, line
            continue
        # The nearest words that name anything say what the link is for.
        for words in (line.words, line.lower, readme.lead_in(line), line.heading):
            if named := topics_of(words) & {Item.WEIGHTS, Item.DATA}:
                if item in named or (item is Item.WEIGHTS and topic.search(line.heading)):
                    return url, line
                break
    return None


def is_illustration(file: File) -> bool:
    return bool(ILLUSTRATION_FOLDER.search(file.path))


def _evident_item(url: str) -> Item | None:
    address = urls.bare(url)
    if urls.HUB.match(address) and "/collections/" not in address:
        return Item.DATA if "/datasets/" in address else Item.WEIGHTS
    return Item.WEIGHTS if urls.file_type_at(url) is FileType.WEIGHTS else None


def _stored(inventory: Inventory, files: list[File], file_type: FileType, item: Item) -> str | None:
    if files:
        return inventory.described(files, file_type)
    return _asset(inventory, file_type, lambda _: True) or packed(inventory, item)


def _asset(inventory: Inventory, file_type: FileType, wanted: Callable[[File], bool]) -> str | None:
    for release, file in inventory.assets(file_type):
        if wanted(file):
            size = f" ({sized(file.size)})" if file.size else ""
            return f"{file.path}{size} in release {release.tag}"
    return None


def _packs(inventory: Inventory, archive: File) -> Item:
    path = archive.path.lower()
    for item, pattern in ARCHIVE_NAMES:
        if pattern.search(path):
            return item
    if DATASET_NAME.search(inventory.title) and not CODE_TITLE.search(inventory.title):
        return Item.DATA
    about = (
        f"{inventory.name} {inventory.observation.name or ''} {inventory.readme.opening}".lower()
    )
    says_data = TOPICS[Item.DATA].search(about) and not TOPICS[Item.CODE].search(about)
    return Item.DATA if says_data else Item.CODE
