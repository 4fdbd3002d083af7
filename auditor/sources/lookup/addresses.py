"""Parses inputs that name papers instead of holding them: ids, queries and paper pages."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from auditor.model import Record
from auditor.sources.identifiers import arxiv_id, pmc_id, pmid, whole_doi

_HUB_PAGE = re.compile(
    r"(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/papers"
    r"(?:(?:/date/|/?\?date=)(?P<day>\d{4}-\d\d-\d\d)|/(?P<paper>[^?#\s]+?))/?(?:[?#&]\S*)?",
    re.IGNORECASE,
)


class AddressKind(StrEnum):
    """What an address names, and at which service."""

    ARXIV_ID = "arxiv_id"
    ARXIV_QUERY = "arxiv_query"
    HUB_PAPER = "hub_paper"
    HUB_DAY = "hub_day"
    DOI = "doi"
    PMID = "pmid"
    PMC_ID = "pmc"


ON_ARXIV = frozenset({AddressKind.ARXIV_ID, AddressKind.HUB_PAPER})
ONE_PAPER = ON_ARXIV | {AddressKind.DOI, AddressKind.PMID, AddressKind.PMC_ID}
_JOURNAL_IDS = (
    (AddressKind.DOI, whole_doi),
    (AddressKind.PMID, pmid),
    (AddressKind.PMC_ID, pmc_id),
)


@dataclass(frozen=True, slots=True)
class Address:
    """One paper or a list of papers that has to be fetched."""

    kind: AddressKind
    value: str  # an id without version, a query, or YYYY-MM-DD
    input: str | None = field(default=None, compare=False)  # the name of the file that held it
    row: Record | None = field(default=None, compare=False)  # what else the input says of it

    @property
    def name(self) -> str:
        """A paper's id with its kind, as the database's aliases have it."""
        return f"{'arxiv' if self.kind in ON_ARXIV else self.kind}:{self.value}"

    @property
    def shown(self) -> str:
        return f"PMID:{self.value}" if self.kind is AddressKind.PMID else self.value


def parse_address(text: str) -> Address | None:
    text = text.strip()
    if paper := arxiv_id(text):
        return Address(AddressKind.ARXIV_ID, paper)
    for kind, read in _JOURNAL_IDS:
        if paper := read(text):
            return Address(kind, paper)
    page = _HUB_PAGE.fullmatch(text)
    if page and page["day"]:
        with suppress(ValueError):
            return Address(AddressKind.HUB_DAY, date.fromisoformat(page["day"]).isoformat())
    elif page and (paper := arxiv_id(page["paper"])):
        return Address(AddressKind.HUB_PAPER, paper)
    scheme, _, query = text.partition(":")
    if scheme.lower() == "arxiv" and query.strip():
        return Address(AddressKind.ARXIV_QUERY, query.strip())
    return None
