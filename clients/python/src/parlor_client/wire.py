"""What the server says. Each class is the schema of its name in the OpenAPI document.

`Any` stands for JSON whose shape only the game knows.
"""

from typing import Any, Literal, NotRequired, TypedDict

Status = Literal["waiting", "playing", "finished"]


class User(TypedDict):
    id: str
    name: str
    username: str | None


class Invitation(TypedDict):
    id: str
    invite: str


class GameSummary(TypedDict):
    id: str
    name: str
    tagline: str | None
    min_players: int
    max_players: int
    daily: bool
    bots: list[str]
    options: Any
    options_schema: NotRequired[Any]
    icon: NotRequired[str | None]
    rules: NotRequired[str | None]
    version: NotRequired[str | None]
    problem: NotRequired[str | None]
    languages: NotRequired[list[str]]


class ListedRoom(TypedDict):
    id: str
    game: str
    status: Status
    host: str
    players: int
    seats: int
    joinable: bool


class MemberView(TypedDict):
    player: int
    name: str
    seat: int | None
    bot: str | None
    presence: Literal["here", "away", "left"]
    label: NotRequired[str | None]
    expected: NotRequired[bool | None]
    claims: NotRequired[int | None]
    displaced: NotRequired[Literal["seat_taken", "new_device", "absent"] | None]
    screen: NotRequired[bool | None]
    co_host: NotRequired[bool | None]


class RoomLobby(TypedDict):
    game: str
    options: Any
    current_options: NotRequired[Any]
    status: Status
    listed: bool
    locked: bool
    matchmade: bool
    forked: bool
    club: NotRequired[str | None]
    least_players: int
    seats: int
    joinable: bool
    you: int | None
    host: int | None
    standing_in: bool
    powers: list[Literal["start", "end", "bots", "people"]]
    members: list[MemberView]
    invite: str | None
    code: str | None
    ending: Literal["played_out", "by_host", "abandoned"] | None
    winners: list[int]
    next: Invitation | None
    owner: NotRequired[bool | None]
    waiting: NotRequired[list[int] | None]
    chat: NotRequired[Any]
    result: NotRequired[Any]
    screen: NotRequired[str | None]
    version: NotRequired[str | None]
    languages: NotRequired[list[str]]


class RunningTimer(TypedDict):
    timer: Any
    remaining_ms: int
    total_ms: int


class RoomState(TypedDict):
    seq: int
    status: Status
    seat: int | None
    view: Any
    legal: list[dict[str, Any]]
    timers: NotRequired[list[RunningTimer]]
    lobby: NotRequired[RoomLobby]


class ChatMessage(TypedDict):
    seq: int
    at: int
    player: int
    text: str
    group: NotRequired[str | None]
    group_phrase: NotRequired[Any]


class Update(RoomState):
    type: Literal["update"]
    room: str
    events: list[Any]
    chat: NotRequired[list[ChatMessage]]


class SeenRecord(TypedDict):
    seq: int
    at: int
    events: list[Any]


class EventPage(TypedDict):
    records: list[SeenRecord]
    more: bool
