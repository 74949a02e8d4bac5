// Generated from Rust. To update: UPDATE_TYPES=1 cargo test --workspace types

export type Accepted = { seq: Seq, };

export type AddressedEvent = { seq: Seq,
/**
 * `"all"`, `"nobody"`, `{"only": PLAYER}` or `{"group": [PLAYER]}`.
 */
audience: "all" | "nobody" | { only: number } | { group: Array<number> }, event: unknown, };

export type Again = {
/**
 * Bring everyone along, in their seats and with the same host. Strangers go back to matchmaking.
 */
together?: boolean, };

export type Balance = { person: UserId,
/**
 * Positive for someone who is owed.
 */
amount: number, };

export type Balances = { unit: Unit,
/**
 * Everyone who is not even, with whoever is owed most first.
 */
open: Array<Balance>,
/**
 * Payments that would leave everyone even.
 */
transfers: Array<Debt>, };

export type Chat = { messages: Array<ChatMessage>, };

export type ChatMessage = { seq: Seq, at: Timestamp, player: Player, text: string,
/**
 * The name of the group that it was written to, if not everyone could read it.
 */
group?: string,
/**
 * The same, for readers of other languages.
 */
group_phrase?: Phrase, };

export type ChatStatus = {
/**
 * Whether you can write.
 */
open: boolean,
/**
 * The name of those who read what you write, or why you cannot write.
 */
label: string,
/**
 * The label, for readers of other languages.
 */
phrase?: Phrase, };

export type Claim = { invite?: string,
/**
 * The seated player who you were on another device.
 */
player: Player, };

export type Claimant = { player: Player, };

export type ClubBooks = { people: Array<ClubPerson>,
/**
 * Every game that has a night which counts.
 */
games: Array<string>,
/**
 * One table for each unit, and then the table of wins.
 */
standings: Array<ClubStandings>,
/**
 * Over all time, for each unit.
 */
balances: Array<Balances>,
/**
 * The latest 100, newest first.
 */
payments: Array<Payment>,
/**
 * The `seen` of a new payment.
 */
last_payment: number, };

/**
 * Only `leave` is open to those who are not admins.
 */
export type ClubChange = { "type": "leave" } | { "type": "rename", name: string, } | { "type": "set_approval", needs_approval: boolean, } | { "type": "set_role", person: UserId, role: ClubRole, } | { "type": "merge", person: UserId, into: UserId, } | { "type": "separate", person: UserId, } | { "type": "start_season", name: string, from?: Timestamp, } | { "type": "rename_season", season: number, name: string, } | { "type": "remove_season", season: number, } | { "type": "count_night", room: RoomId, finished_at: Timestamp, counted: boolean, };

export type ClubId = string;

/**
 * The club's link is `/c/ID#INVITE`.
 */
export type ClubInvitation = { id: ClubId, invite: string, };

export type ClubNight = { counted: boolean,
/**
 * You played in its room, and the room has not been deleted.
 */
has_replay: boolean, room: RoomId, game: string, finished_at: Timestamp,
/**
 * Null if the game is not played for amounts. Plain chips have an empty symbol and no decimals.
 */
unit: Unit | null, results: Array<NightResult>, };

/**
 * Newest first.
 */
export type ClubNights = { nights: Array<ClubNight>,
/**
 * The `before` of the next page, if there is one.
 */
next: string | null, };

export type ClubPerson = { id: UserId,
/**
 * With a number, such as "Sam (2)", if an earlier person has the same one.
 */
name: string,
/**
 * Null for the bots, and for someone who was erased.
 */
role: ClubRole | null,
/**
 * The other entries that count as this person, each with its name.
 */
merged: Array<[UserId, string]>, };

export type ClubPreview = { name: string, role: ClubRole,
/**
 * Joining with this invitation needs no admin's approval.
 */
admits: boolean, };

/**
 * A visitor is anyone else, such as someone who left, or who played by a room's link.
 */
export type ClubRole = "visitor" | "applicant" | "removed" | "member" | "admin";

export type ClubRoom = { invite: string, id: RoomId, game: string, status: Status, host: string, players: number, seats: number, joinable: boolean, };

export type ClubStanding = { person: UserId,
/**
 * Those who are level share a rank.
 */
rank: number, wins: number,
/**
 * Null without a unit.
 */
net: number | null,
/**
 * For each night that they played, its index and their total after it: of `net`, or else of `wins`.
 */
history: Array<[number, number]>,
/**
 * In the order of the standings' own `statistics`.
 */
statistics: Array<number | null>, };

export type ClubStandings = {
/**
 * With a unit, these are the nights in that unit, ranked by `net`. Without, all nights, ranked by `wins`.
 */
unit: Unit | null,
/**
 * When each of the nights finished, oldest first.
 */
nights: Array<Timestamp>, statistics: Array<Statistic>, rows: Array<ClubStanding>, };

export type ClubView = { id: ClubId, name: string, invite: string, needs_approval: boolean,
/**
 * The person as whom you appear in the books.
 */
you: UserId, role: ClubRole,
/**
 * Oldest first. The last is the current one.
 */
seasons: Array<Season>, settings: Array<SavedSettings>,
/**
 * The unfinished ones, newest first.
 */
rooms: Array<ClubRoom>,
/**
 * It changes when the books do, except for people's names.
 */
version: string, };

export type CoHost = { player: Player, co_host: boolean, };

export type Code = { code: string, };

export type Credentials = { username: string, password: string, };

export type Debt = { from: UserId, to: UserId, amount: number, };

/**
 * It opens the same user on another device, once.
 */
export type DeviceCode = { code: string, expires_in_seconds: number, };

/**
 * How someone lost their place without leaving or being shut out.
 */
export type Displacement = "seat_taken" | "new_device" | "absent";

/**
 * Why a room finished.
 */
export type Ending = "played_out" | "by_host" | "abandoned";

export type Entry = { invite?: string, };

export type ErrorBody = { code: string,
/**
 * A sentence in English.
 */
message: string,
/**
 * What a client needs besides the code to word the refusal itself. `reason` tells apart the cases of one code.
 */
params?: Record<string, unknown>, };

export type EventPage = { records: Array<SeenRecord>, more: boolean, };

/**
 * The moments from which a finished game can be played on. A game in play has none.
 */
export type ForkPage = {
/**
 * The first and the last record of each run of such moments.
 */
spans: Array<[Seq, Seq]>,
/**
 * The `after` of the next page, if there is one.
 */
next: Seq | null, };

/**
 * How a game ended, in its own words. `{player:N}` in a text stands for that player's name.
 */
export type GameResult = { headline: string | null,
/**
 * The headline, for readers of other languages.
 */
phrase?: Phrase, teams: Array<TeamResult>, scores: Array<[Player, number]>, };

export type GameSummary = { id: string, name: string,
/**
 * Null for a game that has it in the web app.
 */
tagline: string | null, min_players: number, max_players: number,
/**
 * It has a leaderboard for each day.
 */
daily: boolean, bots: Array<string>,
/**
 * The default options.
 */
options: unknown,
/**
 * The JSON Schema from which to draw a form for the options.
 */
options_schema?: unknown,
/**
 * An emoji, or the path of an image on this server.
 */
icon?: string,
/**
 * How to play. An empty line ends a paragraph, `# ` begins a heading, and `- ` an item of a list.
 */
rules?: string,
/**
 * It changes with the script, in a game that is written in JavaScript.
 */
version?: string,
/**
 * In development mode, why the script's last change could not be loaded.
 */
problem?: string,
/**
 * The languages in which a script has a catalogue, at `/games/VERSION/messages/LANGUAGE.json`.
 */
languages?: Array<string>, };

export type Games = { games: Array<GameSummary>, };

export type HandOver = { from: Player, to: Player, };

export type Invitation = { id: RoomId, invite: string, };

export type Joined = { seat: Seat | null, };

export type JoinedClub = { role: ClubRole, };

/**
 * Days count from 1970, in UTC.
 */
export type Leaderboard = { day: number, today: number,
/**
 * The latest days that have results, latest first.
 */
days: Array<number>,
/**
 * The days in a row that you have played, up to today or yesterday.
 */
streak: number,
/**
 * Teams with bots come after all teams of people.
 */
teams: Array<RankedTeam>,
/**
 * Your best team of the day, even if it is not among `teams`.
 */
your_team: RankedTeam | null, };

export type ListedRoom = { id: RoomId, game: string, status: Status, host: string, players: number, seats: number, joinable: boolean, };

export type Lock = { locked: boolean, };

export type MatchWish = { game: string, };

export type MemberView = { player: Player, name: string,
/**
 * The name with a number, such as "Sam (2)", if someone came earlier with the same one.
 */
label?: string,
/**
 * Null for a spectator, and for someone who left.
 */
seat: Seat | null,
/**
 * The kind of bot, or null for a person.
 */
bot: string | null,
/**
 * Not followed once the room has finished.
 */
presence: Presence,
/**
 * They came along from the last game, and have not opened this room yet.
 */
expected?: boolean,
/**
 * This spectator is a shared screen.
 */
screen?: boolean,
/**
 * They have the host's powers, with a seat or without.
 */
co_host?: boolean,
/**
 * The seated player whose seat this spectator asks to have back.
 */
claims?: Player,
/**
 * How they lost their place, if they did not choose to go.
 */
displaced?: Displacement, };

export type NewAction = { id: string, action: unknown, seen?: Seq, };

export type NewBot = { kind?: string, };

export type NewFork = {
/**
 * The new room begins as the old one stood after this record.
 */
at: Seq, };

export type NewGuest = { name: string,
/**
 * Where registration is closed, a guest needs this or `invitation`.
 */
registration_code?: string,
/**
 * Of a room that has not finished, or of a club that needs no approval.
 */
invitation?: Invitation, };

export type NewMessage = { text: string,
/**
 * The same id again, of at most 64 bytes, is not posted again.
 */
id?: string, };

export type NewName = { name: string, };

export type NewPayment = { from: UserId, to: UserId, amount: number, unit: Unit,
/**
 * The `last_payment` of the books that you were looking at. If the same payment has been marked since,
 * by anyone, it is not marked again.
 */
seen: number, };

export type NewRoom = { game: string, options?: unknown, listed?: boolean,
/**
 * One of your clubs, in whose books the result goes.
 */
club?: ClubId, };

export type NightResult = {
/**
 * A user's id, or `bots` for all the bots together.
 */
person: UserId, won: boolean, net: number,
/**
 * Figures that are added up over nights.
 */
counts: { [key in string]: number },
/**
 * Amounts of which the largest over all nights is kept.
 */
largest: { [key in string]: number }, };

/**
 * Which nights the standings are made from.
 */
export type NightSelection = {
/**
 * The default is all time.
 */
season?: number,
/**
 * The default is every game.
 */
game?: string, };

/**
 * What a game tells its room besides its own events. `{player:N}` in a text stands for that player's name.
 */
export type NoteEvent = { "type": "room.narrated", text: string,
/**
 * The same, for readers of other languages.
 */
phrase?: Phrase, } | { "type": "room.chat_status", status: ChatStatus | null, } | { "type": "room.result", result: GameResult, };

/**
 * Every frame from the server but an [`Update`].
 */
export type Notice = { "type": "ack", id: string, seq: Seq, } | { "type": "error", id?: string, room?: RoomId,
/**
 * The HTTP status that the same failure would have.
 */
status: number, error: ErrorBody, } | { "type": "pong" };

export type OwnClub = { id: ClubId, name: string, role: ClubRole,
/**
 * It has an unfinished room.
 */
playing: boolean, };

export type OwnClubs = { clubs: Array<OwnClub>, };

export type OwnRoom = { matchmade: boolean, forked: boolean, options: unknown, id: RoomId, game: string, status: Status, host: string, players: number, seats: number, joinable: boolean, };

/**
 * Newest first.
 */
export type OwnRooms = { rooms: Array<OwnRoom>,
/**
 * The `before` of the next page, if there is one.
 */
next: RoomId | null, };

export type PasswordChange = { current: string, password: string, };

export type PastGame = { id: RoomId, game: string, finished_at: Timestamp, ending: Ending, forked: boolean, players: Array<PastPlayer>, };

/**
 * Newest first.
 */
export type PastGames = { games: Array<PastGame>,
/**
 * The `before` of the next page, if there is one.
 */
next: string | null, };

export type PastPlayer = { name: string,
/**
 * The name with a number, if an earlier player has the same one.
 */
label?: string, bot: boolean, you: boolean, won: boolean, };

/**
 * What has changed since the last update or patch of this subscription. docs/patches.md has the format.
 */
export type Patch = { type: "patch", room: RoomId, seq: Seq, status?: unknown, seat?: unknown, events?: unknown, view?: unknown, legal?: unknown, timers?: unknown, lobby?: unknown, members?: unknown, chat?: Array<ChatMessage>, };

export type Payment = {
/**
 * Counted from 1 in each club.
 */
number: number, at: Timestamp, from: UserId, to: UserId, amount: number, unit: Unit,
/**
 * Whether it was one of the suggested transfers, or a part of one.
 */
suggested: boolean, marked_by: UserId,
/**
 * A payment that was undone stays in the list, and counts for nothing.
 */
undone_by: UserId | null, };

/**
 * A message of a script's catalogues, which each reader sees in their own language.
 */
export type Phrase = { code: string, params: Record<string, string | number | boolean>, };

/**
 * One person or bot in one room. Nobody else ever gets this id, so secrets are addressed to it
 * and not to a seat. Someone who leaves and returns has the same id, perhaps in another seat.
 */
export type Player = number;

export type Power = "start" | "end" | "bots" | "people";

export type Presence = "here" | "away" | "left";

export type RankedTeam = { rank: number, room: RoomId,
/**
 * The people who made a move.
 */
names: Array<string>,
/**
 * The same, with numbers that tell namesakes apart.
 */
labels: Array<string>, has_bots: boolean, score: number, moves: number, yours: boolean, };

export type Recalled = {
/**
 * Null if this browser has no cookie, or its token has ended.
 */
session: Session | null, };

export type Removal = { player: Player,
/**
 * Also replace the link and the code, so that they cannot come back as someone else.
 */
renew?: boolean, };

/**
 * A change in a room's membership. It shares one log with the game's events, so each `type` has a prefix.
 */
export type RoomEvent = { "type": "room.seated", player: Player, seat: Seat,
/**
 * The player asked for this very seat.
 */
chosen?: boolean, } | { "type": "room.expected", player: Player, } | { "type": "room.watching", player: Player, } | { "type": "room.waiting", player: Player, waiting: boolean, } | { "type": "room.co_host", player: Player, co_host: boolean, } | { "type": "room.showing", player: Player, } | { "type": "room.left", player: Player, seat: Seat | null, removed: boolean,
/**
 * Why someone who may come back lost their place, if they did not choose to go.
 */
reason?: Displacement, } | { "type": "room.claimed", player: Player, of: Player | null, } | { "type": "room.handed_over", from: Player, to: Player,
/**
 * The host confirmed a claim: both are one person.
 */
same_person?: boolean, } | { "type": "room.host", player: Player,
/**
 * They have the role only until its owner is back.
 */
standing_in?: boolean, } | { "type": "room.locked", locked: boolean, } | { "type": "room.here", player: Player, } | { "type": "room.away", player: Player, } | { "type": "room.said", player: Player, } | { "type": "room.started" } | { "type": "room.ending", ending: Ending, } | { "type": "room.finished", ending: Ending, winners: Array<Player>, };

export type RoomId = string;

export type RoomLobby = {
/**
 * The game's options, with defaults filled in and secrets left out.
 */
options: unknown,
/**
 * The options as they stand now, if play has changed them, as it does poker's blinds.
 */
current_options?: unknown,
/**
 * Where your chat goes, if not to everyone. The event `room.chat_status` tells of a change.
 */
chat?: ChatStatus,
/**
 * How the game ended, if it has words of its own for that.
 */
result?: GameResult,
/**
 * The address of the game's own screen, in the version that this room began with.
 */
screen?: string,
/**
 * The version of the script that this room began with, if its game is written in JavaScript.
 */
version?: string,
/**
 * The languages in which that version has a catalogue, at `/games/VERSION/messages/LANGUAGE.json`.
 */
languages?: Array<string>, game: string, status: Status, listed: boolean,
/**
 * Strangers are sent to it, and it starts by itself.
 */
matchmade: boolean,
/**
 * It plays on from a moment of another room, and is never ranked.
 */
forked: boolean,
/**
 * The club in whose books the result goes.
 */
club?: ClubId,
/**
 * How many players the game needs to start.
 */
least_players: number, seats: number,
/**
 * Whether someone without a seat could take one now.
 */
joinable: boolean,
/**
 * Null until you have joined or begun to watch.
 */
you: Player | null, host: Player | null,
/**
 * The host has the role only until its owner is back.
 */
standing_in: boolean,
/**
 * What you may do as the host.
 */
powers: Array<Power>,
/**
 * Whether you may name co-hosts.
 */
owner?: boolean,
/**
 * The spectators who wait for a seat, in their order. It is left out where nobody can sit down any more.
 */
waiting?: Array<Player>,
/**
 * It admits nobody new.
 */
locked: boolean,
/**
 * Everyone who was ever in the room, so that old events keep their names.
 */
members: Array<MemberView>,
/**
 * For members only, like `code` and `next`.
 */
invite: string | null,
/**
 * The short form of the invitation. It works until the room finishes.
 */
code: string | null,
/**
 * Set once the game has finished, or has been asked to.
 */
ending: Ending | null, winners: Array<Player>,
/**
 * The room that "play again" made.
 */
next: Invitation | null, };

/**
 * A room at one moment, as one user sees it.
 */
export type RoomState = { seq: Seq, status: Status, seat: Seat | null, view: unknown, legal: Array<unknown>, timers?: Array<RunningTimer>,
/**
 * In an update, only when it is the first or the membership has changed.
 */
lobby?: RoomLobby, };

export type Rooms = { rooms: Array<ListedRoom>, };

/**
 * Times are relative, so a wrong clock on a phone does not matter.
 */
export type RunningTimer = { timer: unknown, remaining_ms: number, total_ms: number, };

export type SavedSettings = { game: string,
/**
 * Null for the ones that were used last.
 */
name: string | null, options: Record<string, unknown>, };

export type Season = { id: number, name: string,
/**
 * It lasts until the next one begins. The first begins at 0.
 */
from: Timestamp, };

/**
 * A place at the table, counted clockwise from 0.
 */
export type Seat = number;

export type SeatChange = { seat: Seat, };

export type Seating = { invite?: string,
/**
 * Before the start, a player who holds it without having chosen it is moved.
 */
seat?: Seat, };

/**
 * A room with nothing hidden.
 */
export type Secrets = {
/**
 * The last record that `state` and `events` include.
 */
seq: Seq,
/**
 * Null until the game starts.
 */
state: unknown, events: Array<AddressedEvent>,
/**
 * The records among these that are a move or a timer.
 */
moves: Array<Seq>, more: boolean, };

/**
 * A record whose events are all hidden is still listed, so the numbering has no gaps.
 */
export type SeenRecord = { seq: Seq, at: Timestamp, events: Array<unknown>, };

/**
 * The position of a record in a room's log. The first record is 1; 0 is before it.
 */
export type Seq = number;

export type ServerInfo = { version: string,
/**
 * The address that others should use, when the server was told it.
 */
public_url: string | null,
/**
 * It was started with `--dev`.
 */
dev: boolean,
/**
 * The games that have a table at `/tables/GAME.js`.
 */
tables: Array<string>, };

export type Session = { token: string, user: User, };

/**
 * It replaces the settings with the same game and name.
 */
export type SettingsChange = { game: string,
/**
 * Without one, these are the settings that were used last.
 */
name?: string,
/**
 * Without them, the settings are deleted. The game checks them only when a room is made.
 */
options?: Record<string, unknown>, };

export type SettingsList = {
/**
 * The latest is last.
 */
saved: Array<SavedSettings>, };

export type SignUp = { name: string,
/**
 * Where registration is closed, a guest needs this or `invitation`.
 */
registration_code?: string,
/**
 * Of a room that has not finished, or of a club that needs no approval.
 */
invitation?: Invitation, username: string, password: string, };

export type Statistic = { name: string, label: string, kind: StatisticKind, };

export type StatisticKind = "count" | "percent" | "amount";

export type Status = "waiting" | "playing" | "finished";

export type Suggestion = {
/**
 * Null when the bot would do nothing.
 */
action: unknown, };

export type TeamResult = { name: string,
/**
 * The name, for readers of other languages.
 */
phrase?: Phrase, players: Array<Player>, score: number | null, };

/**
 * What a QR code should say.
 */
export type Text = { text: string, };

/**
 * Milliseconds since 1970 began, in UTC.
 */
export type Timestamp = number;

/**
 * How whole amounts are written. With two decimals, 25 is 0.25.
 */
export type Unit = {
/**
 * Such as "€" or "points". It may be empty.
 */
symbol: string, decimals: number, };

export type Update = { type: "update", room: RoomId, events: Array<unknown>,
/**
 * What was said in these records. An update from a backlog has none.
 */
chat?: Array<ChatMessage>, seq: Seq, status: Status, seat: Seat | null, view: unknown, legal: Array<unknown>, timers?: Array<RunningTimer>,
/**
 * In an update, only when it is the first or the membership has changed.
 */
lobby?: RoomLobby, };

export type User = { id: UserId, name: string,
/**
 * Null for a guest.
 */
username: string | null, };

/**
 * A guest or an account, in every room. It is no credential.
 */
export type UserId = string;

export type Wait = { waiting: boolean, };
