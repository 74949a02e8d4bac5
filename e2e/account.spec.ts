import { expect, expectAccessible, test, type Player } from "./harness";

const GAME = "Rock-paper-scissors";
const ADMIN_TOKEN = "the-admins-own-token";

const seats = ({ page }: Player) => page.getByRole("list", { name: "Players" }).getByRole("listitem");

test("a refused sign-up leaves nobody behind, and says what is wrong beside the field", async ({
  newPlayer,
}) => {
  const ada = await newPlayer("Ada");
  const form = ada.page.getByRole("dialog");
  await ada.page.goto("/");
  await ada.button("Log in").click();
  await form.getByLabel("I’m new").check();
  await form.getByLabel("Username").fill("ada@example.org");
  await form.getByLabel("Password").fill("a long password");
  await ada.button("Sign up").click();
  await expect(form.getByLabel("Name that others see")).toHaveAccessibleErrorMessage("Fill this in.");
  await form.getByLabel("Name that others see").fill("Ada");
  await ada.button("Sign up").click();
  await expect(form.getByLabel("Username")).toHaveAccessibleErrorMessage(/^A username has/);
  await expectAccessible(ada);
  expect(await ada.page.evaluate(() => localStorage.getItem("parlor.session"))).toBeNull();
  await form.getByLabel("Username").fill("ada");
  await ada.button("Sign up").click();

  await ada.button("Account: Ada").click();
  await ada.button("Change your password").click();
  await form.getByLabel("Current password").fill("a wrong password");
  await form.getByLabel("New password").fill("another password");
  await ada.button("Change it").click();
  await expect(form.getByLabel("Current password")).toHaveAccessibleErrorMessage(/not your current/);
  await form.getByLabel("Current password").fill("a long password");
  await ada.button("Change it").click();
  await ada.expectText("Your password is changed.");
});

test("a guest changes their name, moves by a QR code, and outlasts the clearing of script storage", async ({
  newPlayer,
}) => {
  const [ada, bo, tablet] = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Bo")];
  await bo.join(await ada.makeRoom(GAME));
  await bo.button("Account: Bo").click();
  await bo.page.getByLabel("Name that others see").fill("Bodil");
  await bo.button("Save").click();
  await expect(seats(ada)).toHaveText([/Ada/, /Bodil/]);

  await bo.button("Use another device").click();
  await expect(bo.page.getByAltText("QR code for your other device")).not.toHaveJSProperty("naturalWidth", 0);
  await expectAccessible(bo);
  const link = await bo.page.getByLabel("Link for your other device").inputValue();
  await tablet.page.goto(link);
  await tablet.button("Carry on here").click();
  await expect(seats(tablet).last()).toHaveText(/Bodil.*you/s);

  await tablet.page.evaluate(() => localStorage.clear());
  await tablet.page.reload();
  await expect(seats(tablet).last()).toHaveText(/Bodil.*you/s);
  expect(await tablet.page.evaluate(() => document.cookie)).toBe("");
  await ada.page.goto(link);
  await ada.button("Carry on here").click();
  await ada.expectText("This code has been used");
});

test("on a private server, logging out clears the code, and a banned guest stays out", async ({
  newPlayer,
  server,
}) => {
  await server.kill();
  await server.start("--registration-code", "open sesame", "--admin-token", ADMIN_TOKEN);
  const [ada, pest] = [await newPlayer("Ada"), await newPlayer("Pest")];
  const link = await ada.makeRoom(GAME, async (form) => {
    await ada.button("Make the room").click();
    await expect(form.getByLabel("Registration code")).toBeFocused();
    await form.getByLabel("Registration code").fill("open sesame");
  });
  await pest.join(link);
  const { id } = await (await pest.api()).me();
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  await fetch(`${server.directUrl}/api/v1/admin/users/${id}/ban`, { method: "POST", headers });
  await pest.expectText("You have been banned");
  await pest.page.reload();
  await pest.expectText("This link no longer works");

  await ada.page.getByRole("link", { name: "Parlor home" }).click();
  await ada.page.getByRole("link", { name: "My games" }).click();
  await ada.button("Account: Ada").click();
  await ada.confirm("Log out");
  await ada.expectText("Log in to see your games.");
  await ada.page.getByRole("link", { name: "Parlor" }).click();
  await expect(ada.page.getByLabel("Play as")).toBeVisible();
  await expect(ada.page.getByLabel("Registration code")).toBeHidden();
});
