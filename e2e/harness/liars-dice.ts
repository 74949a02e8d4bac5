import { DESKTOP, expect, expectAccessible, type NewPlayer, type Player, type Server } from ".";
import { Bus } from "./bus";

const diceOf = ({ page }: Player) => page.getByRole("region", { name: "Your dice" }).getByRole("listitem");

/** Moves the server to Redis, starts the service `script`, and has two browsers play and replay a game. */
export async function playLiarsDice(server: Server, newPlayer: NewPlayer, script: string): Promise<void> {
  const bus = new Bus();
  try {
    await server.kill();
    await server.start("--bus", await bus.start());
    const [ann, bob] = [await newPlayer("Ann"), await newPlayer("Bob", DESKTOP)];
    await ann.page.goto("/");
    await bus.serve(script);
    await ann.expectText("Bid on dice that you cannot see.");

    const link = await ann.makeRoom(/Liar's Dice/, async (form) => {
      await form.getByLabel("Dice", { exact: true }).fill("2");
      await form.getByLabel("Turn seconds").fill("600");
      await expectAccessible(ann);
    });
    await bob.join(link);
    await bob.expectText("Dice: 2");
    await ann.start();
    await expect(ann.page.getByRole("timer", { name: "Turn" })).toContainText(/(10|9):\d\d/);

    // Ann claims that every die shows a face which hers does not, so she loses each round.
    for (const left of [2, 1]) {
      await expect(diceOf(ann)).toHaveCount(left);
      const own = await diceOf(ann).allTextContents();
      const face = ["1", "2", "3"].find((face) => !own.includes(face));
      await ann.page.getByLabel("Count").selectOption({ label: String(left + 2) });
      await ann.page.getByLabel("Face").selectOption({ label: face });
      await ann.button("Bid").click();
      await expect(bob.page.getByRole("region", { name: "Latest" })).toContainText(
        `Ann bid count ${left + 2}, face ${face}`,
      );
      if (left === 1) for (const player of [ann, bob]) await expectAccessible(player);
      await bob.button("Challenge").click();
      await expect(bob.page.getByRole("region", { name: "Last showdown" })).toContainText(
        new RegExp(`Ann\\s*${own.join("\\s*")}\\s*Bob`),
      );
    }

    await bob.expectText("You win!");
    await ann.expectText("Bob wins");
    await expect(ann.page.getByRole("region", { name: "Dice left" })).toContainText(/Ann\s*0\s*Bob\s*2/);
    expect(bob.frames.filter((frame) => frame.includes('"rolled","seat":1'))).toHaveLength(2);
    expect(bob.frames.filter((frame) => frame.includes('"rolled","seat":0'))).toEqual([]);
    await expectAccessible(ann);

    await ann.page.getByRole("link", { name: "Replay" }).click();
    await expect(diceOf(ann)).toHaveCount(2);
    await ann.button("Step forward").click();
    await expect(ann.page.getByRole("status")).toContainText("Ann bid: count 4");
    await expectAccessible(ann);
  } finally {
    await bus.dispose();
  }
}
