"""Connections, against a server of our own on loopback, with and without TLS."""

import asyncio
import random
import socket
import ssl
import struct
from contextlib import asynccontextmanager, suppress

import pytest
import trustme

from auditor.net import MEGABYTE, Request, Service, transport
from auditor.net.transport import TimedOut, Transient, Transport, Unverified

OK = b"HTTP/1.1 200 OK\r\ncontent-length: 4\r\n\r\nTide"


@pytest.fixture
def tls(monkeypatch, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1", "lab.example").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    return context


@pytest.fixture(params=["http", "https"])
def served(request, tls):
    return lambda answer: serving(answer, request.param, tls if request.param == "https" else None)


class Line:
    """A transport, and the server's ends of the connections that it has made."""

    def __init__(self):
        self.transport, self.accepted, self.url = Transport(), [], ""

    async def send(self, url=None, **options):
        url = url or self.url
        return await self.transport.send(Request(Service("Lab", url), url, **options))


@asynccontextmanager
async def serving(answer, scheme, tls):
    line = Line()

    async def serve(reader, writer):
        line.accepted.append(writer)
        with suppress(OSError, EOFError, asyncio.CancelledError):
            await answer(reader, writer)
        writer.transport.abort()

    async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls) as server:
        line.url = f"{scheme}://127.0.0.1:{server.sockets[0].getsockname()[1]}/"
        try:
            yield line
        finally:
            await line.transport.close()
            for writer in line.accepted:
                writer.transport.abort()


def once(reply, reset=False):
    """Answers one request, and hangs up without a word of TLS."""

    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(reply)
        await asyncio.sleep(0.01)
        if reset:
            linger = socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
            writer.get_extra_info("socket").setsockopt(*linger)

    return answer


async def always(reader, writer):
    while await reader.readuntil(b"\r\n\r\n"):
        writer.write(OK)


def send_to(server, **options):
    async def run():
        async with server as line:
            return await line.send(**options)

    return asyncio.run(run())


def test_large_bodies_pass_whole_both_ways(served):
    body = random.Random(0).randbytes(3 * MEGABYTE)

    async def echo(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n" + await reader.readexactly(len(body)))
        writer.close()
        await writer.wait_closed()

    assert send_to(served(echo), body=body, most_bytes=len(body)).body == body


def test_a_body_of_no_stated_length_ends_when_the_server_hangs_up(served):
    assert send_to(served(once(b"HTTP/1.1 200 OK\r\n\r\nTide"))).body == b"Tide"


@pytest.mark.parametrize(
    "answer", [once(b""), once(OK[:-1]), once(b"HTTP/1.1 200 OK\r\n\r\nTi", reset=True)]
)
def test_a_reply_that_is_cut_is_broken(served, answer):
    with pytest.raises(Transient, match="broken"):
        send_to(served(answer))


@pytest.mark.parametrize(
    ("meanwhile", "connections"),
    [
        (lambda writer: None, 1),
        (lambda writer: writer.close(), 2),
        (lambda writer: writer.transport.abort(), 2),
        (lambda writer: writer.write(OK.replace(b"Tide", b"Late")), 2),
    ],
    ids=["silent", "closed", "dropped", "spoke"],
)
def test_only_a_connection_that_kept_silent_is_used_again(served, meanwhile, connections):
    async def run():
        async with served(always) as line:
            await line.send()
            meanwhile(line.accepted[0])
            await asyncio.sleep(0.02)
            return (await line.send()).body, len(line.accepted)

    assert asyncio.run(run()) == (b"Tide", connections)


def test_the_oldest_idle_connection_makes_room(monkeypatch):
    monkeypatch.setattr(transport, "MAX_CONNECTIONS", 1)

    async def run():
        async with serving(always, "http", None) as one, serving(always, "http", None) as other:
            for url in (one.url, one.url, other.url, one.url):
                await one.send(url)
            return len(one.accepted)

    assert asyncio.run(run()) == 2


@pytest.mark.parametrize("said", [b"", OK], ids=["nothing", "http"])
def test_a_server_that_speaks_no_tls_is_not_reached(tls, said):
    async def answer(reader, writer):
        await reader.read(9999)
        writer.write(said)

    with pytest.raises(Transient, match="could not be reached"):
        send_to(serving(answer, "https", None))


def test_a_handshake_has_a_time_limit(tls, monkeypatch):
    monkeypatch.setattr(transport, "CONNECT_SECONDS", 0.05)
    with pytest.raises(TimedOut):
        send_to(serving(lambda reader, writer: reader.read(), "https", None))


@pytest.fixture(params=["http", "https"])
def send_through_proxy(request, tls, monkeypatch):
    """The proxy, which may have TLS itself, joins every tunnel to a site with this context."""

    async def run(url, site):
        async def tunnel(reader, writer):
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await writer.start_tls(site)
            await always(reader, writer)

        own = tls if request.param == "https" else None
        async with serving(tunnel, request.param, own) as line:
            monkeypatch.setenv("HTTPS_PROXY", line.url)
            line.transport = Transport()
            return await line.send(url)

    return lambda url, site=tls: asyncio.run(run(url, site))


@pytest.fixture
def untrusted():
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("127.0.0.1", "lab.example").configure_cert(context)
    return context


def test_through_a_proxy(send_through_proxy):
    assert send_through_proxy("https://lab.example/").body == b"Tide"


def test_a_wrong_name_is_refused_through_a_proxy(send_through_proxy):
    with pytest.raises(Unverified):
        send_through_proxy("https://other.example/")


def test_an_untrusted_certificate_is_refused_through_a_proxy(send_through_proxy, untrusted):
    with pytest.raises(Unverified):
        send_through_proxy("https://lab.example/", untrusted)


def test_an_untrusted_certificate_is_refused(tls, untrusted):
    with pytest.raises(Unverified):
        send_to(serving(always, "https", untrusted))
