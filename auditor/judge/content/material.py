"""Releases that are neither code nor plain data files. They get the benefit of the doubt."""

import re

from auditor.common import urls
from auditor.common.filetypes import Sort
from auditor.judge import parts
from auditor.judge.content import promises
from auditor.judge.inventory import Holdings, total_size
from auditor.model import Content, Contents, File, Place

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

FEWEST_ENTRIES = 8  # in a README that calls itself a list
FEWEST_ENTRIES_IN_DOUBT = 32
FEWEST_SAMPLES_IN_A_DATA_FOLDER = 10
FEWEST_SAMPLES_OF_A_DATASET = 20
FEWEST_SAMPLES = 300
FEWEST_DOCUMENTS = 10
SMALLEST_TEXT = 1000  # bytes
SMALLEST_TEXT_IN_PLACE_OF_CODE = 50_000
SMALLEST_SUPPLEMENT_IN_A_README = 3000


def reading_list(holdings: Holdings) -> Contents | None:
    readme = holdings.readme
    entries = {
        line.number for url, line in readme.links if urls.is_paper(url) or url.endswith(".pdf")
    }
    fewest = FEWEST_ENTRIES_IN_DOUBT
    if not readme.is_manual and (
        LIST_TITLE.search(holdings.title) or IS_A_LIST.search(readme.opening)
    ):
        entries |= {line.number for _, line in readme.links}
        entries |= {it.number for it in readme.lines if it.lower.startswith(("- ", "* ", "|"))}
        if not promises.says_soon(readme):
            fewest = FEWEST_ENTRIES
    if len(entries) < fewest:
        return None
    return Contents(Content.DATA, f"A list of about {len(entries):,} entries in the README")


def samples(holdings: Holdings) -> Contents | None:
    """Images, recordings or documents that are the dataset, not its illustrations."""
    files = _not_illustrations(holdings.of(Sort.MEDIA))
    documents = _not_illustrations(holdings.of(Sort.DOCUMENT))
    if holdings.is_dataset and len(files) >= FEWEST_SAMPLES_OF_A_DATASET:
        return Contents(Content.DATA, holdings.described(files, Sort.MEDIA))
    if holdings.of(Sort.PAGE) or promises.awaits_code(holdings.readme):
        return None
    filed = sum(bool(DATA_FOLDER.search(file.path, 0, file.path.rfind("/") + 1)) for file in files)
    if len(files) >= FEWEST_SAMPLES or filed >= FEWEST_SAMPLES_IN_A_DATA_FOLDER:
        return Contents(Content.DATA, holdings.described(files, Sort.MEDIA))
    if len(documents) >= FEWEST_DOCUMENTS and not holdings.says_code:
        return Contents(Content.DATA, holdings.described(documents, Sort.DOCUMENT))
    return None


def unfamiliar_files(holdings: Holdings) -> Contents | None:
    """A language or format that the tables lack. The README says which of the two it is."""
    files = _not_illustrations(holdings.of(Sort.OTHER))
    if holdings.on_hub or total_size(files, unknown=SMALLEST_TEXT) < SMALLEST_TEXT:
        return None
    content = Content.CODE if holdings.says_code else Content.DATA
    return Contents(content, holdings.described(files, "file"))


def texts(holdings: Holdings) -> Contents | None:
    """Prompts, annotations and notes. Where code is expected, a few of them are only its manual."""
    files = holdings.of(Sort.TEXT, Sort.OTHER, Sort.SETTINGS, Sort.DATA)
    files += [file for file in holdings.of(Sort.NOTES) if not MANUAL.search(file.path)]
    if holdings.of(Sort.PAGE):
        files = [file for file in _not_illustrations(files) if not _fills_a_page(file)]
    elif not holdings.says_code:
        files += [file for file in holdings.of(Sort.DOCUMENT) if file.path.endswith(".bib")]
    smallest = SMALLEST_TEXT
    if promises.awaits_code(holdings.readme) and not any(SUPPLEMENT.search(f.path) for f in files):
        smallest = SMALLEST_TEXT_IN_PLACE_OF_CODE
    if holdings.on_hub or total_size(files, unknown=smallest) < smallest:
        return None
    return Contents(Content.DATA, holdings.described(files, "file"))


def supplement(holdings: Holdings) -> Contents | None:
    """An appendix or a questionnaire, as a document or as the README itself."""
    readme = holdings.readme
    if holdings.says_code or holdings.of(Sort.PAGE) or promises.awaits_code(readme):
        return None
    documents = holdings.of(Sort.DOCUMENT)
    if not SUPPLEMENT.search(f"{holdings.name} {readme.opening}"):
        documents = [file for file in documents if SUPPLEMENT.search(file.path)]
    if documents:
        return Contents(Content.DATA, holdings.described(documents, Sort.DOCUMENT))
    is_long = len(readme.lower) >= SMALLEST_SUPPLEMENT_IN_A_README
    if is_long and re.search(r"appendi|supplementary|\bprompts (?:for|used)", holdings.title):
        return Contents(Content.DATA, "Supplementary material in the README")
    return None


def deposit(holdings: Holdings) -> Contents | None:
    """Whatever was deposited in a data archive is what its authors meant to share."""
    files = holdings.of(Sort.MEDIA, Sort.TEXT, Sort.OTHER)
    if holdings.observation.place is Place.ARCHIVE and files:
        return Contents(Content.DATA, holdings.described(files, "file"))
    return None


def _fills_a_page(file: File) -> bool:
    is_small = file.size is not None and file.size < parts.SMALLEST_PLAIN_DATA
    return is_small and bool(PAGE_SETTINGS.fullmatch(file.path))


def _not_illustrations(files: list[File]) -> list[File]:
    return [file for file in files if not parts.is_illustration(file)]
