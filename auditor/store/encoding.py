"""Stores as JSON the fields that SQL has no use for, so that a new one needs no migration.

msgspec converts by the model's annotations. The standard library writes and parses the text,
because fetched text may hold a lone surrogate, which msgspec's own JSON refuses.
"""

import inspect
import json
from collections.abc import Collection
from typing import Any, get_type_hints

import msgspec

from auditor.model import AuditError


class Damaged(AuditError):
    """A stored answer cannot be read."""

    def __init__(self) -> None:
        super().__init__(
            "The stored answer is damaged; `auditor check --max-age 0` fetches it again."
        )


def to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), default=msgspec.to_builtins)


def from_json(text: str | bytes, annotation: Any) -> Any:
    return msgspec.convert(json.loads(text), annotation)


class ExtraFields:
    """The fields of a model class that have no column.

    One at its default is not written, and one that was not written loads as its default.
    """

    def __init__(self, model: type, besides: Collection[str]) -> None:
        self._types = {
            name: annotation
            for name, annotation in get_type_hints(model).items()
            if name not in besides
        }
        parameters = inspect.signature(model).parameters
        self._defaults = [(name, parameters[name].default) for name in self._types]

    def of(self, value: object) -> dict[str, Any]:
        """The fields of `value` that are not at their default."""
        return {
            name: field
            for name, default in self._defaults
            if (field := getattr(value, name)) != default
        }

    def dump(self, value: object) -> str | None:
        return to_json(fields) if (fields := self.of(value)) else None

    def load(self, text: str | bytes | None) -> dict[str, Any]:
        """Arguments for the class. A stored field that the class no longer has is left out."""
        if not text:
            return {}
        return {
            name: msgspec.convert(field, self._types[name])
            for name, field in json.loads(text).items()
            if name in self._types
        }
