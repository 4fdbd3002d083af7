"""Releases that are neither code nor plain data files. They get the benefit of the doubt."""

import re

from auditor.common import urls
from auditor.common.filetypes import FileType
from auditor.judge import parts
from auditor.judge.content import promises
from auditor.judge.inventory import Inventory, total_size
from auditor.model import Content, Contents, File, ResourceType

LIST_TITLE = re.compile(
    r"awesome|survey|(?:reading|paper).?list|papers|curated|literature|bibliograph|resources|综述"
)
IS_A_LIST = re.compile(
    r"\b(?:list|collection) of [^.]{0,60}(?:papers|resources)|\b(?:our|the) survey"
)
SUPPLEMENT = re.compile(
    r"appendi|suppl|proof|questionnaire|codebook|protocol|prompt|guideline|interview|transcript"
    r"|(?:full|extended|long).?version|tech(?:nical)?.?report|replication.?package",
    re.IGNORECASE,
)
MANUAL = re.compile(
    r"install|usage|getting|start|faq|setup|guide(?!line)|zoo|(?:^|/)(?:index|404|about)\.",
    re.IGNORECASE,
)
DATA_FOLDER = re.compile(
    r"data|corpus|stimuli|annot|label|mask|\b(?:train|test|gt)/", re.IGNORECASE
)
PAGE_SETTINGS = re.compile(r"(?:data|config|site|content|index)\.(?:json|ya?ml|toml)")

MIN_ENTRIES = 8  # in a README that calls itself a list
MIN_ENTRIES_IN_DOUBT = 32
MIN_SAMPLES_IN_A_DATA_FOLDER = 10
MIN_SAMPLES_OF_A_DATASET = 20
MIN_SAMPLES = 300
MIN_DOCUMENTS = 10
SMALLEST_TEXT = 1000  # bytes
SMALLEST_TEXT_IN_PLACE_OF_CODE = 50_000
SMALLEST_SUPPLEMENT_IN_A_README = 3000


def reading_list(inventory: Inventory) -> Contents | None:
    readme = inventory.readme
    entries = {
        line.number for url, line in readme.links if urls.is_paper(url) or url.endswith(".pdf")
    }
    fewest = MIN_ENTRIES_IN_DOUBT
    if not readme.is_manual and (
        LIST_TITLE.search(inventory.title) or IS_A_LIST.search(readme.opening)
    ):
        entries |= {line.number for _, line in readme.links}
        entries |= {it.number for it in readme.lines if it.lower.startswith(("- ", "* ", "|"))}
        if not promises.says_soon(readme):
            fewest = MIN_ENTRIES
    if len(entries) < fewest:
        return None
    return Contents(Content.DATA, f"A list of about {len(entries):,} entries in the README")


def samples(inventory: Inventory) -> Contents | None:
    """Images, recordings or documents that are the dataset, not its illustrations."""
    files = _not_illustrations(inventory.of(FileType.MEDIA))
    documents = _not_illustrations(inventory.of(FileType.DOCUMENT))
    if inventory.is_dataset and len(files) >= MIN_SAMPLES_OF_A_DATASET:
        return Contents(Content.DATA, inventory.described(files, FileType.MEDIA))
    if inventory.of(FileType.PAGE) or promises.awaits_code(inventory.readme):
        return None
    filed = sum(bool(DATA_FOLDER.search(file.path, 0, file.path.rfind("/") + 1)) for file in files)
    if len(files) >= MIN_SAMPLES or filed >= MIN_SAMPLES_IN_A_DATA_FOLDER:
        return Contents(Content.DATA, inventory.described(files, FileType.MEDIA))
    if len(documents) >= MIN_DOCUMENTS and not inventory.says_code:
        return Contents(Content.DATA, inventory.described(documents, FileType.DOCUMENT))
    return None


def unfamiliar_files(inventory: Inventory) -> Contents | None:
    """A language or format that the tables lack. The README says which of the two it is."""
    files = _not_illustrations(inventory.of(FileType.OTHER))
    if inventory.on_hub or total_size(files, unknown=SMALLEST_TEXT) < SMALLEST_TEXT:
        return None
    content = Content.CODE if inventory.says_code else Content.DATA
    return Contents(content, inventory.described(files, "file"))


def texts(inventory: Inventory) -> Contents | None:
    """Prompts, annotations and notes. Where code is expected, a few of them are only its manual."""
    files = inventory.of(FileType.TEXT, FileType.OTHER, FileType.SETTINGS, FileType.DATA)
    files += [file for file in inventory.of(FileType.NOTES) if not MANUAL.search(file.path)]
    if inventory.of(FileType.PAGE):
        files = [file for file in _not_illustrations(files) if not _fills_a_page(file)]
    elif not inventory.says_code:
        files += [file for file in inventory.of(FileType.DOCUMENT) if file.path.endswith(".bib")]
    smallest = SMALLEST_TEXT
    if promises.awaits_code(inventory.readme) and not any(SUPPLEMENT.search(f.path) for f in files):
        smallest = SMALLEST_TEXT_IN_PLACE_OF_CODE
    if inventory.on_hub or total_size(files, unknown=smallest) < smallest:
        return None
    return Contents(Content.DATA, inventory.described(files, "file"))


def supplement(inventory: Inventory) -> Contents | None:
    """An appendix or a questionnaire, as a document or as the README itself."""
    readme = inventory.readme
    if inventory.says_code or inventory.of(FileType.PAGE) or promises.awaits_code(readme):
        return None
    documents = inventory.of(FileType.DOCUMENT)
    if not SUPPLEMENT.search(f"{inventory.name} {readme.opening}"):
        documents = [file for file in documents if SUPPLEMENT.search(file.path)]
    if documents:
        return Contents(Content.DATA, inventory.described(documents, FileType.DOCUMENT))
    is_long = len(readme.lower) >= SMALLEST_SUPPLEMENT_IN_A_README
    if is_long and re.search(r"appendi|supplementary|\bprompts (?:for|used)", inventory.title):
        return Contents(Content.DATA, "Supplementary material in the README")
    return None


def deposit(inventory: Inventory) -> Contents | None:
    """Whatever was deposited in a data archive is what its authors meant to share."""
    files = inventory.of(FileType.MEDIA, FileType.TEXT, FileType.OTHER)
    if inventory.observation.place is ResourceType.ARCHIVE and files:
        return Contents(Content.DATA, inventory.described(files, "file"))
    return None


def _fills_a_page(file: File) -> bool:
    is_small = file.size is not None and file.size < parts.SMALLEST_PLAIN_DATA
    return is_small and bool(PAGE_SETTINGS.fullmatch(file.path))


def _not_illustrations(files: list[File]) -> list[File]:
    return [file for file in files if not parts.is_illustration(file)]
