"""`--explain` names the rules behind each answer, and changes nothing else."""

import csv
import io
import subprocess

import pytest

from tests.driver import CODE, COMMAND, GH, SOON, auditor_in, read_rows
from tests.rules.examples import all_rules
from tests.standin import Repo, World


@pytest.fixture(scope="module")
def audited():
    with auditor_in(World([Repo("lab/tool", CODE), Repo("lab/soon", SOON)])) as auditor:
        linked = {name: f"Code is available at {GH}/lab/{name}." for name in ("tool", "soon")}
        auditor.run(linked | {"silent": "That is all."})
        yield auditor


def test_the_export_explains_every_answer_by_a_known_rule(audited):
    rows = read_rows(audited("export", "--explain").stdout)
    explanations = [row.pop("explanation") for row in rows]
    assert rows == audited.export()
    assert [list(dict.fromkeys(step["about"] for step in it)) for it in explanations] == [
        ["claim", "role", "content", "checklist", "item", "verdict"],
        ["claim", "role", "content", "item", "verdict"],
        ["claim", "verdict"],
    ]
    known = {rule.id for rule in all_rules()}
    assert all(step["rule"] in known and step["evidence"] for it in explanations for step in it)


def test_every_command_gives_the_same_steps(audited):
    row = read_rows(audited("export", "--explain").stdout)[0]
    steps = row["explanation"]
    of_text = [step for step in steps if step["about"] in ("claim", "role")]
    listed = read_rows(audited("links", "papers.jsonl", "--json", "--explain").stdout)
    assert listed[0]["explanation"] == of_text
    assert of_text[0]["rule"] in audited("links", "papers.jsonl", "--explain").stdout
    sheet = csv.DictReader(io.StringIO(audited("export", "--format", "csv", "--explain").stdout))
    for text in (audited("show", row["id"], "--explain").stdout, next(sheet)["explanation"]):
        assert all(step["rule"] in text for step in steps)
    assert steps[0]["rule"] not in audited("show", row["id"]).stdout


def test_a_new_process_gives_the_reason_of_every_rule(audited):
    command = [*COMMAND, "show", "tool", "--explain"]
    shown = " ".join(subprocess.check_output(command, cwd=audited.folder, text=True).split())
    named = [rule for rule in all_rules() if f" {rule.id} " in shown]
    assert len(named) > 4 and all(" ".join(rule.why.split()[:3]) in shown for rule in named)
