"""What a paper's report says, before it is laid out as Markdown, HTML or terminal text."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from auditor.common.text import capitalised, counted, ended, shortened
from auditor.model import (
    FURTHER_ON,
    HUB_ITEMS,
    Artifact,
    Assessment,
    Change,
    ChangeKind,
    Content,
    Item,
    ItemFinding,
    Kind,
    Paper,
    Role,
    Status,
)
from auditor.model.collection import VENUE, YEAR
from auditor.report import wording
from auditor.report.styled import StyledLine, StyledText, joined, line, short_link, web_link
from auditor.report.views import artifacts
from auditor.report.views.artifacts import ArtifactView, HeadedList, artifact_view, capped

LONGEST_TITLE = 400
LONGEST_SENTENCE = 1000
LONGEST_OPENING = 240
MAX_SENTENCES = 5
MAX_ARTIFACTS = 60  # in full; with these limits a page stays within what GitHub renders
MAX_LINES = 200

UNANSWERED = (Status.UNKNOWN, Status.SKIPPED)
UNCONFIRMED = "A link has changed for the worse since an earlier check. This is not confirmed yet."
_LICENSED = {
    Content.CODE: Item.CODE,
    Content.PARTIAL: Item.CODE,
    Content.WEIGHTS: Item.WEIGHTS,
    Content.DATA: Item.DATA,
}


class Quote(NamedTuple):
    sentence: str
    source: str


class ItemView(NamedTuple):
    item: str
    delivery: wording.Label
    evidence: str


class PaperView(NamedTuple):
    title: str
    details: StyledLine  # ids, date, venue and group
    opening: str  # of the abstract, where there is no title to know the paper by
    verdict: wording.Label
    summary: str
    checked: str
    standing: str  # on the policy and the review
    caution: str
    quotes: list[Quote]
    findings: list[ItemView]
    given: list[ArtifactView]  # the links that the paper gives
    further: list[ArtifactView]  # those that they led to
    sections: list[HeadedList]


def paper_view(assessment: Assessment, group_by: str = YEAR) -> PaperView:
    case, paper = assessment.case, assessment.case.paper
    own = own_artifacts(assessment)
    shown = own[:MAX_ARTIFACTS]
    return PaperView(
        title=shortened(paper.title, LONGEST_TITLE).strip() or paper.id,
        details=joined(list(_details(paper, group_by)), " · "),
        opening="" if paper.titled else shortened(paper.abstract, LONGEST_OPENING),
        verdict=wording.VERDICTS[assessment.verdict],
        summary=assessment.summary,
        checked=_checked(own, paper),
        standing=wording.standing(assessment.policy, assessment.reviewed),
        caution=UNCONFIRMED if any(artifact.answer.watch.doubt for artifact in own) else "",
        quotes=_quotes(paper),
        findings=[
            ItemView(item_label(found), wording.DELIVERIES[found.delivery], found.evidence)
            for found in assessment.items
        ],
        given=[artifact_view(one, case) for one in shown if one.link.found_in not in FURTHER_ON],
        further=[artifact_view(one, case) for one in shown if one.link.found_in in FURTHER_ON],
        sections=_sections(assessment, own),
    )


def own_artifacts(assessment: Assessment) -> list[Artifact]:
    """The authors' own links: those that the paper gives, and then those that they led to."""
    own = (artifact for artifact in assessment.artifacts if artifact.is_own)
    return sorted(own, key=lambda artifact: artifact.link.found_in in FURTHER_ON)


def item_label(found: ItemFinding) -> str:
    """The part that a finding is about, such as "Training code", or else the whole item."""
    return capitalised(found.part.removeprefix("the ")) or wording.ITEMS[found.item]


def addresses_of(paper: Paper) -> Iterator[tuple[str, str]]:
    """The paper's arXiv id and its DOI, each with the address that it stands for."""
    if paper.arxiv_id:
        yield f"arXiv:{paper.arxiv_id}", f"https://arxiv.org/abs/{paper.arxiv_id}"
    if paper.doi:
        path = paper.doi.replace("%", "%25").replace("#", "%23").replace("?", "%3F")
        yield f"doi:{paper.doi}", f"https://doi.org/{path}"


def _details(paper: Paper, group_by: str) -> Iterator[str | StyledText]:
    """The paper's ids, date, venue and group. The input's other columns are private."""
    yield from (web_link(name, address) for name, address in addresses_of(paper))
    if paper.id not in (paper.arxiv_id, paper.doi):
        yield f"id {paper.id}"
    if paper.source_id and paper.source_id not in (paper.id, paper.arxiv_id, paper.doi):
        yield f"input id {shortened(paper.source_id, 80)}"
    if paper.published:
        yield f"published {paper.published}"
    is_year_told = (paper.published or "")[:4] == paper.columns.get(YEAR)
    for column in dict.fromkeys((VENUE, YEAR, group_by)) if paper.columns else ():
        if column in paper.columns and not (column == YEAR and is_year_told):
            yield shortened(f"{column}: {paper.columns[column]}", 80)


def _checked(own: Sequence[Artifact], paper: Paper) -> str:
    """When the links answered; or else when they were tried; or else when the text was read."""
    answers = [(artifact.answer.observation.status, artifact.answer.checked_at) for artifact in own]
    tried = sorted({at[:10] for _, at in answers if at})
    days = sorted({at[:10] for status, at in answers if at and status not in UNANSWERED})
    if len(days) > 1:
        return f"Checked between {days[0]} and {days[-1]}."
    if days or tried:
        return f"Checked {days[0]}." if days else f"Last tried {tried[-1]}."
    return f"Read {paper.read_on}." if paper.read_on else ""


def _quotes(paper: Paper) -> list[Quote]:
    sources: dict[str, str] = {}
    for said in paper.statements:
        sources.setdefault(said.sentence, wording.PLACES[said.found_in])
    return [
        Quote(shortened(sentence, LONGEST_SENTENCE), source)
        for sentence, source in list(sources.items())[:MAX_SENTENCES]
    ]


def _sections(assessment: Assessment, own: Sequence[Artifact]) -> list[HeadedList]:
    """The lists that end the page. Empty ones are left out."""
    case, every = assessment.case, assessment.artifacts
    if not (every or assessment.advice or case.overrides.notes):  # most papers
        return []
    sections = {
        "Notes": list(map(line, case.overrides.notes)),
        "More links": [_in_brief(artifact) for artifact in own[MAX_ARTIFACTS:]],
        "Licences": _licences(own),
        "What the authors could do": list(map(line, _advice(assessment))),
        wording.UPKEEP: list(map(line, assessment.upkeep)),
        "History": [_history_line(change, case.paper) for change in reversed(case.changes)],
        "Cited links, which do not count": [
            _in_brief(one) for one in every if one.link.role is Role.CITED and one.ignored is None
        ],
        "Ignored in the overrides": [
            line(artifacts.name(one), f": {ended(one.ignored or 'no reason is given')}")
            for one in every
            if one.ignored is not None
        ],
    }
    return [capped(heading, lines, MAX_LINES) for heading, lines in sections.items() if lines]


def _advice(assessment: Assessment) -> list[str]:
    """The fixes stand beside their gaps, so here one line speaks for them all."""
    fixes = assessment.fixes
    mend_all = f"Mend the {'gaps' if fixes[1:] else 'gap'} listed above."
    return list(dict.fromkeys(mend_all if step in fixes else step for step in assessment.advice))


def _in_brief(artifact: Artifact) -> StyledLine:
    seen = artifact.answer.observation
    state = wording.state(seen.status, artifact.contents.content).text
    reason = f". {ended(seen.reason)}" if seen.reason else ""
    return line(artifacts.name(artifact), f": {state.lower()}{reason}")


def _licences(own: Sequence[Artifact]) -> list[StyledLine]:
    """Lists the licences of code, weights and data apart, because they often differ."""
    holders: dict[Item, dict[StyledText, list[StyledText]]] = {}
    for artifact in own:
        kind, content = artifact.link.target.kind, artifact.contents.content
        item = HUB_ITEMS.get(kind) or (_LICENSED.get(content) if content else None)
        terms = artifacts.licence(artifact)
        if item and terms and kind is not Kind.HUB_SPACE:
            holders.setdefault(item, {}).setdefault(terms, []).append(artifacts.name(artifact))
    if len(holders) < 2:
        return []
    return [
        line(f"{wording.ITEMS[item]}: ", terms, " (", first, f"{wording.and_more(len(others))})")
        for item in Item
        for terms, (first, *others) in holders.get(item, {}).items()
    ]


def _history_line(change: Change, paper: Paper) -> StyledLine:
    label = StyledText(wording.CHANGES[change.kind].text, "strong")
    told = f". {ended(change.detail)}" if change.detail else "."
    if change.kind is ChangeKind.RELEASED and (days := _days(paper.published, change.at)) >= 0:
        told += f" First seen {counted(days, 'day')} after the paper."
    return line(f"{change.at[:10]} ", label, ": ", short_link(change.url), told)


def _days(published: str | None, moment: str) -> int:
    """Days from publication to the moment, or -1 if the day of publication is unknown."""
    try:
        return (date.fromisoformat(moment[:10]) - date.fromisoformat(published or "")).days
    except ValueError:
        return -1
