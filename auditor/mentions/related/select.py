"""The paper's own links one hop further: on its project page, in its README, in a collection."""

import re
from collections import Counter
from collections.abc import Iterable

from auditor.mentions.links.targets import target_of
from auditor.mentions.names import squeezed
from auditor.mentions.related import readme_links
from auditor.mentions.related.candidates import HUB_REPOSITORIES, Candidate, candidates_among
from auditor.mentions.related.paper_names import PaperNames, account_of, kin_of
from auditor.mentions.sites import is_archive, is_repository
from auditor.model import (
    FoundIn,
    Kind,
    Link,
    Observation,
    Paper,
    ResourceType,
    Role,
    Target,
    is_form,
)

MAX_OF_A_KIND = 5  # from one page or README
MAX_MEMBERS = 20
MAX_BUTTONS = 3  # more accounts than this behind one label, and the page lists many papers
MAX_PAPERS_CITED = 25  # more than this, and the README is a reading list

_README_CUES = (
    "huggingface.co/", "hf.co/", "zenodo", "figshare", "osf.io/", "forms", "form.com", "wjx.cn",
    "qualtrics",
)  # fmt: skip
_TEMPLATE = re.compile(
    r"github:(?:google/nerfies|jonbarron/website|your|user(?:name)?/|.*\.github\.io$"
    r"|.*(?:template|theme|jekyll|al-folio))"
)
_OWN_LINKS = re.compile(r"(?:model|dataset) sources|(?:^|quick |project )links$")
_LISTS_ARTIFACTS = re.compile(r"model|checkpoint|weight|\bzoo|data|download|demo|release|result")


def onward(paper: Paper, link: Link, observation: Observation) -> list[Link]:
    """The paper's own links among those that one of its links leads to."""
    if link.role is not Role.OWN:
        return []
    if observation.place is ResourceType.COLLECTION:
        return _members(paper, link, observation.members)
    if observation.anchors:
        found_in, is_list = FoundIn.PROJECT_PAGE, False
        candidates = [
            it for it in candidates_among(observation.anchors) if is_repository(it.target)
        ]
    elif observation.readme and observation.place not in (
        ResourceType.PULL_REQUEST,
        ResourceType.COMMIT,
    ):
        found_in, candidates = FoundIn.README, _in_readme(observation.readme, link.target)
        is_list = bool(candidates) and observation.readme.count("arxiv.org/") > MAX_PAPERS_CITED
    else:
        return []
    if not candidates:
        return []
    own = _own(candidates, kin_of(paper, link), is_list, found_in)
    links = (Link(it.target, it.written, found_in, covers=it.covers, via=link.target) for it in own)
    return _bounded(links, paper, link)


def _members(paper: Paper, link: Link, addresses: tuple[str, ...]) -> list[Link]:
    targets = {it.key: it for it in map(target_of, addresses) if it and is_repository(it)}
    kin = kin_of(paper, link)
    members = sorted(targets.values(), key=lambda member: not kin.is_namesake(member))
    return [Link(it, it.url, FoundIn.COLLECTION, via=link.target) for it in members[:MAX_MEMBERS]]


def _in_readme(readme: str, repository: Target) -> list[Candidate]:
    """A model card also leads to the code; the repositories that code links are rarely its own."""
    is_card = repository.kind in HUB_REPOSITORIES
    wanted = (*_README_CUES, "github.com/") if is_card else _README_CUES
    cues = tuple(cue for cue in wanted if cue in readme)
    return [
        it
        for it in candidates_among(readme_links.anchors_in(readme, cues) if cues else ())
        if it.target.kind not in (Kind.WEB, Kind.GITHUB_REPO)
        or (is_card and it.target.kind is Kind.GITHUB_REPO)
        or is_archive(it.target)
        or is_form(it.target.url)
    ]


def _own(
    candidates: list[Candidate], kin: PaperNames, is_list: bool, place: FoundIn
) -> list[Candidate]:
    """Those that bear the paper's name come first, so that a bound cuts off the less sure."""
    named = [it for it in candidates if _is_named(it, kin)]
    if is_list:
        return named
    kin = kin.joined_by(it.target for it in named)
    buttons = Counter(label for label, _ in {(c.label, account_of(c.target)) for c in candidates})
    taken = {it.label for it in named if it.target.kind is Kind.GITHUB_REPO}

    def is_button(it: Candidate) -> bool:
        if not it.label or buttons[it.label] > MAX_BUTTONS or it.label in taken:
            return False
        if place is FoundIn.README:  # further down, "[Model]" is as often a dependency's
            is_at_top = not it.heading or bool(_OWN_LINKS.search(it.heading))
            return is_at_top or "doi" in it.label or kin.is_same_account(it.target)
        rivals = {c.target.key for c in candidates if c.label == it.label}
        return len(rivals) <= MAX_BUTTONS and not (it.in_margin and it.label == "github")

    def is_offered(it: Candidate) -> bool:
        if is_form(it.target.url):
            return it.asks_for_artifact
        if it.is_disowned or _TEMPLATE.match(it.target.key) or it.heading == readme_links.COMMAND:
            return False
        is_listed = place is FoundIn.README and _LISTS_ARTIFACTS.search(it.heading)
        return (
            is_button(it)
            or (it.is_called_ours and not it.in_margin)
            or bool(is_listed and kin.is_same_account(it.target))
        )

    return named + [it for it in candidates if is_offered(it)]


def _is_named(it: Candidate, kin: PaperNames) -> bool:
    if it.target.key.endswith(".github.io"):  # the page's own source
        return False
    if is_archive(it.target):  # its address is a number
        return squeezed(it.text) in kin.names and not it.is_disowned
    if it.in_margin or it.is_other_work:  # where a lab lists Tide-2, and others' ports of Tide
        is_ours = kin.is_same_account(it.target) or not it.is_other_work
        return is_ours and kin.is_same_name(it.target)
    return not is_form(it.target.url) and kin.is_namesake(it.target)


def _bounded(links: Iterable[Link], paper: Paper, source: Link) -> list[Link]:
    known = {it.target.identity for it in paper.links if it.role is Role.OWN and not it.via}
    kept: dict[str, Link] = {}
    kinds: Counter[Kind] = Counter()
    for link in links:
        target = link.target
        if target.key == source.target.key or target.identity in known:
            continue
        if target.key not in kept and kinds[target.kind] < MAX_OF_A_KIND:
            kinds[target.kind] += 1
            kept[target.key] = link
    return list(kept.values())
