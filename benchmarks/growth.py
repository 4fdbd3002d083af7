"""Whether the cost of everyday work follows what has changed, and not what is stored."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from auditor.mentions import target_of
from auditor.model import Observation, Status, timestamp
from auditor.net.cassette import FORMAT
from auditor.store import links, observations, opened
from benchmarks.measuring import Figures, in_turns, measure
from benchmarks.papers import write_papers
from tests.driver import CODE, COMMAND, GH, auditor_in
from tests.standin import Repo, World

SMALL_COLLECTION = 80
PAPERS_OF_ONE_REPOSITORY = 30
DAYS = 365


def add(count: int = 50_000) -> Figures:
    """One more paper, and a check with nothing due, beside the same in a small collection."""
    (small_run, small_check), (run, check) = map(_everyday_work, (SMALL_COLLECTION, count))
    return {
        "add, seconds": run,
        "add, times the small collection": run / small_run,
        "check, seconds": check,
        "check, times the small collection": check / small_check,
    }


def _everyday_work(count: int) -> tuple[float, float]:
    with auditor_in(quota=10**9) as auditor:
        measure(auditor, *COMMAND, "run", write_papers(auditor.folder / "all.jsonl", count))
        runs = []
        for n in range(3):
            path = auditor.write({f"New {n}": f"Code is at {GH}/bulk/new{n}."})
            runs.append(measure(auditor, *COMMAND, "run", path)[0])
        return sorted(runs)[1], in_turns(3, auditor, [*COMMAND, "check"])[0][0]


def many_links(count: int = 1000) -> Figures:
    """One paper with many links, beside one with a tenth of them."""
    seconds = []
    for size in (count // 10, count):
        with auditor_in() as auditor:
            text = " ".join(f"Code is at {GH}/bulk/r{n}." for n in range(size))
            seconds.append(measure(auditor, *COMMAND, "run", auditor.write({"Many": text}))[0])
    return {"seconds": seconds[1], "times a tenth of the links": seconds[1] / seconds[0]}


def large_repository(count: int = 15_000) -> Figures:
    """`report` where many papers link one large repository, beside one paper that does."""
    files = CODE | {f"part{n % 10}/module{n}.py": 4000 for n in range(count)}
    seconds = []
    for papers in (1, PAPERS_OF_ONE_REPOSITORY):
        with auditor_in(World([Repo("lab/large", files)])) as auditor:
            auditor.run({f"Paper {n}": f"Code is at {GH}/lab/large." for n in range(papers)})
            seconds.append(in_turns(5, auditor, [*COMMAND, "report"])[0][0])
    return {"seconds": seconds[1], "times one paper": seconds[1] / seconds[0]}


def history(count: int = 5000) -> Figures:
    """The database after a year in which every link's stars changed every day."""
    start = datetime(2030, 1, 1, tzinfo=UTC)
    with TemporaryDirectory() as folder:
        path = Path(folder, "audit.db")
        with opened(path, create=True) as db:
            targets = [links.target_id(db, target_of(f"{GH}/bulk/r{n}")) for n in range(count)]
            for day in range(DAYS):
                now = timestamp(start + timedelta(days=day))
                with db.writing():
                    for target in targets:
                        stars = 1000 + target + day
                        seen = Observation(Status.AVAILABLE, stars=stars, forks=stars // 10)
                        observations.record(db, target, seen, now, FORMAT)
            rows = db.value("SELECT count(*) FROM link_history")
        return {"database MB": path.stat().st_size / 1e6, "rows of link_history": rows}
