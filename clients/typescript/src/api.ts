import { ParlorError } from "./error.js";
import type * as wire from "./wire.js";
import type { Player, RoomId, Seat, Seq } from "./wire.js";

export interface ApiOptions {
  /** The server's address, such as `http://127.0.0.1:4000`. */
  url: string;
  token?: string;
  /** This is called when the server refuses `token`. */
  onUnauthorized?: (error: ParlorError) => void;
}

const TIMEOUT_MS = 15_000;

/** The HTTP routes, with or without a user's token. Every failure is a {@link ParlorError}. */
export class Api {
  readonly #options: ApiOptions;

  constructor(options: ApiOptions) {
    this.#options = options;
  }

  server = () => this.#get<wire.ServerInfo>("/server");
  games = async () => (await this.#get<wire.Games>("/games")).games;

  /** `admission` is required when the server's registration is closed. */
  createGuest = (name: string, admission?: Omit<wire.NewGuest, "name">) =>
    this.#post<wire.Session>("/guests", { name, ...admission });
  createAccount = (credentials: wire.Credentials) => this.#post<wire.User>("/accounts", credentials);
  /** Makes an account for someone who is not a guest yet. A refusal creates nothing. */
  signUp = (form: wire.SignUp) => this.#post<wire.Session>("/signup", form);
  logIn = (credentials: wire.Credentials) => this.#post<wire.Session>("/login", credentials);
  logOut = () => this.#post<unknown>("/logout");
  me = () => this.#get<wire.User>("/me");
  rename = (name: string) => this.#post<wire.User>("/me/name", { name });
  /** Changing the password also ends your other tokens. */
  changePassword = (change: wire.PasswordChange) => this.#post<unknown>("/me/password", change);
  /** Returns a code that `addDevice` accepts once, on another device. */
  deviceCode = () => this.#post<wire.DeviceCode>("/me/device-code");
  addDevice = (code: string) => this.#post<wire.Session>("/devices", { code });
  /** For the server's own pages: keeps the token in a cookie, from which `recall` gets it back. */
  remember = () => this.#post<unknown>("/remember");
  recall = async () => (await this.#post<wire.Recalled>("/recall")).session;

  /** The newest 100 of your unfinished rooms. */
  myRooms = async () => (await this.myRoomsPage()).rooms;
  /** `before` is the `next` of the page before. */
  myRoomsPage = (before?: string) => this.#get<wire.OwnRooms>(`/me/rooms${page(before)}`);
  /** Your finished games, newest first. `before` is the `next` of the page before. */
  myGames = (before?: string) => this.#get<wire.PastGames>(`/me/games${page(before)}`);
  listedRooms = async () => (await this.#get<wire.Rooms>("/rooms")).rooms;
  createRoom = (room: wire.NewRoom) => this.#post<wire.Invitation>("/rooms", room);
  /** Seats you with whoever else wants to play `game`. */
  match = (game: string) => this.#post<wire.Invitation>("/match", { game });
  findCode = (code: string) => this.#post<wire.Invitation>("/codes", { code });
  /** Returns the QR code as an SVG document. */
  qr = (text: string) => this.#request("/qr", { text });

  /** Today's teams in a daily game, or those of `day`, which counts from 1970 in UTC. */
  leaderboard = (game: string, day?: number) =>
    this.#get<wire.Leaderboard>(leaderboardPath(game) + (day === undefined ? "" : `?day=${day}`));
  /** How a team reached its result, in the game's own shape. Refused until that day is over. */
  teamReplay = (game: string, room: RoomId) =>
    this.#get<unknown>(`${leaderboardPath(game)}/${encodeURIComponent(room)}`);

  preview = (room: RoomId, invite?: string) => this.#postToRoom<wire.RoomLobby>(room, "preview", { invite });
  join = (room: RoomId, invite?: string) => this.#postToRoom<wire.Joined>(room, "join", { invite });
  /** Takes the given seat. Before the start, a player who holds it without having chosen it is moved. */
  chooseSeat = (room: RoomId, seat: Seat, invite?: string) =>
    this.#postToRoom<wire.Joined>(room, "join", { invite, seat });
  /** Watches, and asks the host for the seat that you held as `player` on another device. */
  claim = (room: RoomId, claim: wire.Claim) => this.#postToRoom(room, "claim", claim);
  decline = (room: RoomId, player: Player) => this.#postToRoom(room, "decline", { player });
  lock = (room: RoomId, locked: boolean) => this.#postToRoom(room, "lock", { locked });
  /** Replaces the room's link and code. */
  renew = (room: RoomId) => this.#postToRoom(room, "renew");
  watch = (room: RoomId, invite?: string) => this.#postToRoom(room, "watch", { invite });
  /** Watches as a shared screen, which is never the host. It needs a guest of its own. */
  show = (room: RoomId, invite?: string) => this.#postToRoom(room, "show", { invite });
  leave = (room: RoomId) => this.#postToRoom(room, "leave");
  /** Gives up your seat, and stays to watch. A host keeps the role. */
  stand = (room: RoomId) => this.#postToRoom(room, "stand");
  move = (room: RoomId, seat: Seat) => this.#postToRoom(room, "move", { seat });
  /** As a spectator, joins or leaves the waiting list. */
  wait = (room: RoomId, waiting = true) => this.#postToRoom(room, "wait", { waiting });
  nameCoHost = (room: RoomId, change: wire.CoHost) => this.#postToRoom(room, "co-hosts", change);
  start = (room: RoomId) => this.#postToRoom(room, "start");
  end = (room: RoomId) => this.#postToRoom(room, "end");
  addBot = (room: RoomId, kind?: string) => this.#postToRoom(room, "bots", { kind });
  remove = (room: RoomId, player: Player, options?: Omit<wire.Removal, "player">) =>
    this.#postToRoom(room, "remove", { player, ...options });
  handOver = (room: RoomId, change: wire.HandOver) => this.#postToRoom(room, "hand-over", change);
  playAgain = (room: RoomId) => this.#postToRoom<wire.Invitation>(room, "again");
  /** Like `playAgain`, but everyone comes along in their seats, and the host stays the host. */
  playAgainTogether = (room: RoomId) => this.#postToRoom<wire.Invitation>(room, "again", { together: true });
  /** The moments from which a finished game can be played on. */
  forks = (room: RoomId, after: Seq = 0) =>
    this.#get<wire.ForkPage>(`${roomPath(room)}/forks?after=${after}`);
  /** Makes an unranked room that plays on from after record `at`. */
  fork = (room: RoomId, at: Seq) => this.#postToRoom<wire.Invitation>(room, "forks", { at });
  /** A message with an `id` is posted only once, however often it is sent. */
  say = (room: RoomId, text: string, options?: Omit<wire.NewMessage, "text">) =>
    this.#postToRoom(room, "chat", { text, ...options });
  act = (room: RoomId, action: wire.NewAction) => this.#postToRoom(room, "actions", action);

  chat = async (room: RoomId) => (await this.#get<wire.Chat>(`${roomPath(room)}/chat`)).messages;
  events = (room: RoomId, after: Seq) => this.#get<wire.EventPage>(`${roomPath(room)}/events?after=${after}`);
  room = (room: RoomId, at?: Seq) =>
    this.#get<wire.RoomState & { lobby: wire.RoomLobby }>(roomPath(room) + moment(at));
  /** The text of a file that the game writes, such as `ledger.csv`. */
  report = (room: RoomId, name: string, at?: Seq) =>
    this.#request(`${roomPath(room)}/reports/${encodeURIComponent(name)}${moment(at)}`);
  /** The whole state and every event. Only with `serve --dev`, and for whoever made the room. */
  secrets = (room: RoomId, after: Seq) => this.#get<wire.Secrets>(`/dev${roomPath(room)}?after=${after}`);
  /** Makes a room with the same people, the records up to `at` and the newest script. Only like `secrets`. */
  copy = (room: RoomId, at: Seq) => this.#post<wire.Invitation>(`/dev${roomPath(room)}/copy`, { at });
  /** Makes the next timer run out. Only with `serve --dev`. */
  skipTimer = (room: RoomId) => this.#post<wire.Accepted>(`/dev${roomPath(room)}/skip`);
  /** The action that a bot would take in your place, or null. Only with `serve --dev`. */
  suggest = async (room: RoomId, kind?: string) =>
    (await this.#post<wire.Suggestion>(`/dev${roomPath(room)}/suggest`, { kind })).action;

  /** Any route under `/api/v1`, for classes that add to this one. With a body it is a POST. */
  send = async <Answer>(path: string, body?: object) => parse<Answer>(await this.#request(path, body));
  /** Like `send`, for an answer that is not JSON. */
  text = (path: string) => this.#request(path);

  #postToRoom<Answer = wire.Accepted>(room: RoomId, verb: string, body?: object): Promise<Answer> {
    return this.#post(`${roomPath(room)}/${verb}`, body);
  }

  async #get<Answer>(path: string): Promise<Answer> {
    return parse(await this.#request(path));
  }

  async #post<Answer>(path: string, body: object = {}): Promise<Answer> {
    return parse(await this.#request(path, body));
  }

  async #request(path: string, body?: object): Promise<string> {
    const { url, token, onUnauthorized } = this.#options;
    const address = endpoint(url, path);
    let response: Response, text: string;
    try {
      response = await fetch(address, {
        method: body ? "POST" : "GET",
        headers: {
          ...(body && { "Content-Type": "application/json" }),
          ...(token && { Authorization: `Bearer ${token}` }),
        },
        body: body && JSON.stringify(body),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      text = await response.text();
    } catch {
      throw new ParlorError(0, { code: "unreachable", message: "The server cannot be reached." });
    }
    if (response.ok) return text;
    const error = refusal(response.status, text);
    // A wrong password is also a 401, but the token is still valid.
    if (response.status === 401 && token && path !== "/login") onUnauthorized?.(error);
    throw error;
  }
}

export function endpoint(server: string, path: string): string {
  return `${server.replace(/\/$/, "")}/api/v1${path}`;
}

function roomPath(room: RoomId): string {
  return `/rooms/${encodeURIComponent(room)}`;
}

function leaderboardPath(game: string): string {
  return `/leaderboards/${encodeURIComponent(game)}`;
}

function page(before?: string): string {
  return before ? `?before=${encodeURIComponent(before)}` : "";
}

function moment(at?: Seq): string {
  return at === undefined ? "" : `?at=${at}`;
}

function parse<Answer>(text: string): Answer {
  try {
    return JSON.parse(text) as Answer;
  } catch {
    throw new ParlorError(0, { code: "bad_answer", message: "The server's answer is not JSON." });
  }
}

function refusal(status: number, text: string): ParlorError {
  try {
    return new ParlorError(status, parse<{ error: wire.ErrorBody }>(text).error);
  } catch {
    // This is most likely a proxy's own error page.
    return new ParlorError(status, { code: "bad_answer", message: `The server answered ${status}.` });
  }
}
