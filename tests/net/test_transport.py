"""One attempt, against respx and against the stand-in as a proxy on loopback."""

import asyncio
import gzip
import socket
import tracemalloc

import httpx
import pytest
import respx

from auditor.model import AuditError
from auditor.net import MEGABYTE, Request, Service, Services, Unanswered
from auditor.net.transport import TimedOut, Transient, Transport, Unverified
from tests.standin import Page, StandIn, World

URL = "https://lab.example/"
TRUSTED = Service("Main", URL, "made-up-token")
ZIPPED = {"content-encoding": "gzip"}


def send(url=URL, service=TRUSTED, resolver=None, **options):
    async def attempt():
        transport = Transport(resolver)
        try:
            return await transport.send(Request(service, url, **options))
        finally:
            await transport.close()

    return asyncio.run(attempt())


@pytest.fixture
def route():
    with respx.mock(assert_all_called=False) as router:
        yield router.route()


@pytest.fixture
def proxy(monkeypatch):
    with StandIn(World(pages={"lab.example": Page("Tide. " * 100)})) as web:
        for name in ("HTTPS_PROXY", "HTTP_PROXY", "SSL_CERT_FILE"):
            monkeypatch.setenv(name, web.env()[name])
        yield web


def streamed(*chunks, headers=None):
    async def stream():
        for chunk in chunks:
            yield chunk

    return httpx.Response(200, headers=headers, content=stream())


def test_what_a_request_says(route):
    route.respond(200)
    send(body={"query": "q"})
    sent = route.calls.last.request
    assert (sent.method, sent.headers["authorization"]) == ("POST", "Bearer made-up-token")
    assert sent.headers["user-agent"].startswith("paper-artifact-auditor/")
    assert sent.headers["accept-encoding"] == "gzip"


def test_the_first_of_two_locations_counts(route):
    route.respond(302, headers=[("location", "/a"), ("location", "/a")])
    assert send().headers["location"] == "/a"


def test_a_gzip_bomb_is_not_inflated(route):
    bomb = gzip.compress(bytes(64 * MEGABYTE))
    route.side_effect = lambda request: streamed(bomb, headers=ZIPPED)
    assert send(most_bytes=10, partial=True).body == bytes(10)
    tracemalloc.start()
    try:
        with pytest.raises(Unanswered, match="larger"):
            send(most_bytes=MEGABYTE)
        assert tracemalloc.get_traced_memory()[1] < 8 * MEGABYTE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("body", [gzip.compress(b"Tide")[:-5], b"not gzip"], ids=["cut", "plain"])
def test_a_broken_compressed_body_is_worth_another_attempt(route, body):
    route.return_value = streamed(body, headers=ZIPPED)
    with pytest.raises(Transient, match="broken"):
        send()


def test_a_body_of_exactly_the_limit_is_whole(route):
    route.return_value = streamed(b"Ti", b"de")
    assert not send(most_bytes=4).truncated


@pytest.mark.parametrize("failure", [httpx.ConnectError, httpx.ConnectTimeout])
def test_a_second_address_is_tried(route, failure):
    async def resolver(host):
        return ["100.200.1.1", "100.200.1.2"]

    route.side_effect = [failure, httpx.Response(200)]
    assert send(service=Services.site(URL), resolver=resolver).status == 200
    assert route.calls.last.request.url.host == "100.200.1.2"


def test_a_name_that_does_not_resolve(route):
    async def resolver(host):
        raise socket.gaierror

    with pytest.raises(Transient, match=r"lab\.example could not be resolved"):
        send(service=Services.site(URL), resolver=resolver)


@pytest.mark.parametrize("url", [URL, "http://lab.example/"])
def test_through_a_proxy(proxy, url):
    assert send(url).text == "Tide. " * 100
    assert proxy.log[0].token == ("made-up-token" if url == URL else None)


def test_a_host_that_the_proxy_cannot_reach(proxy):
    with pytest.raises(Transient, match="could not be reached"):
        send("https://other.example/")


def test_an_unknown_authority_gets_no_request(proxy, monkeypatch):
    monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(Unverified):
        send()
    assert not proxy.log


def test_an_endless_body_is_cut(proxy):
    proxy.world.pages["lab.example"].trouble = "endless"
    reply = send(most_bytes=MEGABYTE, partial=True)
    assert (len(reply.body), reply.truncated) == (MEGABYTE, True)
    with pytest.raises(Unanswered, match="larger"):
        send(most_bytes=MEGABYTE)


@pytest.mark.parametrize("trouble", ["drip", "hang"])
def test_a_slow_body_ends_at_the_deadline(proxy, trouble):
    proxy.world.pages["lab.example"].trouble = trouble
    with pytest.raises(TimedOut):
        send("http://lab.example/", most_seconds=0.2)


def test_the_start_of_a_slow_body_may_do(route):
    async def stalling():
        yield b"<title>"
        await asyncio.Event().wait()

    route.return_value = httpx.Response(200, content=stalling())
    reply = send(most_seconds=0.5, partial=True)
    assert (reply.body, reply.truncated) == (b"<title>", True)


@pytest.mark.parametrize(
    "address", ["ftp://me:word@proxy.example", "http://me:word@proxy.example:x"]
)
def test_a_bad_proxy_is_named_without_its_password(route, monkeypatch, address):
    monkeypatch.setenv("HTTPS_PROXY", address)
    with pytest.raises(AuditError, match="HTTPS_PROXY") as caught:
        send()
    assert "word" not in str(caught.value)


def test_a_bad_bundle_of_certificates_is_named(route, monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "absent.pem"))
    with pytest.raises(AuditError, match=r"SSL_CERT_FILE.*absent\.pem"):
        send()
