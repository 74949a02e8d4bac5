import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ParlorError } from "@parlor/client";
import { build } from "vite";
import type { AdaptedState } from "../packages/game/src/boardgame";
import type { View } from "../packages/game/src/types";
import { parlor } from "../packages/game/src/vite";
import type * as Reference from "./boardgame/reference";
import { expect, test } from "./harness";
import { ROOT, run } from "./harness/run";
import { screenOf } from "./harness/script";
import { BINARY } from "./harness/server";

interface Sent {
  type: string;
  name?: string;
  args: unknown[];
  schema?: unknown;
}

let built: string;
let reference: typeof Reference;

test.beforeAll(async () => {
  test.setTimeout(300_000);
  built = mkdtempSync(join(tmpdir(), "parlor-boardgame-"));
  const common = { root: join(ROOT, "e2e/boardgame"), configFile: false as const, logLevel: "warn" as const };
  for (const game of ["nim", "market"]) {
    await build({ ...common, plugins: [parlor({ rules: `${game}.ts`, outDir: join(built, game) })] });
  }
  // Node cannot import boardgame.io's modules as they are.
  const lib = { entry: "reference.ts", formats: ["es" as const], fileName: () => "reference.mjs" };
  await build({ ...common, build: { lib, outDir: built, emptyOutDir: false, minify: false } });
  // A build sets this, and the later tests of this process would then install no development packages.
  delete process.env["NODE_ENV"];
  reference = (await import(join(built, "reference.mjs"))) as typeof Reference;
});
test.afterAll(() => rmSync(built, { recursive: true, force: true }));

test.beforeEach(async ({ server }) => {
  await server.kill();
  await server.start("--game", join(built, "nim"), "--game", join(built, "market"));
});

for (const [name, game, count] of [
  ["nim", "nim", 2],
  ["market", "night-market", 3],
] as const) {
  test(`${name} goes move for move as on boardgame.io's own client`, async ({ server }) => {
    let seed = 1;
    const below = (bound: number) => (seed = (seed * 48_271) % (2 ** 31 - 1)) % bound;
    const [accepted, refused, stages] = [new Set<string>(), new Set<string>(), new Set<unknown>()];
    for (let match = 0; match < (name === "nim" ? 8 : 3); match++) {
      const apis = await Promise.all(Array.from({ length: count + 1 }, () => server.guest("Guest")));
      const { id, invite } = await apis[0]!.createRoom({ game });
      for (const [seat, api] of apis.entries())
        await (seat < count ? api.join(id, invite) : api.watch(id, invite));
      await apis[0]!.start(id);
      const clients = reference.clientsOf(name, count, id);
      for (let step = 0; ; step++) {
        const states = await Promise.all(apis.map((api) => api.room(id)));
        for (const [seat, { view, legal }] of states.entries()) {
          const [{ shared, own }, theirs] = [view as View<AdaptedState>, clients[seat]!.getState()!];
          const plain = JSON.parse(JSON.stringify([theirs.G, theirs.ctx])) as unknown;
          expect([(own ?? shared).G, shared.ctx]).toEqual(plain);
          if (seat < count) expect(legal.length > 0).toBe(theirs.isActive);
          stages.add(shared.ctx.activePlayers?.[seat]);
        }
        const { ctx, _stateID } = clients[count]!.getState()!;
        if (ctx.gameover) {
          const { winner, winners = [winner] } = ctx.gameover as { winner?: string; winners?: string[] };
          expect(states[0]!.lobby.winners).toEqual(winners.map(Number));
          break;
        }
        // Some moves are another player's, and some have a wrong argument.
        const listed = states.flatMap(({ legal }, seat) =>
          (legal as Sent[]).flatMap((it) => (it.schema ? [] : { seat, it })),
        );
        const { seat: owner, it } = listed[below(listed.length)]!;
        const [seat, action] = [below(6) ? owner : below(count), below(6) ? it : { ...it, args: [99] }];
        const { moves, events } = clients[seat]!;
        (action.name ? (events as typeof moves)[action.name] : moves[action.type])?.(
          ...(action.name ? [] : action.args),
        );
        const isStored = await apis[seat]!.act(id, { id: `${step}`, action: action.name ? it : action }).then(
          () => true,
          (error: unknown) => (error instanceof ParlorError && refused.add(error.code), false),
        );
        expect(isStored, JSON.stringify(action)).toBe(clients[count]!.getState()!._stateID > _stateID);
        if (isStored) accepted.add(action.name ?? action.type);
      }
    }
    expect([...accepted].sort()).toEqual(name === "nim" ? ["endTurn", "take"] : ["discard", "pass", "play"]);
    expect([...refused].sort()).toEqual(["not_offered", "refused"]);
    expect(stages.has("discard")).toBe(name === "market");
    expect(await run(ROOT, BINARY, "verify", "--data", server.data)).toContain(
      "skipped as of other rules: 0",
    );
    expect(await run(ROOT, BINARY, "test", join(built, name), "--games", "2")).toContain("faults: none");
  });
}

test("a React board gets its usual props", async ({ newPlayer }) => {
  const [ann, bob] = [await newPlayer("Ann"), await newPlayer("Bob")];
  await bob.join(await ann.makeRoom(/^nim/));
  await ann.start();
  const [hers, his] = [screenOf(ann), screenOf(bob)];
  await expect(his.getByText("You are 1, and Ann is to move.")).toBeVisible();
  await expect(his.getByRole("button", { name: "Take one" })).toBeDisabled();
  await hers.getByRole("button", { name: "Take two" }).click();
  await ann.expectText("That move is not allowed.");
  await hers.getByRole("button", { name: "Take and pass" }).click();
  for (const [screen, sticks] of [6, 5, 4, 3, 2, 1].map(
    (sticks) => [sticks > 3 ? his : hers, sticks] as const,
  )) {
    await expect(screen.getByRole("heading")).toHaveText(`${sticks} sticks`);
    await screen.getByRole("button", { name: "Take one" }).click();
  }
  await ann.expectText("You win!");
});
