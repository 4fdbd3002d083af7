"""Stores the papers of a run's inputs, and queues them."""

from collections.abc import Iterator
from itertools import islice

from auditor.audit.inputs import InputStream
from auditor.model import Paper
from auditor.store import Database, papers
from auditor.store.queue import WorkQueue

BATCH = 500


def save_papers(
    db: Database, queue: WorkQueue, found: Iterator[Paper], stream: InputStream, now: str
) -> None:
    """Saves the stream's papers in batches, and notes which were looked up just now."""
    fetched = stream.fetcher.fetched
    while batch := list(islice(found, BATCH)):
        with db.writing():
            numbers = papers.save(db, batch)
            for number, paper in zip(numbers, batch, strict=True):
                if paper.arxiv_id in fetched:
                    fetched.remove(paper.arxiv_id)
                    papers.mark_fetched(db, number, now)
        queue.include(numbers)
