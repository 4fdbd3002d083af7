"""Looks papers up by DOI, PMID or PMC id, in Europe PMC, Crossref and DataCite."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, urlencode

import msgspec

from auditor.model import Record
from auditor.net import MEGABYTE, Client, Reply, Request, Service, Unanswered
from auditor.sources.columns import record_of
from auditor.sources.lookup.addresses import Address, AddressKind

EUROPE_PMC = Service("Europe PMC", "https://www.ebi.ac.uk", width=4, pace=(10, 1.0))
CROSSREF = Service("Crossref", "https://api.crossref.org", width=1, pace=(5, 1.0))
DATACITE = Service("DataCite", "https://api.datacite.org", width=1, pace=(500, 300.0))

BATCH = 25  # ids in a request, which keeps its address near 2,000 characters or less
MAX_FULL_TEXT_BYTES = 30 * MEGABYTE

_EUROPE_PMC_API = f"{EUROPE_PMC.root}/europepmc/webservices/rest"
_TERMS = {
    AddressKind.DOI: 'DOI:"{}"',
    AddressKind.PMID: "(EXT_ID:{} AND SRC:MED)",
    AddressKind.PMC_ID: "PMCID:{}",
}
_CROSSREF_FIELDS = "DOI,title,subtitle,abstract,issued,container-title"

T = TypeVar("T")


class CatalogueEntry(NamedTuple):
    """A catalogue's record of a paper."""

    record: Record
    full_text: str | None = None  # the PMC id, if Europe PMC may hand out the whole article
    is_whole: bool = True  # False where the next run may get more


class _Journal(msgspec.Struct):
    title: str | None = None


class _JournalInfo(msgspec.Struct):
    journal: _Journal | None = None


class _Article(msgspec.Struct, rename="camel"):
    pmid: str | None = None
    pmcid: str | None = None
    doi: str | None = None
    title: str | None = None
    abstract_text: str | None = None
    first_publication_date: str | None = None
    pub_year: str | None = None
    journal_info: _JournalInfo | None = None
    is_open_access: str | None = None


class _Articles(msgspec.Struct):
    result: list[_Article] = []


class _Search(msgspec.Struct, rename="camel"):
    result_list: _Articles


class _Issued(msgspec.Struct, rename="kebab"):
    date_parts: list[list[int | None]] = []


class _Work(msgspec.Struct, rename="kebab"):
    doi: str = msgspec.field(name="DOI")
    title: list[str] = []
    subtitle: list[str] = []
    abstract: str | None = None
    issued: _Issued | None = None
    container_title: list[str] = []


class _Works(msgspec.Struct):
    items: list[_Work]


class _Attributes(msgspec.Struct, rename="camel"):
    doi: str
    titles: list[dict[str, Any]] | None = None
    descriptions: list[dict[str, Any]] | None = None
    dates: list[dict[str, Any]] | None = None
    publication_year: int | str | None = None


class _Resource(msgspec.Struct):
    attributes: _Attributes


class Catalogues:
    """Each method asks for one batch, and raises `Unanswered` if its service gives no answer."""

    def __init__(self, client: Client) -> None:
        self._client = client

    async def europe_pmc(self, ids: Sequence[Address]) -> dict[Address, CatalogueEntry]:
        terms = (_TERMS[it.kind].format(_escaped(it.value)) for it in ids)
        query = {"query": " OR ".join(terms), "resultType": "core", "format": "json"}
        url = f"{_EUROPE_PMC_API}/search?{urlencode(query)}&pageSize={4 * BATCH}"
        reply = await self._client.fetch(Request(EUROPE_PMC, url))
        if reply.status == 400:  # one id that cannot be parsed fails the whole query
            halves = (ids[: len(ids) // 2], ids[len(ids) // 2 :]) if len(ids) > 1 else ()
            return {it: e for half in halves for it, e in (await self.europe_pmc(half)).items()}
        found: dict[Address, CatalogueEntry] = {}
        articles = _parsed(EUROPE_PMC, reply, _Search).result_list.result
        # An article may be listed once for each source. The fullest comes last, and stays.
        for article in sorted(articles, key=lambda it: (bool(it.pmcid), bool(it.abstract_text))):
            if record := _from_europe_pmc(article):
                entry = CatalogueEntry(
                    record, article.pmcid if article.is_open_access == "Y" else None
                )
                names = zip(_TERMS, (record.doi, article.pmid, article.pmcid), strict=True)
                found |= {Address(kind, name): entry for kind, name in names if name}
        return found

    async def full_text(self, pmc_id: str) -> bytes:
        """The article's JATS; empty if Europe PMC has none to give."""
        url = f"{_EUROPE_PMC_API}/{quote(pmc_id)}/fullTextXML"
        request = Request(EUROPE_PMC, url, "application/xml", most_bytes=MAX_FULL_TEXT_BYTES)
        reply = await self._client.fetch(request)
        if reply.status not in (200, 404):
            raise reply.unexpected()
        return reply.body if reply.status == 200 else b""

    async def crossref(self, ids: Sequence[Address]) -> dict[Address, CatalogueEntry]:
        listed, single = _listed_and_single(ids)
        found: dict[Address, Record | None] = {}
        if listed:
            dois = ",".join(f"doi:{it.value}" for it in listed)
            query = {"filter": dois, "select": _CROSSREF_FIELDS, "rows": len(listed)}
            if works := await self._get(CROSSREF, f"works?{urlencode(query)}", "message", _Works):
                found = {_address(work.doi): _from_crossref(work) for work in works.items}
            else:
                single = list(ids)
        for it in single:
            if work := await self._get(CROSSREF, f"works/{_in_path(it)}", "message", _Work):
                found[it] = _from_crossref(work)
        return {it: CatalogueEntry(record) for it, record in found.items() if record}

    async def datacite(self, ids: Sequence[Address]) -> dict[Address, CatalogueEntry]:
        listed, single = _listed_and_single(ids)
        found: dict[Address, Record | None] = {}
        if listed:
            query = urlencode({"ids": ",".join(it.value for it in listed), "page[size]": BATCH})
            rows = await self._get(DATACITE, f"dois?{query}", "data", list[_Resource])
            found = {_address(row.attributes.doi): _from_datacite(row) for row in rows or ()}
            single = list(ids) if rows is None else single
        for it in single:
            if row := await self._get(DATACITE, f"dois/{_in_path(it)}", "data", _Resource):
                found[it] = _from_datacite(row)
        return {it: CatalogueEntry(record) for it, record in found.items() if record}

    async def _get(self, service: Service, path: str, member: str, shape: type[T]) -> T | None:
        """One member of a reply; None if the service knows no such thing or refuses the query."""
        reply = await self._client.fetch(Request(service, f"{service.root}/{path}"))
        return None if reply.status in (400, 404) else _parsed(service, reply, shape, member)


def _parsed(service: Service, reply: Reply, shape: type[T], member: str | None = None) -> T:
    body = reply.expect()
    try:
        return msgspec.convert(reply.member(member) if member else body, shape)
    except msgspec.ValidationError:
        raise Unanswered(f"{service.name}'s reply was not in the form expected.") from None


def _listed_and_single(ids: Sequence[Address]) -> tuple[list[Address], list[Address]]:
    """The DOIs to ask for in one list, and the rest: a DOI with a comma would split a list."""
    listed = [it for it in ids if "," not in it.value]
    return (listed, [it for it in ids if "," in it.value]) if len(listed) > 1 else ([], list(ids))


def _address(doi: str) -> Address:
    return Address(AddressKind.DOI, doi.lower())


def _in_path(doi: Address) -> str:
    """The DOI as part of a path. Its own slashes are escaped, so `..` in it leads nowhere."""
    prefix, _, suffix = doi.value.partition("/")
    return f"{prefix}/{quote(suffix, safe='')}"


def _escaped(term: str) -> str:
    return term.replace("\\", "\\\\").replace('"', '\\"')


def _from_europe_pmc(article: _Article) -> Record | None:
    journal = article.journal_info.journal if article.journal_info else None
    return _record(
        title=(article.title or "").removesuffix("."),
        abstract=article.abstract_text,
        id=article.pmid,
        doi=article.doi,
        date=article.first_publication_date or article.pub_year,
        venue=journal and journal.title,
    )


def _from_crossref(work: _Work) -> Record | None:
    date = work.issued.date_parts[0] if work.issued and work.issued.date_parts else []
    return _record(
        title=": ".join(filter(None, work.title[:1] + work.subtitle[:1])),
        abstract=work.abstract,
        doi=work.doi,
        date="-".join(str(part) for part in date if part),
        venue=next(iter(work.container_title), None),
    )


def _from_datacite(resource: _Resource) -> Record | None:
    """For an arXiv paper, the description of type `Other` is the authors' comment."""
    it = resource.attributes
    texts = {
        str(d.get("descriptionType")): d.get("description") for d in (it.descriptions or [])[::-1]
    }
    dates = {str(d.get("dateType")): d.get("date") for d in (it.dates or [])[::-1]}
    return _record(
        title=it.titles[0].get("title") if it.titles else None,
        abstract=texts.get("Abstract"),
        comment=texts.get("Other"),
        doi=it.doi,
        date=dates.get("Submitted") or dates.get("Issued") or str(it.publication_year or ""),
    )


def _record(**fields: object) -> Record | None:
    return record_of({name: text if isinstance(text, str) else "" for name, text in fields.items()})
