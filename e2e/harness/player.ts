import { Api, type Session, type Update } from "@parlor/client";
import { expect, type Locator, type Page } from "@playwright/test";
import { withWholeUpdates } from "./frames";
import type { Server } from "./server";

/** One person in a browser of their own. It records everything that the server sends to that browser. */
export class Player {
  /** Every WebSocket frame received, across reloads and reconnections. A patch stands as the update that it gives. */
  readonly frames: string[] = [];
  /** The body of every HTTP answer from the API. */
  readonly answers: string[] = [];
  /** Uncaught exceptions, breaches of the content security policy, and requests to other hosts. */
  readonly faults: string[] = [];

  constructor(
    readonly name: string,
    readonly page: Page,
    private readonly server: Server,
    origin = server.url,
  ) {
    page.on("websocket", (socket) => {
      const whole = withWholeUpdates();
      socket.on("framereceived", ({ payload }) => this.frames.push(whole(String(payload))));
    });
    page.on("response", (response) => {
      // The body cannot be read once the page has navigated away.
      if (response.url().includes("/api/"))
        response.text().then(
          (body) => this.answers.push(body),
          () => {},
        );
    });
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(origin)) this.faults.push(`Requested ${url}`);
    });
  }

  get updates(): Update[] {
    return this.frames.map((frame) => JSON.parse(frame) as Update).filter(({ type }) => type === "update");
  }

  /** The id of the room on screen. */
  get room(): string {
    return new URL(this.page.url()).pathname.replace("/r/", "");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Returns a client with this browser's token, for setting a test up. */
  async api(): Promise<Api> {
    const stored = await this.page.evaluate(() => localStorage.getItem("parlor.session"));
    return new Api({ url: this.server.directUrl, token: (JSON.parse(stored ?? "{}") as Session).token });
  }

  /** Makes a room as a newcomer, from the home page, and gives its invitation link. `game` is its name there. */
  async makeRoom(game: string | RegExp, chooseOptions?: (form: Locator) => Promise<void>): Promise<string> {
    await this.page.goto("/");
    await this.page.getByRole("button", { name: game }).click();
    await this.page.getByLabel("Your name").fill(this.name);
    await chooseOptions?.(this.page.getByRole("dialog"));
    await this.button("Make the room").click();
    await this.expectLive();
    return this.page.getByLabel("Invitation link", { exact: true }).inputValue();
  }

  /** Opens an invitation as a newcomer: one field and one tap. */
  async join(link: string, button: string | RegExp = "Take a seat"): Promise<void> {
    await this.page.goto(link);
    await this.page.getByLabel("Your name").fill(this.name);
    await this.button(button).click();
    await this.expectLive();
  }

  /** Taps one spot twice, as quickly as a thumb does. */
  async doubleTap(control: Locator): Promise<void> {
    await expect(control).toBeEnabled();
    await control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = (await control.boundingBox())!;
    const tap = () => this.page.touchscreen.tap(x + width / 2, y + height / 2);
    // The second tap does not wait for the page to have handled the first.
    await Promise.all([tap(), new Promise((resolve) => setTimeout(resolve, 200)).then(tap)]);
  }

  async start(): Promise<void> {
    await this.button("Start the game").click();
    await expect(this.page.locator("[data-status=waiting]")).toBeHidden();
  }

  /** Presses a button that asks for confirmation, and confirms. */
  async confirm(button: string | RegExp, verb = button): Promise<void> {
    // Scrolling can bring it under the last tap, where it is disabled for a moment. A click checks that before it scrolls.
    await this.button(button).scrollIntoViewIfNeeded();
    await this.button(button).click();
    const question = this.page.getByRole("dialog", { name: /\?$/ });
    await question.getByRole("button", { name: verb }).click();
    // The dialog stays open until the server has answered.
    await expect(question).toBeHidden();
  }

  async expectLive(): Promise<void> {
    await expect(this.page.locator("[data-liveness]")).toHaveAttribute("data-liveness", "live");
  }

  async expectText(text: string | RegExp): Promise<void> {
    await expect(this.page.getByText(text).first()).toBeVisible();
  }
}
