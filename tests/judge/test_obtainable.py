import pytest

from auditor.common.rules import URL, Example
from auditor.judge.examples import DEMO, SOON, repository, with_readme
from auditor.judge.obtainable import obtainable
from auditor.model import Item
from tests.rules.examples import case_of


@pytest.mark.parametrize(
    "files, found",
    [
        (repository(SOON, {"tides.csv": 5_000_000}), {Item.DATA}),
        (repository(SOON, {"best.pth": 5_000_000}), {Item.WEIGHTS}),
        (with_readme("- [ ] Release the training code", DEMO), {Item.CODE}),
    ],
)
def test_a_partial_release_gives_only_what_its_files_are(files, found):
    assert obtainable(case_of(Example(f"It is available at {URL}.", files))) == found
