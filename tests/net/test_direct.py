"""With no proxy: a TLS server of our own on loopback, which the resolver gives for every name."""

import asyncio
import ssl

import pytest
import trustme

from auditor.net import PrivateAddress, Request, Services, guard
from auditor.net.transport import Transport, Unverified


@pytest.fixture
def visit(monkeypatch, tmp_path):
    """Sends a request to each host in turn, and gives what each connection carried."""
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("lab.example").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    connections = []

    async def serve(reader, writer):
        connections.append(heads := [])
        try:
            while head := await reader.read(9999):
                heads.append(head)
                writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        except OSError:
            pass
        finally:
            writer.transport.abort()

    async def resolver(host):
        return ["127.0.0.1"]

    async def run(hosts):
        transport = Transport(resolver)
        async with await asyncio.start_server(serve, "127.0.0.1", 0, ssl=tls) as server:
            try:
                for host in hosts:
                    url = f"https://{host}:{server.sockets[0].getsockname()[1]}/"
                    await transport.send(Request(Services.site(url), url))
            finally:
                await transport.close()
                await asyncio.sleep(0.05)  # for the server to see the connections end
        return connections

    return lambda *hosts: asyncio.run(run(hosts))


@pytest.fixture
def as_if_public(monkeypatch):
    monkeypatch.setattr(guard, "require_public", lambda host: None)


def test_a_name_for_this_machine_is_refused(visit):
    with pytest.raises(PrivateAddress):
        visit("lab.example")


def test_the_name_is_verified_and_its_connection_kept(visit, as_if_public):
    [[first, second]] = visit("lab.example", "lab.example")
    assert first == second and b"Host: lab.example:" in first


def test_another_name_at_the_same_address_does_not_share_the_connection(visit, as_if_public):
    with pytest.raises(Unverified):
        visit("lab.example", "other.example")
