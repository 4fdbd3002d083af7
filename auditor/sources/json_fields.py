"""Flattens one paper's JSON object into named text, whichever service or program wrote it."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from auditor.model import Record
from auditor.sources.columns import record_of

# Objects that hold the paper's fields: Daily Papers, OpenReview, Zotero, DBLP, Semantic Scholar.
_ENVELOPES = ("paper", "content", "data", "metadata", "info", "attributes")
_MAX_ITEMS = 50


def from_json(value: Mapping[str, Any]) -> Record | None:
    """The object as a record, or None if it has neither a title nor an abstract."""
    return record_of(flatten(value))


def flatten(value: Mapping[str, Any]) -> Mapping[str, str]:
    """The object's fields as text."""
    for item in value.values():
        if type(item) is not str:
            break
    else:
        return value
    inner = (value[name] for name in _ENVELOPES if isinstance(value.get(name), dict))
    fields: dict[str, str] = {}
    for layer in (*inner, value):
        for name, item in layer.items():
            if name in _NESTED:
                found = _NESTED[name](item)
                fields |= {key: text for key, text in found.items() if not fields.get(key)}
            elif not fields.get(name):
                fields[name] = item if type(item) is str else "" if item is None else _text(item)
    return fields


def _text(item: object) -> str:
    if isinstance(item, dict):
        item = item.get("value")  # OpenReview's second API wraps every field
    if isinstance(item, list):
        return "; ".join(filter(None, map(_list_item, item[:_MAX_ITEMS])))
    return str(item) if isinstance(item, str | int | float) else ""


def _list_item(item: object) -> str:
    if isinstance(item, dict):
        item = item.get("url") or item.get("note")
    return item if isinstance(item, str) else ""


def _csl_date(item: object) -> dict[str, str]:
    match item:
        case {"date-parts": [[*parts], *_]}:
            return {"issued": "-".join(map(_text, parts))}
        case {"raw": str(text)} | {"literal": str(text)} | str(text):
            return {"issued": text}
    return {}


def _first_version(item: object) -> dict[str, str]:
    match item:
        case [{"created": str(created)}, *_]:
            return {"published": created}
    return {}


def _epoch_date(item: object) -> dict[str, str]:
    if isinstance(item, int) and 10**11 < item < 10**13:
        return {"date": datetime.fromtimestamp(item / 1000, UTC).date().isoformat()}
    return {}


def _external_ids(item: object) -> dict[str, str]:
    ids = item if isinstance(item, dict) else {}
    return {"arxiv": _text(ids.get("ArXiv")), "doi": _text(ids.get("DOI"))}


def _inverted_abstract(item: object) -> dict[str, str]:
    """Rebuilds an abstract that is given as each word's positions."""
    index = item if isinstance(item, dict) else {}
    placed = ((word, places) for word, places in index.items() if isinstance(places, list))
    words = sorted((n, word) for word, places in placed for n in places if isinstance(n, int))
    return {"abstract": " ".join(word for _, word in words)}


_NESTED: dict[str, Callable[[object], dict[str, str]]] = {
    "issued": _csl_date,  # CSL, Crossref
    "versions": _first_version,  # Kaggle's arXiv snapshot
    "pdate": _epoch_date,  # OpenReview
    "cdate": _epoch_date,
    "externalIds": _external_ids,  # Semantic Scholar
    "abstract_inverted_index": _inverted_abstract,  # OpenAlex
}
