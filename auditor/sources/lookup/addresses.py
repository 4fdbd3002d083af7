"""Parses inputs that name papers instead of holding them: ids, queries and paper pages."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum

from auditor.sources.identifiers import arxiv_id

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


@dataclass(frozen=True, slots=True)
class Address:
    """One paper or a list of papers that has to be fetched."""

    kind: AddressKind
    value: str  # an id without version, a query, or YYYY-MM-DD
    input: str | None = field(default=None, compare=False)  # the name of the file that held it


def parse_address(text: str) -> Address | None:
    text = text.strip()
    if paper := arxiv_id(text):
        return Address(AddressKind.ARXIV_ID, paper)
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
