"""One HTTP request, within limits of size and time. It follows no redirect and keeps no cookie."""

import socket
import ssl
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from http.client import HTTPException
from threading import Thread
from time import monotonic, sleep
from typing import TypeVar
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import certifi
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, NameResolutionError, NewConnectionError
from urllib3.exceptions import TimeoutError as ClientTimeoutError
from urllib3.util import Url, make_headers, parse_url

from aradash import __version__
from aradash.lookup.record import Failure, RequestError

T = TypeVar("T")

USER_AGENT = f"AraDash/{__version__} (checks Arabic essays at a lecturer's request)"
PORTS = {"http": 80, "https": 443}
_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.1
_CHUNK_BYTES = 2**16


class Deadline:
    """`on_wait` is called while waiting, and may raise to cancel."""

    def __init__(self, seconds: float, on_wait: Callable[[], None] = lambda: None) -> None:
        self.seconds, self._end, self._on_wait = seconds, monotonic() + seconds, on_wait

    def run(self, work: Callable[[], T]) -> T:
        """On a thread of its own, since neither a resolver nor a server that drips bytes ever times out."""
        outcome: Future[T] = Future()

        def attempt() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        self.check()
        Thread(target=attempt, daemon=True).start()
        while not wait([outcome], _POLL_SECONDS).done:
            self.check()
        return outcome.result()

    def check(self) -> None:
        self._on_wait()
        if monotonic() > self._end:
            raise RequestError(Failure.TOO_SLOW)

    def wait_out(self) -> None:
        while (left := self._end - monotonic()) > 0:
            self._on_wait()
            sleep(min(left, _POLL_SECONDS))


@dataclass(frozen=True)
class Target:
    url: Url
    most_bytes: int
    """After decompression."""
    address: str | None = None
    """The IP address to connect to. With one, no name is resolved and no proxy is used."""
    user_agent: str = USER_AGENT


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str] = field(default_factory=dict)
    """By their names in lower case."""
    body: bytes = b""
    """Read only if the status is 200."""


def resolve(host: str) -> list[str]:
    try:
        found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise RequestError(Failure.UNKNOWN_HOST) from error
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


def get(target: Target, deadline: Deadline) -> Reply:
    exchange = _Exchange(target, deadline.seconds)
    try:
        return deadline.run(exchange.run)
    except (OSError, HTTPError, HTTPException, ValueError) as error:
        raise RequestError(_failure_of(error)) from error
    finally:
        exchange.abandon()


def _failure_of(error: Exception) -> Failure:
    # In this order, since urllib3 makes each of the second and third a kind of the next.
    kinds = (
        (ssl.SSLCertVerificationError, Failure.CERTIFICATE),
        (NameResolutionError, Failure.UNKNOWN_HOST),
        (NewConnectionError, Failure.UNREACHABLE),
        ((ClientTimeoutError, TimeoutError), Failure.TOO_SLOW),
        (OSError, Failure.UNREACHABLE),
    )
    return next((failure for kind, failure in kinds if isinstance(error, kind)), Failure.BAD_ANSWER)


class _Exchange:
    def __init__(self, target: Target, seconds: float) -> None:
        self._target, self._seconds = target, seconds
        self._socket: socket.socket | None = None
        self._abandoned = False

    def run(self) -> Reply:
        url, connection = self._target.url, _connection(self._target)
        try:
            connection.connect()
            self._socket = connection.sock
            if self._abandoned:
                raise RequestError(Failure.CANCELLED)
            connection.timeout = self._seconds
            headers = {
                "Host": str(url.netloc),
                "User-Agent": self._target.user_agent,
                "Accept-Encoding": "gzip",
            }
            connection.request("GET", url.request_uri, headers=headers, preload_content=False)
            with connection.getresponse() as response:
                body = bytearray()
                for chunk in response.stream(_CHUNK_BYTES) if response.status == 200 else ():
                    body += chunk
                    if len(body) > self._target.most_bytes:
                        raise RequestError(Failure.TOO_LARGE)
                received = {name.lower(): value for name, value in response.headers.items()}
                return Reply(response.status, received, bytes(body))
        finally:
            connection.close()

    def abandon(self) -> None:
        """Ends a read that is still waiting."""
        self._abandoned = True
        if self._socket:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)


def _connection(target: Target) -> HTTPConnection:
    url = target.url
    name, port = str(url.host).strip("[]"), url.port or PORTS[str(url.scheme)]
    if url.scheme == "http":
        return HTTPConnection(target.address or name, port, timeout=_CONNECT_SECONDS)
    proxy = None if target.address else _proxy_for(name)
    place = (str(proxy.host), proxy.port or PORTS["http"]) if proxy else (target.address or name, port)
    # The certificate must be that of the name, wherever the connection goes.
    connection = HTTPSConnection(*place, timeout=_CONNECT_SECONDS, ssl_context=_trust(), server_hostname=name)
    if proxy:
        connection.set_tunnel(name, port, make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth)))
    return connection


def _proxy_for(host: str) -> Url | None:
    proxy = getproxies().get("https")
    return parse_url(proxy) if proxy and not proxy_bypass(host) else None


@cache
def _trust() -> ssl.SSLContext:
    """The system's authorities, and Mozilla's, since Python on macOS may see none of the system's."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
