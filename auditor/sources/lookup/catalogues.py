"""Looks papers up by DOI, PMID or PMC id, in Europe PMC, Crossref and DataCite."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple, TypeVar
from urllib.parse import quote, urlencode

from auditor.model import Record
from auditor.model.article_types import ARTICLE_TYPE, other_than_research
from auditor.net import MEGABYTE, Client, Reply, Request, Service, Unanswered
from auditor.sources.columns import AUTHORS_COMMENT, record_of
from auditor.sources.json_fields import people, update_type
from auditor.sources.lookup.addresses import Address, AddressKind

EUROPE_PMC = Service("Europe PMC", "https://www.ebi.ac.uk", width=4, pace=(10, 1.0))
CROSSREF = Service("Crossref", "https://api.crossref.org", width=1, pace=(1, 1.0))  # for lists
DATACITE = Service("DataCite", "https://api.datacite.org", width=1, pace=(500, 300.0))

BATCH = 25  # ids in a request, which keeps its address near 2,000 characters or less
MAX_FULL_TEXT_BYTES = 30 * MEGABYTE

_EUROPE_PMC_API = f"{EUROPE_PMC.root}/europepmc/webservices/rest"
_TERMS = {
    AddressKind.DOI: 'DOI:"{}"',
    AddressKind.PMID: "(EXT_ID:{} AND SRC:MED)",
    AddressKind.PMC_ID: "PMCID:{}",
}
_SPECIAL = re.compile(r'["\\]')  # in a quoted term
_CROSSREF_FIELDS = "DOI,title,subtitle,author,abstract,issued,container-title,update-to"


T = TypeVar("T")


class NotServed(Exception):
    """Europe PMC lists a full text and answers 500 for it, as it may do for good."""


class CatalogueEntry(NamedTuple):
    """A catalogue's record of a paper."""

    record: Record
    full_text: str | None = None  # the PMC id, if Europe PMC may hand out the whole article
    is_whole: bool = True  # False where the next run may get more


class Catalogues:
    """Each method asks for one batch, and raises `Unanswered` if its service gives no answer."""

    def __init__(self, client: Client) -> None:
        self._client = client

    async def europe_pmc(self, ids: Sequence[Address]) -> dict[Address, CatalogueEntry]:
        terms = (_TERMS[paper.kind].format(_SPECIAL.sub(r"\\\g<0>", paper.value)) for paper in ids)
        query = {"query": " OR ".join(terms), "resultType": "core", "format": "json"}
        url = f"{_EUROPE_PMC_API}/search?{urlencode(query)}&pageSize={4 * BATCH}"
        reply = await self._client.fetch(Request(EUROPE_PMC, url, hollow=_has_only_a_version))
        if reply.status == 400:  # one id that cannot be parsed fails the whole query
            if half := len(ids) // 2:
                return await self.europe_pmc(ids[:half]) | await self.europe_pmc(ids[half:])
            return {}
        found: dict[Address, CatalogueEntry] = {}
        articles = _expected(EUROPE_PMC, _at(reply.expect(), "resultList", "result"), list)
        # An article may be listed once for each source. The fullest comes last, and stays.
        articles.sort(key=lambda row: (bool(_text(row, "pmcid")), bool(_text(row, "abstractText"))))
        for article in articles:
            if record := record_of(_from_europe_pmc(article)):
                pmc_id, is_open = _text(article, "pmcid"), _text(article, "isOpenAccess") == "Y"
                entry = CatalogueEntry(record, pmc_id if is_open else None)
                names = zip(_TERMS, (record.doi, _text(article, "pmid"), pmc_id), strict=True)
                found |= {Address(kind, name): entry for kind, name in names if name}
        return found

    async def full_text(self, pmc_id: str) -> bytes:
        """The article's JATS; empty if Europe PMC has none to give. Raises `NotServed`."""
        url = f"{_EUROPE_PMC_API}/{quote(pmc_id)}/fullTextXML"
        request = Request(EUROPE_PMC, url, "application/xml", most_bytes=MAX_FULL_TEXT_BYTES)
        request = replace(request, conclusive=lambda reply: reply.status == 500)
        reply = await self._client.fetch(request)
        if reply.status == 500:
            raise NotServed
        if reply.status not in (200, 404):
            raise reply.unexpected()
        return reply.body if reply.status == 200 else b""

    async def crossref(self, ids: Sequence[Address]) -> dict[Address, CatalogueEntry]:
        listed = _listed(ids)
        dois = ",".join(f"doi:{doi}" for doi in listed)
        query = urlencode({"filter": dois, "select": _CROSSREF_FIELDS, "rows": len(listed)})
        return await self._by_doi(
            CROSSREF, "works", query, ids, ("message", "items"), _from_crossref
        )

    async def datacite(self, ids: Sequence[Address]) -> dict[Address, CatalogueEntry]:
        query = urlencode({"ids": ",".join(_listed(ids)), "page[size]": BATCH})
        return await self._by_doi(DATACITE, "dois", query, ids, ("data",), _from_datacite)

    async def _by_doi(
        self,
        service: Service,
        path: str,
        query: str,
        ids: Sequence[Address],
        rows_at: tuple[str, ...],
        fields_of: Callable[[object], dict[str, str]],
    ) -> dict[Address, CatalogueEntry]:
        """Asks for a list of DOIs with `query`, and singly for those that it leaves out."""
        url, listed = f"{service.root}/{path}", _listed(ids)
        found: dict[str, dict[str, str]] = {}
        if listed and (body := await self._get(service, f"{url}?{query}")) is not None:
            rows = map(fields_of, _expected(service, _at(body, *rows_at), list))
            found = {fields["doi"].lower(): fields for fields in rows}
            ids = [doi for doi in ids if doi.value not in listed]
        for doi in ids:
            # The DOI's own slashes are escaped, so that `..` in it leads nowhere.
            prefix, _, suffix = doi.value.partition("/")
            body = await self._get(service, f"{url}/{prefix}/{quote(suffix, safe='')}")
            if body is not None:
                found[doi.value] = fields_of(_expected(service, _at(body, rows_at[0]), dict))
        return {
            Address(AddressKind.DOI, doi): CatalogueEntry(record)
            for doi, fields in found.items()
            if (record := record_of(fields, AUTHORS_COMMENT))
        }

    async def _get(self, service: Service, url: str) -> object:
        """A reply's JSON; None if the service knows no such thing or refuses the query."""
        reply = await self._client.fetch(Request(service, url))
        return None if reply.status in (400, 404) else _expected(service, reply.expect(), dict)


def _has_only_a_version(reply: Reply) -> bool:
    """Now and then, Europe PMC answers a search with nothing but the version of its API."""
    return reply.status == 200 and bool(reply.member("version")) and len(reply.json()) == 1


def _listed(ids: Sequence[Address]) -> list[str]:
    """The DOIs to ask for in one list, if there are several. A comma would split the list."""
    dois = [doi.value for doi in ids if "," not in doi.value]
    return dois if len(dois) > 1 else []


def _expected(service: Service, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise Unanswered(f"{service.name}'s reply was not in the form expected.")
    return value


def _at(value: Any, *path: str | int) -> Any:
    """What stands at a path of keys and positions in JSON, or None."""
    try:
        return reduce(getitem, path, value)
    except (LookupError, TypeError):
        return None


def _text(value: object, *path: str | int) -> str:
    found = _at(value, *path)
    return str(found) if isinstance(found, str | int) else ""


def _from_europe_pmc(article: object) -> dict[str, str]:
    types = _at(article, "pubTypeList", "pubType")
    return {
        "title": _text(article, "title").removesuffix("."),
        "abstract": _text(article, "abstractText"),
        "authors": people(_at(article, "authorList", "author")),
        "id": _text(article, "pmid"),
        "doi": _text(article, "doi"),
        "date": _text(article, "firstPublicationDate") or _text(article, "pubYear"),
        "venue": _text(article, "journalInfo", "journal", "title"),
        ARTICLE_TYPE: other_than_research(";".join(map(str, types)) if type(types) is list else ""),
    }


def _from_crossref(work: object) -> dict[str, str]:
    date = (_text(work, "issued", "date-parts", 0, n) for n in range(3))
    return {
        "title": ": ".join(filter(None, (_text(work, "title", 0), _text(work, "subtitle", 0)))),
        "abstract": _text(work, "abstract"),
        "authors": people(_at(work, "author")),
        "doi": _text(work, "DOI"),
        "date": "-".join(filter(None, date)),
        "venue": _text(work, "container-title", 0),
        ARTICLE_TYPE: update_type(work),
    }


def _from_datacite(resource: object) -> dict[str, str]:
    """For an arXiv paper, the description of type `Other` is the authors' comment."""
    work = _at(resource, "attributes")

    def first(name: str, kind: str) -> str:
        items = _expected(DATACITE, _at(work, f"{name}s") or [], list)
        return next((_text(item, name) for item in items if _at(item, f"{name}Type") == kind), "")

    date = first("date", "Submitted") or first("date", "Issued")
    return {
        "title": _text(work, "titles", 0, "title"),
        "abstract": first("description", "Abstract"),
        "comment": first("description", "Other"),
        "authors": people(_at(work, "creators")),
        "doi": _text(work, "doi"),
        "date": date or _text(work, "publicationYear"),
    }
