"""Chooses where a reader would start: the READMEs, and the scripts that are meant to be run."""

import re
from collections.abc import Iterable

from auditor.common.text import any_of
from auditor.judge.gaps.coverage import language_of, shares
from auditor.judge.gaps.tree import (
    R_SUFFIXES,
    README,
    SHELL_SUFFIXES,
    SourceTree,
    folder_of,
    joined,
    name_of,
)

MAX_READMES = 20
MAX_ENTRIES = 150
SCRIPT_DEPTH = 2  # folders below the top script; deeper ones are often drafts
MAIN_SHARE = 0.3  # of the source files
ENTRY_NAME = re.compile(
    r"(?i)(?:main|run|train|training|pretrain|finetune|test|eval|evaluate|evaluation|infer"
    r"|inference|predict|demo|app)(?:[_-][\w-]+)?\.(?:py|sh|ipynb|r|rmd|qmd|jl)"
)
STARTED = (".py", ".ipynb", *R_SUFFIXES, ".jl", ".m")  # by a reader who finds them named
GUIDE = re.compile(
    r"(?i)[\w-]{0,20}(?:install|setup|start|usage|train|eval|infer|reproduc|run)[\w-]{0,20}\.md"
)
IS_A_PROGRAM = re.compile(r"\nif __name__ ?== ?.__main__")
RUNS_A_SCRIPT = re.compile(r"\b(?:python3?|torchrun|bash|sh|Rscript) [^\n]{0,200}\.(?:py|sh|R)\b")
IN_A_REPOSITORY = re.compile(r"([\w.-]+)/(?:tree|blob)/")
A_PATH = re.compile(
    any_of(r"""
        (?<![\w./-])[\w.-]{0,100}+/[\w./-]{0,200}+
        (?<![\w./-])[\w-]{1,100}+\.[\w.]{1,20}+
        (?<=`)[\w-]{1,100}+(?=`)
        (?<=\]\()[\w-]{1,100}+(?=\))
    """)
)


def readmes(tree: SourceTree) -> list[str]:
    """The linked folder's README, and the guides and sub-folders' READMEs that it points to.

    Where it runs no script, a reader also opens those one folder down. Deeper ones mostly came
    with a copy of another project.
    """
    named = _paths_named(tree)
    below = [
        path
        for path in tree.own
        if README.fullmatch(name_of(path)) and folder_of(path) != tree.folder and tree.is_live(path)
    ]
    linked = (path for path in below if {path, folder_of(path)} & named)
    unnamed = [] if RUNS_A_SCRIPT.search(tree.readme) else below
    near = (path for path in unnamed if folder_of(folder_of(path)) == tree.folder)
    guides = (path for path in tree.own if path in named and is_a_guide(tree, path))
    found = filter(None, (tree.readme_path, *guides, *linked, *near))
    return list(dict.fromkeys(found))[:MAX_READMES]


def is_a_guide(tree: SourceTree, path: str) -> bool:
    """Whether it is a page that the README leaves its instructions to, such as `INSTALL.md`."""
    folder = folder_of(path).removeprefix(tree.folder).strip("/")
    return bool(GUIDE.fullmatch(name_of(path))) and folder.lower() in ("", "doc", "docs")


def start_of(tree: SourceTree, readme: str) -> str:
    """The folder in which a reader types this document's commands."""
    return (
        tree.folder if readme == tree.readme_path or is_a_guide(tree, readme) else folder_of(readme)
    )


def shell_scripts(tree: SourceTree) -> list[str]:
    """Those that the README names with no command, alone or by their folder, or at the top."""
    named = _paths_named(tree)
    return [
        path
        for path in tree.live_sources
        if path.endswith(SHELL_SUFFIXES)
        and (
            path in named
            or folder_of(path) in named
            or (folder_of(path) == tree.folder and ENTRY_NAME.fullmatch(name_of(path)))
        )
    ][:MAX_ENTRIES]


def entry_scripts(tree: SourceTree, run: Iterable[str]) -> list[str]:
    """The programs that are run or named, and those at the top that a reader would try."""
    commanded = [
        path for path in run if not path.endswith(SHELL_SUFFIXES) and name_of(path) != "setup.py"
    ]
    named = _paths_named(tree)
    likely = [path for path in tree.sources if path in named and path.lower().endswith(STARTED)]
    for suffixes in ((".py",), (".ipynb",), R_SUFFIXES, (".jl",)):
        has_commands = any(path.lower().endswith(suffixes) for path in commanded)
        likely += _at_the_top(tree, suffixes, has_commands)
    likely += _of_the_main_language(tree)
    return list(dict.fromkeys([*commanded, *filter(tree.is_live, likely)]))[:MAX_ENTRIES]


def _of_the_main_language(tree: SourceTree) -> list[str]:
    """Work in R, Julia or notebooks is run one script after another; work in C is built."""
    main = {language for language, share in shares(tree).items() if share >= MAIN_SHARE}
    notebooks = {path for path in tree.sources if path.endswith(".ipynb")}
    many = notebooks if len(notebooks) >= MAIN_SHARE * len(tree.sources) else set()
    scripted = main & {"R", "Julia"}
    paths = [path for path in tree.sources if path in many or language_of(path) in scripted]
    scripts = [path for path in paths if path.count("/") <= paths[0].count("/") + SCRIPT_DEPTH]
    return scripts + (_top_builds(tree) if "C" in main else [])


def _top_builds(tree: SourceTree) -> list[str]:
    """The build file at the top, or else those one folder down. CMake's outranks one it wrote."""
    builds = [path for path in tree.own if name_of(path).lower() in ("cmakelists.txt", "makefile")]
    depth = min([path.count("/") for path in builds] + [tree.own[0].count("/") + 1])
    by_folder = {folder_of(path): path for path in reversed(builds) if path.count("/") == depth}
    return sorted(by_folder.values())


def _at_the_top(tree: SourceTree, suffixes: tuple[str, ...], has_commands: bool) -> list[str]:
    """The shallowest files of a language that are named like a program.

    A README that gives commands has said what to run, and then only the plainest names count.
    One that gives none leaves the reader to look, and so one folder down counts too, or
    failing that any program at the very top.
    """
    paths = [path for path in tree.sources if path.lower().endswith(suffixes)]
    deepest = min((path.count("/") for path in paths), default=0) + (0 if has_commands else 1)
    by_name = [
        path
        for path in paths
        if path.count("/") <= deepest
        and ENTRY_NAME.fullmatch(name_of(path))
        and not (re.search(r"[_-]", name_of(path)) and (has_commands or "test_" in path))
    ]
    if by_name or has_commands:
        return by_name
    top = (path for path in paths if folder_of(path) == tree.folder and name_of(path) != "setup.py")
    return [path for path in top if IS_A_PROGRAM.search(tree.text(path))]


def _paths_named(tree: SourceTree) -> set[str]:
    """The files and folders that the README spells as a path, in code or in a link."""
    named = set()
    for word in dict.fromkeys(A_PATH.findall(tree.readme)):
        linked = IN_A_REPOSITORY.search(word)
        if linked and not tree.is_own_name(linked[1]):
            continue
        tail = re.sub(r".*/(?:tree|blob)/[^/]+/", "", word).strip("./")
        if (path := joined(tree.folder, tail)) in tree.files or path in tree.folders:
            named.add(path)
        elif len(paths := tree.ending_in(tail)) == 1:
            named.add(paths[0])
    return named - {tree.folder}


def usual_lists(tree: SourceTree) -> list[str]:
    """The dependency list that a reader installs from if the README names none."""
    for name in ("environment.yml", "environment.yaml", "requirements.txt"):
        if (path := joined(tree.folder, name)) in tree.files:
            return [] if "conda create --name <env> --file" in tree.text(path) else [path]
    return []
