"""Puts one paper's findings together: its links, its claimed items, its verdict and the advice."""

from dataclasses import replace
from datetime import date
from operator import is_

from auditor.judge import corrections, downloads, ownership, parts, policy, reviews, verdicts
from auditor.judge.checks import CHECKLIST, PRACTICES
from auditor.judge.content import classify, promises
from auditor.judge.dead_ends import dead_ends
from auditor.judge.gaps import with_fix
from auditor.judge.inventory import inventory_of
from auditor.judge.items import findings, shortfalls
from auditor.judge.links import JudgedLink, judged_links
from auditor.judge.messages import summary
from auditor.judge.messages.advice import advised
from auditor.judge.messages.notes import notes
from auditor.judge.names import likely_repositories
from auditor.model import (
    Artifact,
    Assessment,
    Case,
    Content,
    FoundIn,
    Item,
    Observation,
    Paper,
    ResourceType,
    Target,
    Verdict,
)
from auditor.model.article_types import is_research
from auditor.model.rates import CODE


def assess(case: Case) -> Assessment:
    """Compare what a paper says that it shares with what its links were seen to hold."""
    if any(link.tentative for link in case.paper.links):
        case = replace(case, paper=ownership.settled(case.paper, case.answers))
    links = judged_links(case) if case.paper.links else []
    found = by_the_rules = _by_the_rules(case, links)
    overrides = case.overrides
    if overrides.items:
        found, links = _with_corrected_items(found, links)
    if overrides.verdict:
        found = _with_set_verdict(found, overrides.verdict)
    if found is not by_the_rules:
        found = replace(found, uncorrected=by_the_rules)
    if links and (gaps := summary.on_gaps(found.artifacts)):
        found = replace(found, summary=f"{found.summary} {gaps}")
    if reviews.is_reviewed(found):
        found = replace(found, reviewed=True)
    elif overrides.outdated:
        found = replace(found, summary=f"{found.summary} {overrides.outdated}")
    if case.policy and is_research(case.paper.title, case.paper.columns):
        found = replace(found, policy=policy.compliance(found, links))
    return found


def _by_the_rules(case: Case, links: list[JudgedLink]) -> Assessment:
    paper = case.paper
    if not (links or paper.statements):  # most papers, so kept quick
        sentence = summary.without_links(Verdict.NOT_STATED, paper.read)
        return Assessment(case, Verdict.NOT_STATED, sentence, steps=(verdicts.NOTHING_STATED,))

    artifacts = tuple(_artifact(link, links, case) for link in links)
    items = findings(paper, links)
    lacking = shortfalls(items)
    verdict, step = verdicts.verdict_of(verdicts.Situation(case, links, lacking))
    steps = (*(link.passed_over for link in links if link.passed_over), step)
    counting = [link for link in links if link.counts]
    sentence = summary.summary(paper, verdict, counting, items, lacking)
    found = Assessment(
        case,
        verdict,
        sentence,
        artifacts,
        items,
        steps=steps,
        archival=any(map(_is_archival, counting)),
        days_to_code=_days_to_code(paper, counting),
    )
    return advised(found, links, verdict)


def _with_corrected_items(
    found: Assessment, links: list[JudgedLink]
) -> tuple[Assessment, list[JudgedLink]]:
    """The finding and the links as the user's `[[item]]` entries leave them."""
    given = found.case.overrides.items
    items = corrections.corrected_items(found.items, given)
    lacking = shortfalls(items)
    before = {finding.item: finding.delivery for finding in found.items}
    changed = {item for item in given if given[item].delivery is not before.get(item)}
    found, as_judged = replace(found, items=items), links
    links = [corrections.corrected_link(link, given, changed, lacking) for link in links]
    if not changed and all(map(is_, links, as_judged)):  # the person agrees with the rules
        return found, links
    counting = [link for link in links if link.counts]
    every_item = corrections.with_unnamed_items(items, counting)
    verdict = corrections.corrected_verdict(found.verdict, every_item, counting)
    advised_as = Verdict.PARTIAL if lacking and counting else verdict  # so that each item is named
    return replace(
        advised(found, links, advised_as),
        verdict=verdict,
        summary=summary.corrected(every_item, counting),
        steps=(*found.steps, corrections.VERDICT.step(corrections.VERDICT.when(items))),
    ), links


def _with_set_verdict(found: Assessment, verdict: Verdict) -> Assessment:
    overrides = found.case.overrides
    if verdict is not found.verdict:
        found = replace(found, advice=(), needed=(), fixes=(), upkeep=())
    return replace(
        found,
        verdict=verdict,
        summary=summary.overruled(found.verdict, found.summary, overrides),
        steps=(*found.steps, verdicts.OVERRIDE.step(verdicts.OVERRIDE.when(overrides))),
    )


def needs_whole_tree(target: Target, observation: Observation) -> bool:
    """Whether a finding could change with the files that a listing of the top levels left out."""
    inventory = inventory_of(target, observation)
    if classify.judge(inventory).content is not Content.CODE or promises.outstanding(inventory):
        return True
    has_weights = parts.own_weights(inventory) or downloads.own(inventory, Item.WEIGHTS)
    has_data = parts.own_data(inventory) or downloads.own(inventory, Item.DATA)
    scripts = parts.training_script(inventory) and parts.evaluation_script(inventory)
    return not (scripts and has_weights and has_data)


def _artifact(link: JudgedLink, links: list[JudgedLink], case: Case) -> Artifact:
    answer, seen = link.answer, link.observation
    is_code = link.contents.content in CODE and seen.tree is not None
    repeats = _repeats_its_repository(link, links)
    is_code, source = is_code and not repeats, None if repeats else seen.source
    likely = (
        likely_repositories(case.paper, seen.members) if seen.place is ResourceType.ACCOUNT else []
    )
    return Artifact(
        link=link.link,
        answer=answer,
        contents=link.contents,
        license=link.inventory.licence,
        checklist=tuple(check.run(link) for check in CHECKLIST if is_code),
        practices=tuple(check.run(link) for check in PRACTICES if is_code and link.is_own),
        suggestion=seen.suggestion or answer.leads.suggestion or next(iter(likely), None),
        notes=notes(link, case.overrides, likely),
        ignored=link.ignored,
        gaps=(*map(with_fix, source.gaps), *dead_ends(link, links)) if source else None,
        unexamined=source.unexamined if source else None,
        repeats=repeats,
    )


def _repeats_its_repository(link: JudgedLink, links: list[JudgedLink]) -> bool:
    """Whether a repository of code links to its own release or files, which hold the same code."""
    via = link.link.via
    if not via or via.key != link.target.key or link.link.found_in is not FoundIn.README:
        return False
    whole = (other for other in links if other.observation.place is ResourceType.REPOSITORY)
    return any(
        other is not link and other.target == via and other.contents.content in CODE
        for other in whole
    )


def _is_archival(link: JudgedLink) -> bool:
    seen = link.observation
    return link.delivers and seen.place is ResourceType.ARCHIVE and bool(seen.doi)


def _days_to_code(paper: Paper, counting: list[JudgedLink]) -> int | None:
    """From publication, if its day is known, to the earliest code at one of the paper's links."""
    dates = [link.observation.first_code for link in counting if link.observation.first_code]
    try:
        published = date.fromisoformat(paper.published or "")
        return (date.fromisoformat(min(dates)[:10]) - published).days if dates else None
    except ValueError:
        return None
