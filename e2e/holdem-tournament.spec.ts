import { randomUUID } from "node:crypto";
import { Api, type RoomId } from "@parlor/client";
import type { Action, View } from "../web/src/games/holdem/types";
import { DESKTOP, expect, expectAccessible, type Player, test } from "./harness";
import { allIn, controls, shove, unfold, viewOf } from "./harness/holdem";
import { signIn } from "./harness/scene";

const TELEVISION = { ...DESKTOP, viewport: { width: 1920, height: 1080 } };
const GUESTS = ["Bo", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ivy"];

type Manner = "all in" | "fold";
type Goal = () => Promise<boolean>;

const clockOf = ({ page }: Player) => page.getByRole("region", { name: "Tournament clock" });
const tablesOf = ({ page }: Player) => page.getByRole("region", { name: /^Table \d$/ });

/** Each guest whose turn it is makes one move, and so does Ada, in her browser. It stops early once `done`. */
async function playRound(
  room: RoomId,
  guests: Api[],
  ada: Player,
  manner: Manner,
  done?: Goal,
): Promise<void> {
  for (const api of guests) {
    if (await done?.()) return;
    const view = (await api.room(room)).view as View;
    if (view.turn === null || view.turn !== view.table_seat) continue;
    const action: Action = manner === "fold" ? { type: "fold" } : shove(view, view.turn);
    await api.act(room, { id: randomUUID(), action });
  }
  if ((await done?.()) || !(await controls(ada).isVisible())) return;
  const seen = ada.updates.length;
  // Ada stays out of every pot until only two are left, so she is sure to be moved to the final table.
  if (viewOf(ada).tournament!.left > 2) await ada.button("Fold").click();
  else if (await ada.button("All in").isVisible()) await allIn(ada);
  else await controls(ada).getByRole("button").last().click();
  await expect.poll(() => ada.updates.length, { intervals: [20] }).toBeGreaterThan(seen);
}

test("a tournament on three tables is played to its winner, through a server kill", async ({
  newPlayer,
  server,
}) => {
  const [director, ada, screen] = [
    await newPlayer("Dora", DESKTOP),
    await newPlayer("Ada"),
    await newPlayer("Screen", TELEVISION),
  ];
  const link = await director.makeRoom("Texas hold", async (form) => {
    await form.getByRole("radio", { name: "Tournament" }).check();
    await form.getByLabel("Players", { exact: true }).fill("9");
    await form.getByLabel("Buy-in").fill("20");
    await unfold(form, "More options");
    const fields = {
      ...{ Unit: "€", Bounty: "2.50", "Open through level": "1", "Rebuys for each player": "1" },
      ...{ "Seats at each table": "3", "Seconds a turn": "600", "Seconds between hands": "0" },
    };
    for (const [label, text] of Object.entries(fields))
      await form.getByLabel(label, { exact: true }).fill(text);
    await form.getByRole("checkbox", { name: "Add-on" }).check();
    await form.getByLabel("Run it twice").uncheck();
    await form.getByLabel("Open the seeds").check();
    await expect(form.getByRole("status", { name: "The plan" })).toContainText(
      /4 tables, for up to 12.*50\/100.*about [23] h.*1st 50%/s,
    );
    await expectAccessible(director);
  });
  const [room, invite] = [director.room, new URL(link).hash.slice(1)];
  await director.confirm("Host without playing", "Give up the seat");
  await ada.join(link);
  const url = server.directUrl;
  const sessions = await Promise.all(GUESTS.map((name) => new Api({ url }).createGuest(name)));
  const guests = sessions.map(({ token }) => new Api({ url, token }));
  for (const api of guests) await api.join(room, invite);
  await screen.page.goto(`/tv/${room}#${invite}`);
  await director.start();

  // A page is a moment behind the server, and one move more could skip a step.
  const adaApi = await ada.api();
  const now = async () => (await adaApi.room(room)).view as View;
  async function playUntil(goal: (view: View) => boolean, manner: Manner = "all in") {
    const done = async () => goal(await now());
    while (!(await done())) await playRound(room, guests, ada, manner, done);
  }

  await test.step("the director and the shared screen see the whole field", async () => {
    for (const viewer of [director, screen]) {
      await expect(tablesOf(viewer)).toHaveCount(3);
      await expect(clockOf(viewer)).toContainText(
        /Level 1.*\d:\d\d.*50\/100.*9\/9.*1st €90\.00.*Bounty €2\.50/s,
      );
      await expectAccessible(viewer);
    }
    await ada.expectText(/Table \d · Level 1 · 50\/100 · \d+:\d\d · 9 left/);
    await director.button("Pause all tables").click();
    await ada.expectText("Pausing after this hand");
    await expect(clockOf(screen)).toContainText("Paused");
    await director.button("Resume all tables").click();
  });

  await test.step("a player who is out watches another table, and rebuys", async () => {
    await playUntil(({ tournament }) => tournament!.left < 9);
    const { player } = (await now()).standings.find(({ table }) => table === undefined)!;
    const { name } = (await guests[0]!.room(room)).lobby.members.find((member) => member.player === player)!;
    const out = await newPlayer(name);
    await signIn(out, sessions[GUESTS.indexOf(name)]!);
    await out.page.goto(`/r/${room}`);
    await out.expectText("You are out of chips");
    const before = viewOf(out).table;
    await out.button("Tournament").click();
    await expectAccessible(out);
    await out
      .button(/^Watch table/)
      .first()
      .click();
    await expect.poll(() => viewOf(out).table).not.toBe(before);
    await out.expectText(`Table ${viewOf(out).table} · Level 1`);
    await out.button("Rebuy for €22.50").click();
    await expect(clockOf(screen)).toContainText("1st €100.00");
    await out.page.close();
  });

  await test.step("the director ends the level, and Ada adds on in the break", async () => {
    await director.button("End the level").click();
    await expect(clockOf(screen)).toContainText(/Break.*Next blinds/s);
    await playUntil(({ phase }) => phase !== "in_hand", "fold");
    await ada.button("Add 10,000 chips for €20.00").click();
    await expect(clockOf(screen)).toContainText("1st €110.00");
    await director.button("End the break").click();
    await ada.expectText("Late entry and rebuys are closed");
  });

  await test.step("the server is killed in the middle of the hands", async () => {
    await playRound(room, guests.slice(0, 3), ada, "all in");
    await server.kill();
    await ada.expectText("Reconnecting…");
    await server.start();
    for (const viewer of [director, ada, screen]) await viewer.expectLive();
    await expect(clockOf(screen)).toContainText("Level 2");
  });

  await test.step("Ada is told of her move, and every page follows to the final table", async () => {
    await playUntil(({ tournament }) => tournament!.tables.length === 1);
    await ada.expectText(/You have moved to the final table, seat \d/);
    await expect(ada.page.getByRole("group", { name: "Ada", exact: true }).getByRole("img")).toHaveCount(2);
    await expect(screen.page.getByRole("group", { name: "Ada", exact: true })).toBeVisible();
    await expect(clockOf(screen)).toBeVisible();
  });

  await playUntil(({ standings }) => standings.every(({ place }) => place));
  const { player } = (await now()).standings.find(({ place }) => place === 1)!;
  const winner = (await guests[0]!.room(room)).lobby.members.find((member) => member.player === player)!.name;
  for (const { page } of [director, ada, screen]) {
    const rows = page.getByRole("region", { name: "Final standings" }).getByRole("row");
    await expect(rows).toHaveCount(10);
    await expect(rows.nth(1)).toContainText(
      new RegExp(`${winner}\\s*1st.*€1[123]\\d\\.\\d\\d.*in bounties`, "s"),
    );
  }
  await expect(ada.page.getByRole("list", { name: "Who pays whom" })).toContainText(`pays ${winner} €`);
  await ada.button("Deals checked").click();
  await ada.expectText("Every shuffle is proven.");

  await test.step("next week's form starts with this tournament", async () => {
    await director.page.goto("/");
    await director.page.getByRole("button", { name: "Texas hold" }).click();
    await expect(director.page.getByLabel("Buy-in", { exact: true })).toHaveValue("20.00");
    await expect(director.page.getByRole("status", { name: "The plan" })).toContainText(
      "4 tables, for up to 12",
    );
  });
});
