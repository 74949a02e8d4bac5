import { ClubApi } from "@parlor/client";
import { expect, PHONE, test, type Player, type Server } from "./harness";
import { beginPoker, checkOrCall, shove } from "./harness/holdem";
import { buildPseudoLocale, catalogue, pseudo, textsIn, type Catalogue } from "./harness/languages";
import { begin } from "./harness/scene";
import { picture, screenOf } from "./harness/script";

const OTHERS = ["Bo", "Cy", "Di", "Ed", "Fi", "Gu", "Hy", "Io"];
/** Names, and what is the same in every language. */
const UNTRANSLATED =
  /Parlor|Texas hold'em|Habitat|Fourplay|Ada|ada-and-ada|Friday|dist|VPIP|PFR|--\w+|\b[A-Z0-9]{4,8}\b|\bund\b/g;

/** These show Fourplay's words, or ids and paths. */
const HAS_ENGLISH_DATA = /^(fourplay$|admin-(rooms|users|backups|log)|television)/;

/** Visits every kind of screen on a phone that is 360 px wide. */
async function tour(ada: Player, server: Server, words: Catalogue, isPseudo: boolean) {
  const { page } = ada;
  const said = (code: string) => words[code]!;
  const seen = (code: string) => page.getByText(said(code), { exact: true }).locator("visible=true").first();
  async function inspect(name: string, awaited = page.locator("main")) {
    await expect(awaited.first()).toBeVisible();
    await page.evaluate(() => document.querySelectorAll("details").forEach((part) => (part.open = true)));
    await picture(ada, name);
    const texts = (await Promise.all(page.frames().map(textsIn))).flat();
    expect(texts.length, name).toBeGreaterThan(1);
    expect
      .soft(await page.evaluate(() => document.documentElement.scrollWidth), name)
      .toBe(page.viewportSize()!.width);
    const isName = (text: string) => [ada.name, "ada-and-ada", ...OTHERS].includes(text);
    expect
      .soft(
        texts.filter(({ text, isCut }) => isCut && !isName(text)).map(({ text }) => text),
        `cut off: ${name}`,
      )
      .toEqual([]);
    const english = texts
      .map(({ text }) => text)
      .filter((text) => /[A-Za-z]{4}/.test(text.replace(UNTRANSLATED, "")));
    if (isPseudo && !HAS_ENGLISH_DATA.test(name)) expect.soft(english, `in English: ${name}`).toEqual([]);
  }
  async function dismiss() {
    await page.keyboard.press("Escape");
    await expect(page.locator("dialog")).toHaveCount(0);
  }
  async function sheet(name: string, button: string, awaited?: string) {
    await page
      .getByRole("button", { name: said(button) })
      .first()
      .dispatchEvent("click");
    await inspect(name, awaited ? seen(awaited) : page.getByRole("dialog"));
    await dismiss();
  }
  const visit = async (path: string, name: string, awaited: string) => {
    await page.goto(path);
    await inspect(name, seen(awaited));
  };

  await visit("/", "home", "start_a_game");
  await sheet("log-in", "log_in", "username");
  await page.getByRole("button", { name: /^Texas/ }).click();
  await inspect("cash-form", seen("holdem_cash_game"));
  await seen("holdem_tournament").dispatchEvent("click");
  await inspect("tournament-form", seen("holdem_time_to_play"));
  const { id, invite } = await (await server.guest("Bo")).createRoom({ game: "holdem" });
  await visit(`/r/${id}#${invite}`, "invitation", "take_a_seat");

  await visit(`/tv/${id}#${invite}`, "television", "scan_to_join");

  await visit(/\/admin#\w+/.exec(server.output)![0], "admin-entry", "admin_become_the_first_admin");
  for (const field of await page.locator("form input:not([type=radio])").all())
    await field.fill("ada-and-ada");
  await page.keyboard.press("Enter");
  await inspect("admin", seen("admin_stopped_rooms"));
  for (const part of ["rooms", "users", "games", "backups", "log"]) {
    await page.locator(`input[value=${part}]`).dispatchEvent("click");
    await inspect(`admin-${part}`, page.locator("section :is(li, p.muted:not([role] *))"));
  }

  const unit = { symbol: "€", decimals: 2 };
  const cash = await beginPoker(ada, server, OTHERS, {
    unit,
    small_blind: 25,
    big_blind: 50,
    stack: 5000,
    pause_seconds: 600,
  });
  await visit(`/r/${cash.room}`, "holdem-waiting", "holdem_last_hand");
  await cash.playOn((view, turn) =>
    turn === 0 ? undefined : turn % 2 ? { type: "fold" } : checkOrCall(view),
  );
  await inspect("holdem-turn", page.getByRole("form"));
  await page.setViewportSize({ width: 640, height: 360 });
  await inspect("holdem-turn-sideways");
  await page.setViewportSize(PHONE.viewport);
  await sheet("holdem-menu", "holdem_table_menu", "holdem_your_seat");
  await sheet("people", "people");
  await sheet("invite", "invite");
  await sheet("chat", "chat", "nothing_yet_say_hello");
  await cash.playOn(shove);
  await page.reload();
  await inspect("holdem-result", page.locator(".result"));
  await sheet("holdem-review", "holdem_last_hand", "holdem_before_the_flop");
  await cash.apis[0]!.end(cash.room);
  await inspect("holdem-end", seen("play_again"));
  await visit(`/r/${cash.room}/replay?at=40`, "replay", "replay_room");

  const api = cash.apis[0]!;
  const club = await new ClubApi(api).create("Friday");
  const night = await api.createRoom({
    game: "holdem",
    club: club.id,
    options: { unit, pause_seconds: 600 },
  });
  await visit(`/r/${night.id}`, "waiting-room", "invite_your_friends");
  await cash.apis[1]!.join(night.id, night.invite);
  await api.start(night.id);
  await api.end(night.id);
  await api
    .act(night.id, { id: "1", action: { type: "fold" } })
    .catch(() => cash.apis[1]!.act(night.id, { id: "1", action: { type: "fold" } }));
  await expect.poll(async () => (await new ClubApi(api).nights(club.id)).nights).toHaveLength(1);
  await visit(`/c/${club.id}`, "club", "club_statistics");
  for (const [part, awaited] of [
    ["balances", "club_mark_as_paid"],
    ["nights", "club_leave_out"],
    ["members", "club_leave_the_club"],
  ]) {
    await page.locator(`input[value=${part}]`).dispatchEvent("click");
    await inspect(`club-${part}`, seen(awaited!));
  }
  await sheet("club-manage", "club_manage");
  await visit("/games", "my-games", "replay");

  const tournament = await beginPoker(ada, server, OTHERS.slice(0, 3), {
    tournament: { buy_in: 1000, prizes: [70, 30] },
    unit,
  } as never);
  await visit(`/r/${tournament.room}`, "tournament", "holdem_last_hand");
  await sheet("tournament-sheet", "holdem_tournament", "holdem_players_left");

  const habitat = await begin(ada, server, { game: "habitat" }, OTHERS.slice(0, 3));
  await visit(`/r/${habitat.room}`, "habitat-guide", "habitat_find_the_creature");
  await dismiss();
  await inspect("habitat", seen("habitat_notebook"));
  for (let cube = 0; cube < 8; cube++) await habitat.play("cube");
  await page.locator("[data-space=F5]").dispatchEvent("click");
  await inspect("habitat-space");
  await sheet("habitat-notebook", "habitat_notebook");
  await sheet("habitat-legend", "habitat_legend");

  const fourplay = await begin(ada, server, { game: "fourplay" }, OTHERS.slice(0, 1));
  await visit(`/r/${fourplay.room}`, "fourplay", "fourplay_score");
  await sheet("leaderboard", "fourplay_leaderboard", "daily_boards_and_replays_open_at_midnight");
  await sheet("fourplay-rules", "fourplay_how_to_play");

  const rps = await begin(ada, server, { game: "rps" }, OTHERS.slice(0, 1));
  await visit(`/r/${rps.room}`, "rps", "rps_make_your_throw");

  const village = await begin(ada, server, { game: "werewolves" }, OTHERS.slice(0, 6));
  await page.goto(`/r/${village.room}`);
  await screenOf(ada).locator("[aria-expanded]").click();
  await inspect("werewolves-role", screenOf(ada).locator("[aria-expanded=true]"));
  for (const [move, phase] of [
    ["ready", "night"],
    ["choose", "dawn"],
    ["ready", "day"],
  ]) {
    const main = screenOf(ada).locator(`[data-phase=${phase}]`);
    while (await village.play(move!).catch(() => false));
    await inspect(`werewolves-${phase}`, main);
  }
  await sheet("werewolves-guide", "guide", "how_to_play");
}

test("in a pseudo-locale with long words, nothing is cut off or left in English", async ({
  folder,
  newPlayer,
  server,
}) => {
  test.setTimeout(300_000);
  const [serve, ada] = await Promise.all([
    buildPseudoLocale(folder),
    // Chromium lets a page that the test has served reach the real server only with this permission.
    newPlayer("Ada", { locale: "de", baseURL: server.directUrl, permissions: ["local-network-access"] }),
  ]);
  await serve(ada);
  await tour(ada, server, pseudo(catalogue("en")), true);
});

for (const locale of ["de", "es"]) {
  test(`nothing is cut off in ${locale}`, async ({ newPlayer, server }) => {
    test.setTimeout(240_000);
    await tour(await newPlayer("Ada", { locale }), server, catalogue(locale), false);
  });
}
