"""The verdict: the first rule that fits."""

from collections.abc import Callable
from typing import NamedTuple

from auditor.judge.links import FAILURES, Outcome
from auditor.model import Claim, Verdict


class Situation(NamedTuple):
    """All that a verdict depends on."""

    claim: Claim
    outcomes: frozenset[Outcome] = frozenset()  # of the links that count
    falls_short: bool = False  # a content is partial, or something claimed is shown to be absent
    link_lost: bool = False
    ever_delivered: bool = False


RULES: dict[Verdict, Callable[[Situation], bool]] = {
    Verdict.PARTIAL: lambda s: (
        Outcome.DELIVERS in s.outcomes and (s.falls_short or bool(s.outcomes & FAILURES))
    ),
    Verdict.AVAILABLE: lambda s: Outcome.DELIVERS in s.outcomes,
    Verdict.RESTRICTED: lambda s: Outcome.RESTRICTED in s.outcomes,
    Verdict.UNKNOWN: lambda s: Outcome.UNKNOWN in s.outcomes or s.link_lost,
    Verdict.PROMISED: lambda s: s.claim is Claim.PROMISED and not s.ever_delivered,
    Verdict.PLACEHOLDER: lambda s: Outcome.PLACEHOLDER in s.outcomes,
    Verdict.BROKEN: lambda s: Outcome.BROKEN in s.outcomes,
    Verdict.PAGE_ONLY: lambda s: Outcome.PAGE in s.outcomes,
    Verdict.ON_REQUEST: lambda s: s.claim is Claim.ON_REQUEST,
    Verdict.UNLINKED: lambda s: s.claim is Claim.RELEASED,
    Verdict.NOT_STATED: lambda _: True,
}


def verdict_of(situation: Situation) -> Verdict:
    return next(verdict for verdict, fits in RULES.items() if fits(situation))
