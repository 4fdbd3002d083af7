"""Whatever the authors do, and in whatever order, each fall of a verdict is told exactly once."""

from contextlib import ExitStack

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from auditor.model import LOSSES
from tests.driver import CODE, GH, HF, SOON, WEIGHTS, auditor_in
from tests.standin import HubRepo, Page, Release, Repo, World

HOSTS = {"api.github.com", "huggingface.co", "tool.example"}
PAPER = {"tool": "Code and pretrained models are available at https://tool.example/."}
GIVES = {"available": 2, "partial": 1}
ACTS = [
    *("delete", "replace", "empty", "drop the button", "drop the release"),
    *("delete the model", "gate the model", "unlink the model"),
]


class Watching(RuleBasedStateMachine):
    """A page leads to a repository, whose weights are in a release or on the Hub."""

    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.auditor = self.stack.enter_context(auditor_in(World()))

    def teardown(self):
        self.stack.close()

    @initialize(without=st.sampled_from(["drop the release", "unlink the model", None]))
    def publish(self, without):
        self.done = {without}
        self.build()
        self.auditor.run(PAPER)
        assert self.verdict() == "available"

    @rule(
        acts=st.sets(st.sampled_from(ACTS), min_size=1, max_size=2),
        first=st.sampled_from([None, "run", "outage"]),
    )
    def do_or_undo(self, acts, first):
        before, known = self.verdict(), len(self.losses())
        self.done ^= acts
        self.build()
        if first == "run":
            self.auditor("run", "papers.jsonl", "--max-age", "0")
        elif first == "outage":
            self.auditor.web.down |= HOSTS
            self.auditor.check("--confirm", "1", "--max-wait", "0", exits=(3,))
            self.auditor.web.down -= HOSTS
            assert self.verdict() == before
        exits = [self.auditor.check(exits=(0, 1)).returncode for _ in range(2)]
        new = self.losses()[known:]
        assert exits == [0, bool(new)]
        assert len({key for _, key in new}) == len(new) <= len(acts)
        if GIVES.get(self.verdict(), 0) < GIVES.get(before, 0):
            assert new, f"{before} fell to {self.verdict()} in silence"
        assert "No changes." in self.auditor.check("--confirm", "1").stdout

    def build(self):
        done, world = self.done, self.auditor.web.world
        readme = "# tool\n" + f"Our weights are at {HF}/lab/tool" * ("unlink the model" not in done)
        repo = Repo("lab/tool", SOON if "empty" in done else CODE | {"README.md": readme})
        repo.id += "replace" in done
        if not done & {"drop the release", "empty"}:
            repo.releases = [Release("v1", {"model.pt": 500_000_000})]
        model = HubRepo("lab/tool", files=WEIGHTS, gated="gate the model" in done and "manual")
        button = f'<a href="{GH}/lab/tool">Code</a>' * ("drop the button" not in done)
        world.repos[:] = [repo] * ("delete" not in done)
        world.hub[:] = [model] * ("delete the model" not in done)
        world.pages["tool.example"] = Page(f"<title>tool</title><h1>tool</h1>{button}")

    def verdict(self):
        return self.auditor.sql("SELECT verdict FROM paper_results")[0][0]

    def losses(self):
        rows = self.auditor.sql("SELECT kind, target FROM changes ORDER BY id")
        return [row for row in rows if row[0] in LOSSES]


def test_every_fall_from_a_delivering_verdict_is_told_exactly_once():
    quick = settings(
        max_examples=6,
        stateful_step_count=6,
        derandomize=True,
        deadline=None,
        phases=[Phase.generate],  # shrinking would take minutes, and six steps are few
    )
    run_state_machine_as_test(Watching, settings=quick)
