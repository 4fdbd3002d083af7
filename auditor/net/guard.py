"""Refuses addresses off the public web, because links come from strangers."""

import asyncio
import ipaddress
import socket
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache

from auditor.net.exchange import PrivateAddress

Resolver = Callable[[str], Awaitable[list[str]]]
IPAddress = ipaddress.IPv4Address | ipaddress.IPv6Address

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
# In the loop's own few threads, names that hang would make sound ones time out behind them.
_LOOKUPS = ThreadPoolExecutor(128, "resolver")


async def resolve(host: str) -> list[str]:
    """Give a name's addresses, IPv4 first: many machines have IPv6 but no route for it."""
    lookup = _LOOKUPS.submit(socket.getaddrinfo, host, None, type=socket.SOCK_STREAM)
    found = await asyncio.wrap_future(lookup)
    return sorted(dict.fromkeys(str(entry[4][0]) for entry in found), key=lambda ip: ":" in ip)


def require_public(host: str) -> None:
    """Refuse `localhost` and every literal address that is not global. Resolves no name."""
    name = host.lower().rstrip(".")
    address = _literal(name)
    if name.rpartition(".")[2] == "localhost" or (address and not _is_global(address)):
        raise PrivateAddress("The address is on a private network, so it was not contacted.")


@lru_cache(1024)
def _literal(host: str) -> IPAddress | None:
    with suppress(ValueError):
        return ipaddress.ip_address(host)
    with suppress(OSError, ValueError):  # 127.1, 0x7f000001 and 2130706433 are addresses too
        return ipaddress.IPv4Address(socket.inet_aton(host))
    return None


def _is_global(address: IPAddress) -> bool:
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return _is_global(inner)
        if address.is_site_local or address.is_reserved:
            return False
    return address.is_global and not address.is_multicast
