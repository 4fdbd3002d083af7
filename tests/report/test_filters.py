import pytest

from auditor.model import Verdict
from auditor.report.filters import Filter
from tests.report.searches import PAPERS, SEARCHES


def found(papers=PAPERS, **conditions):
    return [n for n, paper in enumerate(papers) if Filter(**conditions).matches(paper)]


@pytest.mark.parametrize(("query", "expected"), SEARCHES)
def test_search(query, expected):
    assert found(search=query) == expected


def test_every_condition_must_hold_and_any_verdict_may():
    failing = {Verdict.BROKEN, Verdict.PROMISED}
    assert found(verdicts=failing) == [1, 2]
    assert found(verdicts=failing, where=[("year", "2024")]) == [2]
    assert found(verdicts=failing, where=[("year", "2024")], search="soren") == []


def test_a_column_is_compared_whole_and_without_case():
    papers = [
        PAPERS[0]._replace(columns={"track": "Vision"}, inputs=("a.csv", "b.csv")),
        PAPERS[0]._replace(columns={"track": "Vision and text"}),
        PAPERS[0],
    ]
    assert found(papers, where=[("track", "vision")]) == [0]
    assert found(papers, where=[("track", "")]) == [2]
    assert found(papers, where=[("input", "b.csv")]) == [0]
