"""Keeps the crawl to the links that the version which recorded an old cassette also found."""

import re
from urllib.parse import unquote, urlsplit

from auditor.common import urls
from auditor.model import Kind, Target
from auditor.net import Client

# These were asked through an API, so the cassette holds other addresses than theirs.
FIRST_APIS = re.compile(r"zenodo|//gitlab\.com/|//anonymous\.4open\.science/", re.IGNORECASE)


def lacks(client: Client, target: Target) -> bool:
    """Whether an old cassette is being replayed, and nothing in it is about the target."""
    cassette = client.cassette
    if not (cassette and cassette.replaying and client.predates(2)):
        return False
    if target.kind is not Kind.WEB:
        return not cassette.holds(*target.name.split("/"))
    path = unquote(urlsplit(target.url).path).rstrip("/")
    return not (FIRST_APIS.search(target.url) or cassette.holds(target.name, path))


def is_spelt_out(target: Target, written: str) -> bool:
    """Whether the paper gives the very address, so that any version would have asked about it.

    An accession number or a repaired address may be today's reading alone.
    """
    address, written = urls.bare(target.url).lower(), written.lower().removesuffix(".git")
    return written.rstrip("/").endswith(address.rstrip("/"))
