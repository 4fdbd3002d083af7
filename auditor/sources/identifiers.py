"""Recognises papers' ids, dates and artifact sites, in the spellings that exports use."""

import datetime
import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote

from auditor.common.sites import ARTIFACT_KINDS, kind_of

_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|"
    "cond-mat|cs|dg-ga|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math|math-ph|mtrl-th|nlin|"
    "nucl-ex|nucl-th|patt-sol|physics|plasm-ph|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
ARXIV_ID = (
    rf"(?:(?P<new>[0-9]{{4}}\.[0-9]{{4,5}})"
    rf"|(?P<archive>{_ARCHIVES})(?:\.[a-z-]{{2,12}})?/(?P<serial>[0-9]{{7}}))(?:v[0-9]+)?"
)
_ARXIV_URL = r"(?:https?://)?(?:(?:www|export|browse)\.)?arxiv\.org/(?:abs|pdf|html|format|src)/"
_ARXIV_DOI = r"(?:doi:\s*|(?:https?://)?(?:dx\.)?doi\.org/)?10\.48550/arxiv\."
_WHOLE_ID = re.compile(
    rf"(?:(?:oai:)?arxiv(?:\.org)?:\s*|{_ARXIV_URL}|{_ARXIV_DOI})?{ARXIV_ID}"
    r"(?:\.pdf)?/?(?:[?#]\S*|\s*\[[\w. ,-]*\])?",
    re.IGNORECASE,
)
_NAMED_ID = re.compile(
    rf"(?:arxiv(?:\.org/(?:abs|pdf|html)/|[:.]?\s?)|\babs/|huggingface\.co/papers/){ARXIV_ID}(?!\d)",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(
    r"(?:arxiv[-_ ]?)?(\d\d(?:0[1-9]|1[0-2])\.\d{4,5})(?:v\d+)?(?![^\W_])", re.IGNORECASE
)
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\x00-\x1f\ud800-\udfff]{1,300}")
_WHOLE_DOI = re.compile(
    r"(?:doi(?::\s*|\s+)|info:doi/)?"
    r"(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|(?P<page>https?://[\w.-]+/(?:"
    r"doi/(?:(?:abs|full|e?pdf|epub)/)?"  # Wiley, ACM, SAGE, Science and others
    r"|(?:article|chapter)/"  # Springer
    r"|content/(?=\S+v\d)"  # bioRxiv and medRxiv
    r"|\w+/article\?id="  # PLOS
    r")))?(?P<doi>10\.\d{4,9}/\S{1,300})",
    re.IGNORECASE,
)
_PAGE_ENDING = re.compile(r"(?:(?<=\d)v\d+(?:\.full|\.abstract)?(?:\.pdf)?)?/?(?:[?#&].*)?$")
_NCBI = r"(?:https?://)?(?:www\.)?ncbi\.nlm\.nih\.gov"
_EUROPE_PMC = r"(?:https?://)?(?:www\.)?europepmc\.org/(?:articles?|abstract)"
_PMID = re.compile(
    rf"(?:(?:pmid|pubmed)(?: ?id)?\s*[:=]?\s*|{_NCBI}/pubmed/|{_EUROPE_PMC}/med/"
    r"|(?:https?://)?pubmed\.ncbi\.nlm\.nih\.gov/)0*([1-9][0-9]{0,8})[/.]?(?:[?#]\S*)?",
    re.IGNORECASE,
)
_PMC_ID = re.compile(
    rf"(?:pmc(?:id)?\s*:\s*(?=pmc)|{_NCBI}/pmc/articles/|{_EUROPE_PMC}/(?:pmc/)?"
    r"|(?:https?://)?pmc\.ncbi\.nlm\.nih\.gov/articles/)?pmc(?:id)?:? ?([0-9]{1,9})"
    r"(?:\.\d*)?(?:[/?#]\S*)?",
    re.IGNORECASE,
)
_HOST_AND_FOLDER = re.compile(r"(?<![\w.-])\.*+([\w-]++\.[\w.-]++)(/[\w.-]*+)?")
_MANUALS = ("/blog", "/docs")
_ISO_DATE = re.compile(r"([12]\d{3})[-/.](0?[1-9]|1[0-2])\b(?:[-/.]([0-3]?\d)(?!\d))?")
_NUMERIC_DATE = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]([12]\d{3})(?!\d)", re.ASCII)
_SERIAL_DATE = re.compile(r"[34]\d{4}(?:\.\d+)?")  # days, as a spreadsheet counts: 1982 to 2036
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_YEAR = re.compile(r"(?<![0-9])(?:1[6-9]|20)[0-9]{2}(?![0-9])")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_MONTH = re.compile(rf"(?:\b([0-3]?\d)[ -])?\b({'|'.join(_MONTHS)})[a-z.]*(?: ([0-3]?\d)\b)?")


def arxiv_id(text: str) -> str | None:
    """The id, without version, of a text that is nothing but an arXiv id, URL or DOI."""
    return matched_id(_WHOLE_ID.fullmatch(text.strip()))


def arxiv_id_within(text: str) -> str | None:
    """The id in a text such as `arXiv preprint arXiv:2101.00001`."""
    return matched_id(_NAMED_ID.search(text))


def arxiv_id_of_file(name: str) -> str | None:
    match = _FILE_NAME.match(name)
    return match[1] if match else None


def matched_id(match: re.Match[str] | None) -> str | None:
    if match is None:
        return None
    return match["new"] or f"{match['archive'].lower()}/{match['serial']}"


def doi(text: str) -> str | None:
    match = _DOI.search(unquote(text)) if "10." in text else None
    return match[0].rstrip(".,;").lower() if match else None


def whole_doi(text: str) -> str | None:
    """The DOI of a text that is nothing but a DOI, its link, or a publisher's page named by it."""
    if not (match := _WHOLE_DOI.fullmatch(unquote(text.strip()))):
        return None
    return doi(_PAGE_ENDING.sub("", match["doi"], count=1) if match["page"] else match["doi"])


def pmid(text: str) -> str | None:
    """The number in `PMID:123` or a PubMed link. A number by itself could be anything."""
    match = _PMID.fullmatch(text.strip())
    return match[1] if match else None


def pmc_id(text: str) -> str | None:
    match = _PMC_ID.fullmatch(text.strip())
    return f"PMC{match[1]}" if match else None


def names_artifact_site(text: str) -> bool:
    """Whether the text holds an address or a DOI of a site for code, models or data."""
    for host, folder in _HOST_AND_FOLDER.findall(text.lower()):
        place = f"doi.org/{host}" if host.startswith("10.") else host.rstrip(".") + folder
        if ".github.io" in host or (kind_of(place) in ARTIFACT_KINDS and folder not in _MANUALS):
            return True
    return False


@lru_cache(maxsize=4096)
def date(text: str) -> str | None:
    """As much of YYYY-MM-DD as is certain: `01/02/2024` gives only the year."""
    if iso := _ISO_DATE.match(text):
        return _real_date(*iso.groups())
    if numeric := _NUMERIC_DATE.match(text):
        month, day = sorted(numeric.groups()[:2], key=int)
        if int(day) > 12 or int(day) == int(month):
            return _real_date(numeric[3], month, day)
    if _SERIAL_DATE.fullmatch(text):
        return (_SPREADSHEET_EPOCH + datetime.timedelta(int(text[:5]))).isoformat()
    year = _YEAR.search(text)
    if year and (named := _NAMED_MONTH.search(text.lower())):
        return _real_date(year[0], str(_MONTHS.index(named[2]) + 1), named[1] or named[3])
    return year[0] if year else None


def _real_date(year: str, month: str, day: str | None) -> str:
    for length, parts in ((10, (year, month, day or "")), (7, (year, month, "1"))):
        with suppress(ValueError):
            return datetime.date(*map(int, parts)).isoformat()[:length]
    return year
