"""respx answers every request and the resolver is a table, so nothing here opens a socket."""

import asyncio
import socket

import pytest
import respx

from auditor.net import Client, PrivateAddress, Request, Service, Services, Unanswered, guard
from auditor.net.transport import Transport
from tests.net.fakes import FakeClock

PUBLIC = "100.200.1.1"
NAMES = {
    "open.example": [PUBLIC],
    "inner.example": ["10.1.2.3"],
    "mixed.example": [PUBLIC, "192.168.7.7"],
}


@pytest.fixture(autouse=True)
def web():
    with respx.mock(assert_all_called=False) as router:
        router.route(path="/").respond(200, json={})
        yield router


def fetch(url, service=None, resolve=NAMES.__getitem__):
    async def resolver(host):
        return resolve(host)

    client = Client(0, transport=Transport(resolver), clock=FakeClock())
    return asyncio.run(client.fetch(Request(service or Services.site(url), url)))


@pytest.mark.parametrize(
    "host",
    [
        "localhost",
        "LOCALHOST.",
        "app.localhost",
        "127.0.0.1",
        "127.1",
        "0x7f000001",
        "2130706433",
        "0177.0.0.1",
        "0.0.0.0",
        "10.1.2.3",
        "172.16.0.9",
        "192.168.7.7",
        "169.254.7.7",
        "100.64.0.9",
        "224.0.0.9",
        "::",
        "::1",
        "fe80::7",
        "fe80::7%eth0",
        "fd00::7",
        "fec0::7",
        "::ffff:10.1.2.3",
        "64:ff9b::a01:203",
        "2002:a01:203::",
    ],
)
def test_private(host):
    with pytest.raises(PrivateAddress):
        guard.require_public(host)


@pytest.mark.parametrize("host", [PUBLIC, f"64:ff9b::{PUBLIC}", "2a10::7", "localhost.example"])
def test_public(host):
    assert guard.require_public(host) is None


@pytest.mark.parametrize("host", ["inner.example", "mixed.example", "10.1.2.3", "[fd00::7]"])
def test_the_resolved_address_is_checked(web, host):
    with pytest.raises(PrivateAddress):
        fetch(f"https://{host}/")
    assert not web.calls


@pytest.mark.parametrize("host", ["inner.example", "10.1.2.3", "localhost:9"])
@pytest.mark.parametrize("service", [None, Service("Main", "https://open.example")])
def test_so_is_every_redirect(web, host, service):
    web.route(path="/a").respond(302, headers={"location": "/b"})
    web.route(path="/b").respond(302, headers={"location": f"http://{host}/"})
    with pytest.raises(PrivateAddress):
        fetch("https://open.example/a", service)
    assert len(web.calls) == 2


def test_the_address_that_was_checked_is_the_one_contacted(web):
    answers = [["10.1.2.3"], [PUBLIC]]
    fetch("https://open.example/", resolve=lambda host: answers.pop())
    sent = web.calls.last.request
    assert (sent.url.host, sent.headers["host"]) == (PUBLIC, "open.example")
    assert sent.extensions["sni_hostname"] == "open.example"


@pytest.mark.parametrize(
    "url", ["file:///notes", "ftp://open.example/", "http://open.example:99999/"]
)
def test_only_http_and_https(web, url):
    web.route(path="/a").respond(302, headers={"location": url})
    with pytest.raises(Unanswered, match="not a valid"):
        fetch("https://open.example/a")
    assert len(web.calls) == 1


def test_an_endpoint_that_the_user_set_may_be_private():
    assert fetch("https://inner.example/", Service("Mirror", "https://inner.example")).status == 200


def test_behind_a_proxy_no_name_is_resolved(web, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "http://proxy.example")
    assert fetch("https://inner.example/", resolve=pytest.fail).status == 200
    for host in ("localhost", "10.1.2.3"):
        with pytest.raises(PrivateAddress):
            fetch(f"http://{host}/", resolve=pytest.fail)


@pytest.mark.parametrize("exempt", ["*", ".example", "other.example, inner.example:8443"])
def test_a_host_that_goes_past_the_proxy_is_resolved(monkeypatch, exempt):
    monkeypatch.setenv("HTTPS_PROXY", "proxy.example:3128")
    monkeypatch.setenv("NO_PROXY", exempt)
    with pytest.raises(PrivateAddress):
        fetch("https://inner.example:8443/")


def test_ipv4_comes_first(monkeypatch):
    found = [(0, 0, 0, "", (address, 0)) for address in ("2a10::7", PUBLIC, PUBLIC)]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **options: found)
    assert asyncio.run(guard.resolve("open.example")) == [PUBLIC, "2a10::7"]
