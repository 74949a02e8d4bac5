"""Requests and sockets, with every failure as a ParlorError."""

import json
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from .errors import Backoff, ParlorError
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
        """Only what is `repeatable` is sent again when it may have arrived."""
        given = {key: value for key, value in body.items() if value is not None}
        return _parse(self._persist(path, json.dumps(given).encode(), repeatable))

    def text(self, path: str) -> str:
        return self._persist(path, None, repeatable=True)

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
                ping_interval=PING_SECONDS,
                ping_timeout=PING_SECONDS,
                close_timeout=1,
                # Pings must be read, and answered, while a bot thinks.
                max_queue=None,
                max_size=None,
            ) as socket:
                socket.send(json.dumps({"type": "hello", "token": self.token or ""}))
                wish = {"type": "subscribe", "room": room, "after": after}
                socket.send(json.dumps(wish))
                while True:
                    frame = _parse(socket.recv())
                    if frame["type"] == "error":
                        raise _refusal(frame["status"], frame["error"])
                    if frame["type"] == "update":
                        yield frame
        except ConnectionClosed as error:
            if error.rcvd and error.rcvd.code == BAD_TOKEN_CLOSE_CODE:
                raise ParlorError(401, "unauthorized", "You are logged out.") from None
            raise self._unreachable(error) from error
        except (OSError, EOFError, WebSocketException) as error:
            raise self._unreachable(error) from error

    def _persist(self, path: str, body: bytes | None, repeatable: bool) -> str:
        backoff = Backoff(self.patience)
        while True:
            try:
                return self._send(path, body)
            except ParlorError as error:
                if not repeatable and error.status != 429:
                    raise
                backoff.wait_or_raise(error)

    def _send(self, path: str, body: bytes | None) -> str:
        request = Request(self._address(path), body)
        request.add_header("Content-Type", "application/json")
        if self.token:
            request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        try:
            with urlopen(request, timeout=TIMEOUT_SECONDS) as response:
                return str(response.read(), "utf-8", "replace")
        except HTTPError as error:
            with error:
                try:
                    raise _refusal(error.code, json.load(error)["error"]) from None
                except (ValueError, KeyError, TypeError, OSError, HTTPException):
                    # A proxy's own error page, most likely.
                    message = f"The server answered {error.code}."
                    raise ParlorError(error.code, "bad_answer", message) from None
        except (OSError, HTTPException) as error:
            raise self._unreachable(error) from error

    def _address(self, path: str) -> str:
        return f"{self.url.rstrip('/')}/api/v1{path}"

    def _unreachable(self, cause: Exception) -> ParlorError:
        return ParlorError(0, "unreachable", f"Cannot reach {self.url}: {cause}")


def _refusal(status: int, body: Mapping[str, str]) -> ParlorError:
    return ParlorError(status, body["code"], body["message"])


def _parse(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        raise ParlorError(0, "bad_answer", "The answer is not JSON.") from None
