import { expect, test } from "./harness";
import { catalogue } from "./harness/languages";

const OTHER_PLAYERS = { rps: 0, holdem: 0, habitat: 1, fourplay: 0, werewolves: 3 };
/** Hold'em is the largest table, and English the smallest language. */
const CASES = [
  ...Object.keys(OTHER_PLAYERS).map((game) => [game, "de"]),
  ["holdem", "es"],
  ["holdem", "en"],
] as [keyof typeof OTHER_PLAYERS, string][];

for (const [game, locale] of CASES) {
  test(`a newcomer reaches a table of ${game} in under 100 KB, all in ${locale}`, async ({
    server,
    newPlayer,
  }) => {
    const host = await server.guest("Amon");
    const { id, invite } = await host.createRoom({ game });
    for (let count = 0; count < OTHER_PLAYERS[game]; count++)
      await (await server.guest("Belinda")).join(id, invite);

    const [player, words] = [await newPlayer("Cyrus", { locale }), catalogue(locale)];
    const fetched = new Set<string>();
    player.page.on("request", (request) => fetched.add(new URL(request.url()).pathname));
    await player.page.goto(`/r/${id}#${invite}`);
    await player.page.getByLabel(words["your_name"]!).fill("Cyrus");
    await player.button(words["take_a_seat"]!).click();
    await player.expectLive();
    await host.start(id);
    await expect(player.page.locator("[data-status=playing]")).toBeVisible();
    if (game === "werewolves") await expect(player.page.frameLocator("iframe").locator("main")).toBeVisible();
    await player.page.waitForLoadState("networkidle");

    // Measure gzip, because browsers do not ask for Brotli over plain HTTP on a home network.
    let [bytes, text] = [0, ""];
    for (const path of [...fetched].filter((path) => !path.startsWith("/api/"))) {
      const answer = await fetch(server.directUrl + path, {
        headers: { "accept-encoding": "gzip", "accept-language": locale },
      });
      bytes += Number(answer.headers.get("content-length"));
      text += await answer.text();
      if (path.startsWith("/assets/"))
        expect([answer.headers.get("content-encoding"), answer.headers.get("cache-control")]).toEqual([
          "gzip",
          expect.stringContaining("immutable"),
        ]);
    }
    console.log(`${game} in ${locale}: ${bytes} bytes`);
    expect(bytes).toBeGreaterThan(20_000);
    expect(bytes).toBeLessThan(100_000);
    expect(
      ["de", "en", "es"].filter((language) => text.includes(catalogue(language)["invite_your_friends"]!)),
    ).toEqual([locale]);
  });
}
