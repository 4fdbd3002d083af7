"""Puts one paper's findings together."""

from auditor.judge import claimed_items
from auditor.judge.checklist import checklist
from auditor.judge.licences import licence
from auditor.judge.links import Standing, standings
from auditor.judge.messages import summary
from auditor.judge.messages.advice import advice
from auditor.judge.messages.notes import notes
from auditor.judge.names import likely_repositories
from auditor.judge.practices import practices
from auditor.judge.verdicts import Situation, verdict_of
from auditor.model import Artifact, Assessment, Case, Content, Place, Verdict


def assess(case: Case) -> Assessment:
    paper, corrections = case.paper, case.corrections
    if not (paper.links or paper.statements or corrections.verdict):  # most papers
        return Assessment(
            case, Verdict.NOT_STATED, summary.without_links(Verdict.NOT_STATED, paper.read)
        )

    found = standings(case)
    counting = [standing for standing in found if standing.counts]
    findings = claimed_items.findings(paper, found)
    shortfalls = claimed_items.shortfalls(findings)
    is_partial = any(standing.contents.content is Content.PARTIAL for standing in counting)
    verdict = verdict_of(
        Situation(
            claim=paper.claim,
            outcomes=frozenset(standing.outcome for standing in counting),
            falls_short=is_partial or bool(shortfalls),
            link_lost=not corrections.added and any(s.link_lost for s in paper.statements),
            ever_delivered=any(s.answer.watch.delivered for s in found if s.is_own),
        )
    )
    artifacts = tuple(_artifact(standing, case) for standing in found)
    sentence = summary.summary(paper, verdict, counting, findings, shortfalls)
    if corrections.verdict:
        sentence = summary.overruled(verdict, sentence, corrections.verdict_reason)
    overruled = corrections.verdict not in (None, verdict)
    judged = list(zip(found, artifacts, strict=True))
    steps = () if overruled else advice(paper, verdict, judged, shortfalls)
    return Assessment(case, corrections.verdict or verdict, sentence, artifacts, findings, steps)


def _artifact(standing: Standing, case: Case) -> Artifact:
    answer, holdings = standing.answer, standing.holdings
    seen = answer.observation
    is_code = standing.contents.content in (Content.CODE, Content.PARTIAL)
    likely = likely_repositories(case.paper, seen.members) if seen.place is Place.ACCOUNT else []
    return Artifact(
        link=standing.link,
        answer=answer,
        contents=standing.contents,
        license=licence(seen),
        checklist=checklist(holdings) if is_code else (),
        practices=practices(holdings, case.paper) if is_code and standing.is_own else (),
        suggestion=seen.suggestion or answer.leads.suggestion or next(iter(likely), None),
        notes=notes(standing, case.corrections, likely),
        ignored=standing.ignored,
    )
