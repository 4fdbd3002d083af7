"""The rules' own answer to a coder's question: can anyone get the authors' own item?"""

from dataclasses import replace

from auditor.judge.assessment import assess
from auditor.judge.links import judged_links
from auditor.model import Case, Delivery, FoundIn, Item, PaperOverrides


def obtainable(case: Case) -> set[Item]:
    """The items that were found, in whole or in part, whether or not the paper claims them.

    The user's overrides are set aside, since the rules are what a sample is to test.
    """
    case = _without_overrides(case)
    findings = assess(case).items
    held = {link.held for link in judged_links(case) if link.counts and link.held}
    present = {finding.item for finding in findings if finding.delivery is Delivery.PRESENT}
    return present | (held - {finding.item for finding in findings if not finding.part})


def _without_overrides(case: Case) -> Case:
    """The case without the user's corrections, added links, or what only those led to."""
    kept = [link for link in case.paper.links if link.found_in is not FoundIn.OVERRIDE]
    while True:
        known = {link.target.identity for link in kept}
        reached = [link for link in kept if not link.via or link.via.identity in known]
        if len(reached) == len(kept):
            paper = case.paper._replace(links=tuple(kept))
            return replace(case, paper=paper, overrides=PaperOverrides())
        kept = reached
