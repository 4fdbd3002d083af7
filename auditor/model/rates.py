"""What each paper counts towards, and the rates that follow, with their intervals."""

from collections.abc import Iterator, Mapping
from math import sqrt
from typing import NamedTuple

from auditor.model.findings import Assessment, Delivery, Verdict
from auditor.model.papers import Claim, Item

Z = 1.959964  # of a two-sided 95% interval
RATED_ITEMS = (Item.CODE, Item.DATA, Item.WEIGHTS)
RELEASED = (Verdict.AVAILABLE, Verdict.PARTIAL)
NOT_INSPECTED = (Verdict.UNKNOWN, Verdict.NOT_STATED, Verdict.PAGE_ONLY)

DENOMINATORS = {
    "released": "inspected",
    "archival": "released",
    **{
        f"{item}_{measure}": of.format(item)
        for item in RATED_ITEMS
        for measure, of in (
            ("claimed", "read"),
            ("promised", "read"),
            ("on_request", "read"),
            ("delivered", "{}_judged"),
            ("gated", "{}_judged"),
            ("not_verified", "{}_judged"),
        )
    },
}
"""Each published measure, and the measure whose papers it is a share of."""

_CLAIMS = {Claim.RELEASED: "claimed", Claim.PROMISED: "promised", Claim.ON_REQUEST: "on_request"}
_DELIVERIES = {
    Delivery.PRESENT: "delivered",
    Delivery.GATED: "gated",
    Delivery.UNVERIFIED: "not_verified",
}


class Rate(NamedTuple):
    """So many papers of so many. `of` is never zero."""

    papers: int
    of: int

    @property
    def share(self) -> float:
        return self.papers / self.of

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which unlike the normal one holds for few papers."""
        centre = self.papers + Z * Z / 2
        spread = Z * sqrt(self.papers * (1 - self.share) + Z * Z / 4)
        whole = self.of + Z * Z
        return max(0.0, (centre - spread) / whole), min(1.0, (centre + spread) / whole)


def rate(counts: Mapping[str, int], measure: str) -> Rate | None:
    """None where no paper is in the measure's denominator."""
    of = counts.get(DENOMINATORS[measure], 0)
    return Rate(counts.get(measure, 0), of) if of else None


def measures_of(assessment: Assessment) -> Iterator[str]:
    """The measures, denominators included, that count this paper."""
    paper, verdict = assessment.case.paper, assessment.verdict
    if paper.read:  # a title alone can claim nothing
        yield "read"
    elif verdict is Verdict.NOT_STATED:
        yield "title_only"
    if verdict not in NOT_INSPECTED:
        yield "inspected"
    if verdict in RELEASED:
        yield "released"
        if assessment.archival:
            yield "archival"
    for finding in assessment.items:
        item = finding.item
        claim = paper.claims.get(item, Claim.RELEASED)  # or a link is labelled as the item's
        if item not in RATED_ITEMS or claim not in _CLAIMS:
            continue
        yield f"{item}_{_CLAIMS[claim]}"
        if claim is Claim.RELEASED and verdict is not Verdict.UNKNOWN:
            yield f"{item}_judged"
            if finding.delivery in _DELIVERIES:
                yield f"{item}_{_DELIVERIES[finding.delivery]}"
