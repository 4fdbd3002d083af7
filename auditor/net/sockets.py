"""The streams under httpx, straight on asyncio: through anyio, each request costs more CPU.

Reading and writing have no time limit here, since the transport gives the whole request one.
"""

import asyncio
import ssl
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar, cast

import httpcore
import httpx

MAX_UNREAD_BYTES = 64 * 1024  # beyond these, the sender has to wait
NEXT_ADDRESS_SECONDS = 0.25  # before a name's next address is tried beside a silent one

T = TypeVar("T")


def pool(tls: ssl.SSLContext, proxy: str | None) -> httpx.AsyncHTTPTransport:
    """Make a connection pool that uses these streams."""
    transport = httpx.AsyncHTTPTransport(verify=tls, proxy=proxy)
    # httpx does not pass on this option of httpcore. Reading it first fails if it is renamed.
    assert isinstance(transport._pool._network_backend, httpcore.AsyncNetworkBackend)
    transport._pool._network_backend = _Backend()
    return transport


class _Backend(httpcore.AsyncNetworkBackend):
    async def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: object = None,
    ) -> "_Stream":
        async with _connecting(timeout):
            _, stream = await asyncio.get_running_loop().create_connection(
                _Plain, host, port, happy_eyeballs_delay=NEXT_ADDRESS_SECONDS
            )
        return stream


class _Stream(httpcore.AsyncNetworkStream):
    @property
    def has_news(self) -> bool:
        """Whether the peer has sent something or hung up. Then an idle stream is not used again."""
        raise NotImplementedError

    def get_extra_info(self, info: str) -> bool | None:
        return self.has_news if info == "is_readable" else None

    async def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> "_Stream":
        try:
            async with _connecting(timeout):
                secure = _Encrypted(self, ssl_context, server_hostname)
                await secure.shake_hands()
        except BaseException:
            await self.aclose()
            raise
        return secure


class _Plain(_Stream, asyncio.Protocol):
    def __init__(self) -> None:
        self._unread = bytearray()
        self._has_ended = False
        self._error: Exception | None = None
        self._arrival = asyncio.Event()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._unread += data
        self._arrival.set()
        if len(self._unread) > MAX_UNREAD_BYTES:
            self._transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._has_ended, self._error = True, exc
        self._arrival.set()

    @property
    def has_news(self) -> bool:
        return bool(self._unread) or self._has_ended or self._transport.is_closing()

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        while not (self._unread or self._has_ended):
            self._arrival.clear()
            self._transport.resume_reading()
            await self._arrival.wait()
        if self._error and not self._unread:
            raise httpcore.ReadError(self._error)
        data = bytes(self._unread[:max_bytes])
        del self._unread[:max_bytes]
        return data

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if not self._transport.is_closing():  # else the next read says so
            self._transport.write(buffer)

    async def aclose(self) -> None:
        self._transport.abort()


class _Encrypted(_Stream):
    """TLS over another stream. asyncio's own would hold 256 kB for each connection."""

    def __init__(self, inner: _Stream, context: ssl.SSLContext, hostname: str | None) -> None:
        self._inner = inner
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_hostname=hostname)

    @property
    def has_news(self) -> bool:
        return bool(self._incoming.pending or self._tls.pending()) or self._inner.has_news

    async def shake_hands(self) -> None:
        await self._complete(self._tls.do_handshake)

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        try:
            return await self._complete(lambda: self._tls.read(max_bytes))
        except ssl.SSLEOFError:  # many servers just hang up; HTTP notices a body that is cut
            return b""
        except ssl.SSLError as error:
            raise httpcore.ReadError(error) from error

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        try:
            if buffer:
                await self._complete(lambda: self._tls.write(buffer))
        except ssl.SSLError as error:
            raise httpcore.WriteError(error) from error

    async def aclose(self) -> None:
        await self._inner.aclose()

    async def _complete(self, step: Callable[[], T]) -> T:
        """Carry bytes both ways until the step has all that it needs."""
        while True:
            try:
                result = step()
            except ssl.SSLWantReadError:
                await self._flush()
                if not (received := await self._inner.read(MAX_UNREAD_BYTES)):
                    raise ssl.SSLEOFError from None
                self._incoming.write(received)
            else:
                await self._flush()
                return result

    async def _flush(self) -> None:
        if self._outgoing.pending:
            await self._inner.write(self._outgoing.read())


@asynccontextmanager
async def _connecting(seconds: float | None) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError as error:
        raise httpcore.ConnectTimeout(error) from error
    except (OSError, httpcore.ReadError) as error:
        raise httpcore.ConnectError(error) from error
