"""Finds what is of use at a link: code, weights or data.

Unusual material gets the benefit of the doubt, since it would otherwise be called a placeholder.
"""

import re
from collections.abc import Callable

from auditor.common import urls
from auditor.common.filetypes import FileType, file_type_of
from auditor.common.rules import Example, Rule
from auditor.common.text import counted
from auditor.judge import parts
from auditor.judge.content import promises, websites
from auditor.judge.downloads import COMMON_MODEL
from auditor.judge.examples import SITE, SOON, numbered, on_hub, repository
from auditor.judge.inventory import BORROWED_FOLDER, Inventory, are_small, once, total_size
from auditor.judge.parts import SMALLEST_WEIGHTS, without_illustrations
from auditor.judge.patterns import either, name_with
from auditor.model import Content, Contents, File, Item, Kind, Release, ResourceType, Tree

HUB_PAYLOAD = (FileType.WEIGHTS, FileType.DATA, FileType.ARCHIVE, FileType.OTHER)
PROJECT_FILES = frozenset({"setup.py", "pyproject.toml", "src", "cmakelists.txt", "cargo.toml"})
COMMANDS = ("python ", "python3 ", "bash ", "torchrun ", "pip install", "import ", "--")

LIST_TITLE = re.compile(
    r"awesome|survey|(?:reading|paper).?list|papers|curated|literature|bibliograph|resources|综述"
)
IS_A_LIST = either(
    r"\b(?:list|collection) of [^.]{0,60}(?:papers|resources)",
    r"\b(?:our|the) survey",
)
SUPPLEMENT = name_with(
    parts.APPENDIX.pattern,
    r"questionnaire|codebook|protocol|prompt|guideline|interview|transcript",
    r"(?:full|extended|long).?version",
    r"tech(?:nical)?.?report",
    r"replication.?package",
)
SUPPLEMENT_TITLE = re.compile(r"appendi|supplementary|\bprompts (?:for|used)")
MANUAL = name_with(
    r"install|usage|getting|(?:quick)?start|faq|setup|guide(?!line)|(?:model)?zoo",
    r"(?<![^/])(?:index|404|about)\.",
)
DATA_FOLDER = name_with(r"[a-z]*data|corpus|stimuli|annot|label|mask", r"(?:train|test|gt)/")
TOKENIZER = re.compile(r"tokeni[sz]er|vocab|merges")
PAGE_SETTINGS = re.compile(r"(?:data|config|site|content|index)\.(?:json|ya?ml|toml)")

MAX_ILLUSTRATIONS = 3  # in a dataset on the Hub
MAX_HELPER_SCRIPTS = 3  # beside a dataset
DATA_PER_SCRIPT = 20  # how many times larger than its helper scripts a dataset is
MIN_ENTRIES = 8  # in a README that calls itself a list
MIN_ENTRIES_IN_DOUBT = 32
MIN_SAMPLES_IN_A_DATA_FOLDER = 10
MIN_SAMPLES_OF_A_DATASET = 20
MIN_SAMPLES = 300
MIN_DOCUMENTS = 10
SMALLEST_APPLICATION = 10_000
SMALLEST_TEXT = 1000
SMALLEST_TEXT_IN_PLACE_OF_CODE = 50_000
SMALLEST_SUPPLEMENT_IN_A_README = 3000


@once
def found_in(inventory: Inventory) -> Contents:
    """What is there, whatever is still to come. The first rule that finds something decides."""
    for rule in RULES:
        if evidence := rule.when(inventory):
            return Contents(rule.gives, evidence, steps=(rule.step(evidence),))
    return Contents(None)


@once
def code_evidence(inventory: Inventory) -> str | None:
    """The source files, submodules or archives that hold code."""
    return _sources(inventory) or _unopened_code(inventory)


def _linked_file(inventory: Inventory, *file_types: FileType) -> str | None:
    seen = inventory.observation
    if seen.place is not ResourceType.FILE or not seen.path:
        return None
    name = seen.path.rpartition("/")[2]
    file = next((file for file in inventory.files if file.path == name), File(name))
    file_type = file_type_of(file)
    return inventory.described([file], file_type) if file_type in file_types else None


def _hub_dataset(inventory: Inventory) -> str | None:
    if inventory.target.kind is not Kind.HUB_DATASET:
        return None
    files = inventory.of(*HUB_PAYLOAD, FileType.TEXT)
    others = inventory.of(FileType.MEDIA, FileType.DOCUMENT, FileType.NOTES, FileType.SETTINGS)
    if len(others := without_illustrations(others)) > MAX_ILLUSTRATIONS:
        files += others
    return inventory.described(files, FileType.DATA)


def _hub_model(inventory: Inventory) -> str | None:
    if inventory.target.kind not in (Kind.HUB_MODEL, Kind.HUB_OWNER):
        return None
    large = [f for f in inventory.of(*HUB_PAYLOAD) if f.size is None or f.size > SMALLEST_WEIGHTS]
    files = inventory.of(FileType.WEIGHTS) or [f for f in large if not TOKENIZER.search(f.path)]
    return inventory.described(files, FileType.WEIGHTS)


def _dataset_with_helpers(inventory: Inventory) -> str | None:
    sources = inventory.of(FileType.SOURCE)
    if not 0 < len(sources) <= MAX_HELPER_SCRIPTS or parts.training(inventory):
        return None
    size = total_size(inventory.of(FileType.DATA, FileType.TEXT))
    is_dataset = size > DATA_PER_SCRIPT * total_size(sources) and inventory.is_dataset
    return parts.data(inventory) if is_dataset else None


def _sources(inventory: Inventory) -> str | None:
    if websites.as_website(inventory):
        return None
    sources = inventory.of(FileType.SOURCE, FileType.WEB_SCRIPT)
    if len(sources) <= MAX_HELPER_SCRIPTS and all(_is_copied(file, inventory) for file in sources):
        return None
    return inventory.described(sources, FileType.SOURCE)


def _is_copied(file: File, inventory: Inventory) -> bool:
    """Whether it is a well-known model's or a library's file, of which the README says nothing."""
    path = file.path.lower()
    name = path.rpartition("/")[2]
    is_known = COMMON_MODEL.fullmatch(name.partition(".")[0].removeprefix("modeling_"))
    is_spoken_of = inventory.readme.mentions([name]) or (
        is_known and is_known[0] in inventory.title
    )
    return bool(is_known or BORROWED_FOLDER.search(path)) and not is_spoken_of


def _unopened_code(inventory: Inventory) -> str | None:
    # Once their addresses are known, submodules are followed instead.
    if (submodules := inventory.of(FileType.SUBMODULE)) and not inventory.observation.submodules:
        return f"{counted(len(submodules), FileType.SUBMODULE)}{inventory.at_commit}"
    return parts.packed(inventory, Item.CODE)


def _data(inventory: Inventory) -> str | None:
    """On the Hub, a tokenizer is a release only where the repository says that it is one."""
    tokenizers = [
        file for file in inventory.files if inventory.on_hub and TOKENIZER.search(file.path)
    ]
    if tokenizers and TOKENIZER.search(inventory.title):
        return inventory.described(tokenizers, "tokenizer file")
    files = inventory.of(FileType.DATA)
    return None if files and set(files) <= set(tokenizers) else parts.data(inventory)


def _programs(inventory: Inventory) -> str | None:
    if files := inventory.of(FileType.PROGRAM):
        return f"{inventory.described(files, FileType.PROGRAM)}, without source"
    for release, file in inventory.assets(FileType.SOURCE, FileType.PROGRAM, FileType.OTHER):
        return f"{file.path} in release {release.tag}"
    return None


def _recipe(inventory: Inventory) -> str | None:
    tree = inventory.observation.tree
    names = [name.lower() for name in tree.root_names] if tree else []
    if not any(
        name in PROJECT_FILES or file_type_of(File(name)) is FileType.SOURCE for name in names
    ):
        return None
    commands = (line for line in inventory.readme.lines_with(COMMANDS) if line.in_code)
    if inventory.of(FileType.SETTINGS) or any(commands):
        return f"Instructions for the repository's code{inventory.at_commit}"
    return None


def _application(inventory: Inventory) -> str | None:
    pages = [file for file in inventory.of(FileType.PAGE) if file.path.endswith((".html", ".htm"))]
    if total_size(pages) < SMALLEST_APPLICATION or not websites.is_application(inventory):
        return None
    if inventory.on_hub or promises.awaits_code(inventory.readme):
        return None
    return inventory.described(pages, "web page")


def is_only_a_reading_list(inventory: Inventory) -> bool:
    return not parts.data(inventory) and bool(_reading_list(inventory))


def _reading_list(inventory: Inventory) -> str | None:
    readme, fewest = inventory.readme, MIN_ENTRIES_IN_DOUBT
    entries = {
        line.number for url, line in readme.links if urls.is_paper(url) or url.endswith(".pdf")
    }
    says_list = LIST_TITLE.search(inventory.title) or IS_A_LIST.search(readme.opening)
    if says_list and not readme.is_manual:
        entries |= {line.number for _, line in readme.links}
        entries |= {
            line.number for line in readme.lines if line.lower.startswith(("- ", "* ", "|"))
        }
        if not promises.says_soon(readme):
            fewest = MIN_ENTRIES
    if len(entries) < fewest:
        return None
    return f"A list of about {len(entries):,} entries in the README"


def _samples(inventory: Inventory) -> str | None:
    files = without_illustrations(inventory.of(FileType.MEDIA))
    if inventory.is_dataset and len(files) >= MIN_SAMPLES_OF_A_DATASET:
        return inventory.described(files, FileType.MEDIA)
    if inventory.of(FileType.PAGE) or promises.awaits_code(inventory.readme):
        return None
    filed = sum(bool(DATA_FOLDER.search(file.path, 0, file.path.rfind("/") + 1)) for file in files)
    if len(files) >= MIN_SAMPLES or filed >= MIN_SAMPLES_IN_A_DATA_FOLDER:
        return inventory.described(files, FileType.MEDIA)
    documents = without_illustrations(inventory.of(FileType.DOCUMENT))
    if len(documents) >= MIN_DOCUMENTS and not inventory.says_code:
        return inventory.described(documents, FileType.DOCUMENT)
    return None


def _unfamiliar_files(inventory: Inventory) -> str | None:
    files = without_illustrations(inventory.of(FileType.OTHER))
    if inventory.on_hub or are_small(files, SMALLEST_TEXT):
        return None
    return inventory.described(files, "file")


def _texts(inventory: Inventory) -> str | None:
    if websites.is_generated_site(inventory):  # its texts are its pages
        return None
    files = inventory.of(FileType.TEXT, FileType.OTHER, FileType.SETTINGS, FileType.DATA)
    files += [file for file in inventory.of(FileType.NOTES) if not MANUAL.search(file.path)]
    if inventory.of(FileType.PAGE):
        files = [file for file in without_illustrations(files) if not _fills_a_page(file)]
    elif not inventory.says_code:
        files += [file for file in inventory.of(FileType.DOCUMENT) if file.path.endswith(".bib")]
    smallest = SMALLEST_TEXT
    if promises.awaits_code(inventory.readme) and not any(SUPPLEMENT.search(f.path) for f in files):
        smallest = SMALLEST_TEXT_IN_PLACE_OF_CODE
    if inventory.on_hub or are_small(files, smallest):
        return None
    return inventory.described(files, "file")


def _fills_a_page(file: File) -> bool:
    return bool(PAGE_SETTINGS.fullmatch(file.path)) and are_small([file], parts.SMALLEST_PLAIN_DATA)


def _deposit(inventory: Inventory) -> str | None:
    if inventory.observation.place is not ResourceType.ARCHIVE:
        return None
    files = inventory.of(FileType.MEDIA, FileType.TEXT, FileType.OTHER)
    documents = inventory.of(FileType.DOCUMENT)  # one alone is often the paper itself
    if len(documents) > 1 or SUPPLEMENT.search(inventory.observation.name or ""):
        files += documents
    return inventory.described(files, "file")


def _supplement(inventory: Inventory) -> str | None:
    readme = inventory.readme
    if inventory.says_code or inventory.of(FileType.PAGE) or promises.awaits_code(readme):
        return None
    documents = inventory.of(FileType.DOCUMENT)
    if not SUPPLEMENT.search(f"{inventory.name} {readme.opening}"):
        documents = [file for file in documents if SUPPLEMENT.search(file.path)]
    is_long = len(readme.lower) >= SMALLEST_SUPPLEMENT_IN_A_README
    if not documents and is_long and SUPPLEMENT_TITLE.search(inventory.title):
        return "Supplementary material in the README"
    return inventory.described(documents, FileType.DOCUMENT)


_PAPERS = "".join(
    f"- Study {number}: https://arxiv.org/abs/9901.0000{number}\n" for number in range(9)
)
_TOKENIZER = {"tokenizer.json": 900_000}
_SETTINGS = (File("large.yaml", 400),)
_RELEASE = Release("v1", assets=(File("tidewater.exe", 900_000),))


def _link_to(name: str) -> Example:
    return Example(files={name: 900_000}, facts={"place": ResourceType.FILE, "path": name})


# Each test returns its evidence, or nothing if the rule does not fit.
RULES: tuple[Rule[Callable[[Inventory], str | None], Content], ...] = (
    Rule(
        "content.linked-script",
        "A link to one source file is code, whatever lies beside it.",
        lambda inventory: _linked_file(inventory, FileType.SOURCE),
        gives=Content.CODE,
        examples=[_link_to("fit.py")],
        counterexamples=[{"fit.py": 900}],
    ),
    Rule(
        "content.linked-weights",
        "A link to one file of weights is weights, whatever lies beside it.",
        lambda inventory: _linked_file(inventory, FileType.WEIGHTS),
        gives=Content.WEIGHTS,
        examples=[_link_to("best.pth")],
        counterexamples=[{"best.pth": 900_000}],
    ),
    Rule(
        "content.linked-data",
        "A link to one table or text is data, whatever lies beside it.",
        lambda inventory: _linked_file(inventory, FileType.DATA, FileType.TEXT),
        gives=Content.DATA,
        examples=[_link_to("tides.csv")],
        counterexamples=[{"tides.csv": 900}],
    ),
    Rule(
        "content.hub-dataset",
        "The files of a dataset on the Hub are data, unless they are a few illustrations.",
        _hub_dataset,
        gives=Content.DATA,
        examples=[on_hub("datasets/lab/tides", {"rows.json": 900})],
        counterexamples=[on_hub("datasets/lab/tides", {"teaser.png": 90_000})],
    ),
    Rule(
        "content.hub-model",
        "The large files of a model on the Hub are weights, whatever they are called.",
        _hub_model,
        gives=Content.WEIGHTS,
        examples=[on_hub("lab/tidewater", {"net.odd": 9_000_000})],
        counterexamples=[on_hub("lab/tidewater", {"config.json": 2000})],
    ),
    Rule(
        "content.dataset-with-helpers",
        "A dataset's files outweigh up to three helper scripts, such as a loader or a scorer.",
        _dataset_with_helpers,
        gives=Content.DATA,
        examples=[{"README.md": "# The Tide corpus", "test.tsv": 900_000, "score.py": 4000}],
        counterexamples=[{"README.md": "# The Tide corpus", "test.tsv": 900_000, "train.py": 4000}],
    ),
    Rule(
        "content.source-files",
        "There are source files that are not empty, packaging, a stray copy or a project page's.",
        _sources,
        gives=Content.CODE,
        examples=[{"router.py": 4000}, {"lib/tide.js": 9000}],
        counterexamples=[{"train.py": 0, "setup.py": 900}, SITE, {"models/resnet.py": 9000}],
    ),
    Rule(
        "content.unopened-code",
        "An archive is taken for code unless its name says otherwise, as is an unknown submodule.",
        _unopened_code,
        gives=Content.CODE,
        examples=[{"core": -1}, {"Tidewater.zip": 900_000}],
        counterexamples=[{"annotations.zip": 900_000}, {"encoder_weights.zip": 900_000}],
    ),
    Rule(
        "content.weights",
        "There are model weights among the files or in a release.",
        parts.weights,
        gives=Content.WEIGHTS,
        examples=[{"best.pth": 90_000_000}],
        counterexamples=[{"data/graph.pt": 900_000}],
    ),
    Rule(
        "content.data",
        "There are data files among the files or in a release.",
        _data,
        gives=Content.DATA,
        examples=[{"tides.csv": 900}, on_hub("lab/tide-tokenizer", _TOKENIZER)],
        counterexamples=[{"static/results.csv": 900}, on_hub("lab/tide", _TOKENIZER)],
    ),
    Rule(
        "content.programs",
        "A compiled program or a release's download can be used, though it has no source.",
        _programs,
        gives=Content.CODE,
        examples=[{"tidewater.jar": 900_000}, Example(facts={"releases": (_RELEASE,)})],
        counterexamples=[{"tidewater.jar": 900_000, "Router.java": 4000}],
    ),
    Rule(
        "content.recipe",
        "A linked folder holds settings or commands for the code in its repository.",
        _recipe,
        gives=Content.CODE,
        examples=[Example(facts={"tree": Tree(_SETTINGS, root_names=("configs", "setup.py"))})],
        counterexamples=[Example(facts={"tree": Tree(_SETTINGS, root_names=("configs",))})],
    ),
    Rule(
        "content.application",
        "The README introduces a tool, and its scripts are inside its web pages.",
        _application,
        gives=Content.CODE,
        examples=[repository("An interactive tide simulator.", {"index.html": 90_000})],
        counterexamples=[repository("A study of tides.", {"index.html": 90_000})],
    ),
    Rule(
        "content.reading-list",
        "The README is itself the release: a list of papers or resources.",
        _reading_list,
        gives=Content.DATA,
        examples=[repository(f"The repository of our survey.\n{_PAPERS}")],
        counterexamples=[repository(f"Our earlier studies:\n{_PAPERS}")],
    ),
    Rule(
        "content.samples",
        "Many images, recordings or documents are the dataset, and not its illustrations.",
        _samples,
        gives=Content.DATA,
        examples=[numbered("data/{}.tif", 12)],
        counterexamples=[numbered("figures/{}.png", 12)],
    ),
    Rule(
        "content.unfamiliar-code",
        "Files of an unknown format are code if the README says so.",
        lambda inventory: _unfamiliar_files(inventory) if inventory.says_code else None,
        gives=Content.CODE,
        examples=[repository("The code of our paper.", {"buoy.grb2": 90_000})],
        counterexamples=[{"buoy.grb2": 90_000}],
    ),
    Rule(
        "content.other-files",
        "Texts and files of an unknown format are data, unless they are the manual of absent code.",
        lambda inventory: _unfamiliar_files(inventory) or _texts(inventory),
        gives=Content.DATA,
        examples=[{"prompts.md": 4000}, {"buoy.grb2": 90_000}],
        counterexamples=[repository(SOON, {"notes.md": 4000})],
    ),
    Rule(
        "content.supplement",
        "An appendix where no code is expected is a release, as is any deposit in a data archive.",
        lambda inventory: _supplement(inventory) or _deposit(inventory),
        gives=Content.DATA,
        examples=[
            {"appendix.pdf": 400_000},
            Example(files={"reef.mp4": 900}, facts={"place": ResourceType.ARCHIVE}),
        ],
        counterexamples=[{"poster.pdf": 400_000}, repository(SOON, {"appendix.pdf": 400_000})],
    ),
)
