"""Gathers the rules behind a paper's answers, in the order in which they were applied."""

from collections.abc import Iterator

from auditor.model import Assessment, Link, Paper, Step, distinct


def of_text(paper: Paper) -> list[Step]:
    """The steps behind the paper's claims and its links' roles."""
    roles = (step for link in distinct(paper.links) for step in _at(link, link.steps))
    return list(dict.fromkeys([*_claims(paper), *roles]))


def of_assessment(assessment: Assessment) -> list[Step]:
    """The steps behind every answer, from the claims to the verdict."""
    steps = list(_claims(assessment.case.paper))
    for artifact in assessment.artifacts:
        checks = (*artifact.checklist, *artifact.practices)
        ticks = [Step(check.rule, check.evidence) for check in checks if check.rule]
        steps += _at(artifact.link, (*artifact.link.steps, *artifact.contents.steps, *ticks))
    steps += (Step(it.rule, f"{it.item}: {it.evidence}") for it in assessment.items if it.rule)
    return list(dict.fromkeys([*steps, *assessment.steps]))


def _claims(paper: Paper) -> Iterator[Step]:
    return (step for statement in paper.statements for step in statement.steps)


def _at(link: Link, steps: tuple[Step, ...]) -> Iterator[Step]:
    """Names the link in each step, since a paper may have many."""
    place = link.target.url.partition("://")[2]
    return (Step(rule, f"{place}: {evidence}") for rule, evidence in steps)
