"""Keeps the crawl to the links that the version which recorded an old cassette also found."""

import re
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

from auditor.common import urls
from auditor.model import HUB_ITEMS, Kind, Target
from auditor.net import Cassette, Client

# These were asked through an API, so the cassette holds other addresses than theirs.
FIRST_APIS = re.compile(r"zenodo|//gitlab\.com/|//anonymous\.4open\.science/", re.IGNORECASE)
ONCE_CUT_OFF = tuple(".,;:!")  # even from the end of an explicit link target
NOT_ASKED = "The cassette is from an older version, which did not find this address in the paper."


def lacks(client: Client, target: Target) -> bool:
    """Whether an old cassette is being replayed, and nothing in it is about the target."""
    if not (cassette := _replayed(client)):
        return False
    if target.kind in HUB_ITEMS and "/" not in target.name:  # once read with its next segment
        return not any(cassette.holds(f"/{target.name}{end}") for end in ("?", "/revision/"))
    if target.kind is not Kind.WEB:
        return not _holds_repository(cassette, target)
    path = unquote(urlsplit(target.url).path).rstrip("/")
    return not (FIRST_APIS.search(target.url) or cassette.holds(target.name, path))


def lacks_hints(client: Client, target: Target) -> bool:
    """Whether an old cassette is being replayed in which no copy of the target was looked for."""
    cassette = _replayed(client)
    return cassette is not None and not cassette.holds("//archive.", target.name)


def is_read_anew(client: Client, target: Target, spellings: Iterable[str]) -> bool:
    """Whether a target that the cassette lacks is today's reading, and not that of a new paper.

    Such are an accession number, a repaired address, and a name that had text glued to it.
    """
    cassette = _replayed(client)
    if cassette and target.kind is not Kind.WEB and cassette.holds(*target.name.split("/")):
        return True
    return not any(_is_spelt_out(target, written) for written in spellings)


def _is_spelt_out(target: Target, written: str) -> bool:
    address, written = urls.bare(target.url).lower(), written.lower().removesuffix(".git")
    return written.rstrip("/").endswith(address.rstrip("/")) and "/viewer" not in written


def _holds_repository(cassette: Cassette, target: Target) -> bool:
    """Whether the whole name was asked about, and not only one that has text glued to it."""
    *words, name = target.name.split("/")
    if target.path.endswith(ONCE_CUT_OFF):
        words.append(target.path.rpartition("/")[2])
    wholes = (f'"{name}"', *(f"/{name}{end}" for end in '?/ "'))
    return any(cassette.holds(whole, *words) for whole in wholes)


def _replayed(client: Client) -> Cassette | None:
    cassette = client.cassette
    return cassette if cassette and cassette.replaying and client.predates(2) else None
