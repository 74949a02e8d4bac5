import { expect, test } from "./harness";

for (const game of ["rps", "holdem", "habitat", "fourplay"]) {
  test(`a newcomer reaches a table of ${game} in under 100 KB, and only once`, async ({
    server,
    newPlayer,
  }) => {
    const [host, other] = [await server.guest("Amon"), await server.guest("Belinda")];
    const { id, invite } = await host.createRoom({ game });
    if (game === "habitat") await other.join(id, invite);

    const player = await newPlayer("Cyrus");
    const fetched = new Set<string>();
    player.page.on("request", (request) => fetched.add(new URL(request.url()).pathname));
    await player.join(`/r/${id}#${invite}`);
    await host.start(id);
    await expect(player.page.locator("[data-status=playing]")).toBeVisible();
    await player.page.waitForLoadState("networkidle");

    // Measure gzip, because browsers do not ask for Brotli over plain HTTP on a home network.
    let bytes = 0;
    for (const path of [...fetched].filter((path) => !path.startsWith("/api/"))) {
      const { headers } = await fetch(server.directUrl + path, { headers: { "accept-encoding": "gzip" } });
      bytes += Number(headers.get("content-length"));
      if (path.startsWith("/assets/"))
        expect([headers.get("content-encoding"), headers.get("cache-control")]).toEqual([
          "gzip",
          expect.stringContaining("immutable"),
        ]);
    }
    console.log(`${game}: ${bytes} bytes`);
    expect(bytes).toBeGreaterThan(20_000);
    expect(bytes).toBeLessThan(100_000);
  });
}
