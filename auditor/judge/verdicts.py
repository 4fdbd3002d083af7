"""The verdict: the first rule that fits."""

from collections.abc import Callable
from typing import NamedTuple

from auditor.judge.links import FAILURES, LinkOutcome
from auditor.model import Claim, Verdict


class Situation(NamedTuple):
    """All that a verdict depends on."""

    claim: Claim
    outcomes: frozenset[LinkOutcome] = frozenset()  # of the links that count
    falls_short: bool = False  # a content is partial, or something claimed is shown to be absent
    link_lost: bool = False
    ever_delivered: bool = False


RULES: dict[Verdict, Callable[[Situation], bool]] = {
    Verdict.PARTIAL: lambda s: (
        LinkOutcome.DELIVERS in s.outcomes and (s.falls_short or bool(s.outcomes & FAILURES))
    ),
    Verdict.AVAILABLE: lambda s: LinkOutcome.DELIVERS in s.outcomes,
    Verdict.RESTRICTED: lambda s: LinkOutcome.RESTRICTED in s.outcomes,
    Verdict.UNKNOWN: lambda s: LinkOutcome.UNKNOWN in s.outcomes or s.link_lost,
    Verdict.PROMISED: lambda s: s.claim is Claim.PROMISED and not s.ever_delivered,
    Verdict.PLACEHOLDER: lambda s: LinkOutcome.PLACEHOLDER in s.outcomes,
    Verdict.BROKEN: lambda s: LinkOutcome.BROKEN in s.outcomes,
    Verdict.PAGE_ONLY: lambda s: LinkOutcome.PAGE in s.outcomes,
    Verdict.ON_REQUEST: lambda s: s.claim is Claim.ON_REQUEST,
    Verdict.UNLINKED: lambda s: s.claim is Claim.RELEASED,
    Verdict.NOT_STATED: lambda _: True,
}


def verdict_of(situation: Situation) -> Verdict:
    return next(verdict for verdict, fits in RULES.items() if fits(situation))
