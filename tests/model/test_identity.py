"""The database and the job that only reads must agree on what is one paper."""

import io
import json

import pytest

from auditor.audit.inputs import paper_of
from auditor.audit.links import PaperSpool
from auditor.model import FoundIn, Passage, Record, text_digest
from auditor.report.json import paper_row
from auditor.store import opened, papers

TEXT = "We route each cell of an ocean model to one of a few experts, and skip the calm ones. " * 2
OTHER = "A boat learns to come alongside a pier from forty approaches that a pilot recorded. " * 2
TITLE = "Sparse routing for ocean models"


def record(abstract=TEXT, comment=None, **facts):
    passages = [Passage(FoundIn.ABSTRACT, abstract)] if abstract else []
    passages += [Passage(FoundIn.COMMENT, comment, "comment")] if comment else []
    return Record(tuple(passages), **facts)


@pytest.fixture(params=["database", "spool"])
def read(request, tmp_path):
    def through_database(*records):
        with opened(tmp_path / "audit.db", create=True) as db:
            papers.save(db, map(paper_of, records))
            numbers = [row[0] for row in db.rows("SELECT number FROM papers ORDER BY number")]
            return [paper_row(papers.load(db, number)) for number in numbers]

    def through_spool(*records):
        spool = PaperSpool(io.BytesIO(), False, lambda _: None)
        for each in records:
            spool.add(paper_of(each))
        return list(map(json.loads, spool.lines()))

    return through_database if request.param == "database" else through_spool


def test_the_digest_never_changes():
    assert text_digest("Tides", "Schrödinger’s tide.") == "63b79fc7470e5c6d"


def test_case_wrapping_and_punctuation_make_no_new_paper(read):
    assert len(read(record(), record(TEXT.upper().replace(" ", "\n").replace(",", "")))) == 1


def test_an_id_learnt_later_is_an_alias(read):
    [paper] = read(record(), record(arxiv_id="2501.00001", title=TITLE))
    assert paper["id"] == text_digest(None, TEXT)
    assert (paper["arxiv_id"], paper["title"]) == ("2501.00001", TITLE)


def test_a_record_with_both_ids_joins_two_papers(read):
    by_doi, by_id = record(doi="10.1/a"), record(OTHER, "Code: github.com/a/b", arxiv_id="2501.1")
    [paper] = read(by_doi, by_id, record(doi="10.1/a", arxiv_id="2501.1"))
    assert (paper["id"], paper["artifacts"][0]["key"]) == ("10.1/a", "github:a/b")


def test_a_revision_without_ids_is_known_by_its_title(read):
    revised = record(f"{TEXT} Code is at https://github.com/a/b.", title=TITLE)
    [paper] = read(record(title=TITLE), revised)
    assert paper["claim"] == "released"


@pytest.mark.parametrize(
    "pair",
    [
        (record(title="Editorial"), record(OTHER, title="Editorial")),
        (record("No abstract.", title="Tides"), record("No abstract.", title="Waves")),
        (record(arxiv_id="2501.00001"), record(arxiv_id="2501.00002")),
        (record(doi="10.1/a"), record(doi="10.1/b")),
    ],
    ids=["one title", "one stock abstract", "two arXiv ids", "two DOIs"],
)
def test_namesakes_stay_apart(read, pair):
    assert len({paper["id"] for paper in read(*pair)}) == 2
