import type { Api } from "./api.js";
import type * as wire from "./wire.js";
import type { ClubId } from "./wire.js";

/**
 * The routes of clubs and of saved settings. They are apart from {@link Api}, so that a page without them is
 * smaller. To start a club's game, give `club` to `Api.createRoom`.
 */
export class ClubApi {
  readonly #api: Api;

  constructor(api: Api) {
    this.#api = api;
  }

  mySettings = async () => (await this.#api.send<wire.SettingsList>("/me/settings")).saved;
  saveMySettings = async (change: wire.SettingsChange) =>
    (await this.#api.send<wire.SettingsList>("/me/settings", change)).saved;

  myClubs = async () => (await this.#api.send<wire.OwnClubs>("/me/clubs")).clubs;
  create = (name: string) => this.#api.send<wire.ClubInvitation>("/clubs", { name });
  preview = (club: ClubId, invite?: string) =>
    this.#api.send<wire.ClubPreview>(path(club, "/preview"), { invite });
  /** Without the right invitation, or if the club needs approval, you become an applicant. */
  join = async (club: ClubId, invite?: string) =>
    (await this.#api.send<wire.JoinedClub>(path(club, "/join"), { invite })).role;

  club = (club: ClubId) => this.#api.send<wire.ClubView>(path(club, ""));
  books = (club: ClubId, selection?: wire.NightSelection) =>
    this.#api.send<wire.ClubBooks>(path(club, "/books", selection));
  /** `before` is the `next` of the page before. */
  nights = (club: ClubId, before?: string) =>
    this.#api.send<wire.ClubNights>(path(club, "/nights", { before }));
  /** The text of `standings.csv`, `nights.csv`, `balances.csv` or `payments.csv`. */
  report = (club: ClubId, name: string, selection?: wire.NightSelection) =>
    this.#api.text(path(club, `/reports/${encodeURIComponent(name)}`, selection));

  change = (club: ClubId, change: wire.ClubChange) => this.#api.send<unknown>(path(club, "/changes"), change);
  saveSettings = (club: ClubId, change: wire.SettingsChange) =>
    this.#api.send<unknown>(path(club, "/settings"), change);
  /** Sending the same payment again has no second effect. */
  markPaid = (club: ClubId, payment: wire.NewPayment) =>
    this.#api.send<unknown>(path(club, "/payments"), payment);
  undoPayment = (club: ClubId, number: number) =>
    this.#api.send<unknown>(path(club, "/payments/undo"), { number });
  delete = (club: ClubId) => this.#api.send<unknown>(path(club, "/delete"), {});
}

function path(club: ClubId, rest: string, query: Record<string, string | number | undefined> = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name}=${encodeURIComponent(value)}`],
  );
  return `/clubs/${encodeURIComponent(club)}${rest}${given.length > 0 ? `?${given.join("&")}` : ""}`;
}
