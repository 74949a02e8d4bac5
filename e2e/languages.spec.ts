import { DESKTOP, expect, expectAccessible, test, type Player } from "./harness";

import { begin } from "./harness/scene";
import { screenOf } from "./harness/script";

const languageOf = ({ page }: Player) => page.locator("html").getAttribute("lang");

test("one table has three languages, each with its own numbers", async ({ newPlayer, server }) => {
  const [ada, bo, cy] = [
    await newPlayer("Ada", { locale: "de-DE" }),
    await newPlayer("Bo", { locale: "es-ES" }),
    await newPlayer("Cy", { locale: "fr-FR" }),
  ];
  await ada.page.goto("/");
  await ada.button(/^Texas/).click();
  await ada.page.getByLabel("Dein Name").fill("Ada");
  await ada.page.getByRole("radio", { name: "Turnier" }).check();
  await ada.page.getByLabel("Startchips").pressSequentially("20.000");
  await ada.expectText("Die Blinds beginnen bei 100/200");
  await ada.page.getByRole("radio", { name: "Cash Game" }).check();
  await ada.page.getByLabel("Small Blind").fill("0,50 €");
  await ada.page.getByLabel("Startchips").fill("1.000");

  await ada.button("Raum erstellen").click();
  await ada.expectText("Blinds 0,50 €/1,00 €");
  await ada.expectText("je 1.000,00 €");
  await ada.expectText("Es fehlt noch 1 Spieler");
  await expectAccessible(ada);
  const link = await ada.page.getByLabel("Einladungslink", { exact: true }).inputValue();
  expect((await (await ada.api()).room(ada.room)).lobby.options).toMatchObject({
    small_blind: 50,
    stack: 100_000,
  });

  await bo.page.goto(link);
  await bo.page.getByLabel("Tu nombre").fill(" ");
  await bo.button("Sentarse").click();
  await bo.expectText("Un nombre necesita al menos un carácter visible.");
  await bo.page.getByLabel("Tu nombre").fill("Bo");
  await bo.button("Sentarse").click();
  await bo.expectText("8 asientos libres");
  await cy.join(link);
  await cy.expectText("Blinds €0.50/€1.00");

  await ada.button("Spiel starten").click();
  await ada.expectText(/setzt den Big Blind, 1,00\s€/);
  await bo.expectText(/pone la ciega grande, 1,00\s€/);
  await cy.expectText("posts the big blind, €1.00");

  await test.step("a player's own choice outranks the browser's, lasts, and keeps their seat", async () => {
    await cy.button("People").click();
    await cy.page.getByLabel("Language").selectOption("Deutsch");
    await cy.expectText(/setzt den Big Blind/);
    await bo.button("Personas").click();
    await bo.page.getByLabel("Idioma").selectOption("English");
    await bo.expectText("posts the big blind");
    await bo.page.goto("/");
    expect([await languageOf(ada), await languageOf(bo), await languageOf(cy)]).toEqual(["de", "en", "de"]);
    expect((await (await cy.api()).room(cy.room)).seat).toBe(2);
  });

  await test.step("a server that has gone is reported in the player's language", async () => {
    await ada.button("Einladen").click();
    await server.kill();
    await ada.button("Raum abschließen").click();
    await ada.expectText("Der Server ist nicht erreichbar.");
  });
});

test("a script's screen, narration, chat and result are in the player's language", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada", { ...DESKTOP, locale: "de" });
  const fetched: string[] = [];
  ada.page.on("request", (request) => fetched.push(request.url()));
  const { room, apis, play } = await begin(ada, server, { game: "werewolves" }, ["Bo", "Cy", "Di", "Ed"]);
  await ada.page.goto(`/r/${room}`);
  await expect(screenOf(ada).getByText("Unter euch ist ein Werwolf.")).toBeVisible();
  await expect(ada.page.getByRole("heading", { name: "Werwölfe" })).toBeVisible();
  while (await play("ready").catch(() => false));
  await expect(screenOf(ada).getByText("Wähle jemanden. Wozu, sagt deine Rolle.")).toBeVisible();
  await ada.button("Anleitung").click();
  await ada.expectText("Nacht 1 bricht an.");
  await ada.button("Chat").click();
  await expect(ada.page.getByRole("complementary")).toContainText(
    /Das Dorf schläft|Privater Chat: Die Werwölfe/,
  );
  for (const api of apis.slice(1)) await api.leave(room).catch(() => {});
  await expect(ada.page.getByRole("region", { name: "Ergebnis" })).toContainText(
    /(Das Dorf gewinnt|Die Werwölfe gewinnen).*Werwölfe:.*Dorf:/s,
  );
  expect(ada.frames.join()).toContain("Night 1 falls.");
  expect(fetched.filter((url) => url.includes("/messages/")).map((url) => url.split("/").at(-1))).toEqual([
    "de.json",
  ]);
  await ada.page.goto(`/r/${room}/replay`);
  await ada.expectText("Die Rollen sind verteilt.");
});

test("Parlor can be added to a home screen", async ({ newPlayer, server }) => {
  // A browser installs only from HTTPS, or from this address.
  const { page } = await newPlayer("Ada", { baseURL: server.directUrl });
  await page.goto("/r/nowhere");
  const browser = await page.context().newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  expect(installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito")).toEqual(
    [],
  );
  const { errors, data = "" } = await browser.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { icons } = JSON.parse(data) as { icons: { src: string; sizes: string }[] };
  const touchIcon = (await page.locator("link[rel=apple-touch-icon]").getAttribute("href"))!;
  for (const { src, sizes } of [...icons, { src: touchIcon, sizes: "180x180" }]) {
    const png = await (await page.request.get(src)).body();
    expect(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`).toBe(sizes);
  }
});
