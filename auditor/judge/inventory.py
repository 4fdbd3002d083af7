"""One observation's files, release assets and README, sorted once for all the rules."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, wraps
from typing import Any, TypeVar

from auditor.common import licences
from auditor.common.filetypes import FileType, file_type_of
from auditor.common.lexicon import items, requests, timing
from auditor.common.readme import Line, Readme
from auditor.common.text import counted, sized, squeezed
from auditor.judge.gaps.tree import README, SourceTree
from auditor.judge.patterns import either
from auditor.model import File, Kind, Observation, Release, ResourceType, Target
from auditor.model.external import LargeFile
from auditor.model.source import Excerpts

HUB_KINDS = frozenset({Kind.HUB_MODEL, Kind.HUB_DATASET, Kind.HUB_SPACE, Kind.HUB_OWNER})
DATASET_TITLE = either(*items.A_DATASET, r"database|benchmark|\bdata\b(?!-)|stimuli")
SAYS_DATASET = re.compile(
    rf"\b(?:repo\w*|this is|we (?:release|present|introduce))\b[^.]{{0,60}}\b{items.A_DATASET}"
)
SAYS_CODE = either(
    r"\b(?:codes?|codebase|implementations?|software) (?:\w+ ){0,2}(?:of|for|accompan\w+|to)\b",
    r"\b(?:official|contains|source) (?:\w+ ){0,2}(?:code|implementation)",
)
BORROWED_FOLDER = re.compile(
    r"(?:^|/)(?:third.?(?:part(?:y|ies)|libs?)|3rd.?party|vendor|extern\w*|site-packages)/"
)
LOCK_WORDS = ("password", "passcode", "passphrase", " is encrypted", " are encrypted", "密码")
PASSWORD_LATER = either(
    rf"\b{timing.SOON}\b|accept|publi(?:cation|shed)|\bwill (?:be )?(?:post|releas)",
    "录用|接收|发表",
)
PASSWORD_WITHHELD = either(
    PASSWORD_LATER.pattern,
    rf"\b{timing.WILL}\b",
    "review|referee|submi(?:ssion|tted)|审稿",
    *requests.APPLYING,
    *requests.WRITING,
)
PASSWORD_GIVEN = re.compile(
    r"(?:password|密码)(?: for (?:the )?\w+)?(?: is)? ?[:：=`\"]+ ?[`\"]?[a-z\d_@!-]+\W*$"
)
SHORTEST_SIGNPOST = 40  # bytes; a shorter README has no room for an address
LARGE_TREE = 1000  # files

T = TypeVar("T")


class Inventory:
    """What one link holds: its files by type, and how its README introduces it."""

    def __init__(self, target: Target, observation: Observation) -> None:
        self.target = target
        self.observation = observation
        self.files = observation.tree.files if observation.tree else ()
        self._sorted: defaultdict[FileType, list[File]] = defaultdict(list)
        self.remembered: dict[object, Any] = {}  # see `once`
        self._named: dict[tuple[re.Pattern[str], bool], str | None] = {}
        refused = {file.path for file in self.refused_files}
        prefix = f"{observation.path}/" if observation.place is ResourceType.FOLDER else ""
        for file in self.files:
            is_pointer = refused and prefix + file.path in refused
            self._sorted[FileType.STUB if is_pointer else file_type_of(file)].append(file)

    @property
    def refused_files(self) -> list[LargeFile]:
        """The files that Git LFS will not give, of which a reader gets only the pointers."""
        source = self.observation.source
        return [file for file in source.external.large_files if file.refusal] if source else []

    def of(self, *file_types: FileType) -> list[File]:
        return [file for file_type in file_types for file in self._sorted.get(file_type, ())]

    def assets(self, *file_types: FileType) -> list[tuple[Release, File]]:
        """The files of these types that are attached to releases."""
        return [
            (r, file)
            for r in self.releases
            for file in r.assets
            if file_type_of(file) in file_types
        ]

    def script_named(self, pattern: re.Pattern[str], copies: bool = True) -> str | None:
        """The shallowest of the authors' own source files whose path, in lower case, matches.

        Without `copies`, none counts that seems to lie in a copy of another project.
        """
        if (key := (pattern, copies)) not in self._named:
            matches = (path for path, lower in self._scripts if pattern.search(lower))
            own = (path for path in matches if not BORROWED_FOLDER.search(path.lower()))
            self._named[key] = next((p for p in own if copies or not self._is_copied(p)), None)
        return self._named[key]

    @cached_property
    def _is_copied(self) -> Callable[[str], bool]:
        texts = {"README.md": self.observation.readme or ""}
        return SourceTree((file.path for file in self.files), texts, "", self.name).is_vendored

    def described(self, files: Sequence[File], noun: str) -> str:
        """The files as evidence: `41 source files at 3e5facc`, one file's name, or nothing."""
        if not files:
            return ""
        what = files[0].path if len(files) == 1 else counted(len(files), noun)
        if len(files) > 1 and not self.listed_in_full:
            what = f"{len(files):,} or more {noun}s"
        size = total_size(files)
        weight = f" ({sized(size)})" if size >= 1_000_000 and noun != FileType.SOURCE else ""
        return f"{what}{weight}{self.at_commit}"

    @property
    def at_commit(self) -> str:
        return f" at {self.observation.commit[:7]}" if self.observation.commit else ""

    @property
    def on_hub(self) -> bool:
        return self.target.kind in HUB_KINDS

    @property
    def name(self) -> str:
        """The repository's own name, in lower case."""
        return self.target.key.rpartition("/")[2]

    @property
    def full_name(self) -> str:
        """Its owner's name and its own, in lower case."""
        return self.target.key.partition(":")[2]

    @property
    def account(self) -> str:
        """Its owner's name, squeezed."""
        return squeezed(self.full_name.rpartition("/")[0].rpartition("/")[2])

    def is_namesake(self, text: str) -> bool:
        """Whether the text holds the repository's name."""
        name = squeezed(self.name)
        return len(name) > 3 and name in squeezed(text)

    @property
    def title(self) -> str:
        """The repository's name and the README's first line."""
        return f"{self.name.replace('_', ' ')} {self.readme.title}"

    @cached_property
    def says_code(self) -> bool:
        """Whether the repository introduces itself as code."""
        return bool(items.THE_CODE.search(self.title) or SAYS_CODE.search(self.readme.opening))

    @cached_property
    def is_dataset(self) -> bool:
        """Whether it introduces itself as a dataset, and not as code."""
        named = DATASET_TITLE.search(self.title) or SAYS_DATASET.search(self.readme.opening)
        return bool(named) and not self.says_code

    @cached_property
    def licence(self) -> str | None:
        return licences.of(self.observation)

    @property
    def speaks_of_a_licence(self) -> bool:
        return self.readme.mentions(("licen", "许可"))

    @property
    def releases(self) -> Sequence[Release]:
        """Those that belong to the linked place; a folder has none of its own."""
        seen = self.observation
        if seen.place is ResourceType.RELEASE:
            return [r for r in seen.releases if r.tag == seen.branch] or seen.releases
        return () if seen.place in (ResourceType.FOLDER, ResourceType.FILE) else seen.releases

    @property
    def listed_in_full(self) -> bool:
        return self.observation.tree is not None and self.observation.tree.complete

    @cached_property
    def read_in_full(self) -> bool:
        """Whether every file was listed, and any README that could hold a link was read."""
        if not self.listed_in_full:
            return False
        return self.observation.readme is not None or not any(
            README.fullmatch(file.path) and (file.size is None or file.size > SHORTEST_SIGNPOST)
            for file in self.of(FileType.HOUSEKEEPING)
        )

    @cached_property
    def readme(self) -> Readme:
        return Readme(self.observation.readme)

    @property
    def excerpts(self) -> Excerpts | None:
        """What a deep reading, if there was one, kept of the other documents and the source."""
        return self.observation.source.excerpts if self.observation.source else None

    @cached_property
    def documents(self) -> list[Readme]:
        """The README, and the authors' other documents that were read."""
        others = self.excerpts.documents if self.excerpts else ()
        return [self.readme, *(Readme(text, path) for path, text in others)]

    @cached_property
    def password_withheld(self) -> Line | None:
        """The README's line that keeps an archive's password for later, or for some people."""
        has_archive = self._sorted.get(FileType.ARCHIVE) or self.assets(FileType.ARCHIVE)
        lines = self.readme.lines_with(LOCK_WORDS) if has_archive else []
        if any(PASSWORD_GIVEN.search(line.lower) for line in lines):
            return None
        return next((line for line in lines if PASSWORD_WITHHELD.search(line.words)), None)

    @cached_property
    def _scripts(self) -> list[tuple[str, str]]:
        paths = [file.path for file in self.of(FileType.SOURCE)]
        paths.sort(key=lambda path: (path.count("/"), len(path)))
        return [(path, path.lower()) for path in paths]


def inventory_of(target: Target, observation: Observation) -> Inventory:
    """The inventory, shared by all who ask. A large one is kept longer: many papers may link it."""
    if observation.tree is None:
        return Inventory(target, observation)
    is_large = len(observation.tree.files) >= LARGE_TREE
    return (_large if is_large else _small)(target, observation)


_large = lru_cache(maxsize=12)(Inventory)
_small = lru_cache(maxsize=128)(Inventory)  # as many as the crawl has under way


def once(function: Callable[[Inventory], T]) -> Callable[[Inventory], T]:
    """Keep the function's answer with the inventory. Callers must not change it."""

    @wraps(function)
    def remembering(inventory: Inventory) -> T:
        if function not in inventory.remembered:
            inventory.remembered[function] = function(inventory)
        answer: T = inventory.remembered[function]
        return answer

    return remembering


def total_size(files: Iterable[File]) -> int:
    return sum(file.size or 0 for file in files)


def are_small(files: Sequence[File], limit: int) -> bool:
    """Whether together they are known to have fewer bytes."""
    return all(file.size is not None for file in files) and total_size(files) < limit
