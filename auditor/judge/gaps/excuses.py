"""Reasons why a file may rightly be absent: the reader is to write, fetch or unpack it."""

import re
from itertools import islice

from auditor.common.text import any_of
from auditor.judge.gaps.tree import SourceTree, folder_of, folders_above, joined, name_of

BEFORE_ITS_NAME = re.compile(
    r"(?i)(?:\b(?:creat|writ|download|cop[yi]|renam|obtain|generat|sav|put|plac|mov)\w{0,4}\b"
    r"|新建|创建|下载)(?:(?!\. ).){0,100}$"
)
AFTER_ITS_NAME = re.compile(
    r"(?i)(?:(?!\. ).){0,60}\b(?:generated|created|downloaded|copied|from \[|from http|yourself)"
    r"|`?\]\(http(?!s://github\.com)"
)
OVERLAY = re.compile(
    any_of(r"""
        \b(?:copy|put|place|move|replace|overwrite|drop)\b[^\n]{0,100}\.py\b
        \b(?:copy|put|place|move|add)\b[^\n]{0,100}\b(?:in)?to [^\n]{0,60}\b(?:repo|codebase)
        \bcp [^\n]{0,100}\.py\b
    """),
    re.IGNORECASE,
)
EXAMPLE_NAME = re.compile(
    any_of(r"""
        (?<![a-z])(?:your|my|some|foo)(?![a-z])
        x{3}|xx\b|\.{3}
        path[_/-]?to
        (?:^|/)(?:script|file|example|name)\.\w+$
        (?<![a-z])(?:script|file|model|task|method|dataset|exp|experiment)[_-]?name
    """),
    re.IGNORECASE,
)
FETCHED = re.compile(r"(?i)download|git clone|下载")
COMMAND = re.compile(
    r"\b(?:python3?|bash|sh|torchrun|pip3?|conda|Rscript|sbatch) (?!script )|^\s*\./"
)
A_REPOSITORY = re.compile(r"(?:github|gitlab)\.com/(?!user-attachments)[\w.-]++/([\w.-]++)")
PRINTED_BELOW = re.compile(r"[`*: ]*+\s++```\w*+\s++#!")
TEMPLATES = ("example", "template", "sample", "default", "in")
ARCHIVES = (".zip", ".tar.gz", ".tgz", ".tar", ".rar", ".7z")
MAX_MENTIONS = 20


def is_provided_otherwise(tree: SourceTree, path: str, named_in: str) -> bool:
    """Whether a template, an archive or the README tells how the reader comes by this file."""
    name = name_of(path)
    stem, _, suffix = name.rpartition(".")
    templates = (
        spelling
        for word in TEMPLATES
        for spelling in (f"{name}.{word}", f"{stem}.{word}.{suffix}", f"{stem}_{word}.{suffix}")
    )
    packed = {*folder_of(path).split("/"), "code", "src", "source"}
    archives = (folder + end for folder in packed for end in ARCHIVES)
    if any(map(tree.named, [*templates, *archives])):
        return True
    return any(is_to_be_obtained(text, name) for text in (tree.readme, tree.text(named_in)))


def may_lie_elsewhere(tree: SourceTree, readme: str, line: int) -> bool:
    """Whether the code that a repository lacks may be packed, or in one that is linked above."""
    above = "\n".join(tree.text(readme).split("\n")[:line])
    is_linked = not all(map(tree.is_own_name, A_REPOSITORY.findall(above)))
    is_packed = any(path.endswith((*ARCHIVES, ".gz")) for path in tree.own)
    return bool(tree.folder or tree.submodules or is_linked or is_packed)


def is_an_overlay(tree: SourceTree, script: str) -> bool:
    """Whether a README above the script has the reader copy source into another project."""
    readmes = (joined(folder, "README.md") for folder in folders_above(script))
    return any(OVERLAY.search(text) for text in (tree.readme, *map(tree.text, readmes)))


def is_downloaded_folder(readme: str, name: str) -> bool:
    """Whether a section of the README shows this folder, and offers a download."""
    shown = re.compile(rf"(?<![\w-]){re.escape(name)}(?:/(?![\w/]+\.py)|`)")
    sections = re.split(r"\n##? ", readme) if name in readme else []
    return any(shown.search(section) and FETCHED.search(section) for section in sections)


def is_to_be_obtained(text: str, name: str) -> bool:
    """Whether a line that is no command names it, and prints it or says to make or fetch it."""
    # The name comes first in the pattern, which lets the search skip to it.
    named = re.escape(name)
    mentions = re.finditer(rf"{named}(?<![\w-]{named})(?![\w-])", text) if name in text else ()
    for mention in islice(mentions, MAX_MENTIONS):
        before = text[max(mention.start() - 200, 0) : mention.start()].rpartition("\n")[2]
        after = text[mention.end() : mention.end() + 200].partition("\n")[0]
        is_obtained = BEFORE_ITS_NAME.search(before) or AFTER_ITS_NAME.match(after)
        is_printed = PRINTED_BELOW.match(text, mention.end())
        if (is_obtained or is_printed) and not COMMAND.search(before):
            return True
    return False
