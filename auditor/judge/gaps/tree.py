"""A repository's paths and texts, indexed for the questions that the search for gaps asks."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice

from auditor.common import markdown
from auditor.common.filetypes import BY_SUFFIX, C_SUFFIXES, FileType, suffix_of
from auditor.common.licences import METADATA_FILES, is_main_licence_file
from auditor.common.text import any_of, squeezed

LONGEST_TEXT = 2_000_000  # characters
LONGEST_README = 200_000
MAX_NAMESAKES = 300
MAX_SOURCES = 20_000
SHORTEST_SLIP = 8  # letters; shorter names that differ by one are often different words
SHELL_SUFFIXES = (".sh", ".bash", ".slurm", ".sbatch", ".pbs")
R_SUFFIXES = (".r", ".rmd", ".qmd")
READ_SUFFIXES = (".py", *SHELL_SUFFIXES, ".ipynb", *R_SUFFIXES, ".m", ".jl", ".lua")
BUILD_FILE = re.compile(r"(?:GNUm|[Mm])akefile(?:\.\w+)?|CMakeLists\.txt|.+\.(?:mk|cmake)")
README = re.compile(r"(?i)readme(?:\.(?:md|markdown|rst|txt))?")
DOCUMENT = re.compile(r"(?i)readme|.+\.(?:md|markdown|rst)|.*(?:readme|download|link|url).*\.txt")
MANIFEST = re.compile(
    any_of(r"""
        [\w.-]{0,40}(?:requ?ire|reqs|dependenc|packages)[\w.-]*\.(?:txt|in)
        (?:[\w.-]{0,40}[_-])?(?:environment|env|conda|requirement)[\w.-]*\.(?:ya?ml|txt)
        pyproject\.toml|pixi\.toml|setup\.py|setup\.cfg
        pipfile|dockerfile[\w.-]*
    """),
    re.IGNORECASE,
)
NEVER_SOURCE = re.compile(
    r"(?:^|/)(?:\.[^/]+|__pycache__|__MACOSX|node_modules|site-packages|venv|wandb)/"
)
VENDOR_FOLDER = re.compile(
    any_of("""
        (?:third|3rd)part(?:y|ies)\\w*
        extern(?:als?)?|externallibs?|vendor(?:s|ed)?
        deps|dependenc(?:y|ies)|submodules?
    """)
)
SET_ASIDE = re.compile(
    r"(?i)(?:^|[/_.-])(?:old|legacy|deprecated|archived?|backup|bak|unused|te?mp|debug|copy)"
    r"(?:$|[/_.-])|(?:^|/)(?:tests|docs?)/"
)
# Projects that research code often copies whole, without punctuation.
COPIED_NAMES = """transformers diffusers peft trl timm accelerate fairseq deepspeed megatron
    megatronlm vllm sglang verl openrlhf llamafactory msswift lmmseval lmeval lmevaluationharness
    vlmevalkit opencompass detectron2 mmcv mmengine mmdet mmdet3d mmseg mmdetection mmdetection3d
    mmsegmentation mmpose mmpretrain ultralytics basicsr dassl dasslpytorch openclip clip dinov2
    dinov3 sam2 sam3 segmentanything groundingdino taming tamingtransformers ldm lavis llava
    llavanext vggt dust3r croco mast3r raft apex flashattention ray gym"""
OFTEN_COPIED = frozenset(COPIED_NAMES.split())
TRAINER_SETTINGS = re.compile(r"(?i)(?:sft|dpo|orpo|kto|lora|finetun)[^/]*\.ya?ml$")


def is_wanted_source(path: str) -> bool:
    """Whether `read_source` has a use for this file's text."""
    name = name_of(path)
    if NEVER_SOURCE.search(path):
        return False
    if name.lower().endswith(READ_SUFFIXES) or TRAINER_SETTINGS.search(name):
        return True
    if path in (".gitmodules", ".gitignore", *METADATA_FILES):
        return True
    if name.lower().endswith(C_SUFFIXES) or BUILD_FILE.fullmatch(name):
        return not any(VENDOR_FOLDER.fullmatch(squeezed(part)) for part in path.split("/")[:-1])
    return is_document(name) or is_manifest(path)


def is_source(path: str) -> bool:
    return BY_SUFFIX.get(suffix_of(path.lower())) in (FileType.SOURCE, FileType.WEB_SCRIPT)


def is_manifest(path: str) -> bool:
    """Whether it may list dependencies. An environment's file often has the project's name."""
    name, folder = name_of(path), name_of(folder_of(path)).lower()
    if folder in ("requirements", "envs", "env", "environments", "conda"):
        return name.endswith((".txt", ".yml", ".yaml"))
    return bool(MANIFEST.fullmatch(name)) or ("/" not in path and name.endswith((".yml", ".yaml")))


def is_document(path: str) -> bool:
    """Whether it is a README, a page of a manual, or a note that is named for its links."""
    return bool(DOCUMENT.fullmatch(name_of(path)))


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def joined(folder: str, path: str) -> str:
    """The path from the root, which is the empty string. It begins with `..` if it leads out."""
    path = posixpath.normpath(posixpath.join(folder, path))
    return "" if path == "." else path


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold this path, from the nearest to the root."""
    while path:
        path = folder_of(path)
        yield path


def _readable(texts: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """The texts that are short enough, and the start of each README."""
    for path, whole in texts.items():
        text = whole[:LONGEST_README] if README.fullmatch(name_of(path)) else whole
        if len(text) < LONGEST_TEXT:
            yield path, text.removeprefix("\ufeff")


def _loosely(name: str) -> str:
    """A file's name without case, punctuation, plurals and the choice of `.yml` or `.yaml`."""
    return squeezed(re.sub(r"s(?=[._-])", "", name.lower()).replace(".yaml", ".yml"))


def _is_a_slip(written: str, name: str) -> bool:
    """Whether two names are the same but for case, or for one letter well inside a long name."""
    written, name = written.lower(), name.lower()
    start = len(posixpath.commonprefix([written, name]))
    end = len(posixpath.commonprefix([written[start:][::-1], name[start:][::-1]]))
    ours, theirs = written[start : len(written) - end], name[start : len(name) - end]
    is_one_letter = max(len(ours), len(theirs)) == 1 and (ours + theirs).isalpha()
    is_inside = start > 1 and end > 1 and name[start - 1].isalpha() and len(name) >= SHORTEST_SLIP
    return written == name or (is_one_letter and is_inside)


class SourceTree:
    """Paths begin at the repository's root. `folder` is the part that the paper links."""

    def __init__(
        self,
        paths: Iterable[str],
        texts: Mapping[str, str],
        folder: str = "",
        name: str = "",
        is_withheld: Callable[[str], bool] = lambda path: False,
    ) -> None:
        self.files = frozenset(paths)
        self._is_withheld = is_withheld
        self.name = name_of(name)
        self._texts = dict(_readable(texts))
        self._named: dict[str, list[str]] = defaultdict(list)
        self._endings: dict[str, list[str]] = {}
        self._vendored: dict[str, bool] = {}
        self.folders = {""}
        for path in sorted(self.files, key=lambda path: (path.count("/"), path)):
            self._named[name_of(path)].append(path)
            for above in folders_above(path):
                if above in self.folders:
                    break
                self.folders.add(above)
                self._named[name_of(above)].append(above)
        folder = folder.strip("/")
        self.folder = folder if folder in self.folders else folder_of(folder)

    def text(self, path: str) -> str:
        """The file's text, which is empty if it was not read."""
        return self._texts.get(path, "")

    def was_read(self, path: str) -> bool:
        return path in self._texts

    def withheld(self, paths: Iterable[str]) -> str | None:
        """The first of these files that the authors have and do not release."""
        return next(filter(self._is_withheld, paths), None)

    def named(self, name: str) -> list[str]:
        """The files and folders of this name, the shallowest first."""
        return self._named.get(name, [])[:MAX_NAMESAKES]

    def ending_in(self, tail: str) -> list[str]:
        """The files and folders whose path ends so, the shallowest first."""
        if tail not in self._endings:
            paths = self._named.get(name_of(tail), ())
            self._endings[tail] = [path for path in paths if f"/{path}".endswith(f"/{tail}")]
        return self._endings[tail][:MAX_NAMESAKES]

    def may_be_meant(self, path: str) -> bool:
        """Whether a bare name can mean this file. Every project has a manifest, so no far one."""
        is_far = path.count("/") > self.folder.count("/") + 2
        return path in self.files and not (is_far and MANIFEST.fullmatch(name_of(path)))

    def namesake(self, readings: Iterable[str]) -> str | None:
        """A file beside one of these paths that differs only by a slip, or one of its name."""
        for path in readings:
            slips = self._by_loose_name.get(_loosely(name_of(path)), ())
            beside = (file for file in slips if folder_of(file) == folder_of(path))
            elsewhere = filter(self.may_be_meant, self.named(name_of(path)))
            if found := next(beside, None) or next(elsewhere, None):
                return found
        return None

    def respelt(self, folder: str) -> str | None:
        """The folder that this path leads to once its slips are mended, if there is one."""
        meant = ""
        for step in folder.split("/"):
            inside = self._subfolders.get(meant, [])
            alike = (name for name in inside[:MAX_NAMESAKES] if _is_a_slip(step, name))
            is_there = joined(meant, step) in self.folders or joined(meant, step) in self.files
            if not (name := step if is_there else next(alike, None)):
                return None
            meant = joined(meant, name)
        return meant if meant in self.folders else None

    @cached_property
    def _subfolders(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for folder in sorted(self.folders - {""}):
            index[folder_of(folder)].append(name_of(folder))
        return index

    @cached_property
    def _by_loose_name(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for path in self.own[:MAX_SOURCES]:
            if path.lower().endswith((*READ_SUFFIXES, ".txt", ".yml", ".yaml")):
                index[_loosely(name_of(path))].append(path)
        return index

    def is_own_name(self, name: str) -> bool:
        """Whether this is the repository's own name, or by the README's title an earlier one."""
        short = squeezed(name)
        is_named = short in self.own_names or any(
            len(own) > 3 and own in short for own in self.own_names
        )
        return is_named or short == squeezed(self.title.partition(":")[0])

    def is_behind_a_link(self, path: str) -> bool:
        """Whether the path leads into a submodule or a symbolic link, which hide their contents."""
        return any(
            folder in self.files or folder in self.submodules for folder in folders_above(path)
        )

    def is_live(self, path: str) -> bool:
        """Whether it is neither another project's, nor a test, nor set aside by its name."""
        return not (self.is_vendored(path) or SET_ASIDE.search(path.removeprefix(self.folder)))

    def is_vendored(self, path: str) -> bool:
        """Whether the file lies in a copy of another project."""
        within = (folder for folder in folders_above(path) if len(folder) > len(self.folder))
        return any(map(self._is_a_copy, within))

    def _is_a_copy(self, folder: str) -> bool:
        if folder not in self._vendored:
            name = squeezed(re.sub(r"(?i)[_-](?:main|master|v?\d+\.[\d.]+)$", "", name_of(folder)))
            is_licensed = folder in self._licensed_folders
            is_copy = is_licensed or name in OFTEN_COPIED or VENDOR_FOLDER.fullmatch(name)
            is_the_project = name in self.own_names or f"{self._home}/".startswith(f"{folder}/")
            self._vendored[folder] = bool(is_copy) and not is_the_project
        return self._vendored[folder]

    @cached_property
    def _licensed_folders(self) -> set[str]:
        return {folder_of(path) for path in self.files if is_main_licence_file(name_of(path))}

    @cached_property
    def _home(self) -> str:
        """The deepest folder that holds all the source."""
        return posixpath.commonpath(self.sources) if self.sources else ""

    @cached_property
    def own(self) -> list[str]:
        """The files under the linked folder, the shallowest first."""
        prefix = f"{self.folder}/" if self.folder else ""
        inside = (
            path for path in self.files if path.startswith(prefix) and not NEVER_SOURCE.search(path)
        )
        return sorted(inside, key=lambda path: (path.count("/"), path))

    @cached_property
    def sources(self) -> list[str]:
        """The source files, in any language, under the linked folder; the shallowest first."""
        return list(islice(filter(is_source, self.own), MAX_SOURCES))

    @cached_property
    def live_sources(self) -> list[str]:
        return list(filter(self.is_live, self.sources))

    @cached_property
    def submodules(self) -> frozenset[str]:
        """Those that are declared, since some were never added to the tree."""
        return frozenset(re.findall(r"(?m)^[ \t]*path ?= ?(\S+)", self.text(".gitmodules")))

    @cached_property
    def readme_path(self) -> str | None:
        """Where the top has none, GitHub shows the one in `docs`."""
        here = (
            path for path in self.own if folder_of(path) in (self.folder, self.folder or "docs")
        )
        return next((path for path in here if README.fullmatch(name_of(path))), None)

    @cached_property
    def readme(self) -> str:
        return self.text(self.readme_path or "")

    @cached_property
    def title(self) -> str:
        """The README's first heading, without markup."""
        return markdown.parse(self.readme).title

    @cached_property
    def own_names(self) -> frozenset[str]:
        """What the project calls itself, squeezed: its name, and its title's first word."""
        words = re.findall(r"[A-Za-z][\w.-]*", self.title)[:1]
        return frozenset(map(squeezed, [self.name, *words])) - {""}
