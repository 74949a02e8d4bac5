// Follows docs/typescript.md as it is written.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { DESKTOP, expect, expectAccessible, test, type NewPlayer } from "./harness";
import { ROOT, run } from "./harness/run";
import { picture, screenOf } from "./harness/script";
import { BINARY } from "./harness/server";

const BLOCKS = [...readFileSync(join(ROOT, "docs/typescript.md"), "utf8").matchAll(/```(\w+)\n(.*?)```/gs)];

/** Runs a command that serves, until `work` is done. */
async function whileServing(command: string, cwd: string, address: string, work: () => Promise<void>) {
  const env = { ...process.env, PARLOR_LISTEN: address, PARLOR_NO_RATE_LIMITS: "true" };
  const child = spawn(command, { cwd, env, shell: true, detached: true });
  let said = "";
  for (const stream of [child.stdout, child.stderr])
    stream.on("data", (data: Buffer) => (said += data.toString()));
  const closed = once(child, "close");
  try {
    await expect.poll(() => said, { timeout: 60_000 }).toContain("listening on");
    await work();
  } finally {
    // This is what Ctrl+C does.
    process.kill(-child.pid!, "SIGINT");
    await closed;
  }
}

async function develop(newPlayer: NewPlayer, project: string) {
  const author = await newPlayer("Author", DESKTOP);
  const { page } = author;
  const seat = (name: string) => page.getByRole("region", { name, exact: true });
  const [amon, belinda] = [seat("Amon").frameLocator("iframe"), seat("Belinda").frameLocator("iframe")];
  await page.goto("/dev");
  await author.button("Start the game").click();
  const card = await amon.getByRole("button").last().innerText();
  await amon.getByRole("button").last().click();
  await expect(amon.getByText(`You have bid ${card}.`)).toBeVisible();

  async function change(file: string, old: string, text: string, isShown: () => Promise<void>) {
    const [path, began] = [join(project, file), performance.now()];
    const before = readFileSync(path, "utf8");
    writeFileSync(path, before.replace(old, text));
    await isShown();
    console.log(`A change to ${file} showed after ${Math.round(performance.now() - began)} ms.`);
    return () => writeFileSync(path, before);
  }
  await change("src/screen.ts", "You have bid", "Your bid is", () =>
    amon.getByText(`Your bid is ${card}.`).waitFor(),
  );
  const undo = await change("src/rules.ts", "own.hand.map(", "own.hand.slice(-1).map(", () =>
    belinda.locator("button:disabled + button:enabled:last-child").waitFor(),
  );
  await picture(author, "dev");
  await expectAccessible(author);
  undo();
  await expect(belinda.locator("button:enabled")).toHaveCount(5);

  const repair = await change("src/rules.ts", "const CARDS", "const const", () =>
    author.expectText("still the earlier rules"),
  );
  repair();
  await expect(page.getByText("still the earlier rules")).toBeHidden();

  const saving = page.waitForEvent("download");
  await author.button("Save as a test").click();
  const saved = await saving;
  await saved.saveAs(join(project, "src", saved.suggestedFilename()));
  await author.button("Step back").click();
  await expect(amon.locator("button:enabled")).toHaveCount(5);
  await author.button("Skip the timer").click();
  await expect(amon.getByRole("button")).toHaveCount(4);
  await seat("Belinda").getByLabel("Played by").selectOption("random");
  await amon.getByRole("button").first().click();
  await expect(amon.getByRole("button")).toHaveCount(3);

  const version = () => author.updates.findLast(({ lobby }) => lobby)?.lobby?.version;
  const [before, fault] = [version(), "        state.own[seat].bid = card;"];
  const line = readFileSync(join(project, "src/rules.ts"), "utf8").split("\n").indexOf(fault) + 1;
  await seat("Belinda").getByLabel("Played by").selectOption("");
  const mend = await change("src/rules.ts", fault, "state.own[seat + 9].bid = card;", () =>
    expect.poll(version).not.toBe(before),
  );
  await amon.locator("button:enabled").first().click();
  await author.expectText(`threw an error at src/rules.ts:${line}: TypeError`);
  mend();
  await page.close();
}

async function playWithFriends(newPlayer: NewPlayer) {
  const players = [await newPlayer("Ann"), await newPlayer("Bob", DESKTOP)] as const;
  const [ann, bob] = players;
  const { pathname, hash } = new URL(await ann.makeRoom(/Bids/));
  await bob.join(pathname + hash);
  await ann.start();
  for (let cards = 5; cards > 0; cards--) {
    for (const player of players) {
      await expect(screenOf(player).locator("button:enabled")).toHaveCount(cards);
      if (cards === 4) await picture(player, `bids-${player.name}`);
      await screenOf(player).getByRole("button").first().click();
    }
  }
  for (const player of players)
    await expect(player.page.getByRole("region", { name: "Result" })).toContainText("Ann: ");
  expect(bob.frames.filter((frame) => frame.includes('"state.own","seat":1')).length).toBeGreaterThan(0);
  expect(bob.frames.filter((frame) => /"state.own","seat":0|prizes/.test(frame))).toEqual([]);
}

test("the tutorial goes from an empty folder to a game in two browsers", async ({
  newPlayer,
  server,
  folder,
}) => {
  test.setTimeout(600_000);
  await server.kill();
  const { port } = new URL(server.url);
  process.env["PATH"] = dirname(BINARY) + delimiter + process.env["PATH"];
  let cwd = folder;
  const done: string[] = [];
  for (const [, language, text = ""] of BLOCKS) {
    if (language === "ts") {
      const [first = "", ...lines] = text.split("\n");
      if (first === "// src/rules.ts") {
        expect(lines.length).toBeLessThan(80);
        expect(await run(cwd, "npm", "test"), "the starting game's tests").toMatch(/2 passed/);
      }
      writeFileSync(join(cwd, first.replace("// ", "")), text);
      continue;
    }
    for (const command of text.trim().split("\n")) {
      if (command.startsWith("cd ")) cwd = join(cwd, command.slice(3));
      else if (command === "npm run dev")
        await whileServing(command, cwd, `127.0.0.1:${port}`, () => develop(newPlayer, cwd));
      else if (command === "npm start")
        await whileServing(command, cwd, `0.0.0.0:${port}`, () => playWithFriends(newPlayer));
      else done.push(await run(cwd, "sh", "-c", command));
    }
  }
  // The third test is the position that the development page saved.
  expect(done.at(-1)).toMatch(/3 passed/);
  expect(await run(cwd, "parlor", "verify")).toContain("rooms: ");
});
