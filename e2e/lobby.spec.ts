import { expect, test, type Player } from "./harness";

const GAME = "Rock-paper-scissors";

const seats = ({ page }: Player) => page.getByRole("list", { name: "Players" }).getByRole("listitem");

test("an invitation seats a friend, over plain HTTP, and shows their presence", async ({ newPlayer }) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const link = await ada.makeRoom(GAME);
  expect(await ada.page.evaluate(() => isSecureContext)).toBe(false);
  await expect(ada.page.getByAltText("QR code")).not.toHaveJSProperty("naturalWidth", 0);
  await expect(ada.button("Start the game")).toBeDisabled();
  await ada.button("Copy").click();
  await ada.expectText("Link copied.");

  await bo.join(link);
  await expect(seats(ada)).toHaveText([/Ada.*host/s, /Bo.*here/s]);
  await bo.page.getByRole("link", { name: "Parlor home" }).click();
  await expect(seats(ada).last()).toContainText("away");
  await bo.page.getByRole("region", { name: "Your rooms" }).getByRole("link").click();
  await expect(seats(ada).last()).toContainText("here");
});

test("a short code leads to the room, and a wrong one says so", async ({ newPlayer }) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  const link = await ada.makeRoom(GAME);
  await bo.page.goto("/");
  await bo.page.getByLabel("Room code").fill("nope");
  await bo.button("Join").click();
  await expect(bo.page.getByRole("alert")).toContainText("code");
  await bo.page.getByLabel("Room code").fill((await ada.page.getByTestId("code").innerText()).toLowerCase());
  await bo.button("Join").click();
  await expect(bo.page).toHaveURL(link);
  await bo.expectText("Ada invites you");
});

test("a stranger finds a listed room, but not a private one", async ({ newPlayer }) => {
  const [ada, bo, cy] = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Cy")];
  await ada.makeRoom(GAME);
  await bo.makeRoom(GAME, (form) => form.getByLabel("Anyone").check());
  await cy.page.goto(`/r/${ada.room}`);
  await cy.expectText("This room is private");
  await cy.page.goto("/r/nowhere");
  await cy.expectText("No such room");
  await cy.page.goto("/");
  const listed = cy.page.getByRole("region", { name: "Open to everyone" }).getByRole("link");
  await expect(listed).toHaveText([/Bo/]);
  await cy.join((await listed.getAttribute("href")) ?? "");
  await expect(seats(bo)).toHaveCount(2);
});

test("links use the server's public address", async ({ newPlayer, server }) => {
  await server.kill();
  await server.start("--public-url", "https://games.example");
  const ada = await newPlayer("Ada");
  expect(await ada.makeRoom(GAME)).toMatch(`https://games.example/r/${ada.room}#`);
});

test("a full room can be watched, and a removal frees a seat for the spectator", async ({ newPlayer }) => {
  const [ada, bo, cy] = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Cy")];
  const link = await ada.makeRoom(GAME);
  await bo.join(link);
  await cy.page.goto(link);
  await cy.expectText("Every seat is taken.");
  await cy.join(link, "Watch");

  await ada.confirm("Remove Bo", "Remove");
  await bo.expectText("You were removed");
  await bo.page.reload();
  await bo.expectText("You were removed");
  await cy.button("Take a seat").click();
  await expect(seats(ada)).toHaveText([/Ada/, /Cy/]);
});

test("the host hands a seat to a spectator in mid-game", async ({ newPlayer }) => {
  const [ada, bo, cy] = [await newPlayer("Ada"), await newPlayer("Bo"), await newPlayer("Cy")];
  const link = await ada.makeRoom(GAME);
  await bo.join(link);
  await ada.start();
  await cy.join(link, "Watch");
  await ada.button("People").click();
  await ada.button("Give a seat to Cy").click();
  await ada.page.getByLabel("Whose seat").selectOption({ label: "Bo (here)" });
  await ada.button("Hand it over").click();
  await expect(cy.button("Rock")).toBeEnabled();
  await bo.expectText("You are watching.");
});

test("the host's role passes on, and the new host plays a bot", async ({ newPlayer }) => {
  const [ada, bo] = [await newPlayer("Ada"), await newPlayer("Bo")];
  await bo.join(await ada.makeRoom(GAME));
  await ada.confirm("Leave");
  await expect(ada.page).toHaveURL("/");
  await bo.expectText("You are the host now.");
  await bo.button("Add random bot").click();
  await bo.start();
  await bo.button("Rock").click();
  await bo.expectText("Round 2 of 5");
  await bo.button("People").click();
  await bo.confirm("End game");
  await bo.expectText("The host ended the game.");
});

test("markup in names and chat stays text", async ({ newPlayer }) => {
  const [ada, bo] = [await newPlayer("<b>Ada</b>"), await newPlayer("Bo")];
  const message = `<img src=x onerror="document.title='no'"> &amp;`;
  await bo.join(await ada.makeRoom(GAME));
  await expect(seats(bo).first()).toContainText(ada.name);
  await ada.button("Chat").click();
  await ada.page.getByPlaceholder("Message").fill(message);
  await ada.button("Send").click();
  await bo.button("Chat, 1 unread").click();
  await expect(bo.page.getByRole("log")).toHaveText(`${ada.name} ${message}`);
  await expect(bo.page.locator("b, img[src=x]")).toHaveCount(0);
  await bo.button("Close").click();
  await expect(bo.button("Chat")).toBeVisible();
});

test("a guest who signs up has one seat on two devices, and logs out of one", async ({ newPlayer }) => {
  const [phone, tablet] = [await newPlayer("Ada"), await newPlayer("Ada")];
  async function submit({ page }: Player, password: string) {
    await page.getByLabel("Username").fill("ada");
    await page.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
  }
  const link = await phone.makeRoom(GAME);
  await phone.button("Account: Ada").click();
  await phone.button("Sign up or log in").click();
  await submit(phone, "a long password");
  await phone.expectText("You are logged in as ada.");

  await tablet.page.goto(link);
  await tablet.button("Log in").click();
  await submit(tablet, "the wrong password");
  await expect(tablet.page.getByRole("alert")).toContainText("password");
  await submit(tablet, "a long password");
  await expect(seats(tablet)).toHaveText([/Ada.*you · host/s]);

  await phone.button("Account: Ada").click();
  await phone.button("Log out").click();
  await expect(phone.page.getByLabel("Your name")).toBeVisible();
  await tablet.page.reload();
  await expect(seats(tablet)).toHaveText([/Ada.*here/s]);
});

test("a token that stops working is explained", async ({ newPlayer }) => {
  const ada = await newPlayer("Ada");
  await ada.makeRoom(GAME);
  await (await ada.api()).logOut();
  await ada.expectText("You have been logged out");
  await ada.button("Carry on as a guest").click();
  await expect(ada.page.getByLabel("Your name")).toBeVisible();
});
