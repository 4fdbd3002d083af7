"""Puts one paper's findings together."""

from auditor.judge import claimed_items
from auditor.judge.checklist import checklist
from auditor.judge.licences import licence
from auditor.judge.links import JudgedLink, judged_links
from auditor.judge.messages import summary
from auditor.judge.messages.advice import advice
from auditor.judge.messages.notes import notes
from auditor.judge.names import likely_repositories
from auditor.judge.practices import practices
from auditor.judge.verdicts import Situation, verdict_of
from auditor.model import Artifact, Assessment, Case, Content, ResourceType, Verdict


def assess(case: Case) -> Assessment:
    paper, corrections = case.paper, case.corrections
    if not (paper.links or paper.statements or corrections.verdict):  # most papers
        return Assessment(
            case, Verdict.NOT_STATED, summary.without_links(Verdict.NOT_STATED, paper.read)
        )

    found = judged_links(case)
    counting = [judged for judged in found if judged.counts]
    findings = claimed_items.findings(paper, found)
    shortfalls = claimed_items.shortfalls(findings)
    is_partial = any(judged.contents.content is Content.PARTIAL for judged in counting)
    verdict = verdict_of(
        Situation(
            claim=paper.claim,
            outcomes=frozenset(judged.outcome for judged in counting),
            falls_short=is_partial or bool(shortfalls),
            link_lost=not corrections.added and any(s.link_lost for s in paper.statements),
            ever_delivered=any(s.answer.watch.delivered for s in found if s.is_own),
        )
    )
    artifacts = tuple(_artifact(judged, case) for judged in found)
    sentence = summary.summary(paper, verdict, counting, findings, shortfalls)
    if corrections.verdict:
        sentence = summary.overruled(verdict, sentence, corrections.verdict_reason)
    overruled = corrections.verdict not in (None, verdict)
    pairs = list(zip(found, artifacts, strict=True))
    steps = () if overruled else advice(paper, verdict, pairs, shortfalls)
    return Assessment(case, corrections.verdict or verdict, sentence, artifacts, findings, steps)


def _artifact(judged: JudgedLink, case: Case) -> Artifact:
    answer, inventory = judged.answer, judged.inventory
    seen = answer.observation
    is_code = judged.contents.content in (Content.CODE, Content.PARTIAL)
    likely = (
        likely_repositories(case.paper, seen.members) if seen.place is ResourceType.ACCOUNT else []
    )
    return Artifact(
        link=judged.link,
        answer=answer,
        contents=judged.contents,
        license=licence(seen),
        checklist=checklist(inventory) if is_code else (),
        practices=practices(inventory, case.paper) if is_code and judged.is_own else (),
        suggestion=seen.suggestion or answer.leads.suggestion or next(iter(likely), None),
        notes=notes(judged, case.corrections, likely),
        ignored=judged.ignored,
    )
