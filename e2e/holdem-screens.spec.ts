import { Api } from "@parlor/client";
import type { Locator } from "@playwright/test";
import { expect, test } from "./harness";
import { beginPoker, dealWithStacks, shove, unfold } from "./harness/holdem";

/** Returns the labels of the invalid fields, which keep the form from being sent. */
function invalidFields(form: Locator): Promise<(string | undefined)[]> {
  return form
    .locator("input:invalid")
    .evaluateAll((fields) =>
      fields.map((field) => field.closest("label")?.querySelector("span")?.textContent),
    );
}

test("a short stack's main pot and the side pot are each shown with their winner", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const scene = await beginPoker(ada, server, ["Bo", "Cy"]);
  // The short stack wins about one hand in three.
  const winnings = async () => (await scene.view()).seats.slice(0, 3).map((it) => it?.won);
  while (!["300,1800,0", "300,0,1800"].includes((await winnings()).join())) {
    await dealWithStacks(scene, [100, 1000, 1000]);
    await scene.playOn(shove);
  }
  await ada.page.goto(`/r/${scene.room}`);
  await expect(ada.page.locator(".result")).toHaveText([
    /^\s*Ada wins 300\s*Main pot · \w/,
    /^\s*(Bo|Cy) wins 1,800\s*Side pot · \w/,
  ]);
  const { best } = (await scene.view()).seats[0]!;
  const lit = ada.page.getByRole("group", { name: /^(Ada|Board)$/ }).locator(".wins");
  expect(await lit.count()).toBeGreaterThanOrEqual(best!.cards.length);
});

test("a fork's invitation has its real blinds, and promises no equal stacks", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const { room, apis, act, playOn } = await beginPoker(ada, server, ["Bo"], { pause_seconds: 600 });
  await act(0, { type: "set_blinds", big_blind: 50 });
  await playOn(() => ({ type: "fold" }));
  const { seq } = await apis[0]!.room(room);
  await apis[0]!.end(room);
  await ada.page.goto(`/r/${(await apis[0]!.fork(room, seq)).id}`);
  const terms = ada.page.getByRole("list", { name: "Game options" });
  await expect(terms).toContainText(/Blinds 25\/50.*Stacks carry over/s);
  await expect(terms).not.toContainText("chips each");
});

test("the options form marks only the field that is wrong, and sends what the server takes", async ({
  newPlayer,
}) => {
  const ada = await newPlayer("Ada");
  await ada.makeRoom("Texas hold", async (form) => {
    const fill = (label: string, text: string) => form.getByLabel(new RegExp(`^\\s*${label}`)).fill(text);
    await unfold(form, "More options");
    await fill("Small blind", "0.255");
    expect(await invalidFields(form)).toEqual(["Small blind"]);
    await fill("Small blind", "30");
    await fill("Big blind", "20");
    await fill("Largest stack", "500");
    expect(await invalidFields(form)).toEqual(["Small blind", "Largest stack after a top-up"]);
    await expect(form.getByLabel("Small blind")).toHaveJSProperty(
      "validationMessage",
      "The small blind cannot be more than the big blind.",
    );

    // What is left in fields that the schedule hides must not be sent.
    await fill("Small blind", "");
    await fill("Big blind", "900000000000");
    await fill("Ante", "0.5");
    await form.getByRole("radio", { name: "Tournament" }).check();
    await unfold(form, "Blind schedule");
    await ada.button("Edit the levels").click();
    await fill("Level 9 ante", "");
    await ada.button("Add a level").click();
    await fill("Level 2 big blind", "");
    expect(await invalidFields(form)).toEqual(["Level 2 big blind"]);
    await fill("Level 2 big blind", "1000000000000");
    await fill("Minutes a level", "10");
  });
  await ada.expectText("Tournament, 10 min levels");
});

test("the host's form for the blinds marks only the field that is wrong", async ({ newPlayer, server }) => {
  const ada = await newPlayer("Ada");
  const { room } = await beginPoker(ada, server, ["Bo"]);
  await ada.page.goto(`/r/${room}`);
  await ada.button("Table menu").click();
  await unfold(ada.page, "Change the blinds");
  const form = ada.page.locator("details[open] form");
  await form.getByLabel("Big blind").fill("0.5");
  await form.getByLabel("Small blind").fill("4");
  expect(await invalidFields(form)).toEqual(["Big blind"]);
  await form.getByLabel("Big blind").fill("3");
  expect(await invalidFields(form)).toEqual(["Small blind"]);
  await form.getByLabel("Big blind").fill("");
  await ada.button("Set from the next hand").click();
  await ada.expectText("Next hand: blinds 4/8");
});

test("a latecomer's invitation has the present blinds", async ({ newPlayer, server }) => {
  const [ada, cy] = [await newPlayer("Ada"), await newPlayer("Cy")];
  const { room, act } = await beginPoker(ada, server, ["Bo"]);
  await act(0, { type: "set_blinds", big_blind: 50 });
  await ada.page.goto(`/r/${room}`);
  await ada.expectLive();
  await cy.page.goto(ada.page.url());
  await expect(cy.page.getByRole("list", { name: "Game options" })).toContainText("Blinds 25/50");
});

test("after a hand-over, the story and the history keep the earlier player's name", async ({
  newPlayer,
  server,
}) => {
  const ada = await newPlayer("Ada");
  const { room, apis, playOn } = await beginPoker(ada, server, ["Ana"], { pause_seconds: 600 });
  await playOn(() => ({ type: "fold" }));
  const { token } = await apis[0]!.createGuest("Dee");
  const dee = new Api({ url: server.directUrl, token });
  await dee.watch(room, (await apis[0]!.room(room)).lobby.invite!);
  await apis[0]!.handOver(room, { from: 1, to: 2 });
  await ada.page.goto(`/r/${room}`);
  await expect(ada.page.getByRole("group", { name: "Dee" })).toBeVisible();
  await expect(ada.page.getByRole("log")).toContainText("Ana posts the");
  const own = await apis[1]!.report(room, "hands.txt");
  expect(own).toContain("Dealt to Ana [");
  expect(own).not.toContain("Dee");
  expect(await dee.report(room, "hands.txt")).not.toContain("Dealt to");
});

test("namesakes with a long name can be told apart at the table and in its replay", async ({
  newPlayer,
  server,
}) => {
  const name = "Bartholomew the Third";
  const first = await newPlayer(name);
  const { room } = await beginPoker(first, server, [name]);
  for (const path of [`/r/${room}`, `/r/${room}/replay`]) {
    await first.page.goto(path);
    const second = first.page.getByRole("group", { name: `${name} (2)` });
    await expect(second.getByText("(2)", { exact: true })).toBeInViewport({ ratio: 1 });
  }
});
