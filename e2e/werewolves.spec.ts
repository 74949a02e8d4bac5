import type { View } from "../packages/game/src/types";
import type { Role, State } from "../games/werewolves/src/state";
import { DESKTOP, expect, expectAccessible, test, type Player } from "./harness";
import { begin } from "./harness/scene";
import { picture, screenOf } from "./harness/script";

const NAMES = ["Amon", "Belinda", "Cyrus", "Dora", "<b>Emil</b>", "Fay", "Gus"];
const SIDEWAYS = { viewport: { width: 640, height: 360 } };
const TELEVISION = { ...DESKTOP, viewport: { width: 1920, height: 1080 } };

const press = (player: Player, name: string | RegExp) =>
  screenOf(player).getByRole("button", { name }).click();
const person = (player: Player, name: string) =>
  screenOf(player)
    .getByRole("listitem")
    .filter({ has: screenOf(player).locator(".name").getByText(name) });
const viewOf = (player: Player) => player.updates.at(-1)?.view as View<State>;
const expectPhase = (player: Player, phase: string) =>
  expect(screenOf(player).locator("main")).toHaveAttribute("data-phase", phase);

async function pick(player: Player, verb: string, target: Player) {
  await person(player, target.name).getByRole("button").click();
  await press(player, `${verb} ${target.name}`);
}

async function say(player: Player, text: string) {
  await player.button(/^Chat/).click();
  await player.page.getByRole("textbox", { name: "Message" }).fill(text);
  await player.button("Send").click();
  await expect(player.page.getByRole("log")).toContainText(`${player.name} · `);
}

test("seven pages and a television play to the end, through a killed server", async ({
  newPlayer,
  server,
}) => {
  test.setTimeout(420_000);
  const devices = [{}, SIDEWAYS, DESKTOP];
  const players: Player[] = [];
  for (const [seat, name] of NAMES.entries()) players.push(await newPlayer(name, devices[seat]));
  const [host] = players as [Player];
  const link = await host.makeRoom(/Werewolves/, async (form) => {
    await form.getByLabel("Seconds for a night").fill("600");
    await picture(host, "options");
  });
  const television = await newPlayer("Television", TELEVISION);
  await television.page.goto("/tv");
  await television.page.getByLabel("Room code or link").fill(await host.page.getByTestId("code").innerText());
  await television.button("Show").click();
  await expect(television.page.getByAltText("QR code of the invitation link")).toBeVisible();
  for (const player of players.slice(1)) await player.join(link);
  await expect(television.page.getByRole("list", { name: "Players" }).getByRole("listitem")).toHaveText(
    NAMES,
  );
  const pictures = async (name: string) => {
    for (const [index, player] of [...players.slice(0, 3), television].entries())
      await picture(player, `${name}-${index}`);
  };
  await pictures("waiting");
  await expectAccessible(television);
  await host.start();

  for (const player of [...players, television]) await expectPhase(player, "roles");
  const withRole = (role: Role) => players.filter((player) => viewOf(player).own?.role === role);
  const [[wolf, mate], [seer], [doctor], [victim, villager]] = (
    ["werewolf", "seer", "doctor", "villager"] as const
  ).map(withRole) as [[Player, Player], [Player], [Player], [Player, Player]];
  await press(host, /Your role/);
  await pictures("roles");
  if (wolf !== host) await press(wolf, /Your role/);
  await expect(screenOf(wolf).getByText(`You hunt with ${mate.name}.`)).toBeVisible();
  for (const player of players) await press(player, "I know my role");

  await expectPhase(wolf, "night");
  await pick(wolf, "Choose", victim);
  await say(wolf, "The quiet one");
  await picture(wolf, "chat");
  await mate.button("Chat, 1 unread").click();
  await mate.expectText("The quiet one");
  await villager.button("Chat").click();
  await expect(villager.page.getByRole("textbox", { name: "Message" })).toBeDisabled();
  await pictures("night");

  await server.kill();
  await villager.expectText("Reconnecting…");
  await server.start();
  for (const player of [wolf, mate, villager]) await player.page.reload();
  await expect(screenOf(wolf).getByText("You have chosen.")).toBeVisible();
  await pick(mate, "Choose", victim);
  await pick(seer, "Choose", wolf);
  await pick(doctor, "Choose", doctor);
  for (const player of withRole("villager")) await pick(player, "Choose", wolf);

  await expect(screenOf(television).getByText(`${victim.name} was killed in the night.`)).toBeVisible();
  await pictures("dawn");
  let alive = players.filter((player) => player !== victim);
  async function goOn(phase: string) {
    // The news goes by itself after some seconds, so a slow page may find no button.
    const tap = (player: Player) =>
      screenOf(player).getByRole("button", { name: "Go on" }).click({ timeout: 5000 });
    await Promise.allSettled(alive.map(tap));
    for (const player of alive) await expectPhase(player, phase);
  }
  async function voteOut(accused: Player) {
    await goOn("day");
    for (const player of alive.filter((player) => player !== accused))
      await pick(player, "Vote for", accused);
    await pictures("day");
    await press(accused, /^Nobody/);
    alive = alive.filter((player) => player !== accused);
  }
  await voteOut(wolf);
  await goOn("night");
  await expect(seer.page.locator("[aria-live=polite]").first()).toHaveText("Night 2 falls.");
  await seer.button("Guide").click();
  await seer.expectText(`You see that ${wolf.name} is a werewolf.`);
  await picture(seer, "guide");
  await seer.page.reload();
  for (const player of alive) await pick(player, "Choose", player === seer ? mate : seer);
  await expect(screenOf(television).getByText("Everyone is alive.")).toBeVisible();
  await voteOut(mate);

  for (const player of [...players, television]) await player.expectText("The village wins");
  await expect(person(television, seer.name)).toContainText("Seer");
  await pictures("end");
  await expectAccessible(villager);
  const beforeTheEnd = ({ updates }: Player) =>
    JSON.stringify(updates.filter(({ status }) => status === "playing"));
  for (const player of [villager, television])
    expect(beforeTheEnd(player)).not.toMatch(/The quiet one|"picks"|"seer"/);

  await host.button("Play again").click();
  await expect(television.page.locator("[data-status=waiting]")).toBeVisible();
  await seer.page.getByRole("link", { name: "Replay" }).click();
  const dawn = seer.updates.find(({ view }) => (view as View | null)?.phase === "dawn");
  await seer.page.getByRole("slider", { name: "Moment" }).fill(String(dawn?.seq));
  await seer.expectText(`The werewolves have killed ${victim.name}.`);
  await expectPhase(seer, "dawn");
});

for (const [name, device] of Object.entries({ upright: {}, sideways: SIDEWAYS })) {
  test(`sixteen players fit on a phone that is held ${name}, and on a television`, async ({
    newPlayer,
    server,
  }) => {
    const player = await newPlayer("Amon", device);
    const others = Array.from({ length: 15 }, (_, index) => `Bartholomew ${index + 2}`);
    const { room, play } = await begin(player, server, { game: "werewolves" }, others);
    for (let seat = 0; seat < 16; seat++) await play("ready");
    await player.page.goto(`/r/${room}`);
    await expectPhase(player, "night");
    await picture(player, "sixteen");
    const buttons = await screenOf(player).getByRole("button").all();
    expect(buttons).toHaveLength(18);
    for (const button of buttons) await expect(button).toBeInViewport({ ratio: 0.99 });

    await player.page.setViewportSize(
      name === "upright" ? { width: 1280, height: 720 } : { width: 1024, height: 768 },
    );
    await player.page.goto(player.page.url().replace("/r/", "/tv/"));
    await expect(screenOf(player).getByRole("button")).toHaveCount(16);
    await picture(player, "television");
    for (const button of await screenOf(player).getByRole("button").all())
      await expect(button).toBeInViewport({ ratio: 0.99 });
  });
}

test("a game's screen cannot reach the player's token", async ({ newPlayer, server }) => {
  const player = await newPlayer("Amon");
  const { room } = await begin(player, server, { game: "werewolves" }, NAMES.slice(1));
  await player.page.goto(`/r/${room}`);
  await expectPhase(player, "roles");
  const tryAll = () => {
    const recall = () => fetch("/api/v1/recall", { method: "POST", credentials: "include" });
    const ways = [() => localStorage.length, () => document.cookie, () => parent.localStorage.length, recall];
    return Promise.all(
      ways.map((way) =>
        Promise.resolve()
          .then<unknown>(way)
          .then(
            () => "open",
            () => "closed",
          ),
      ),
    );
  };
  const frame = player.page.frames()[1]!;
  expect(await frame.evaluate(tryAll)).toEqual(Array(4).fill("closed"));
  const direct = await player.page.context().newPage();
  await direct.goto(frame.url());
  expect(await direct.evaluate(tryAll)).toEqual(Array(4).fill("closed"));
});
