"""Fetches the papers that the inputs name by an id, a query or a day."""

from collections.abc import Callable, Coroutine, Iterable, Iterator
from typing import Any, TypeVar

from auditor.audit.network import Network
from auditor.model import Paper, Record
from auditor.sources import Address, AddressKind

PAGE = 100
QUERY_LIMIT = 200

T = TypeVar("T")
StoredPaper = Callable[[str], Paper | None]


class Fetcher:
    """Replaces each address among the inputs by its papers, and keeps the inputs' order."""

    def __init__(self, network: Network, limit: int | None, warn: Callable[[str], None]) -> None:
        self.fetched: set[str | None] = set()  # arXiv ids; the caller takes out those it has saved
        self._network = network
        self._limit = limit
        self._warn = warn

    def resolve(
        self, items: Iterable[Record | Address], stored: StoredPaper
    ) -> Iterator[Record | Paper]:
        ids: list[str] = []
        for item in items:
            if isinstance(item, Address) and item.kind in _ONE_PAPER:
                ids.append(item.value)
                if len(ids) == PAGE:
                    yield from self._by_id(ids, stored)
                continue
            if ids:
                yield from self._by_id(ids, stored)
            if not isinstance(item, Address):
                yield item
            elif item.kind is AddressKind.ARXIV_QUERY:
                yield from self._search(item.value)
            else:
                yield from self._day(item.value)
        yield from self._by_id(ids, stored)

    def _by_id(self, ids: list[str], stored: StoredPaper) -> Iterator[Record | Paper]:
        """Yields the papers of a batch of arXiv ids, and empties `ids`."""
        known = {name: stored(name) for name in ids}
        ids.clear()
        wanted = [name for name, paper in known.items() if paper is None]
        records = self._ask("arXiv", self._network.remote.by_id(wanted)) if wanted else {}
        self.fetched.update(records or ())
        for name, paper in known.items():
            if found := paper or (records or {}).get(name):
                yield found
            elif records is not None:
                self._warn(f"{name}: arXiv knows no paper with this id")

    def _search(self, query: str) -> Iterator[Record]:
        limit = self._limit or QUERY_LIMIT
        for start in range(0, limit, PAGE):
            most = min(PAGE, limit - start)
            records = self._ask("arXiv", self._network.remote.search(query, start, most))
            if records == [] and not start:
                self._warn(f"arxiv:{query}: no paper matches")
            yield from records or ()
            if len(records or ()) < most:
                return
        if not self._limit:
            self._warn(f"arxiv:{query}: read the newest {limit} papers; --limit takes more")

    def _day(self, date: str) -> Iterator[Record]:
        records = self._ask("Hugging Face", self._network.remote.day(date))
        if records == []:
            self._warn(f"{date}: Hugging Face lists no daily papers for this date")
        yield from records or ()

    def _ask(self, service: str, work: Coroutine[Any, Any, T]) -> T | None:
        """Runs a request. With no answer it gives None, and the run counts as unfinished."""
        from auditor.net import Unanswered

        try:
            return self._network.run(work)
        except Unanswered as failure:
            self._network.client.unfinished.setdefault(service, str(failure))
            return None


_ONE_PAPER = (AddressKind.ARXIV_ID, AddressKind.HUB_PAPER)
