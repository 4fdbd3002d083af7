"""Whether something that was not found is shown to be absent. Any doubt says that it is not."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from auditor.common import urls
from auditor.common.filetypes import Sort
from auditor.common.text import ended, listed
from auditor.judge.inventory import Holdings
from auditor.judge.links import Outcome, Standing
from auditor.model import Item, Kind, Place, Status


class Traces(NamedTuple):
    """Where an item could be, although no file is plainly it."""

    plain_claim: re.Pattern[str]  # the paper's words for it that can mean nothing else
    sorts: tuple[Sort, ...]  # files that may be it
    scripts: re.Pattern[str]  # scripts that may fetch or make it
    cues: tuple[str, ...]  # README words that may say where it is


UNOPENED = (Sort.ARCHIVE, Sort.SUBMODULE, Sort.OTHER, Sort.NOTES)
TRACES = {
    Item.CODE: Traces(
        re.compile(r"code|implementation|software|script", re.IGNORECASE),
        (*UNOPENED, Sort.SOURCE, Sort.PROGRAM),
        re.compile(r"."),
        ("pip install", "import ", "install.packages", "branch"),
    ),
    Item.WEIGHTS: Traces(
        re.compile(r"weights|checkpoint|trained\b.{0,30}(?:model|network)", re.IGNORECASE),
        (*UNOPENED, Sort.DATA),
        re.compile(r"download|fetch|hubconf|pretrained|zoo|weights|checkpoint"),
        ("weight", "checkpoint", "ckpt", "trained", "download", "zoo", "hugging", "权重", "下载"),
    ),
    Item.DATA: Traces(
        re.compile(r"\bdata\b|data-?set|corpus|corpora", re.IGNORECASE),
        (*UNOPENED, Sort.DATA, Sort.TEXT, Sort.WEIGHTS),
        re.compile(r"download|fetch|gen|simul|synth|make|creat|build|prepar|bench|task|\.ipynb"),
        ("data", "download", "corpus", "benchmark", "hugging", "数据", "下载"),
    ),
}
MOST_ILLUSTRATIONS = 20  # more images or recordings than this may be the data


def doubt(item: Item, sentence: str, own: Sequence[Standing]) -> str | None:
    """Why the item may yet be at one of the paper's links; None if it cannot be."""
    for standing in own:
        seen = standing.answer.observation
        only_leads_on = seen.redirect or (standing.ends and seen.place is not Place.PAGE)
        is_closed = standing.outcome is Outcome.RESTRICTED
        if is_closed or (standing.outcome is Outcome.PAGE and not only_leads_on):
            return f"It may be at {standing.name}, whose contents cannot be inspected"
    read = [standing for standing in own if standing.outcome is Outcome.DELIVERS]
    if not read:
        return None
    if item not in TRACES:
        return "No script has a name that suggests evaluation, though one may do it"
    for standing in read:
        if trace := _trace(item, standing.holdings):
            return f"Not found in {standing.name}, but {trace}"
    if not TRACES[item].plain_claim.search(sentence):
        return "No such files were found, but the paper may not mean separate files"
    return None


def evidence(item: Item, own: Sequence[Standing]) -> str:
    named = [standing for standing in own if item in standing.link.covers]
    for standing in named or own:
        seen = standing.answer.observation
        if seen.status in (Status.MISSING, Status.BLOCKED):
            return f"{standing.name}: {ended(seen.reason or seen.status)}"
        if standing.outcome is Outcome.PLACEHOLDER and standing.contents.content:
            return standing.contents.evidence
    read = [standing for standing in own if standing.outcome is Outcome.DELIVERS] or own
    places = [f"{standing.name}{standing.holdings.at_commit}" for standing in read]
    return f"Not in the files, releases or README of {listed(places, 'or')}"


def _trace(item: Item, holdings: Holdings) -> str | None:
    traces, seen = TRACES[item], holdings.observation
    releases_unread = holdings.target.kind is Kind.GITHUB_REPO and seen.release_count is None
    if not holdings.read_in_full or releases_unread:
        return "it was not read in full"
    if seen.path or (seen.release_count or 0) > len(seen.releases):
        return "it may be in a part of the repository that was not read"
    files = holdings.of(*traces.sorts) + [file for _, file in holdings.assets(*traces.sorts)]
    files += [f for f in holdings.of(Sort.HOUSEKEEPING) if "/readme" in f.path.lower()]
    media = holdings.of(Sort.MEDIA)
    if item is Item.DATA and len(media) > MOST_ILLUSTRATIONS:
        files += media
    if path := files[0].path if files else holdings.script_named(traces.scripts):
        return f"{path} may hold it or lead to it"
    if lines := holdings.readme.lines_with(traces.cues):
        return f"the README may say where it is. {lines[0].cited}"
    for url, _ in holdings.readme.links:
        if urls.is_store(url) or (urls.is_repository(url) and item is Item.CODE):
            return f"the README links to {url}"
    if seen.releases and item is not Item.CODE:
        return "its release notes, which are not read, may link to it"
    return None
