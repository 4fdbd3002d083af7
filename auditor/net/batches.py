"""Answers a batched GraphQL query from the parts of recorded ones.

A query is recorded under all of its variables, so one link more or fewer than an older version
found would otherwise leave a whole batch without an answer.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

from auditor.net.exchange import Json


class RecordedParts:
    """The answer to each part `rN` of the recorded queries, by the variables that end in `_N`."""

    def __init__(self, exchanges: Iterable[Json]) -> None:
        self._answers: dict[str, Json] = {}
        for exchange in exchanges:
            with suppress(LookupError, TypeError, AttributeError):  # no query, or no answer
                reply = exchange["response"]["json"]
                failed = {error["path"][0] for error in reply.get("errors") or ()}
                for alias, key in _parts(exchange["request"]["json"]).items():
                    if alias not in failed:
                        self._answers[key] = reply["data"][alias]

    def answer(self, query: Json) -> Json:
        """Give a reply in which each part that was not answered then has an error."""
        parts = _parts(query)
        data = {alias: self._answers.get(key) for alias, key in parts.items()}
        errors = [{"path": [alias]} for alias, key in parts.items() if key not in self._answers]
        return {"data": data, "errors": errors}


def _parts(query: Json) -> dict[str, str]:
    variables: defaultdict[str, dict[str, Json]] = defaultdict(dict)
    for variable, value in query["variables"].items():
        name, _, number = variable.rpartition("_")
        variables[f"r{number}"][name] = value
    return {
        alias: json.dumps([query["operationName"], asked], sort_keys=True)
        for alias, asked in variables.items()
    }
