"""Chooses where a reader would start: the READMEs, and the scripts that are meant to be run."""

import re
from collections.abc import Iterable

from auditor.judge.gaps.tree import README, SourceTree, folder_of, name_of

MAX_READMES = 20
MAX_ENTRIES = 150
ENTRY_NAME = re.compile(
    r"(?i)(?:main|run|train|training|pretrain|finetune|test|eval|evaluate|evaluation|infer"
    r"|inference|predict|demo|app)(?:[_-][\w-]+)?\.py"
)
SET_ASIDE = re.compile(
    r"(?i)(?:^|[/_.-])(?:old|legacy|deprecated|archived?|backup|bak|unused|te?mp|debug|copy)"
    r"(?:$|[/_.-])|(?:^|/)(?:tests|docs?)/"
)
PYTHON_FILE = re.compile(r"(?<![\w./-])[\w./-]{1,200}\.py\b")


def readmes(tree: SourceTree) -> list[str]:
    """The linked folder's README, and those of its own sub-folders that it points to."""
    if tree.readme_path is None:
        return []
    prefix = f"{tree.folder}/" if tree.folder else ""
    linked = [
        path
        for path in tree.own
        if README.fullmatch(name_of(path))
        and folder_of(path) != tree.folder
        and path.removeprefix(prefix) in tree.readme
        and is_live(tree, path)
    ]
    return [tree.readme_path, *linked][:MAX_READMES]


def entry_scripts(tree: SourceTree, run: Iterable[str]) -> list[str]:
    """The Python files that commands run, and those at the top that are named like a program.

    A README that gives commands has said what to run, and then only the plainest names are added.
    """
    commanded = [path for path in run if path.endswith(".py") and name_of(path) != "setup.py"]
    mentioned = [
        paths[0]
        for name in dict.fromkeys(PYTHON_FILE.findall(tree.readme))
        if len(paths := tree.ending_in(name.removeprefix("./"))) == 1
        and ENTRY_NAME.fullmatch(name_of(name))
    ]
    depth = min((path.count("/") for path in tree.sources if path.endswith(".py")), default=0)
    at_the_top = [
        path
        for path in tree.sources
        if path.count("/") == depth
        and ENTRY_NAME.fullmatch(name_of(path))
        and not (re.search(r"[_-]", name_of(path)) and (commanded or "test_" in path))
    ]
    likely = [path for path in (*mentioned, *at_the_top) if is_live(tree, path)]
    return list(dict.fromkeys([*commanded, *likely]))[:MAX_ENTRIES]


def is_live(tree: SourceTree, path: str) -> bool:
    """Whether it is neither another project's, nor a test, nor set aside by its name."""
    return not (tree.is_vendored(path) or SET_ASIDE.search(path.removeprefix(tree.folder)))
