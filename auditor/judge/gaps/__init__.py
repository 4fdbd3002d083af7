"""Reads a repository's source as text: what it refers to and lacks, and what it does.

`entries` and `commands` choose the files that a reader would start, `languages` lists what each
refers to, `resolver` looks for it, and `rules` says which gap it is when it is not there.
Nothing is imported or run, and a file that was not read or does not parse proves nothing.
"""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import islice

from auditor.common import licences
from auditor.judge.gaps import activity, coverage
from auditor.judge.gaps.commands import Walkthrough
from auditor.judge.gaps.entries import (
    ENTRY_NAME,
    entry_scripts,
    readmes,
    shell_scripts,
    usual_lists,
)
from auditor.judge.gaps.excerpts import excerpts_of
from auditor.judge.gaps.languages import python, references_in
from auditor.judge.gaps.paths import is_settings
from auditor.judge.gaps.references import Place, Reference
from auditor.judge.gaps.resolver import Resolver
from auditor.judge.gaps.rules import with_fix
from auditor.judge.gaps.tree import SourceTree, folder_of, is_source, is_wanted_source, name_of
from auditor.model.source import MAX_GAPS, SOURCE_VERSION, Gap, GapKind, SourceFacts

__all__ = ["absent_scripts", "is_of_a_script", "is_wanted_source", "read_source", "with_fix"]

MAX_FILES = 1500
MAX_REFERENCES = 20_000
MAX_CHARACTERS = 20_000_000


def read_source(
    paths: Iterable[str],
    texts: Mapping[str, str],
    folder: str = "",
    name: str = "",
    is_withheld: Callable[[str], bool] = lambda path: False,
) -> SourceFacts:
    """The facts about the source under `folder`, from all of a repository's paths and some texts.

    `name` is the repository's, which tells a `git clone` of itself from one of another project.
    `is_withheld` tells whether the authors have a file that a reader does not get.
    """
    tree = SourceTree(paths, texts, folder, name, is_withheld)
    resolver = Resolver(tree)
    commands = Walkthrough(resolver)
    for readme in readmes(tree):
        commands.follow_readme(readme)
    for script in shell_scripts(tree):
        commands.follow_script(script)
    entries = entry_scripts(tree, commands.scripts)
    for path in entries:
        if path.endswith(".ipynb"):
            commands.follow_notebook(path)
    for path in [] if resolver.installed else usual_lists(tree):
        resolver.install(path)
    entries = entry_scripts(tree, commands.scripts)
    loaded = _follow_entries(entries, commands, resolver)
    used = list(dict.fromkeys([*commands.scripts, *loaded]))
    return SourceFacts(
        gaps=_findings(resolver.gaps),
        training=activity.training(tree, used),
        evaluation=activity.evaluation(tree, used),
        complete=activity.is_conclusive(tree),
        unexamined=coverage.unexamined(tree),
        own_files=len(tree.live_sources),
        followed=len(set(used).intersection(tree.live_sources)),
        declared_license=licences.in_metadata(texts),
        version=SOURCE_VERSION,
        excerpts=excerpts_of(tree, name),
    )


def _findings(gaps: list[Gap]) -> tuple[Gap, ...]:
    """One gap for a file's lines with the same fault, and the first command's gaps on top.

    Where there are too many, each kind keeps its first, so that none hides another.
    """
    alike: dict[object, list[Gap]] = {}
    for gap in dict.fromkeys(gaps):
        is_repeated = gap.kind in (GapKind.BAD_REQUIREMENT, GapKind.LOCAL_PATH)
        alike.setdefault((gap.file, gap.rule) if is_repeated else gap, []).append(gap)
    counts: Counter[GapKind] = Counter()
    ranks = {}
    for first, *others in alike.values():
        counts[first.kind] += 1
        ranks[replace(first, more=len(others))] = counts[first.kind]
    kept = set(sorted(ranks, key=ranks.__getitem__)[:MAX_GAPS])
    in_order = (gap for gap in ranks if gap in kept)
    return tuple(
        sorted(
            in_order, key=lambda gap: (not gap.stops_first_command, gap.kind is GapKind.MISPLACED)
        )
    )


def _follow_entries(entries: Iterable[str], commands: Walkthrough, resolver: Resolver) -> list[str]:
    """Resolves the references of the entry scripts and all that they load, and lists the files."""
    reached: dict[str, list[Reference]] = {}  # each with what it needs only when it is called
    characters, references = MAX_CHARACTERS, MAX_REFERENCES  # that are left
    for entry in entries:
        resolver.is_first_command = entry in commands.first
        waiting = deque([entry])
        if entry in commands.scripts or ENTRY_NAME.fullmatch(name_of(entry)):
            reached.pop(entry, None)  # as a program it runs more than it did as a module
        while waiting and len(reached) < MAX_FILES and characters > 0 and references > 0:
            path = waiting.popleft()
            place = Place(path, folder_of(entry), entry=entry)
            if path in reached:
                for reference in reached[path] if path != entry else ():
                    references -= 1
                    resolver.resolve(reference, place)
                continue
            reached[path] = []
            text = resolver.tree.text(path)
            characters -= len(text)
            if path != entry and path.endswith(".py") and resolver.tree.is_vendored(path):
                text = python.up_to_last_import(text)
            for reference in islice(references_in(path, text, path == entry), references):
                references -= 1
                reached[path] += [reference] if reference.within else []
                waiting += resolver.resolve(reference, place)
    return list(reached)


def absent_scripts(
    paths: Iterable[str], readme: str, readme_path: str = "README.md", name: str = ""
) -> list[Gap]:
    """The scripts that a README's commands run, and that the whole tree lacks."""
    resolver = Resolver(SourceTree(paths, {readme_path: readme}, folder_of(readme_path), name))
    Walkthrough(resolver).follow_readme(readme_path)
    return list(filter(is_of_a_script, resolver.gaps))


def is_of_a_script(gap: Gap) -> bool:
    """Whether code is absent, and not settings or data."""
    is_code = is_source(gap.missing) and not is_settings(gap.missing)
    return gap.kind is GapKind.MISSING_FILE and is_code
