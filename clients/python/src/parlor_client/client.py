from collections.abc import Mapping
from typing import Self, cast
from urllib.parse import urlsplit

from .room import Room
from .transport import Transport
from .wire import GameSummary, Invitation, ListedRoom, User

PATIENCE_SECONDS = 120.0


class Client:
    """One user of one server. Keep `token` to be the same user in a later run.

    What is safe to repeat is tried again for up to `patience` seconds.
    """

    def __init__(
        self, url: str, token: str | None = None, *, patience: float = PATIENCE_SECONDS
    ) -> None:
        self._transport = Transport(url, token, patience)

    @classmethod
    def guest(
        cls,
        url: str,
        name: str,
        *,
        registration_code: str | None = None,
        patience: float = PATIENCE_SECONDS,
    ) -> Self:
        guest = {"name": name, "registration_code": registration_code}
        session = Transport(url, None, patience).post("/guests", guest)
        return cls(url, session["token"], patience=patience)

    @classmethod
    def log_in(
        cls,
        url: str,
        username: str,
        password: str,
        *,
        patience: float = PATIENCE_SECONDS,
    ) -> Self:
        credentials = {"username": username, "password": password}
        session = Transport(url, None, patience).post("/login", credentials)
        return cls(url, session["token"], patience=patience)

    @property
    def token(self) -> str | None:
        return self._transport.token

    def me(self) -> User:
        return cast(User, self._transport.get("/me"))

    def games(self) -> list[GameSummary]:
        return cast(list[GameSummary], self._transport.get("/games")["games"])

    def listed_rooms(self) -> list[ListedRoom]:
        return cast(list[ListedRoom], self._transport.get("/rooms")["rooms"])

    def my_rooms(self) -> list[ListedRoom]:
        """The unfinished rooms that you are in."""
        return cast(list[ListedRoom], self._transport.get("/me/rooms")["rooms"])

    def room(self, id: str, invite: str | None = None) -> Room:
        """Returns a handle on a room, and sends no request."""
        return Room(self._transport, id, invite)

    def create_room(
        self,
        game: str,
        options: Mapping[str, object] | None = None,
        *,
        listed: bool = False,
    ) -> Room:
        """Makes a room, with you as its host in seat 0."""
        request = {"game": game, "options": options, "listed": listed}
        return self._room_of(self._transport.post("/rooms", request))

    def match(self, game: str) -> Room:
        """Seats you with whoever else wants to play `game`."""
        return self._room_of(
            self._transport.post("/match", {"game": game}, repeatable=True)
        )

    def join(self, invitation: str) -> Room:
        """Takes a seat, given an invitation link or a short code."""
        if "/r/" in invitation:
            link = urlsplit(invitation)
            room = self.room(
                link.path.rstrip("/").split("/")[-1], link.fragment or None
            )
        else:
            room = self._room_of(
                self._transport.post("/codes", {"code": invitation}, repeatable=True)
            )
        room.join()
        return room

    def _room_of(self, invitation: Invitation) -> Room:
        return self.room(invitation["id"], invitation["invite"])
