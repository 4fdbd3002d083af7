"""Finds each part of a release among a repository's files. Every answer is its evidence."""

import re
from collections.abc import Callable

from auditor.common import urls
from auditor.common.filetypes import MODEL_PATH, FileType
from auditor.common.readme import Line
from auditor.common.terms import CREDIT, TOPICS, topics_of
from auditor.common.text import sized
from auditor.judge.inventory import CODE_TITLE, Inventory, total_size
from auditor.judge.patterns import either, name_with
from auditor.model import File, Item, Kind

# Scripts, by their paths in lower case. Run-together names are common here, as in `cocoeval.py`.
TRAINING_FILE = either(r"(?<!s)train(?!ed)", r"fine[_-]?tun", r"(?<![a-z])sft")
HELPER_WORD = either(
    r"util(?:s|ity|ities)?|helpers?",
    r"options?|config(?:uration)?s?|arg(?:ument)?s?|argparser?",
    r"datasets?|(?:data)?loaders?",
    r"log(?:s|gers?|ging)?",
)
HELPER = rf"(?:(?<![a-z])|train(?:ing|er)?)(?:{HELPER_WORD.pattern})(?![a-z])"
TRAINING_SCRIPT = re.compile(rf"^(?!.*{HELPER})(?:[^/]*/){{0,2}}[^/]*(?:{TRAINING_FILE.pattern})")
INFERENCE_SCRIPT = either(
    r"infer|demo|predict|sampl|generat|pipeline",
    r"(?<![a-z])(?:test|eval|run|main)",
    r"app\.",
)
EVAL = r"(?<![rd]i)eval(?!en)"  # not in "retrieval", "medieval" or "prevalence"
EVALUATION_FOLDER = either(EVAL, r"^benchmarks?/")
EVALUATION_SCRIPT = either(
    rf"(?:{EVAL}|benchmark)[^/]*$",
    r"^test_",
    r"^\w+(?:(?<!la)(?<!con)(?<!shor)(?<!fas)test|scorer)\.",
    r"^(?!tests/)(?:.*/)?(?:run_|main_)?test(?:ing|_net|_model|er)?\.\w+$",
    r"^(?!tests/)(?:.*/)?(?:run_|main_)?(?:(?:train)?val|validate|scorer?)\.\w+$",
)

ILLUSTRATION_FOLDER = re.compile(
    r"(?:^|/)(?:static|assets?|docs?|public|_\w+|figs?|figures?|media|web(?:site|page)?|site)/",
    re.IGNORECASE,
)
DATA_WORD = r"[a-z]*(?:data|bench)|corpus|annot|label|split"
DATA_PATH = name_with(DATA_WORD, r"prompt|question|(?:sub)?task")
ARCHIVE_NAMES = {
    Item.CODE: either(
        name_with(r"code|src|source|software|script|toolbox|master|main\b").pattern,
        r"-[vV]?\d+\.\d",  # a version
    ),
    Item.WEIGHTS: re.compile(MODEL_PATH.pattern, re.IGNORECASE),
    Item.DATA: name_with(DATA_WORD, r"image|video|train|test|result"),
}
DATASET_NAME = re.compile(r"data-?set|corpus|数据集")
BORROWED = re.compile(
    r"base model|start(?:s|ed|ing)? from|initiali[sz]|third.party|based on|provided by|borrow"
)
MAX_OFFERS = 200
LARGEST_ILLUSTRATION = 1_000_000  # bytes of a table behind a figure
SMALLEST_PLAIN_DATA = 20_000  # bytes of JSON or text that, beside code, are more than settings


def weights(inventory: Inventory) -> str | None:
    if inventory.target.kind is Kind.HUB_DATASET:
        return None
    return _stored(inventory, inventory.of(FileType.WEIGHTS), FileType.WEIGHTS, Item.WEIGHTS)


def data(inventory: Inventory) -> str | None:
    files = inventory.of(FileType.DATA)
    plain = [file for file in inventory.of(FileType.TEXT) if DATA_PATH.search(file.path)]
    if total_size(plain, unknown=SMALLEST_PLAIN_DATA) >= SMALLEST_PLAIN_DATA:
        files += plain
    files = [f for f in files if not is_illustration(f) or (f.size or 0) >= LARGEST_ILLUSTRATION]
    return _stored(inventory, files, FileType.DATA, Item.DATA)


def training(inventory: Inventory) -> str | None:
    """A script that starts training, as opposed to a helper or a library's trainer."""
    return inventory.script_named(TRAINING_SCRIPT)


def inference(inventory: Inventory) -> str | None:
    return inventory.script_named(INFERENCE_SCRIPT)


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
    """Whether the file lies where a README or a website keeps its figures and scripts."""
    return bool(ILLUSTRATION_FOLDER.search(file.path))


def without_illustrations(files: list[File]) -> list[File]:
    return [file for file in files if not is_illustration(file)]


def _evident_item(url: str) -> Item | None:
    """What the address itself shows that it holds."""
    address = urls.bare(url)
    if urls.is_on_hub(url) and "/collections/" not in address:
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
    """What an archive holds, going by its name, or else by how the repository introduces itself."""
    for item, pattern in ARCHIVE_NAMES.items():
        if pattern.search(archive.path):
            return item
    if DATASET_NAME.search(inventory.title) and not CODE_TITLE.search(inventory.title):
        return Item.DATA
    about = (
        f"{inventory.name} {inventory.observation.name or ''} {inventory.readme.opening}".lower()
    )
    says_data = TOPICS[Item.DATA].search(about) and not TOPICS[Item.CODE].search(about)
    return Item.DATA if says_data else Item.CODE
