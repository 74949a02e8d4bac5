"""Requests and sockets, with every failure as a ParlorError."""

import json
import ssl
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from functools import cache
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from .errors import Backoff, ParlorError
from .patches import Patcher
from .wire import Update

TIMEOUT_SECONDS = 15
PING_SECONDS = 8
BAD_TOKEN_CLOSE_CODE = 1008


@dataclass(frozen=True)
class Transport:
    url: str
    token: str | None = field(repr=False)
    patience: float

    def __post_init__(self) -> None:
        if not self.url.startswith(("http://", "https://")):
            raise ValueError(f"{self.url!r} must start with http:// or https://")

    def get(self, path: str) -> Any:
        return _parse(self.text(path))

    def post(
        self, path: str, body: Mapping[str, object], *, repeatable: bool = False
    ) -> Any:
        """A request that may have arrived is sent again only if it is `repeatable`."""
        given = {key: value for key, value in body.items() if value is not None}
        return _parse(
            self._send_with_retries(path, json.dumps(given).encode(), repeatable)
        )

    def text(self, path: str) -> str:
        return self._send_with_retries(path, None, repeatable=True)

    def updates(self, room: str, after: int | None) -> Generator[Update, None, None]:
        backoff = Backoff(self.patience)
        while True:
            try:
                for update in self._subscribe(room, after):
                    backoff.reset()
                    after = update["seq"]
                    yield update
            except ParlorError as error:
                backoff.wait_or_raise(error)

    def _subscribe(self, room: str, after: int | None) -> Generator[Update, None, None]:
        try:
            with connect(
                self._address("/connect").replace("http", "ws", 1),
                proxy=self._proxy(),
                ping_interval=PING_SECONDS,
                ping_timeout=PING_SECONDS,
                close_timeout=1,
                # A full queue would stop pings being answered while a bot thinks.
                max_queue=None,
                max_size=None,
            ) as socket:
                self._refuse_other_host(socket)
                socket.send(json.dumps({"type": "hello", "token": self.token or ""}))
                subscribe = {"type": "subscribe", "room": room, "after": after}
                socket.send(json.dumps(subscribe | {"patches": True}))
                patcher = Patcher()
                while True:
                    frame = _parse(socket.recv())
                    if frame["type"] == "error":
                        raise _refusal(frame["status"], frame["error"])
                    if frame["type"] in ("update", "patch"):
                        yield patcher.take(frame)
        except ConnectionClosed as error:
            if error.rcvd and error.rcvd.code == BAD_TOKEN_CLOSE_CODE:
                raise ParlorError(401, "unauthorized", "You are logged out.") from None
            raise self._unreachable(error) from error
        except (OSError, EOFError, WebSocketException) as error:
            raise self._unreachable(error) from error

    def _send_with_retries(
        self, path: str, body: bytes | None, repeatable: bool
    ) -> str:
        backoff = Backoff(self.patience)
        while True:
            try:
                return self._send(path, body)
            except ParlorError as error:
                if not repeatable and error.status != 429:
                    raise
                backoff.wait_or_raise(error)

    def _send(self, path: str, body: bytes | None) -> str:
        headers = {"Content-Type": "application/json"}
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        try:
            # A `Client` has no `close`, so no connection is kept between requests.
            response = httpx.request(
                "GET" if body is None else "POST",
                self._address(path),
                content=body,
                headers=headers,
                # httpx would follow a 301, 302 or 303 by turning a POST into a GET.
                follow_redirects=body is None,
                proxy=self._proxy(),
                trust_env=False,
                verify=_system_certificates(),
                timeout=TIMEOUT_SECONDS,
            )
        except httpx.LocalProtocolError:
            # httpx's own message would quote the token.
            raise ValueError("The token is not valid in an HTTP header.") from None
        except (httpx.HTTPError, httpx.InvalidURL, ValueError, ImportError) as error:
            # The last two mean a kind of proxy that httpx cannot use.
            raise self._unreachable(error) from error
        if not response.is_success:
            raise _failure(response)
        return response.content.decode("utf-8", "replace")

    def _proxy(self) -> str | None:
        """Chooses one proxy for requests and sockets alike.

        Left alone, the two libraries disagree: for an http:// server, websockets
        prefers HTTPS_PROXY, which httpx ignores, and they read NO_PROXY differently.
        """
        server = urlsplit(self.url)
        proxy = getproxies().get(server.scheme)
        if not proxy or proxy_bypass(server.netloc):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    def _refuse_other_host(self, socket: ClientConnection) -> None:
        """Keeps the token from another host, to which websockets may be redirected."""
        reached = socket.request.headers["Host"] if socket.request else ""
        if reached.lower() != httpx.URL(self.url).netloc.decode().lower():
            # websockets does not say which redirect it followed.
            raise _redirected(HTTPStatus.TEMPORARY_REDIRECT.value, reached)

    def _address(self, path: str) -> str:
        return f"{self.url.rstrip('/')}/api/v1{path}"

    def _unreachable(self, cause: Exception) -> ParlorError:
        return ParlorError(0, "unreachable", f"Cannot reach {self.url}: {cause}")


@cache
def _system_certificates() -> ssl.SSLContext:
    """Trusts what websockets trusts. By default httpx uses a bundle of its own."""
    return ssl.create_default_context()


def _failure(response: httpx.Response) -> ParlorError:
    status = response.status_code
    if response.has_redirect_location:
        return _redirected(status, response.headers["Location"])
    try:
        return _refusal(status, response.json()["error"])
    except (ValueError, KeyError, TypeError):
        # This is most likely a proxy's own error page.
        return ParlorError(status, "bad_answer", f"The server answered {status}.")


def _redirected(status: int, location: str) -> ParlorError:
    message = f"The server redirects to {location}. Give the client its new address."
    return ParlorError(status, "bad_answer", message)


def _refusal(status: int, body: Mapping[str, Any]) -> ParlorError:
    return ParlorError(status, body["code"], body["message"], body.get("params"))


def _parse(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise ParlorError(0, "bad_answer", "The answer is not JSON.") from None
