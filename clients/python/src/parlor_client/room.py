import secrets
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from typing import Any, cast
from urllib.parse import quote

from .errors import ParlorError
from .transport import Transport
from .wire import EventPage, RoomState, Update

Action = Mapping[str, Any]


class Room:
    """One room, as one user acts in it. A `Client` makes these."""

    def __init__(self, transport: Transport, id: str, invite: str | None) -> None:
        self.id = id
        self.invite = invite
        self._transport = transport
        self._path = f"/rooms/{quote(id, safe='')}"

    @property
    def link(self) -> str:
        """The invitation, for a browser."""
        secret = f"#{self.invite}" if self.invite else ""
        return f"{self._transport.url.rstrip('/')}/r/{self.id}{secret}"

    def play(self, choose: Callable[[Update], Action | None]) -> Update:
        """Plays until the game is over, and returns the last update.

        `choose` is called whenever the game waits for you. It returns an action, or
        None to wait for the next update. After a stale action it is asked again.
        """
        wanted = 0
        with closing(self.updates()) as updates:
            while (update := next(updates))["status"] != "finished":
                is_awaited = any(not offer.get("optional") for offer in update["legal"])
                if update["seq"] < wanted or not is_awaited:
                    continue
                if (action := choose(update)) is None:
                    continue
                try:
                    wanted = self.act(action, seen=update["seq"])
                except ParlorError as error:
                    if error.code not in ("stale", "finished"):
                        raise
        return update

    def updates(self, after: int | None = None) -> Generator[Update, None, None]:
        """The room now and at each change, with the events after record `after`.

        It reconnects, and misses or repeats no event. Close it to stop following.
        """
        return self._transport.updates(self.id, after)

    def act(self, action: Action, *, seen: int | None) -> int:
        """Returns the action's `seq` once it is stored. Retries have no second effect.

        `seen` is the `seq` that you chose from. With None, the action is never stale.
        """
        body = {"id": secrets.token_urlsafe(12), "action": action, "seen": seen}
        return int(self._post("actions", body, repeatable=True)["seq"])

    def state(self, at: int | None = None) -> RoomState:
        moment = "" if at is None else f"?at={at}"
        return cast(RoomState, self._transport.get(self._path + moment))

    def events(self, after: int = 0) -> EventPage:
        return cast(
            EventPage, self._transport.get(f"{self._path}/events?after={after}")
        )

    def report(self, name: str) -> str:
        """The text of a file that the game writes, such as `ledger.csv`."""
        return self._transport.text(f"{self._path}/reports/{quote(name, safe='')}")

    def join(self) -> int | None:
        """Returns your seat."""
        joined = self._post("join", {"invite": self.invite}, repeatable=True)
        return cast(int | None, joined["seat"])

    def watch(self) -> None:
        self._post("watch", {"invite": self.invite}, repeatable=True)

    def leave(self) -> None:
        self._post("leave", {})

    def add_bot(self, kind: str | None = None) -> None:
        self._post("bots", {"kind": kind})

    def start(self) -> None:
        self._post("start", {})

    def end(self) -> None:
        self._post("end", {})

    def say(self, text: str) -> None:
        self._post("chat", {"text": text})

    def _post(
        self, verb: str, body: Mapping[str, object], *, repeatable: bool = False
    ) -> Any:
        return self._transport.post(f"{self._path}/{verb}", body, repeatable=repeatable)
