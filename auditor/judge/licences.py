"""Finds a licence's SPDX id from whatever its service calls it."""

import re

from auditor.model import Observation

UNIDENTIFIED = "NOASSERTION"
SPDX_IDS = """0BSD AFL-3.0 AGPL-3.0 Apache-2.0 Artistic-2.0 BSD-2-Clause BSD-3-Clause BSD-4-Clause
    BSD-3-Clause-Clear BSL-1.0 C-UDA-1.0 CDLA-Permissive-1.0 CDLA-Permissive-2.0 CDLA-Sharing-1.0
    CECILL-2.1 ECL-2.0 EPL-1.0 EPL-2.0 etalab-2.0 EUPL-1.1 EUPL-1.2 GPL-2.0 GPL-3.0 ISC LGPL-2.1
    LGPL-3.0 LGPLLR LPPL-1.3c MIT MIT-0 MPL-2.0 MS-PL MulanPSL-2.0 NCSA ODbL-1.0 ODC-By-1.0 OFL-1.1
    OSL-3.0 PDDL-1.0 PostgreSQL Unlicense WTFPL Zlib"""
SPDX = {spdx.lower(): spdx for spdx in SPDX_IDS.split()} | {
    "mit-license": "MIT",
    "apache2.0": "Apache-2.0",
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
LICENCE_FILE = re.compile(
    r"licen[cs]es?/.*|"  # anything in a folder of licences, or
    r"(?:[\w-]{0,20}[_-])?"  # MODEL_
    r"(?:(?:un)?licen[cs]es?|copying)"
    r"(?:[_-](?!plate)[\w-]{1,30}(?:\.\d)?)?"  # -APACHE-2.0, but no licence plates
    r"(?:\.(?:md|txt|rst|pdf|html|docx?|lesser|mit))?",
    re.IGNORECASE,
)


def licence(observation: Observation) -> str | None:
    """The licence that the service names, or `NOASSERTION` if there is only a licence file."""
    if named := observation.license:
        return _spdx(named)
    tree = observation.tree
    if tree is None:
        return None
    paths = [*tree.root_names, *(file.path for file in tree.files if file.path.count("/") < 2)]
    return UNIDENTIFIED if any(map(LICENCE_FILE.fullmatch, paths)) else None


def _spdx(named: str) -> str:
    lower = named.lower()
    if CREATIVE_COMMONS.fullmatch(lower):
        return lower.upper()
    if gnu := GNU.fullmatch(lower):
        return gnu[1].upper() + gnu[2]
    return SPDX.get(lower) or _from_prose(lower) or named


def _from_prose(named: str) -> str | None:
    """The id of a licence that an archive or a registry names in words, or by its address."""
    if page := SPDX_PAGE.search(named):
        return _spdx(page[1])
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
