"""Puts one paper's findings together: its links, its claimed items, its verdict and the advice."""

from auditor.judge import claimed_items, verdicts
from auditor.judge.checklist import checklist
from auditor.judge.licences import licence
from auditor.judge.links import JudgedLink, judged_links
from auditor.judge.messages import summary
from auditor.judge.messages.advice import advice
from auditor.judge.messages.notes import notes
from auditor.judge.names import likely_repositories
from auditor.judge.practices import practices
from auditor.model import Artifact, Assessment, Case, Content, ResourceType, Verdict


def assess(case: Case) -> Assessment:
    """Compare what a paper says that it shares with what its links were seen to hold."""
    paper, overrides = case.paper, case.overrides
    if not (paper.links or paper.statements or overrides.verdict):  # most papers, so kept quick
        sentence = summary.without_links(Verdict.NOT_STATED, paper.read)
        return Assessment(case, Verdict.NOT_STATED, sentence, steps=(verdicts.NOTHING_STATED,))

    links = judged_links(case)
    artifacts = tuple(_artifact(link, case) for link in links)
    items = claimed_items.findings(paper, links)
    shortfalls = claimed_items.shortfalls(items)
    verdict, step = verdicts.verdict_of(verdicts.Situation(case, links, shortfalls))
    steps = (*(link.passed_over for link in links if link.passed_over), step)
    counting = [link for link in links if link.counts]
    sentence = summary.summary(paper, verdict, counting, items, shortfalls)
    to_do = advice(paper, verdict, zip(links, artifacts, strict=True), shortfalls)
    if not overrides.verdict:
        return Assessment(case, verdict, sentence, artifacts, items, to_do, steps)

    return Assessment(
        case,
        overrides.verdict,
        summary.overruled(verdict, sentence, overrides),
        artifacts,
        items,
        advice=to_do if overrides.verdict is verdict else (),
        steps=(*steps, verdicts.OVERRIDE.step(verdicts.OVERRIDE.holds(overrides))),
    )


def _artifact(link: JudgedLink, case: Case) -> Artifact:
    answer, inventory = link.answer, link.inventory
    seen = answer.observation
    is_code = link.contents.content in (Content.CODE, Content.PARTIAL)
    likely = (
        likely_repositories(case.paper, seen.members) if seen.place is ResourceType.ACCOUNT else []
    )
    return Artifact(
        link=link.link,
        answer=answer,
        contents=link.contents,
        license=licence(seen),
        checklist=checklist(inventory) if is_code else (),
        practices=practices(inventory, case.paper) if is_code and link.is_own else (),
        suggestion=seen.suggestion or answer.leads.suggestion or next(iter(likely), None),
        notes=notes(link, case.overrides, likely),
        ignored=link.ignored,
    )
