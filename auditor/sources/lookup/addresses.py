"""Inputs that name papers instead of holding them."""

import datetime
import re
from dataclasses import dataclass
from enum import StrEnum

from auditor.sources.identifiers import arxiv_id

_HUB_PAGE = re.compile(
    r"(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co/papers"
    r"(?:(?:/date/|/?\?date=)(?P<day>\d{4}-\d\d-\d\d)|/(?P<paper>[^?#\s]+?))/?(?:[?#&]\S*)?",
    re.IGNORECASE,
)


class AddressKind(StrEnum):
    ARXIV_ID = "arxiv_id"
    ARXIV_QUERY = "arxiv_query"
    HUB_PAPER = "hub_paper"
    HUB_DAY = "hub_day"


@dataclass(frozen=True, slots=True)
class Address:
    kind: AddressKind
    value: str  # an id without version, a query, or YYYY-MM-DD


def parse_address(text: str) -> Address | None:
    text = text.strip()
    if paper := arxiv_id(text):
        return Address(AddressKind.ARXIV_ID, paper)
    if page := _HUB_PAGE.fullmatch(text):
        return _hub_day(page["day"]) if page["day"] else _hub_paper(page["paper"])
    scheme, _, query = text.partition(":")
    if scheme.lower() == "arxiv" and query.strip():
        return Address(AddressKind.ARXIV_QUERY, query.strip())
    return None


def _hub_paper(text: str) -> Address | None:
    paper = arxiv_id(text)
    return Address(AddressKind.HUB_PAPER, paper) if paper else None


def _hub_day(text: str) -> Address | None:
    try:
        return Address(AddressKind.HUB_DAY, datetime.date.fromisoformat(text).isoformat())
    except ValueError:
        return None
