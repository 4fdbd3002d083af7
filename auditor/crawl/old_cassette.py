"""Keeps the crawl to the links that the version which recorded an old cassette also found."""

import re
from urllib.parse import unquote, urlsplit

from auditor.common import urls
from auditor.model import HUB_ITEMS, Kind, Target
from auditor.net import Cassette, Client

# These were asked through an API, so the cassette holds other addresses than theirs.
FIRST_APIS = re.compile(r"zenodo|//gitlab\.com/|//anonymous\.4open\.science/", re.IGNORECASE)


def lacks(client: Client, target: Target) -> bool:
    """Whether an old cassette is being replayed, and nothing in it is about the target."""
    if not (cassette := _replayed(client)):
        return False
    if target.kind in HUB_ITEMS and "/" not in target.name:  # once read with its next segment
        return not any(cassette.holds(f"/{target.name}{end}") for end in ("?", "/revision/"))
    if target.kind is not Kind.WEB:
        return not cassette.holds(*target.name.split("/"))
    path = unquote(urlsplit(target.url).path).rstrip("/")
    return not (FIRST_APIS.search(target.url) or cassette.holds(target.name, path))


def lacks_hints(client: Client, target: Target) -> bool:
    """Whether an old cassette is being replayed in which no copy of the target was looked for."""
    cassette = _replayed(client)
    return cassette is not None and not cassette.holds("//archive.", target.name)


def is_spelt_out(target: Target, written: str) -> bool:
    """Whether the paper gives the very address, so that any version would have asked about it.

    An accession number, a repaired address or a dataset viewer's may be today's reading alone.
    """
    address, written = urls.bare(target.url).lower(), written.lower().removesuffix(".git")
    return written.rstrip("/").endswith(address.rstrip("/")) and "/viewer" not in written


def _replayed(client: Client) -> Cassette | None:
    cassette = client.cassette
    return cassette if cassette and cassette.replaying and client.predates(2) else None
