"""Finds each part of a release among a repository's files. Every answer is its evidence.

A part is found twice. What *may* be it is enough to withdraw a complaint; a tick or a "Present"
needs what is *plainly* it, and the authors' own.
"""

import re
from collections.abc import Callable

from auditor.common.filetypes import (
    EITHER_WEIGHTS_OR_DATA,
    LFS_POINTER_SIZES,
    MODEL_PATH,
    FileType,
    file_type_of,
)
from auditor.common.lexicon.items import A_DATASET, THE_CODE, TOPICS
from auditor.common.text import sized
from auditor.judge.downloads import COMMON_MODEL
from auditor.judge.inventory import BORROWED_FOLDER, Inventory, are_small, once
from auditor.judge.patterns import either, name_with
from auditor.model import File, Item, Kind, ResourceType
from auditor.model.source import SourceLine

# Scripts, by their paths in lower case. Run-together names are common here, as in `cocoeval.py`.
TRAINING_FILE = either(
    r"(?<!s)train(?!ed|.?(?:ing.)?free)", r"fine[_-]?tun(?!ed)", r"(?<![a-z])sft"
)
HELPER_WORD = either(
    r"util(?:s|ity|ities)?|helpers?",
    r"options?|config(?:uration)?s?|arg(?:ument)?s?|argparser?",
    r"datasets?|(?:data)?loaders?",
    r"log(?:s|gers?|ging)?",
)
HELPER = rf"(?:(?<![a-z])|train(?:ing|er)?)(?:{HELPER_WORD.pattern})(?![a-z])"
TRAINING_SCRIPT = re.compile(rf"^(?!.*{HELPER})(?:[^/]*/){{0,2}}[^/]*(?:{TRAINING_FILE.pattern})")
PREPARES = r"(?:data|split|prepar|process|convert|download|creat|plot|visuali|curve|merge|extract)"
NOT_A_UNIT_TEST = r"^(?!(?:.*/)?(?:tests|unit_?tests?|__tests__)/)"
NOT_OF_A_METRIC = r"(?!(?:.*/)?(?:eval\w*|metrics?)/[^/]+/)"  # a copied model that scores results
TRAINING_NAME = rf"(?!test_)(?![^/]*(?:{HELPER}|{PREPARES}))[^/]*(?:{TRAINING_FILE.pattern})[^/]*$"
PLAIN_TRAINING_SCRIPTS = (  # the plainest first
    re.compile(
        r"^(?!tests/)(?:[^/]*/){0,2}(?:run_|main_)?(?:(?:pre)?train(?:ing)?|finetune)\.\w+$"
    ),
    re.compile(rf"{NOT_A_UNIT_TEST}{NOT_OF_A_METRIC}(?:.*/)?{TRAINING_NAME}"),
    re.compile(r"(?:^|/)(?:\w+_)?train(?:ing|ers?)?(?:_scripts)?/(?:main|run)[^/]*$"),
    re.compile(rf"^fine[_-]?tun(?:e|ing)/(?![^/]*(?:{HELPER}|{PREPARES}|__init__))[^/]*$"),
)
INFERENCE_SCRIPT = either(
    r"infer|demo|predict|sampl|generat|pipeline",
    r"(?<![a-z])(?:test|eval|run|main)",
    r"app\.",
)
EVAL = r"(?<![rd]i)eval(?!en)"  # not in "retrieval", "medieval" or "prevalence"
EVALUATION_FOLDER = either(EVAL, r"^benchmarks?/")
OF_THE_SET_UP = r"(?:setup|install|env|import|api|gpu|cuda|conn|util|config|data|load|basic)"
NOT_A_CHORE = r"(?!download|prepar|convert|setup|__init__)"
EVALUATION_SCRIPTS = (  # the plainest first
    re.compile(r"^(?!tests/)(?:[^/]*/){0,2}(?:run_|main_)?eval(?:uate|uation)?\.\w+$"),
    re.compile(
        NOT_A_UNIT_TEST
        + either(
            rf"(?:.*/)?{NOT_A_CHORE}[^/]*(?:{EVAL}|benchmark)[^/]*$",
            rf"test_(?!{OF_THE_SET_UP})[^/]*$",
            r"\w+(?:(?<!la)(?<!con)(?<!conf)(?<!unit)(?<!smoke_)(?<!shor)(?<!fas)test|scorer)\.",
            r"(?:.*/)?(?:run_|main_)?test(?:ing|_net|_model|er)?\.\w+$",
            r"(?:.*/)?(?:run_|main_)?(?:(?:train)?val|validate|scorer?)\.\w+$",
            r"(?:.*/)?(?:calc|cal|calculate|compute|get|run)_?(?:metric|score|acc|fid)[^/]*$",
        ).pattern
    ),
    re.compile(rf"{NOT_A_UNIT_TEST}(?=.*?(?:{EVALUATION_FOLDER.pattern})).*/{NOT_A_CHORE}[^/]*$"),
)

ILLUSTRATION_FOLDER = re.compile(
    r"(?:^|/)(?:static|assets?|docs?|public|_\w+|figs?|figures?|media|web(?:site|page)?|site)/",
    re.IGNORECASE,
)
# Paths in lower case, of files that have the type of weights or data and serve something else.
FIXTURE = either(r"(?:^|/)(?:tests|unit_?tests?|fixtures?|test_?data)/", BORROWED_FOLDER.pattern)
TOOL_FOLDER = re.compile(r"(?:^|/)(?:eval\w*|metrics?|baselines?|preprocess\w*)/")
NOT_A_MODEL = re.compile(
    r"embedding|feat(?:ure)?s?(?![a-z])|stat(?:s|istics)|latent|cache|memory|mean|idx|input"
)
EXAMPLE = re.compile(r"(?<![a-z])(?:examples?|sample|demos?|toy|dummy|template)(?![a-z])")
NOT_THE_DATA = either(
    r"(?:^|/)(?:results?|outputs?|logs?|runs|wandb|configs?|checkpoints?)/",
    r"(?<![a-z])(?:results?|logs?|loss|metrics|scores|stats|predictions|vocab|tokenizer)[^/]*$",
    EXAMPLE.pattern,
)
DATA_WORD = r"[a-z]*(?:data|bench)|corpus|annot|label|split"
DATA_PATH = name_with(DATA_WORD, r"prompt|question|(?:sub)?task")
APPENDIX = name_with(r"(?:online)?appendi|supple?(?!y|ie)|proof")
ARCHIVE_NAMES = {
    Item.CODE: either(
        name_with(r"code|src|source|software|script|toolbox|master|main\b").pattern,
        r"-[vV]?\d+\.\d",  # a version
    ),
    Item.WEIGHTS: re.compile(MODEL_PATH.pattern, re.IGNORECASE),
    Item.DATA: name_with(DATA_WORD, r"image|video|train|test|result"),
}
FILE_TYPES = {Item.WEIGHTS: FileType.WEIGHTS, Item.DATA: FileType.DATA}
UNOPENED = (FileType.ARCHIVE, FileType.OTHER)
LOADERS = (".py", ".pyc", ".sh")
ARRAYS = (*EITHER_WEIGHTS_OR_DATA, ".npy", ".mat", ".rds", ".dat")
NOT_DATA_AT_ALL = either(
    BORROWED_FOLDER.pattern,
    r"(?:^|/)(?:logs?|runs|wandb|configs?|checkpoints?)/",
    r"vocab|tokenizer|merges|\.(?:log|out)$",
)
SOFTWARE_RECORD = either(TOPICS[Item.CODE].pattern, r"^[\w.-]+/[\w.-]+:")  # or a forge's release
DATASET_NAME = either(*A_DATASET)
LARGEST_ILLUSTRATION = 1_000_000  # bytes of a table behind a figure
SMALLEST_PLAIN_DATA = 20_000  # bytes of JSON or text that, beside code, are more than settings
LARGEST_SIDE_FILES = 10_000  # bytes of tables or arrays that, beside code, only serve the code
SMALLEST_WEIGHTS = 100_000  # bytes, of a file whose name does not say what it is
SMALLEST_TABLES = 2000  # bytes, of all that may be data
SMALLEST_DATASET = 1_000_000  # bytes, of many small files
MAX_ILLUSTRATIONS = 20  # more images or recordings than this may be the data


@once
def weights(inventory: Inventory) -> str | None:
    """Files that may be trained models."""
    if inventory.target.kind is Kind.HUB_DATASET:
        return None
    return _stored(inventory, inventory.of(FileType.WEIGHTS), Item.WEIGHTS)


@once
def own_weights(inventory: Inventory) -> str | None:
    """Trained models that are no other team's backbone, test fixture or saved tensor."""
    if inventory.on_hub or not weights(inventory):
        return weights(inventory)

    def is_own(file: File) -> bool:
        path = file.path.lower()
        name = path.rpartition("/")[2]
        if FIXTURE.search(path) or TOOL_FOLDER.search(path) or NOT_A_MODEL.search(name):
            return False
        if EXAMPLE.search(path.removesuffix(name)) or _are_under([file], LARGEST_SIDE_FILES):
            return False
        is_common = COMMON_MODEL.search(path) and not re.search(r"best|final|epoch|ours", path)
        return not is_common or inventory.is_namesake(name)

    files = list(filter(is_own, inventory.of(FileType.WEIGHTS)))
    return _stored(inventory, files, Item.WEIGHTS)


@once
def data(inventory: Inventory) -> str | None:
    """Files that may be the data. Beside code, a few small tables are not."""
    files = _data_files(inventory)
    if inventory.of(FileType.SOURCE) and _are_under(files, LARGEST_SIDE_FILES):
        files = []
    return _stored(inventory, files, Item.DATA)


@once
def own_data(inventory: Inventory) -> str | None:
    """Data that is no result, example or test fixture. Whatever was deposited is meant as data."""
    if inventory.observation.place is ResourceType.ARCHIVE:
        return _stored(inventory, _data_files(inventory), Item.DATA)
    files = [
        file
        for file in _data_files(inventory)
        if not FIXTURE.search(path := file.path.lower()) and not NOT_THE_DATA.search(path)
    ]
    if inventory.target.kind is Kind.HUB_MODEL:  # where arrays and tables are mostly the model's
        files = [file for file in files if DATA_PATH.search(file.path)]
    return _stored(inventory, [] if _are_under(files, LARGEST_SIDE_FILES) else files, Item.DATA)


@once
def has_only_examples(inventory: Inventory) -> bool:
    """Whether the data files are all named as examples of a dataset that is kept elsewhere."""
    files = _data_files(inventory)
    return bool(files) and all(EXAMPLE.search(file.path.lower()) for file in files)


@once
def lone_appendices(inventory: Inventory) -> list[File]:
    """The appendices, if they are all that there is to download. They may or may not hold data."""
    ignored = set(inventory.of(FileType.HOUSEKEEPING))
    files = without_illustrations([file for file in inventory.files if file not in ignored])
    are_all = all(file_type_of(f) is FileType.DOCUMENT and APPENDIX.search(f.path) for f in files)
    return files if are_all else []


def fitting_file(inventory: Inventory, item: Item) -> str | None:
    """A file that is not plainly the item, but whose type and size allow it to be."""
    for release, file in inventory.assets(*UNOPENED):
        return f"{file.path} of release {release.tag}"
    if item is Item.WEIGHTS:
        candidates = inventory.of(*UNOPENED, FileType.WEIGHTS, FileType.DATA)
        files = list(filter(_may_be_weights, candidates))
    elif item is Item.DATA:
        files = _possible_data(inventory) or list(lone_appendices(inventory))
    else:
        files = inventory.of(*UNOPENED, FileType.SOURCE, FileType.PROGRAM, FileType.SUBMODULE)
    files += [file for file in inventory.of(FileType.SUBMODULE) if TOPICS[item].search(file.path)]
    return max(files, key=lambda file: file.size or 0).path if files else None


def _possible_data(inventory: Inventory) -> list[File]:
    """Tables and large files; whatever lies among the data, but for its loaders; many images."""
    own = [file for file in inventory.files if not NOT_DATA_AT_ALL.search(file.path.lower())]
    by_type = {file: file_type_of(file) for file in own}
    files = [
        file
        for file, file_type in by_type.items()
        if file_type is FileType.DATA
        or (file_type in (*UNOPENED, FileType.TEXT) and not _are_under([file], SMALLEST_PLAIN_DATA))
        or (
            file_type in (*UNOPENED, FileType.TEXT, FileType.WEIGHTS)
            and DATA_PATH.search(file.path)
        )
    ]
    samples = [
        file
        for file in without_illustrations(own)
        if by_type[file] is FileType.MEDIA
        or (DATA_PATH.search(file.path.rpartition("/")[0]) and not file.path.endswith(LOADERS))
    ]
    if len(samples) > MAX_ILLUSTRATIONS:
        return files + samples
    return [] if _are_under(files, SMALLEST_TABLES) else files


def _may_be_weights(file: File) -> bool:
    path = file.path.lower()
    is_other_thing = (
        "dist/" in path
        or COMMON_MODEL.search(path)
        or NOT_A_MODEL.search(path)
        or DATA_PATH.search(path)
        or FIXTURE.search(path)
    )
    is_table = file_type_of(file) is FileType.DATA and not path.endswith(ARRAYS)
    return not (is_table or is_other_thing or _are_under([file], SMALLEST_WEIGHTS))


def has_only_small_data(inventory: Inventory) -> bool:
    """Whether the data files are too small to outweigh the authors' word that it is to come."""
    sizes = [file.size or SMALLEST_DATASET for file in _data_files(inventory)]
    is_small = sizes and sum(sizes) < SMALLEST_DATASET and max(sizes) < SMALLEST_PLAIN_DATA
    return bool(is_small) and not any(size in LFS_POINTER_SIZES for size in sizes)


def training(inventory: Inventory) -> str | None:
    """What may train: a line of the source, or a script as opposed to a helper."""
    return source_line(inventory, "training") or inventory.script_named(TRAINING_SCRIPT)


def training_script(inventory: Inventory) -> str | None:
    """A script whose own name says that it trains, and not that it prepares for training."""
    return next(filter(None, map(inventory.script_named, PLAIN_TRAINING_SCRIPTS)), None)


def evaluation(inventory: Inventory) -> str | None:
    """What may evaluate, even in a copy of another project."""
    return source_line(inventory, "evaluation") or evaluation_script(inventory, copies=True)


def evaluation_script(inventory: Inventory, copies: bool = False) -> str | None:
    scripts = (inventory.script_named(name, copies) for name in EVALUATION_SCRIPTS)
    return next(filter(None, scripts), None)


def source_line(inventory: Inventory, doing: str) -> str | None:
    """Where a deep reading saw `training` or `evaluation`."""
    line: SourceLine | None = getattr(inventory.observation.source, doing, None)
    return str(line) if line else None


def packed(inventory: Inventory, item: Item) -> str | None:
    """An archive that, by its name, holds the item, and that a reader can open."""
    if inventory.password_withheld:
        return None
    files = [file for file in inventory.of(FileType.ARCHIVE) if _packs(inventory, file) is item]
    if files:
        return inventory.described(files, FileType.ARCHIVE)
    return _asset(inventory, FileType.ARCHIVE, lambda file: _packs(inventory, file) is item)


def is_any_code_unopened(inventory: Inventory) -> bool:
    """Whether a submodule or an archive may hold more of the code."""
    return bool(inventory.of(FileType.SUBMODULE) or packed(inventory, Item.CODE))


def is_illustration(file: File) -> bool:
    """Whether the file lies where a README or a website keeps its figures and scripts."""
    return bool(ILLUSTRATION_FOLDER.search(file.path))


def without_illustrations(files: list[File]) -> list[File]:
    return [file for file in files if not is_illustration(file)]


@once
def _data_files(inventory: Inventory) -> list[File]:
    files = inventory.of(FileType.DATA)
    plain = [file for file in inventory.of(FileType.TEXT) if DATA_PATH.search(file.path)]
    if not are_small(plain, SMALLEST_PLAIN_DATA):
        files += plain
    return [f for f in files if not is_illustration(f) or (f.size or 0) >= LARGEST_ILLUSTRATION]


def _are_under(files: list[File], limit: int) -> bool:
    """Whether they are small, and none may be the pointer to a large file in Git LFS."""
    return are_small(files, limit) and not any(file.size in LFS_POINTER_SIZES for file in files)


def _stored(inventory: Inventory, files: list[File], item: Item) -> str | None:
    file_type = FILE_TYPES[item]
    if len(files) > 1 and not inventory.on_hub:
        largest = max(files, key=lambda file: file.size or LARGEST_SIDE_FILES)
        return f"{inventory.described(files, file_type)}, such as {largest.path}"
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
    return _subject(inventory)


@once
def _subject(inventory: Inventory) -> Item:
    seen = inventory.observation
    if seen.place is ResourceType.ARCHIVE:  # most deposits are data
        return Item.CODE if SOFTWARE_RECORD.search((seen.name or "").lower()) else Item.DATA
    if DATASET_NAME.search(inventory.title) and not THE_CODE.search(inventory.title):
        return Item.DATA
    about = (
        f"{inventory.name} {inventory.observation.name or ''} {inventory.readme.opening}".lower()
    )
    says_data = TOPICS[Item.DATA].search(about) and not TOPICS[Item.CODE].search(about)
    return Item.DATA if says_data else Item.CODE
