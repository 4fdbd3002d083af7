"""Looks for where a lost link's content may be. Nothing here changes a status."""

import asyncio
from collections.abc import Callable, Iterable

from auditor import judge
from auditor.hosts import Hosts
from auditor.model import Leads, Progress, Target
from auditor.store import Database, observations
from auditor.store.queue import Standing

BATCH = 20
MOST_SEARCHES = 1000  # in one run: the archives are slow, and the next run goes on from there


async def search(
    db: Database,
    hosts: Hosts,
    pages: Iterable[list[Standing]],
    now: Callable[[], str],
    progress: Progress,
) -> None:
    progress.begin("Looking for leads")
    for page in pages:
        progress.expect(len(page))
        for start in range(0, len(page), BATCH):
            batch = page[start : start + BATCH]
            found = [(Leads(), False)] * len(batch)
            if progress.done < MOST_SEARCHES:
                found = await _leads(hosts, [standing.target for standing in batch])
            with db.writing():
                for standing, (leads, complete) in zip(batch, found, strict=True):
                    observations.record_leads(db, standing.id, leads, now(), complete)
            progress.advance(len(batch))


async def _leads(hosts: Hosts, targets: list[Target]) -> list[tuple[Leads, bool]]:
    """For each target, its leads and whether every service answered."""
    neighbours, copies = await asyncio.gather(
        hosts.neighbours(targets), asyncio.gather(*map(hosts.archived_copy, targets))
    )
    return [
        (Leads(_likely(target, others or []), copy), answered and others is not None)
        for target, others, (copy, answered) in zip(targets, neighbours, copies, strict=True)
    ]


def _likely(target: Target, addresses: list[str]) -> str | None:
    by_name = {address.rpartition("/")[2]: address for address in addresses}
    return by_name.get(judge.nearest_name(target.name.rpartition("/")[2], list(by_name)) or "")
