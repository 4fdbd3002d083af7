"""Judges the paths that commands and code use: on the authors' machine, or of an absent input."""

import re
from functools import cached_property

from auditor.common.text import any_of, squeezed
from auditor.judge.gaps.excuses import (
    ARCHIVES,
    EXAMPLE_NAME,
    is_downloaded_folder,
    is_provided_otherwise,
)
from auditor.judge.gaps.references import Fault, Place, Reference, ReferenceKind, Unresolved
from auditor.judge.gaps.tree import SourceTree, folder_of, is_document, joined, name_of

NO_ONES_ROOT = any_of(r"""
    tmp|usr|opt|etc|dev|proc|sys|var|run|s?bin|lib\w*|System|Library|Applications
    app|code|src|workspace|content|kaggle|inputs?|outputs?|results  # of a container
    api|v\d\w*|static|blob|tree|resolve  # of an address
    (?i:\w*(?:path|dir|root|folder)\w*|full|abs\w*)  # of an example
""")
STORED = r"(?i:data(?!base)|checkpoint|ckpt|cache|pretrain|weights|models|outputs)"
USUAL_ROOT = any_of(r"""
    /(?:home|Users|users|mnt|media|scratch|data|nfs|gpfs|lustre|cluster|ssd|hdd|nas|disk)[\w-]{0,20}/\w
    /(?:root|raid|storage|share|shared|work|project|projects|public|export|Volumes|vol|net)\d?/\w
    /(?:apdcephfs|cpfs|vepfs|remote-home|userhome|local|fs|afs|hpc)[\w-]{0,20}/\w
    /content/g?drive/My
    ~/(?:Desktop|Documents|Downloads|Dropbox|OneDrive|Google|Box|Library)
    [C-Z]:[\\/]{1,2}(?!Windows|Program)\w
""")
OTHER_ROOT = rf"/(?!{NO_ONES_ROOT}/)(?=[\w./-]{{0,200}}{STORED})[A-Za-z][\w-]*+/\w[\w.-]*+/\w"
LOCAL_ROOT = f"(?:{USUAL_ROOT}|{OTHER_ROOT})"
"""How a path on one person's machine begins. A disk may have any name, if it holds data."""

PLACEHOLDER = re.compile(r"(?i)[<*]|/(?:user|username|user_name|name|me|anonymous)/|/path\b|todo")
SETTINGS = (".yaml", ".yml", ".toml", ".cfg", ".ini", ".gin", ".conf")
SETTINGS_FOLDER = re.compile(
    r"(?i)(?:^|/)(?:\w+_)?(?:configs?|cfgs?|confs?|options|recipes)(?:_\w+)?/"
)
RESULTS = re.compile(
    r"(?i)(?:^|[/_-])(?:out|outputs?|results?|logs?|runs?|work_?dirs?|exps?|experiments|saved?"
    r"|checkpoints?|ckpts?|weights|pretrained\w*|cache|te?mp)(?:[_-]\w+)?/"
)
RELATIVE_FILE = re.compile(r"[\w.][\w./+ -]*\.[A-Za-z]\w{0,7}")
ASKS_FOR_AN_EDIT = re.compile(
    r"(?i)\b(?:chang|modif|replac|updat|edit|adjust|specif[yi](?!c)|configur|fill|customi)|修改"
    r"|\b(?:adapt|set|setup|setting (?:the|your|up))\b"
)
OF_PATHS = re.compile(r"(?i)\b(?:paths|(?:your|own) (?:\w+ ){0,3}(?:path|director))|路径")
OFFERS_DATA = re.compile(r"(?i)download|下载|drive\.google|huggingface|zenodo|kaggle|baidu|request")
SAMPLES = re.compile(r"(?i)(?:assets?|demos?|examples?|samples?|prompts?|templates?)/")
WRITES = re.compile(r"(?i)save|dump|writ|to_\w+\(|['\"][wa]b?\+?['\"]|out|download|> |\bcp ")
MAX_JUDGED = 300
MAX_SEARCHED = 1500  # files


class PathResolver:
    def __init__(self, tree: SourceTree, cloned: set[str], made: set[str]) -> None:
        self._tree, self._cloned, self._made = tree, cloned, made
        self._judged: set[tuple[str, str]] = set()

    def resolve(self, reference: Reference, place: Place) -> list[Unresolved]:
        path = re.sub(r"\\+", "/", reference.name)
        if not re.match(LOCAL_ROOT, path) and path.startswith("/") and self._tree.name:
            path = path.partition(f"/{self._tree.name}/")[2] or path  # from wherever the clone is
        key = (place.file if re.match(LOCAL_ROOT, reference.name) else "", joined("", path))
        if key in self._judged or len(self._judged) >= MAX_JUDGED or EXAMPLE_NAME.search(path):
            return []
        if self._tree.is_vendored(place.file) and place.entry not in ("", place.file):
            return []
        if reference.within and not _calls(self._tree.text(place.entry), reference.within):
            return []
        if self._is_unused_constant(reference, place):
            return []
        self._judged.add(key)
        if self._is_local(reference, path, place):
            is_told = is_document(place.file) or self._is_explained(reference, path, place.file)
            return [] if is_told else [Unresolved(reference, place.file, fault=Fault.LOCAL)]
        if reference.kind is ReferenceKind.INPUT:
            return self._absent_input(reference, path, place)
        return []

    def _is_unused_constant(self, reference: Reference, place: Place) -> bool:
        """Whether an imported module only assigns the path, to a name that no source reads."""
        is_imported = place.file.endswith(".py") and place.entry not in ("", place.file)
        if not (is_imported and reference.members) or is_settings(place.file):
            return False
        name = reference.members[0]
        read = re.compile(rf"\b{re.escape(name)}\b(?! *=[^=])")
        texts = (self._tree.text(path) for path in self._tree.sources[:MAX_SEARCHED])
        return not any(name in text and read.search(text) for text in texts)

    def _is_local(self, reference: Reference, path: str, place: Place) -> bool:
        """Whether it is on the authors' machine, or is code's input from above the repository."""
        if re.match(LOCAL_ROOT, reference.name):
            return not PLACEHOLDER.search(path)
        if reference.kind is ReferenceKind.PATH or not place.entry:
            return False
        above = joined(folder_of(place.file), path)
        first = above.lstrip("./").partition("/")[0]
        is_known = self._tree.named(name_of(path)) or first in self._tree.readme
        return above.startswith("../") and not is_known

    def _is_explained(self, reference: Reference, path: str, file: str) -> bool:
        """Whether the README has the reader create the path, or put their own in its place."""
        root, folder = (re.escape("/".join(path.split("/")[:n])) for n in (2, 3))
        made = rf"(?:mkdir|ln -s|-v|--volume|mount)\b[^\n]{{0,200}}(?:{folder}|:{root}/?\s)"
        if re.search(made, self._tree.readme):
            return True
        names = "|".join(map(re.escape, [name_of(file), *reference.members]))
        named = re.compile(rf"(?a)(?<!\w)(?:{names})(?!\w)")
        return any(OF_PATHS.search(line) or named.search(line) for line in self._requests_to_edit)

    @cached_property
    def _requests_to_edit(self) -> list[str]:
        lines = self._tree.readme.split("\n")
        return [line for line in lines if ASKS_FOR_AN_EDIT.search(line)]

    def _absent_input(self, reference: Reference, path: str, place: Place) -> list[Unresolved]:
        tree, name = self._tree, name_of(path)
        if place.folder is None or place.in_other_project or not RELATIVE_FILE.fullmatch(path):
            return []
        starts = (place.folder, folder_of(place.file), tree.folder, "")
        readings = [joined(start, path) for start in starts]
        tail = re.sub(r"^(?:\.\./)+", "", joined("", path))
        if tree.ending_in(tail) or not tree.files.isdisjoint(readings):
            return []
        if readings[0].startswith("..") or any(map(tree.is_behind_a_link, readings)):
            return []
        parts = tail.split("/")
        if self._cloned.intersection(map(squeezed, parts)) or self._made.intersection(parts):
            return []
        if untracked := tree.withheld(readings):
            return [Unresolved(reference, place.file, untracked)] if is_settings(path) else []
        if RESULTS.search(path) or is_provided_otherwise(tree, path, place.file):
            return []
        if is_settings(path):
            is_own = self._is_own_settings(tail, readings)
        else:
            is_own = not path.startswith("../") and self._is_own_data(tail, readings, place)
        if not is_own or self._may_be_written(name):
            return []
        return [Unresolved(reference, place.file, namesake=tree.namesake(readings))]

    def _is_own_settings(self, path: str, readings: list[str]) -> bool:
        """Whether it lies in a folder of this repository, and not in one that is downloaded."""
        first = path.partition("/")[0]
        is_at_home = "/" not in path or self._tree.named(first) or SETTINGS_FOLDER.match(path)
        return bool(is_at_home) and (
            bool(SETTINGS_FOLDER.search(path))
            or any(folder_of(meant) in self._tree.folders for meant in readings)
        )

    def _is_own_data(self, path: str, readings: list[str], place: Place) -> bool:
        """Whether it belongs with the samples that are there, or no download might hold it."""
        tree = self._tree
        if SAMPLES.match(path) and any(folder_of(meant) in tree.folders for meant in readings):
            return not is_downloaded_folder(tree.readme, path.partition("/")[0])
        names = (name_of(path), f"{folder_of(path) or path}/")
        is_mentioned = any(name in tree.readme for name in names)
        return bool(place.entry) and not (is_mentioned or self._offers_data)

    @cached_property
    def _offers_data(self) -> bool:
        has_archive = any(file.endswith((*ARCHIVES, ".gz")) for file in self._tree.own)
        return has_archive or bool(OFFERS_DATA.search(self._tree.readme))

    def _may_be_written(self, name: str) -> bool:
        """Whether some line of source names the file, or its stem, and does not just read it."""
        stem = name.rpartition(".")[0]
        for path in self._tree.sources[:MAX_SEARCHED]:
            text = self._tree.text(path)
            if stem in text and any(
                WRITES.search(line.replace(name, ""))
                for line in text.split("\n")
                if name in line or f"{stem}'" in line or f'{stem}"' in line
            ):
                return True
        return False


def _calls(script: str, function: str) -> bool:
    """Whether the script calls an imported function, and not one of its own of that name."""
    return f"{function}(" in script and f"def {function}(" not in script


def is_settings(path: str) -> bool:
    is_in_their_folder = SETTINGS_FOLDER.search(path) and path.endswith((".py", ".json", ".txt"))
    return path.endswith(SETTINGS) or bool(is_in_their_folder)
