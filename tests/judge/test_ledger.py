from dataclasses import replace

import pytest

from auditor.judge.ledger.baselines import comparable
from auditor.judge.ledger.entries import Comparison, settlement
from auditor.judge.ledger.news import news
from auditor.judge.strangers import is_rewritten
from auditor.model import (
    Answer,
    Case,
    ChangeKind,
    FoundIn,
    Link,
    Observation,
    Paper,
    Release,
    Status,
    Watch,
)
from auditor.model.source import SourceFacts
from tests.judge.made import CODE, DEMO, MISSING, PAGE, github, seen

FULL = seen(CODE, repository_id="1", name="lab/tidewater")
EMPTY = seen(repository_id="1", name="lab/tidewater")
DECLARES_MIT = replace(FULL, source=SourceFacts(declared_license="MIT"))
OTHER = replace(FULL, repository_id="2")
OTHER_EMPTY = replace(EMPTY, repository_id="2")
GATED = replace(FULL, status=Status.RESTRICTED, reason="It needs an approval.")
BLOCKED = Observation(Status.BLOCKED, "It was taken down.")
TITLE = "Sparse routing of tides"
REMADE = seen(CODE, f"The code of {TITLE}.", repository_id="2")
TARGET = github()
PAPER = Paper("1", TITLE, True, links=(Link(TARGET, TARGET.url, FoundIn.ABSTRACT),))
LOSSES = [(MISSING, "vanished"), (BLOCKED, "vanished"), (EMPTY, "emptied"), (GATED, "gated")]
EVERY_LOSS = [*LOSSES, (OTHER, "replaced")]


class Ledger:
    """Remembers between answers what the database would."""

    def __init__(self, first=FULL, watch=None):
        self.watch, self.baseline, self.intact = watch or Watch(), first, None

    def check(self, now, confirm=2):
        first_id = self.watch.first_id or self.baseline.repository_id or now.repository_id
        watch = replace(self.watch, first_id=first_id)

        def rewound(older):
            return Case(PAPER, {TARGET.identity: Answer(older.get(TARGET, now), watch=watch)})

        paper = Comparison(rewound, {TARGET: self.baseline} if now != self.baseline else {})
        self.watch, self.events, is_settled = settlement(
            TARGET, watch, self.intact, [paper], confirm
        )
        self.intact = (self.intact or self.baseline) if self.watch.loss else None
        self.baseline = now if is_settled else self.baseline
        return [kind for kind, _ in self.events]

    def run(self, now):
        return self.check(now, confirm=None)

    def after(self, *answers):
        return [kind for now in answers for kind in self.check(now, confirm=1)]


def released(*tags):
    releases = tuple(Release(f"v{tag}", f"2025-0{tag}-01T00:00:00Z") for tag in tags)
    return replace(FULL, releases=releases, release_count=len(tags))


@pytest.mark.parametrize(("now", "kind"), EVERY_LOSS)
@pytest.mark.parametrize("confirm", [1, 2, 3])
def test_a_loss_is_announced_once_when_enough_checks_agree(now, kind, confirm):
    ledger = Ledger()
    announced = [ledger.check(now, confirm) for _ in range(confirm + 2)]
    assert announced == [*[[]] * (confirm - 1), [kind], [], []]


@pytest.mark.parametrize(("now", "kind"), EVERY_LOSS)
def test_runs_neither_confirm_nor_swallow_a_loss(now, kind):
    ledger = Ledger()
    assert ledger.run(now) == ledger.run(now) == []
    assert ledger.watch.doubt == kind
    assert ledger.check(now) == ledger.run(now) == []
    assert ledger.check(now) == [kind]


def test_a_return_starts_the_count_again():
    ledger = Ledger()
    assert [ledger.check(now) for now in (MISSING, FULL, MISSING)] == [[], [], []]
    assert ledger.check(MISSING) == ["vanished"]


def test_two_kinds_of_loss_in_a_row_confirm_each_other():
    ledger = Ledger()
    told = [ledger.check(now) for now in (MISSING, GATED, MISSING, GATED, MISSING)]
    assert told == [[], ["gated"], [], [], []]


@pytest.mark.parametrize(("now", "kind"), EVERY_LOSS)
def test_a_loss_stands_until_it_is_restored_which_needs_no_confirmation(now, kind):
    ledger = Ledger()
    ledger.after(now, now)
    assert ledger.watch.loss == kind
    assert ledger.run(FULL) == ["restored"]
    assert ledger.watch.loss is None


@pytest.mark.parametrize(
    ("answers", "kinds"),
    [
        ((EMPTY, FULL, FULL), ["released"]),
        ((MISSING, FULL), ["released"]),
        ((GATED, FULL), ["released"]),
        ((MISSING, EMPTY), []),
        ((MISSING, BLOCKED), []),
        ((PAGE, MISSING, PAGE), ["vanished", "restored"]),
        ((EMPTY, MISSING, EMPTY, FULL), ["vanished", "restored", "released"]),
        ((GATED, MISSING, GATED), ["vanished", "restored"]),
        ((FULL, MISSING, EMPTY, EMPTY, FULL), ["vanished", "emptied", "restored"]),
        ((FULL, MISSING, GATED, GATED, FULL), ["vanished", "gated", "restored"]),
        ((PAGE, MISSING, GATED), ["vanished", "gated"]),
        ((FULL, GATED, EMPTY, EMPTY), ["gated", "emptied"]),
        ((FULL, OTHER, FULL, FULL), ["replaced", "restored"]),
        ((FULL, OTHER, EMPTY), ["replaced", "emptied"]),
        ((FULL, OTHER_EMPTY, OTHER), ["replaced"]),
        ((FULL, MISSING, OTHER, OTHER, FULL), ["vanished", "replaced", "restored"]),
        ((EMPTY, MISSING, OTHER, OTHER), ["vanished", "replaced"]),
        ((FULL, REMADE), []),
        ((FULL, MISSING, REMADE), ["vanished", "restored"]),
        ((FULL, OTHER, REMADE), ["replaced", "restored"]),
    ],
)
def test_a_history(answers, kinds):
    assert Ledger(answers[0]).after(*answers[1:]) == kinds


def test_a_partial_release_says_so():
    ledger = Ledger(EMPTY)
    assert ledger.run(seen(DEMO, "- [ ] Training code")) == ["released"]
    assert ledger.events[0][1].startswith("Part of the work released")


@pytest.mark.parametrize(
    ("before", "now", "kinds"),
    [
        (FULL, replace(FULL, name="institute/ocean"), ["moved"]),
        (FULL, replace(FULL, name="Lab/Tidewater"), []),
        (FULL, replace(FULL, archived=True), ["archived"]),
        (replace(FULL, archived=True), FULL, []),
        (FULL, replace(FULL, license="mit"), ["relicensed"]),
        (replace(FULL, license="mit"), FULL, ["relicensed"]),
        (replace(FULL, license="mit"), replace(FULL, license="MIT"), []),
        (replace(FULL, tree=seen({"LICENSE": 900}).tree), replace(FULL, tree=None), []),
        (FULL, DECLARES_MIT, []),  # it is only read more deeply
        (DECLARES_MIT, replace(FULL, source=SourceFacts(declared_license="ISC")), ["relicensed"]),
        (FULL, released(1), ["new_release"]),
        (released(1), released(2, 1), ["new_release"]),
        (released(2, 1), released(1), []),
        (released(3), released(2), []),
        (replace(FULL, release_count=None), released(1), []),
        (FULL, replace(FULL, stars=900, commit="abcdef01"), []),
        (FULL, replace(OTHER, archived=True), []),
        (FULL, MISSING, []),
        (None, FULL, []),
    ],
)
def test_news(before, now, kinds):
    assert [kind for kind, _ in news(before, now)] == kinds


@pytest.mark.parametrize(
    ("watch", "before", "now", "kinds"),
    [
        (Watch(), FULL, FULL, []),
        (Watch(delivered=True), EMPTY, EMPTY, []),
        (Watch(delivered=True), EMPTY, FULL, ["released"]),
        (Watch(delivered=True, loss=ChangeKind.EMPTIED), FULL, FULL, []),
    ],
)
def test_what_older_rules_made_of_the_same_facts_is_no_change(watch, before, now, kinds):
    ledger = Ledger(before, watch)
    assert (ledger.after(now), ledger.watch.loss) == (kinds, None)


@pytest.mark.parametrize(
    ("before", "now", "older_format"),
    [
        (FULL, DECLARES_MIT, None),
        (replace(FULL, release_count=None), released(1), None),
        (replace(FULL, tree=None), EMPTY, None),
        (Observation(Status.SKIPPED), MISSING, None),
        (DECLARES_MIT, replace(FULL, source=SourceFacts(), license="mit"), 2),
    ],
)
def test_what_is_only_read_anew_is_taken_as_it_is(before, now, older_format):
    assert comparable(TARGET, before, now, older_format) is now


def test_what_was_not_read_before_is_no_part_of_a_new_commits_difference():
    now = replace(EMPTY, commit="abcdef01", source=SourceFacts(), people=("A. Author",))
    before = comparable(TARGET, FULL, now, older_format=2)
    assert (before.tree, before.source, before.people) == (FULL.tree, now.source, now.people)


@pytest.mark.parametrize(
    ("files", "has_delivered", "expected"),
    [
        (CODE | {"new.py": 900}, True, True),
        ({"bot.js": 900}, True, False),
        ({"README.md": "## METHOD: the code", "solve.c": 900}, False, True),
        ({"README.md": "# Casino bot", "bot.js": 900}, False, False),
    ],
)
def test_a_new_history_that_keeps_the_files_is_the_same_repository(files, has_delivered, expected):
    before = replace(FULL, repository_id="commit:1", readme="# Method\n\nCode coming soon.")
    now = replace(seen(files, repository_id="commit:2"), readme=files.get("README.md"))
    assert is_rewritten(before, now, has_delivered) == expected
    assert not is_rewritten(FULL, now, has_delivered)  # a host's own id leaves no doubt


@pytest.mark.parametrize(
    ("readme", "expected"), [("# Method", True), ('<div align="center">\n\n# Casino bot', False)]
)
def test_the_markup_above_a_placeholders_heading_is_not_its_title(readme, expected):
    before = seen({}, '<div align="center">\n\n# Method\n\n</div>', repository_id="commit:1")
    now = seen({"bot.js": 900}, readme, repository_id="commit:2")
    assert is_rewritten(before, now, has_delivered=False) == expected
