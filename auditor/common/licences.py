"""Which file is a licence, and the SPDX id for a licence's text, name or package metadata."""

import json
import re
from collections.abc import Iterable, Mapping

from auditor.model import Observation

UNIDENTIFIED = "NOASSERTION"  # SPDX's word for a licence that cannot be named

# Files
LICENCE_WORD = re.compile(r"(?:un)?licen[cs]es?|copying", re.IGNORECASE)
LICENCE_FILE = re.compile(
    r"licen[cs]es?/.*|"  # anything in a folder of licences, or
    r"(?:[\w-]{0,20}[_-])?"  # MODEL_
    rf"(?:{LICENCE_WORD.pattern})"
    r"(?:[_-](?!plate)[\w-]{1,30}(?:\.\d)?)?"  # -APACHE-2.0, but no licence plates
    r"(?:\.(?:md|markdown|txt|rst|pdf|html|docx?|lesser|lib|code|mit|bsd|apache2?|l?gplv?\d?))?",
    re.IGNORECASE,
)
METADATA_FILES = ("DESCRIPTION", "pyproject.toml", "package.json", "CITATION.cff")
LICENCE_FIELD = re.compile(  # of DESCRIPTION or CITATION.cff, where it may be a list
    r"^[Ll]icense:\s{0,20}(?:- +)?[\[\"']{0,2}([^\r\n\"'#,\]]{1,100})", re.MULTILINE
)
R_TEMPLATE = "+ file LICEN"  # as in `MIT + file LICENSE`, where the file only names the holder

# Texts, in lower case and without punctuation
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

# Names
LONGEST_NAME = 60  # some authors paste the whole text in its place
SPDX_IDS = """0BSD AFL-3.0 AGPL-3.0 Apache-2.0 Artistic-2.0 BSD-2-Clause BSD-3-Clause BSD-4-Clause
    BSD-3-Clause-Clear BSL-1.0 C-UDA-1.0 CDLA-Permissive-1.0 CDLA-Permissive-2.0 CDLA-Sharing-1.0
    CECILL-2.1 ECL-2.0 EPL-1.0 EPL-2.0 etalab-2.0 EUPL-1.1 EUPL-1.2 GPL-2.0 GPL-3.0 ISC LGPL-2.1
    LGPL-3.0 LGPLLR LPPL-1.3c MIT MIT-0 MPL-2.0 MS-PL MulanPSL-2.0 NCSA ODbL-1.0 ODC-By-1.0 OFL-1.1
    OSL-3.0 PDDL-1.0 PostgreSQL Unlicense WTFPL Zlib"""
SPDX = {spdx.lower(): spdx for spdx in SPDX_IDS.split()} | {
    "mit-license": "MIT",
    "cc-zero": "CC0-1.0",
    "odbl": "ODbL-1.0",
    "odc-by": "ODC-By-1.0",
    "pddl": "PDDL-1.0",
    "c-uda": "C-UDA-1.0",
    "lgpl-lr": "LGPLLR",
    "noassertion": UNIDENTIFIED,
}
CREATIVE_COMMONS = re.compile(r"cc(?:0|-by(?:-nc)?(?:-sa|-nd)?)-\d\.\d")
GNU = re.compile(r"([al]?gpl-\d\.\d)(-only|-or-later)")
SPDX_PAGE = re.compile(r"(?:spdx|opensource)\.org/licenses/([\w.+-]+?)(?:\.html|\.json)?/?$")
VERSION = re.compile(r"(?<![\d.])(\d)(?:\.(\d))?(?!\d)")
CC_ZERO = re.compile(r"\bcc ?0\b|publicdomain/zero|creative commons zero")
CC_BY = re.compile(r"\bcc[ -]by\b|creativecommons\.org/licenses/by|creative commons attribution")
CC_TERMS = {
    "-NC": re.compile(r"\bnc\b|non.?commercial"),
    "-SA": re.compile(r"\bsa\b|share.?alike"),
    "-ND": re.compile(r"\bnd\b|no.?deriv"),
}
SEVERAL = re.compile(r"\| (?!file)| or (?!later)| and ")
LATER = re.compile(r"\d\+|>=|or later")
FAMILIES = {  # `{}` is the version
    r"\bagpl|affero": "AGPL-{}",
    r"\blgpl|lesser general": "LGPL-{}",
    r"\bgpl|gnu general public": "GPL-{}",
    r"^apache": "Apache-{}",
    r"^artistic": "Artistic-{}",
    r"^mpl|^mozilla public": "MPL-{}",
    r"^bsd[ _-]2[ _-]clause": "BSD-2-Clause",
    r"^bsd[ _-]3[ _-]clause": "BSD-3-Clause",
    r"^(?:the )?mit(?: licen[cs]e| \+ file|$)": "MIT",
}


def is_licence_file(path: str) -> bool:
    """Whether a path from a project's top folder is that of its licence."""
    return bool(LICENCE_FILE.fullmatch(path))


def is_main_licence_file(name: str) -> bool:
    """Whether it covers its whole folder, as `MODEL_LICENSE` and `THIRD_PARTY_LICENSES` do not."""
    return bool(LICENCE_WORD.match(name)) and is_licence_file(name)


def files_to_read(paths: Iterable[str]) -> list[str]:
    """The files that `from_files` needs: the main licence file, or else the package metadata."""
    top = {path for path in paths if "/" not in path}
    main = min(sorted(filter(is_main_licence_file, top)), key=len, default=None)
    metadata = ["DESCRIPTION"] if any(map(is_licence_file, top)) else METADATA_FILES
    return [path for path in (main, *metadata) if path and path in top]


def from_files(texts: Mapping[str, str]) -> str | None:
    """The licence of a project, from the texts of its `files_to_read`. Others may be among them."""
    main = next(filter(is_licence_file, files_to_read(texts)), None)
    return _resolved(from_text(texts[main]) if main else None, in_metadata(texts))


def of(observation: Observation) -> str | None:
    """The licence of what a host saw, or `UNIDENTIFIED` if it saw only that there is a file."""
    named = spdx_id(observation.license) if observation.license else None
    if not named and (tree := observation.tree):
        shallow = (file.path for file in tree.files if file.path.count("/") < 2)
        named = UNIDENTIFIED if any(map(is_licence_file, (*tree.root_names, *shallow))) else None
    return _resolved(named, observation.source.declared_license if observation.source else None)


def _resolved(in_file: str | None, declared: str | None) -> str | None:
    """A licence file outranks the metadata, unless it only fills in one of R's templates."""
    if declared and (in_file is None or (in_file == UNIDENTIFIED and R_TEMPLATE in declared)):
        return spdx_id(declared)
    return in_file


def from_text(text: str) -> str:
    """The SPDX id of a common licence's text, and `UNIDENTIFIED` for any other."""
    words = " ".join(re.findall(r"[a-z0-9]+", text.lower()))
    for name, title in TITLES.items():
        if title in words[:TITLE_LENGTH]:
            return name
    for name, clauses in CLAUSES.items():
        if all(clause in words for clause in clauses) and not ADDED_TERMS.search(words):
            return name
    return UNIDENTIFIED


def in_metadata(texts: Mapping[str, str]) -> str | None:
    """The licence that package metadata declares, as written there.

    Only a known licence counts: the field may also hold `UNLICENSED`, a path or a template's hint.
    """
    names = (_declared(path, texts[path]).strip() for path in METADATA_FILES if path in texts)
    return next(filter(_is_known, names), None)


def _declared(path: str, text: str) -> str:
    import tomllib

    if not path.endswith((".toml", ".json")):
        field = LICENCE_FIELD.search(text)
        return field[1] if field else ""
    try:
        metadata = (tomllib.loads if path.endswith(".toml") else json.loads)(text)
    except (ValueError, RecursionError):
        return ""
    match metadata:
        case (
            {"project": {"license": str(name) | {"text": str(name)}}}
            | {"tool": {"poetry": {"license": str(name)}}}
            | {"license": str(name) | {"type": str(name)}}
        ):
            return name
    return ""


def _is_known(name: str) -> bool:
    if len(name) > LONGEST_NAME:
        return False
    first = re.split(r" (?:or|and|\|) ", name.lower().lstrip("("))[0]
    patterns = (*FAMILIES, CC_ZERO.pattern, CC_BY.pattern, r"^bsd\b")
    return first in SPDX or any(re.search(pattern, first) for pattern in patterns)


def spdx_id(named: str) -> str:
    """The SPDX id for a licence's name or address, or the name itself if there is none."""
    lower = named.lower()
    if CREATIVE_COMMONS.fullmatch(lower):
        return lower.upper()
    if gnu := GNU.fullmatch(lower):
        return gnu[1].upper() + gnu[2]
    return SPDX.get(lower) or _from_prose(lower) or named


def _from_prose(named: str) -> str | None:
    """The id of a licence that an archive or a registry names in words, or by its address."""
    if page := SPDX_PAGE.search(named):
        return spdx_id(page[1])
    version = VERSION.search(named)
    number = version and f"{version[1]}.{version[2] or 0}"
    if CC_ZERO.search(named):
        return "CC0-1.0"
    if CC_BY.search(named):
        terms = "".join(term for term, words in CC_TERMS.items() if words.search(named))
        return number and f"CC-BY{terms}-{number}"
    if SEVERAL.search(named):
        return None
    for words, spdx in FAMILIES.items():
        if re.search(words, named):
            plain = SPDX.get(spdx.format(number).lower())
            return (
                f"{plain}-or-later" if plain and "GPL" in plain and LATER.search(named) else plain
            )
    return None
