"""Follows a link to those that its answer names: a redirect, a signpost, a page's links."""

from collections.abc import Iterator
from dataclasses import replace

from auditor import judge, mentions
from auditor.mentions.related.rules import REDIRECT, SIGNPOST
from auditor.model import FoundIn, Kind, Link, Observation, Paper, ResourceType, Role, Status
from auditor.store import Database, ledger, links, observations, papers
from auditor.store.links import StoredLink

MAX_HOPS = 3  # project page, README, collection


def follow(db: Database, stored: StoredLink) -> list[int]:
    """Brings the link's children in line with its newest answer, and gives their targets."""
    seen = observations.load(db, stored.observation).observation
    links.mark_followed(db, stored)
    if seen.status is Status.MISSING:
        links.add_alternatives(db, stored)
    # What a lost link once led to is still the paper's, so its children stay.
    if seen.status not in (Status.AVAILABLE, Status.RESTRICTED) or stored.depth >= MAX_HOPS:
        return list(links.children(db, stored.id).values())
    paper = papers.load(db, stored.paper)
    links.set_children(db, stored, list(links_from(paper, stored.link, stored.depth, seen)))
    children = links.children(db, stored.id)
    if children and stored.followed:
        before = observations.load(db, stored.followed).observation
        if before.tree or before.anchors is not None or before.place is ResourceType.COLLECTION:
            known = {
                link.target.identity
                for link in links_from(paper, stored.link, stored.depth, before)
            }
            for identity in children.keys() - known:
                ledger.mark_appeared(db, children[identity])
    return list(children.values())


def links_from(paper: Paper, link: Link, depth: int, seen: Observation) -> Iterator[Link]:
    """The links that an answer leads to. `depth` counts the hops from the paper to `link`."""
    if seen.redirect and (target := mentions.target_of(seen.redirect)):
        steps = (REDIRECT.step(link.target.url),)
        yield replace(link, target=target, written=seen.redirect, alternatives=(), steps=steps)
    if link.role is Role.CITED:
        return
    for url in judge.contents(link.target, seen).signposts:
        if target := mentions.target_of(url):
            yield Link(target, url, FoundIn.README, covers=link.covers, steps=(SIGNPOST.step(url),))
    if _leads_further(link, depth, seen):
        yield from mentions.onward(paper, link, seen)


def _leads_further(link: Link, depth: int, seen: Observation) -> bool:
    """Whether to look for related links. Found pages and cards soon lead away from the paper."""
    if seen.place is ResourceType.PAGE:
        return depth == 0
    is_card = link.target.kind is not Kind.GITHUB_REPO and seen.place is not ResourceType.COLLECTION
    return not (is_card and link.found_in in (FoundIn.README, FoundIn.COLLECTION))
