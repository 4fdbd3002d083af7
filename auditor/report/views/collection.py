"""What the index says about the whole collection, before a format is chosen."""

from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from auditor.common.text import counted, percent, shortened
from auditor.model import Change, ListedLink, Overview, Status, Verdict, earlier
from auditor.report import wording
from auditor.report.styled import StyledLine, StyledText, joined, line, page_link, short_link

STALE_AFTER = timedelta(days=14)
MAX_LICENCES = 10
MAX_CHANGES = 50
MAX_PAPERS_OF_A_CHANGE = 2
LONGEST_TITLE = 160
LONGEST_SENTENCE = 400
LONGEST_ADDRESS = 400

Locate = Callable[[str], str]  # a paper's id -> the address of its page


class VerdictCount(NamedTuple):
    verdict: Verdict
    label: wording.Label
    papers: int


class Tally:
    """Counts by verdict, and the denominators of their shares."""

    def __init__(self, counts: Mapping[Verdict, int]) -> None:
        self._counts = counts
        self.papers = sum(counts.values())
        self.unknown = self.of(Verdict.UNKNOWN)
        self.silent = self.of(Verdict.NOT_STATED)
        self.judged = self.papers - self.unknown
        self.offering = self.judged - self.silent  # those with a link or a claim
        self.released = self.of(Verdict.AVAILABLE, Verdict.PARTIAL)
        self.need_action = self.of(*wording.NEED_ACTION)
        self.counts = [
            VerdictCount(verdict, label, counts[verdict])
            for verdict, label in wording.VERDICTS.items()
            if counts.get(verdict)
        ]

    def of(self, *verdicts: Verdict) -> int:
        return sum(self._counts.get(verdict, 0) for verdict in verdicts)

    @property
    def headline(self) -> StyledLine:
        if not self.offering:
            return line(f"{counted(self.papers, 'paper')}, and no release to judge.")
        figure = f"{self.released:,} of {counted(self.offering, 'paper')}"
        offer = "offers" if self.offering == 1 else "offer"
        have = "has" if 1 in (self.offering, self.released) else "have"
        partly = self.of(Verdict.PARTIAL)
        return line(
            StyledText(f"{figure} ({percent(self.released, self.offering)})", "strong"),
            f" that {offer} artifacts {have} files that anyone can get",
            f", {partly:,} of them in part." if partly else ".",
        )

    @property
    def caveat(self) -> str:
        """Names the papers that the headline leaves out, or whose files could not be seen."""
        sentences = []
        if pages := self.of(Verdict.PAGE_ONLY):
            link = "links to a page" if pages == 1 else "link to pages"
            sentences.append(f"Of the rest, {pages:,} {link} whose contents cannot be inspected.")
        left_out = [f"{self.silent:,} with no link or statement"] if self.silent else []
        left_out += [f"{self.unknown:,} that could not be checked"] if self.unknown else []
        if left_out:
            lead = f"Not counted, of {self.papers:,} in all" if self.offering else "The papers"
            sentences.append(f"{lead}: {', and '.join(left_out)}.")
        return " ".join(sentences)


class ChangeView(NamedTuple):
    day: str
    label: wording.Label
    link: StyledText
    detail: str
    papers: StyledLine


class ChangeList(NamedTuple):
    shown: list[ChangeView]
    more: int


class CollectionView(NamedTuple):
    tally: Tally
    checked: str
    warnings: list[str]
    licences: list[tuple[str, int]]
    licensed: int  # the links that deliver
    group_by: str
    groups: list[tuple[str, Tally]]  # none if there is nothing to compare
    more_groups: int
    losses: ChangeList
    changes: ChangeList


def collection_view(
    overview: Overview, now: str | None = None, locate: Locate | None = None
) -> CollectionView:
    """The index's content. `now` lets it warn of old answers, and `locate` links the papers."""
    licences = [(wording.licence(name), count) for name, count in overview.licences]
    if len(rest := licences[MAX_LICENCES:]) > 1:
        licences[MAX_LICENCES:] = [(f"{len(rest)} others", sum(count for _, count in rest))]
    groups = [
        (shortened(name or "not given", 80), Tally(counts)) for name, counts in overview.groups
    ]
    return CollectionView(
        tally=Tally(overview.verdicts),
        checked=_checked(overview),
        warnings=_warnings(overview, now),
        licences=licences,
        licensed=sum(count for _, count in licences),
        group_by=overview.group_by,
        groups=groups if any(name for name, _ in overview.groups) else [],
        more_groups=overview.group_count - len(groups),
        losses=change_list(overview.open_losses[::-1], locate),
        changes=change_list(overview.recent_changes, locate),
    )


def change_list(changes: Sequence[Change], locate: Locate | None = None) -> ChangeList:
    shown = [
        ChangeView(
            change.at[:10],
            wording.CHANGES[change.kind],
            short_link(change.url, len(change.url) <= LONGEST_ADDRESS),
            shortened(change.detail, LONGEST_SENTENCE),
            _papers(change, locate),
        )
        for change in changes[:MAX_CHANGES]
    ]
    return ChangeList(shown, len(changes) - len(shown))


def title(paper_id: str, text: str) -> str:
    return shortened(text, LONGEST_TITLE).strip() or paper_id


def listed_link(link: ListedLink) -> StyledText:
    """The link's short name. It is not clickable if its host was refused or may be unvetted."""
    unvetted = link.status == Status.UNKNOWN and link.key.startswith("web:")
    refused = link.status == Status.SKIPPED
    return short_link(link.url, not (refused or unvetted or len(link.url) > LONGEST_ADDRESS))


def _papers(change: Change, locate: Locate | None) -> StyledLine:
    names: list[str | StyledText] = [
        page_link(title(paper_id, text), locate(paper_id)) if locate else title(paper_id, text)
        for paper_id, text in change.papers[:MAX_PAPERS_OF_A_CHANGE]
    ]
    if more := len(change.papers) - len(names):
        names.append(f"and {more:,} more")
    return joined(names, "; ")


def _checked(overview: Overview) -> str:
    if not (overview.oldest_answer and overview.newest_answer):
        return ""
    first, last = overview.oldest_answer[:10], overview.newest_answer[:10]
    return f"Links checked {first if first == last else f'between {first} and {last}'}."


def _warnings(overview: Overview, now: str | None) -> list[str]:
    warnings = []
    oldest = overview.oldest_answer
    if now and oldest and oldest < earlier(now, STALE_AFTER):
        warnings.append(
            f"Some answers are over {STALE_AFTER.days} days old, the oldest from {oldest[:10]}. "
            'Run "auditor check" to refresh them.'
        )
    if overview.doubts:
        losses = counted(overview.doubts, "possible loss is", "possible losses are")
        warnings.append(f"{losses} not confirmed yet, and will be checked again.")
    return warnings
