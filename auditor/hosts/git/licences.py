"""Names a licence by its text, for hosts that do not name it themselves."""

import re
from collections.abc import Iterable

UNKNOWN_LICENCE = "NOASSERTION"  # GitHub's word for a licence file that it cannot name
LICENCE_FILE = re.compile(r"(?:un)?licen[cs]e(?:[-_.][\w.-]*)?|copying(?:\.\w+)?", re.IGNORECASE)
TITLE_LENGTH = 400  # a licence's body may name others

TITLES = {
    "AGPL-3.0": r"gnu affero general public license version 3",
    "LGPL-3.0": r"gnu lesser general public license version 3",
    "LGPL-2.1": r"gnu lesser general public license version 2 1",
    "GPL-3.0": r"gnu general public license version 3",
    "GPL-2.0": r"gnu general public license version 2",
    "Apache-2.0": r"apache license version 2 0",
    "MPL-2.0": r"mozilla public license version 2 0",
    "EUPL-1.2": r"european union public licence v 1 2",
    "CC0-1.0": r"cc0 1 0 universal",
    "CC-BY-NC-ND-4.0": r"attribution noncommercial noderivatives 4 0",
    "CC-BY-NC-SA-4.0": r"attribution noncommercial sharealike 4 0",
    "CC-BY-NC-4.0": r"attribution noncommercial 4 0",
    "CC-BY-SA-4.0": r"attribution sharealike 4 0",
    "CC-BY-4.0": r"attribution 4 0 international",
    "Unlicense": r"this is free and unencumbered software",
}
BSD = "redistribution and use in source and binary forms with or without modification are permitted"
CLAUSES = {
    "MIT": ("permission is hereby granted free of charge", "in the software without restriction"),
    "BSD-3-Clause": (f"{BSD} provided", "endorse or promote"),
    "BSD-2-Clause": (f"{BSD} provided",),
    "ISC": ("distribute this software for any purpose with or without fee",),
}
ADDED_TERMS = re.compile(r"non ?commercial|research purposes|academic|commons clause")


def licence_file(paths: Iterable[str]) -> str | None:
    return min((path for path in paths if LICENCE_FILE.fullmatch(path)), key=len, default=None)


def licence_of(text: str) -> str:
    """Give the SPDX id of a common licence, and `NOASSERTION` for any other text."""
    words = " ".join(re.findall(r"[a-z0-9]+", text.lower()))
    for name, title in TITLES.items():
        if title in words[:TITLE_LENGTH]:
            return name
    for name, clauses in CLAUSES.items():
        if all(clause in words for clause in clauses) and not ADDED_TERMS.search(words):
            return name
    return UNKNOWN_LICENCE
