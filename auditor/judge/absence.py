"""Whether something that was not found is shown to be absent. Any doubt says that it is not."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from auditor.common import urls
from auditor.common.filetypes import FileType
from auditor.common.text import ended, listed
from auditor.judge.inventory import Inventory
from auditor.judge.links import JudgedLink, LinkOutcome
from auditor.model import Item, Kind, ResourceType, Status


class Traces(NamedTuple):
    """Where an item could be, although no file is plainly it."""

    plain_claim: re.Pattern[str]  # the paper's words for it that can mean nothing else
    file_types: tuple[FileType, ...]  # files that may be it
    scripts: re.Pattern[str]  # scripts that may fetch or make it
    cues: tuple[str, ...]  # README words that may say where it is


UNOPENED = (FileType.ARCHIVE, FileType.SUBMODULE, FileType.OTHER, FileType.NOTES)
TRACES = {
    Item.CODE: Traces(
        re.compile(r"code|implementation|software|script", re.IGNORECASE),
        (*UNOPENED, FileType.SOURCE, FileType.PROGRAM),
        re.compile(r"."),
        ("pip install", "import ", "install.packages", "branch"),
    ),
    Item.WEIGHTS: Traces(
        re.compile(r"weights|checkpoint|trained\b.{0,30}(?:model|network)", re.IGNORECASE),
        (*UNOPENED, FileType.DATA),
        re.compile(r"download|fetch|hubconf|pretrained|zoo|weights|checkpoint"),
        ("weight", "checkpoint", "ckpt", "trained", "download", "zoo", "hugging", "权重", "下载"),
    ),
    Item.DATA: Traces(
        re.compile(r"\bdata\b|data-?set|corpus|corpora", re.IGNORECASE),
        (*UNOPENED, FileType.DATA, FileType.TEXT, FileType.WEIGHTS),
        re.compile(r"download|fetch|gen|simul|synth|make|creat|build|prepar|bench|task|\.ipynb"),
        ("data", "download", "corpus", "benchmark", "hugging", "数据", "下载"),
    ),
}
MAX_ILLUSTRATIONS = 20  # more images or recordings than this may be the data


def doubt(item: Item, sentence: str, own: Sequence[JudgedLink]) -> str | None:
    """Why the item may yet be at one of the paper's links; None if it cannot be."""
    for judged in own:
        seen = judged.answer.observation
        only_leads_on = seen.redirect or (judged.ends and seen.place is not ResourceType.PAGE)
        is_closed = judged.outcome is LinkOutcome.RESTRICTED
        if is_closed or (judged.outcome is LinkOutcome.PAGE and not only_leads_on):
            return f"It may be at {judged.name}, whose contents cannot be inspected"
    read = [judged for judged in own if judged.outcome is LinkOutcome.DELIVERS]
    if not read:
        return None
    if item not in TRACES:
        return "No script has a name that suggests evaluation, though one may do it"
    for judged in read:
        if trace := _trace(item, judged.inventory):
            return f"Not found in {judged.name}, but {trace}"
    if not TRACES[item].plain_claim.search(sentence):
        return "No such files were found, but the paper may not mean separate files"
    return None


def evidence(item: Item, own: Sequence[JudgedLink]) -> str:
    named = [judged for judged in own if item in judged.link.covers]
    for judged in named or own:
        seen = judged.answer.observation
        if seen.status in (Status.MISSING, Status.BLOCKED):
            return f"{judged.name}: {ended(seen.reason or seen.status)}"
        if judged.outcome is LinkOutcome.PLACEHOLDER and judged.contents.content:
            return judged.contents.evidence
    read = [judged for judged in own if judged.outcome is LinkOutcome.DELIVERS] or own
    places = [f"{judged.name}{judged.inventory.at_commit}" for judged in read]
    return f"Not in the files, releases or README of {listed(places, 'or')}"


def _trace(item: Item, inventory: Inventory) -> str | None:
    traces, seen = TRACES[item], inventory.observation
    releases_unread = inventory.target.kind is Kind.GITHUB_REPO and seen.release_count is None
    if not inventory.read_in_full or releases_unread:
        return "it was not read in full"
    if seen.path or (seen.release_count or 0) > len(seen.releases):
        return "it may be in a part of the repository that was not read"
    files = inventory.of(*traces.file_types) + [
        file for _, file in inventory.assets(*traces.file_types)
    ]
    files += [f for f in inventory.of(FileType.HOUSEKEEPING) if "/readme" in f.path.lower()]
    media = inventory.of(FileType.MEDIA)
    if item is Item.DATA and len(media) > MAX_ILLUSTRATIONS:
        files += media
    if path := files[0].path if files else inventory.script_named(traces.scripts):
        return f"{path} may hold it or lead to it"
    if lines := inventory.readme.lines_with(traces.cues):
        return f"the README may say where it is. {lines[0].cited}"
    for url, _ in inventory.readme.links:
        if urls.is_store(url) or (urls.is_repository(url) and item is Item.CODE):
            return f"the README links to {url}"
    if seen.releases and item is not Item.CODE:
        return "its release notes, which are not read, may link to it"
    return None
