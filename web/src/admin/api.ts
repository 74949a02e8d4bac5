import { type GameSummary, ParlorError } from "@parlor/client";
import type * as wire from "./types";

/** The admins' routes. Uploads, backups and erasing can take minutes, so no request has a time limit. */
export class AdminApi {
  readonly #token: string;

  constructor(token: string) {
    this.#token = token;
  }

  claim = (code: string) => this.#json("claim", { code });
  status = () => this.#json<wire.ServerStatus>("status");
  log = (before?: string) => this.#json<wire.AdminLog>(`log${query({ before })}`);
  setRegistration = (code: string | null) => this.#json("registration", { code });

  rooms = (after?: string) => this.#json<wire.OpenRooms>(`rooms${query({ after })}`);
  close = (room: string) => this.#json(`rooms/${room}/close`, {});

  users = (find: string, after?: string) => this.#json<wire.Users>(`users${query({ find, after })}`);
  deal = (user: string, how: "ban" | "unban" | "erase") => this.#json(`users/${user}/${how}`, {});
  resetPassword = (user: string) => this.#json<wire.NewPassword>(`users/${user}/reset-password`, {});
  setRole = (user: string, admin: boolean) => this.#json(`users/${user}/role`, { admin });

  games = async () => (await this.#json<{ games: GameSummary[] }>("games")).games;
  upload = (files: Record<string, string>) => this.#json<GameSummary>("games", { files });
  removeGame = (game: string) => this.#json(`games/${game}/remove`, {});

  backups = () => this.#json<wire.BackupList>("backups");
  backUp = () => this.#json<wire.BackupFile>("backups", {});
  schedule = (schedule: wire.BackupSchedule) => this.#json("backup-schedule", schedule);
  download = async (name: string) => (await this.#send(`backups/${name}`)).blob();

  async #json<Answer>(path: string, body?: object): Promise<Answer> {
    return (await this.#send(path, body)).json() as Promise<Answer>;
  }

  async #send(path: string, body?: object): Promise<Response> {
    const response = await fetch(`/api/v1/admin/${path}`, {
      method: body ? "POST" : "GET",
      headers: { Authorization: `Bearer ${this.#token}` },
      body: body && JSON.stringify(body),
    }).catch(() => {
      throw new ParlorError(0, { code: "unreachable", message: "The server cannot be reached." });
    });
    if (response.ok) return response;
    const fallback = { error: { code: "bad_answer", message: `The server answered ${response.status}.` } };
    const { error } = (await response.json().catch(() => fallback)) as typeof fallback;
    throw new ParlorError(response.status, error);
  }
}

function query(values: Record<string, string | undefined>): string {
  const given = Object.entries(values).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return `?${new URLSearchParams(given).toString()}`;
}
