"""`auditor run`: reads papers, checks their links, and writes the reports."""

from array import array
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from itertools import chain, islice

from auditor.audit.discovery import Discovery
from auditor.audit.inputs import InputStream
from auditor.audit.network import Network
from auditor.audit.report import prepare, publish
from auditor.audit.settings import Access, Inputs, Paths, RunSummary
from auditor.crawl import Crawler
from auditor.model import Paper, Progress, fresh_since
from auditor.store import Database, opened, overrides, papers
from auditor.store.queue import WorkQueue

BATCH = 500


def run_audit(
    inputs: Inputs, files: Paths, access: Access, discover: bool, progress: Progress
) -> RunSummary:
    entries = prepare(files, progress)
    with ExitStack() as stack:
        network = stack.enter_context(Network(access, progress))
        stream = stack.enter_context(InputStream(inputs, network, progress))
        since = fresh_since(network.client.now(), access.max_age)
        # Input that holds no paper must leave no new database behind.
        database = cache(lambda: stack.enter_context(opened(files.db, create=True)))
        exists = files.db.exists() and bool(database())
        if exists and access.record:
            progress.warn(f"{files.db} is not new, so the cassette will lack what it knows already")
        found = stream.papers(
            lambda name: papers.fetched_since(database(), name, since) if exists else None
        )
        if (first := next(found, None)) is None:
            return RunSummary({}, unfinished=network.unfinished)

        db = database()
        queue = WorkQueue(db, everything=False)
        _save(db, queue, chain([first], found), stream.fetcher.fetched, network.client.now())
        overrides.apply(db, entries, progress.warn)
        if discover:
            Discovery(db, network, stream.reader, progress).search(queue)
        crawl(db, queue, network, progress, confirm=None)
        summary = publish(db, queue, files.out, progress)
        return replace(
            summary,
            papers=array("q", queue.papers()),
            unfinished=network.unfinished,
            lacked_token=network.lacked_token,
        )


def crawl(
    db: Database, queue: WorkQueue, network: Network, progress: Progress, confirm: int | None
) -> None:
    """Checks the queue's links. A cassette's note is stored, so that every report shows it."""
    if network.cassette and network.cassette.note:
        db.set_setting("notice", network.cassette.note)
    client, services, access = network.client, network.services, network.access
    crawler = Crawler(db, queue, client, services, progress, access.max_age, confirm, access.deep)
    network.run(crawler.crawl())


def _save(
    db: Database, queue: WorkQueue, found: Iterator[Paper], fetched: set[str | None], now: str
) -> None:
    """Stores and queues the papers in batches, and notes which came from arXiv just now."""
    while batch := list(islice(found, BATCH)):
        with db.writing():
            numbers = papers.save(db, batch)
            for number, paper in zip(numbers, batch, strict=True):
                if paper.arxiv_id in fetched:
                    fetched.remove(paper.arxiv_id)
                    papers.mark_fetched(db, number, now)
        queue.include(numbers)
