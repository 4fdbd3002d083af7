"""What the rules about claimed items are shown, and what they conclude."""

from collections.abc import Callable, Sequence
from re import IGNORECASE
from typing import NamedTuple

from auditor.common.lexicon import timing
from auditor.common.rules import Rule
from auditor.common.text import whole_words
from auditor.judge.links import JudgedLink
from auditor.model import Cause, Claim, Delivery, FoundIn, Item, Paper, Statement

LOOKS_AHEAD = whole_words(*timing.FUTURE, *timing.LATER, "upon", "to be", flags=IGNORECASE)


class Search(NamedTuple):
    """One item that a paper names, and the paper's own links, where it is looked for."""

    item: Item
    paper: Paper
    links: Sequence[JudgedLink]

    @property
    def delivering(self) -> list[JudgedLink]:
        return [link for link in self.links if link.delivers]

    @property
    def given(self) -> list[JudgedLink]:
        """The links that the paper gives for this item."""
        return [link for link in self.links if self.item in link.covers]

    @property
    def about(self) -> str:
        """The paper's title and abstract, on one line and in lower case."""
        return " ".join(f"{self.paper.title}. {self.paper.abstract}".lower().split())

    @property
    def promise(self) -> Statement | None:
        """A promise of the item, or a sentence that both releases and promises, so may be one."""
        mixed = [
            said for said in self.said(Claim.RELEASED)[:1] if LOOKS_AHEAD.search(said.sentence)
        ]
        return next(iter(self.said(Claim.PROMISED) + mixed), None)

    def said(self, claim: Claim) -> list[Statement]:
        """The statements that make this claim of the item. The paper's sentences precede fields."""
        statements = sorted(self.paper.statements, key=lambda said: said.found_in is FoundIn.FIELD)
        return [said for said in statements if said.claim is claim and self.item in said.covers]


class Outcome(NamedTuple):
    """What a rule concludes about an item. See `ItemFinding`."""

    delivery: Delivery
    cause: Cause | None = None
    part: str = ""


UNVERIFIED = Outcome(Delivery.UNVERIFIED)

# The test of either kind returns its evidence, or nothing if the rule does not fit.
LinkRule = Rule[Callable[[Item, JudgedLink], str | None], Outcome]
"""A rule about what one link says of an item."""
SearchRule = Rule[Callable[[Search], str | None], Outcome]
"""A rule about an item that no link has shown."""
