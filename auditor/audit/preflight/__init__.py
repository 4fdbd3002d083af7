"""`auditor preflight`: judges an author's own folder, as a reader would get it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from auditor import judge
from auditor.audit.network import Network
from auditor.audit.preflight.checkout import Checkout
from auditor.audit.preflight.facts import every_text, observe
from auditor.audit.settings import Access
from auditor.common.text import some_of
from auditor.judge import identifying
from auditor.model import (
    Answer,
    Case,
    FoundIn,
    Item,
    Kind,
    Link,
    Paper,
    Progress,
    Role,
    Target,
)
from auditor.model.preflight import Detail, Preflight

HERE = "this repository"


def preflight(
    folder: Path, paper_file: Path | None, anonymous: bool, progress: Progress
) -> Preflight:
    with closing(Checkout(folder)) as checkout:
        found = _alone(checkout, anonymous)
        if paper_file:
            found = _with_paper(found, paper_file, checkout, anonymous, progress)
        if anonymous:
            found = _for_blind_review(found, checkout, paper_file)
        return replace(found, advice=(*_about_the_checkout(checkout), *found.advice))


def _alone(checkout: Checkout, anonymous: bool) -> Preflight:
    target = _target_of(checkout)
    seen = observe(checkout, target.name)
    link = Link(target, "", FoundIn.ABSTRACT)
    paper = Paper("", "", False, links=(link,))
    alone = judge.assess(Case(paper, {target.identity: Answer(seen)}, blind_review=anonymous))
    artifact = alone.artifacts[0]
    advice, upkeep = _unnamed(alone.advice, [link]), _unnamed(alone.upkeep, [link])
    if checkout.is_tracked and not checkout.files:
        advice = ("Git tracks no file here yet. Start with `git add`.",)
    return Preflight(checkout.scope, artifact, artifact.gaps or (), advice, upkeep)


def _about_the_checkout(checkout: Checkout) -> Iterator[str]:
    """Advice on what the author has and a reader would not get."""
    if checkout.outward:
        names = some_of(list(checkout.outward))
        yield f"Replace the links that lead out of the folder, which readers cannot use: {names}."
    if checkout.edited:
        yield f"Stage and commit your edits, which were read from disk: {some_of(checkout.edited)}."


def _target_of(checkout: Checkout) -> Target:
    """The repository that the folder is to become. Its name tells the judge what is its own."""
    folder = re.sub(r"[^\w.-]", "-", checkout.root.name)
    remote = next(iter(checkout.remotes), f"authors/{folder}")
    name = "/".join(remote.split("/")[-2:])
    return Target(Kind.GITHUB_REPO, f"github:{name.lower()}", f"https://github.com/{name}", name)


def _with_paper(
    found: Preflight, path: Path, checkout: Checkout, anonymous: bool, progress: Progress
) -> Preflight:
    from auditor.audit.preflight.paper import case_of, links_to, read_paper

    seen = found.artifact.answer.observation
    with Network(Access(archives=False), progress) as network:  # the paper is not out
        paper = read_paper(path, network, progress)
        linked = links_to(checkout, paper)
        unplaced = paper.offered - {item for link in paper.links for item in link.covers}
        covers = tuple(item for item in Item if item in unplaced)
        here = linked or [replace(found.artifact.link, covers=covers)]
        case = case_of(paper, here, checkout, seen, network, progress)
        unfinished = tuple(network.unfinished)
    assessment = judge.assess(replace(case, blind_review=anonymous))
    answered = {link.target.identity for link in here}
    links = tuple(
        artifact
        for artifact in assessment.artifacts
        if artifact.link.role is Role.OWN
        and not artifact.link.tentative
        and not (artifact.link.target.identity in answered and artifact.answer.observation.tree)
    )
    advice, upkeep = _unnamed(assessment.advice, here), _unnamed(assessment.upkeep, here)
    if not linked:
        advice = (f"Link to {HERE} from the paper, best in its abstract.", *advice)
    scope = f"{found.scope} It stands for {linked[0].target.url}." if linked else found.scope
    return replace(
        found,
        scope=scope,
        advice=advice,
        upkeep=upkeep,
        paper=assessment,
        links=links,
        unfinished=unfinished,
    )


def _unnamed(advice: Sequence[str], here: Sequence[Link]) -> tuple[str, ...]:
    """The judge's advice, which calls the folder by no address: it may have none yet."""
    addresses = {link.target.url.split("//")[-1].removeprefix("www.").rstrip("/") for link in here}
    addresses |= {f"github.com/{link.target.name}" for link in here}
    named = re.compile(rf"(?<![\w/])(?:{'|'.join(map(re.escape, addresses))})(?![\w/-])")
    return tuple(named.sub(HERE, line) for line in advice)


def _for_blind_review(found: Preflight, checkout: Checkout, paper_file: Path | None) -> Preflight:
    owners = [url.split("/")[3] for url in checkout.remotes]
    details = identifying.details(every_text(checkout), list(checkout.files), owners)
    if found.paper and paper_file:
        details[:0] = _in_paper(found.paper.case.paper, paper_file.name)
    advice = list(found.advice)
    if found.artifact.license is None:
        advice.append('Until the review is over, let a licence name "Anonymous Authors".')
    if checkout.is_tracked:
        advice.append("Share the files without git's history, which names who made each commit.")
    return replace(found, advice=tuple(advice), identifying=tuple(details))


def _in_paper(paper: Paper, file: str) -> Iterator[Detail]:
    """The paper's own links that name an account, however well known it is."""
    own = (link for link in paper.links if link.role is Role.OWN)
    urls = [link.target.url for link in own if link.written and not link.via]
    owners = [part for url in urls for part in url.split("/")[3:5]]
    details = identifying.details([(file, "\n".join(urls))], [], owners)
    return (detail._replace(line=0) for detail in details)
