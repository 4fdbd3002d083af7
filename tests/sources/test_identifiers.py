import pytest

from auditor.sources import identifiers


@pytest.mark.parametrize(
    ("text", "date"),
    [
        ("2025-01-16T09:00:00Z", "2025-01-16"),
        ("2025/1//", "2025-01"),
        ("Thu, 16 Jan 2025 00:00:00 -0500", "2025-01-16"),
        ("January 16, 2025", "2025-01-16"),
        ("16.01.2025", "2025-01-16"),
        ("1/16/2025", "2025-01-16"),
        ("01/02/2025", "2025"),
        ("45673", "2025-01-16"),
        ("2025-02-31", "2025-02"),
        ("forthcoming", None),
    ],
)
def test_a_date_is_as_exact_as_is_certain(text, date):
    assert identifiers.date(text) == date


@pytest.mark.parametrize(
    "text", ["10.1234/AB.c", "https://doi.org/10.1234%2Fab.c", "doi:10.1234/ab.c."]
)
def test_a_doi_has_one_spelling(text):
    assert identifiers.doi(text) == "10.1234/ab.c"


def test_artifact_sites_are_known_by_host_or_doi():
    named = [
        "see https://GitHub.com/a/b",
        "lab.github.io.",
        "10.5281/zenodo.7",
        "doi.org/10.4121/7",
    ]
    others = ["hf.co/papers/1", "huggingface.co/blog/a", "osf.io/preprints/a", "one digit. And/or"]
    assert list(filter(identifiers.names_artifact_site, named + others)) == named
