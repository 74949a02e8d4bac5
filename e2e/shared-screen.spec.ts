import { DESKTOP, expect, expectAccessible, test } from "./harness";
import { begin } from "./harness/scene";
import { picture } from "./harness/script";

const TELEVISION = { ...DESKTOP, viewport: { width: 1920, height: 1080 } };

for (const game of ["holdem", "habitat", "fourplay", "rps"]) {
  test(`a shared screen of ${game} shows the public view, even in a player's own browser`, async ({
    newPlayer,
    server,
  }) => {
    const player = await newPlayer("Amon", TELEVISION);
    const { room, apis } = await begin(
      player,
      server,
      { game },
      game === "habitat" ? ["Belinda", "Cyrus"] : ["Belinda"],
    );
    const { invite, code } = (await apis[0]!.room(room)).lobby;
    await player.page.goto(`/tv/${room}#${invite}`);
    await player.expectLive();
    await player.page.reload();
    await player.expectLive();
    await player.expectText(code ?? "");
    await expect(player.page.getByAltText("QR code of the invitation link")).toBeVisible();
    await expect(player.page.locator(".stage").first()).toBeVisible();
    await picture(player, game);
    await expectAccessible(player);
    expect(new Set(player.updates.map(({ seat }) => seat))).toEqual(new Set([null]));
    expect((await apis[0]!.room(room)).lobby.members.filter(({ screen }) => screen)).toHaveLength(1);
  });
}
