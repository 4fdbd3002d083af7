"""`auditor run`: reads papers, checks their links, and writes the reports."""

from array import array
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import cache
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from auditor.audit.discovery import Discovery
from auditor.audit.inputs import InputStream
from auditor.audit.lookup import ids_of
from auditor.audit.network import Network
from auditor.audit.report import adopt, prepare, publish
from auditor.audit.settings import Access, Inputs, Paths, RunSummary
from auditor.audit.sync import InputFiles
from auditor.crawl import AnswerTally, Crawler
from auditor.identity.intake import Intake
from auditor.model import AuditError, Paper, Progress, earlier, fresh_since, timestamp
from auditor.sources.reader import STANDARD_INPUT
from auditor.store import Database, access_keys, ledger, observations, opened, papers
from auditor.store.queue import WorkQueue

BATCH = 500


def run_audit(
    inputs: Inputs, files: Paths, access: Access, discover: bool, progress: Progress
) -> RunSummary:
    """Runs an audit. A cassette that it records can be replayed with a new database.

    What a database knows already is not asked, and so not recorded. The audit is then repeated in
    a new database, which asks only for what the cassette still lacks.
    """
    if not (access.record and files.db.exists()):
        return _audit(inputs, files, access, discover, progress)
    if any(map(_is_pipe, inputs.names)):
        raise AuditError("--record can read from a pipe only with a new --db. Or name a file.")
    since = earlier(timestamp(datetime.now(UTC)), access.max_age)
    summary = _audit(inputs, files, access, discover, progress)
    if summary.unfinished:  # the same command resumes, and completes the cassette then
        return summary
    progress.warn = lambda message: None  # each warning has been given once
    with TemporaryDirectory() as folder:
        new = Paths(Path(folder, "audit.db"), overrides=files.overrides)
        again = _audit(inputs, new, replace(access, reuse_since=since), discover, progress)
    return replace(summary, unfinished=again.unfinished)


def _is_pipe(name: object) -> bool:
    """Whether the input can be read only once."""
    with suppress(OSError):  # a long query is no file's name
        return isinstance(name, str) and (name == STANDARD_INPUT or Path(name).is_fifo())
    return False


def _audit(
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
        if exists:
            observations.forget_future(database(), network.client.now())
        found = stream.papers_and_files(
            lambda name: papers.fetched_since(database(), name, since) if exists else None
        )
        if (first := next(found, None)) is None:
            return RunSummary({}, unfinished=network.unfinished)

        db = database()
        queue = WorkQueue(db, everything=False, own_only=access.own_only)
        input_files, dropped = InputFiles(db, files.db, inputs.sync), 0
        _save_papers(db, queue, chain([first], found), stream, input_files, network.client.now())
        if inputs.sync and stream.was_read_whole:
            dropped = input_files.remove_dropped(inputs.names, progress.warn)
        elif inputs.sync:
            progress.warn("--sync removes nothing, because the input may not have been read whole")
        adopt(db, files, entries, progress)
        if discover:
            Discovery(db, network, stream.reader, progress).search(queue)
        with db.writing():
            for target in queue.awaited_targets():
                ledger.mark_appeared(db, target)
        return replace(
            crawl_and_publish(db, queue, network, files.out, progress, confirm=None),
            papers=array("q", queue.papers()),
            dropped=dropped,
            undiscovered=0 if discover else queue.count_undiscovered(),
        )


def _save_papers(
    db: Database,
    queue: WorkQueue,
    found: Iterator[tuple[Paper, str | None]],
    stream: InputStream,
    input_files: InputFiles,
    now: str,
) -> None:
    """Saves the stream's papers in batches, and notes which were looked up just now."""
    fetched = stream.fetcher.fetched
    intake = Intake(papers.StoredPapers(db), stream.warn, stream.is_ignored)
    while batch := list(islice(found, BATCH)):
        with db.writing():
            access_keys.restore(db, batch)
            numbers = []
            for paper, path in batch:
                number = intake.add(paper._replace(read_on=now[:10]))
                numbers.append(number)
                input_files.note(number, path)
                if fetched and (names := fetched.pop(ids_of(paper), None)):
                    papers.mark_fetched(db, number, now, names)
        queue.include(numbers)
    intake.finish()


def crawl_and_publish(
    db: Database,
    queue: WorkQueue,
    network: Network,
    out: Path | None,
    progress: Progress,
    confirm: int | None,
) -> RunSummary:
    tally = crawl(db, queue, network, progress, confirm)
    is_silence_expected = network.cassette and network.cassette.has_passed_over
    return replace(
        publish(db, queue, out, progress),
        unfinished=network.unfinished or ([] if is_silence_expected else tally.silences()),
        lacked_token=network.lacked_token,
        unanswered=tally.unanswered,
        unread_sources=tally.unread_sources,
        oldest_cached=None if network.access.replay else queue.oldest_cached(),
    )


def crawl(
    db: Database, queue: WorkQueue, network: Network, progress: Progress, confirm: int | None
) -> AnswerTally:
    """Checks the queue's links."""
    if network.cassette and network.cassette.note:
        db.set_setting("notice", network.cassette.note)  # so that every report shows it
    client, services, access = network.client, network.services, network.access
    crawler = Crawler(
        db, queue, client, services, progress, access.max_age, confirm, access.deep, access.archives
    )
    return network.run(crawler.crawl())
