"""Finds the lines of a requirements file or a conda file that no reader can install."""

import re
from collections.abc import Iterator

from auditor.common.text import shortened
from auditor.judge.gaps.dependencies.lists import lines_of, package_of
from auditor.judge.gaps.dependencies.packages import NO_PACKAGE
from auditor.judge.gaps.references import Fault, Reference, ReferenceKind, Unresolved

ON_A_DISK = re.compile(r"(?:-e +|\S+ ?@ ?)?(?:file:///|/(?!path)\w|[A-Z]:[\\/])")
CONDA_PIN = re.compile(r"\w[\w.-]*=[^=]")
LOCAL_BUILD = re.compile(r"[\w.\[\]-]+ ?== ?(?:[\w.]+\+\w|0\.0\.0$)")
NAMES_AN_INDEX = re.compile(
    r"index[-_]url|find[-_]links|(?<!\S)-[fi] +['\"]?http|INDEX_URL|FIND_LINKS"
)
LONGEST_QUOTE = 120


def faults_in(path: str, text: str, instructions: str) -> Iterator[Unresolved]:
    """`instructions` are the README and the like, which may install a package beforehand."""
    is_conda = path.endswith((".yml", ".yaml"))
    is_for_pip, pip_indent = not is_conda, 0
    lines = text.splitlines()
    for number, line in lines_of(path, text):
        indent = lines[number - 1].find("-")
        if is_conda:
            is_for_pip = is_for_pip and indent > pip_indent
            if line == "pip:":
                is_for_pip, pip_indent = True, indent
                continue
        if is_for_pip and (fault := _fault(line, text, instructions)):
            written = Reference(ReferenceKind.REQUIREMENTS, shortened(line, LONGEST_QUOTE), number)
            yield Unresolved(written, path, fault=fault)


def fault_in_command(package: Reference, file: str, instructions: str) -> list[Unresolved]:
    """Of what a command hands to pip, only what cannot be a word of prose or an example."""
    if package.name.endswith(".txt"):
        return [Unresolved(package, file, fault=Fault.LIST_AS_PACKAGE)]
    fault = _fault(package.name, "", instructions)
    is_sure = fault in (Fault.LOCAL_BUILD, Fault.CONDA_PIN, Fault.NO_PACKAGE)
    return [Unresolved(package, file, fault=fault)] if is_sure else []


def _fault(line: str, text: str, instructions: str) -> Fault | None:
    name = package_of(line) or ""
    if ON_A_DISK.match(line):
        return Fault.FROZEN
    if CONDA_PIN.match(line):
        return Fault.CONDA_PIN
    if name in NO_PACKAGE or re.match(r"(?i)python ?[=>~]=", line):
        return None if "/" in line else Fault.NO_PACKAGE
    if LOCAL_BUILD.match(line):
        is_obtainable = NAMES_AN_INDEX.search(text) or _is_at_hand(line, instructions)
        return None if is_obtainable else Fault.LOCAL_BUILD
    return None if line.startswith("-") or "/" in line or _is_valid(line) else Fault.NO_REQUIREMENT


def _is_at_hand(line: str, instructions: str) -> bool:
    """Whether the reader is given an index, or is told to build the package first."""
    if "+" in line:
        return bool(NAMES_AN_INDEX.search(instructions))
    return (package_of(line) or "") in instructions.lower().replace("_", "-")


def _is_valid(line: str) -> bool:
    if re.fullmatch(r"\w[\w.-]*+(?:[=>]=\d[\d.]*+)?|\.\S*+|\S+\.(?:whl|gz|zip)", line):
        return True  # nearly all lines, which spares loading the parser
    from packaging.requirements import InvalidRequirement, Requirement

    try:
        Requirement(line.partition(" -")[0])
    except InvalidRequirement:
        return "${" in line or bool(re.search(r"[<>]=?\d[\d.]*\.\*", line))  # older pip took these
    return True
