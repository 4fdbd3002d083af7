"""Observes a folder as a host would observe the repository that is made from it."""

from collections.abc import Iterable, Iterator

from auditor import judge
from auditor.audit.preflight.checkout import Checkout
from auditor.common.filetypes import FileType, file_type_of
from auditor.hosts.git.licences import licence_file, licence_of
from auditor.judge.gaps.tree import LONGEST_TEXT, SourceTree
from auditor.model import Observation, ResourceType, Status, Tree

MAX_TAGS = 5
MAX_SOURCE_BYTES = 50_000_000
LONGEST_SEARCHED = 20_000_000  # bytes of one file; notebooks keep paths in their output
LONGEST_DATA_SEARCHED = 200_000


def observe(checkout: Checkout, name: str, folder: str = "") -> Observation:
    """The facts about the whole checkout, or about one folder of it."""
    paths, prefix = list(checkout.files), f"{folder}/" if folder else ""
    texts = dict(_source_texts(checkout, filter(judge.is_wanted_source, paths)))
    inside = [it for it in checkout.files.values() if it.path.startswith(prefix)]
    readme = SourceTree(paths, texts, folder).readme_path
    licence = checkout.text(licence_file(paths) or "", LONGEST_TEXT)
    return Observation(
        Status.AVAILABLE,
        place=ResourceType.FOLDER if folder else ResourceType.REPOSITORY,
        license=None if licence is None else licence_of(licence),
        path=folder or None,
        commit="HEAD" if paths else None,
        release_count=0,
        tags=tuple(checkout.tags[-MAX_TAGS:]),
        tree=Tree(
            tuple(file._replace(path=file.path.removeprefix(prefix)) for file in inside),
            root_names=tuple({path.partition("/")[0]: None for path in paths if folder}),
        ),
        readme_path=readme,
        readme=texts.get(readme or ""),
        source=judge.read_source(paths, texts, folder, name, checkout.withholds),
    )


def every_text(checkout: Checkout) -> Iterator[tuple[str, str]]:
    """Each text file, with only the beginning of a data file; and each link that leads out."""
    for path, file in checkout.files.items():
        is_data = file_type_of(file) in (FileType.DATA, FileType.TEXT, FileType.MEDIA)
        if text := checkout.text(path, LONGEST_DATA_SEARCHED if is_data else LONGEST_SEARCHED):
            yield path, text
    yield from checkout.outward.items()


def _source_texts(checkout: Checkout, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
    left = MAX_SOURCE_BYTES
    for path in sorted(paths, key=lambda path: (path.endswith(".ipynb"), path.count("/"))):
        size = checkout.files[path].size or 0
        if size < min(left, LONGEST_TEXT) and (text := checkout.text(path, size)) is not None:
            left -= size
            yield path, text
