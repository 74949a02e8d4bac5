import { writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "@playwright/test";
import { By, Origin, type WebDriver, type WebElement } from "selenium-webdriver";

const POLLING = { intervals: [100], timeout: 30_000 };
/** The app ignores a second press within this time, and marks the button only on the next frame. */
const DOUBLE_TAP_MS = 450;

declare global {
  interface Window {
    faults?: string[];
  }
}

/** One person in a browser that WebDriver drives. WebDriver does not wait by itself, so each step here does. */
export class WebDriverPlayer {
  constructor(readonly driver: WebDriver) {}

  /** Opens an invitation as a newcomer. `prepare` runs in the page before they sit down. */
  async join(link: string, name: string, prepare?: () => void): Promise<void> {
    await this.driver.get(link);
    await this.driver.executeScript(() => {
      const faults: string[] = (window.faults = []);
      addEventListener("error", ({ message }) => faults.push(message));
      addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
      addEventListener("securitypolicyviolation", ({ violatedDirective }) => faults.push(violatedDirective));
    });
    if (prepare) await this.driver.executeScript(prepare);
    await (await this.find(By.xpath("//label[contains(., 'Your name')]//input"))).sendKeys(name);
    await this.press("Take a seat");
    await this.find("[data-liveness=live]");
  }

  /** Uncaught exceptions and breaches of the content security policy, since joining. */
  faults(): Promise<string[]> {
    return this.driver.executeScript(() => window.faults ?? []);
  }

  /** Waits for a visible element. A string is a CSS selector. */
  async find(locator: string | By): Promise<WebElement> {
    const by = typeof locator === "string" ? By.css(locator) : locator;
    const isShown = () => this.driver.findElement(by).isDisplayed();
    await expect(async () => expect(await isShown(), String(by)).toBe(true)).toPass(POLLING);
    return this.driver.findElement(by);
  }

  /** Presses the button whose text begins with `start`, once it is enabled. `within` is an XPath. */
  async press(start: string, within = ""): Promise<void> {
    const ready = "not(@disabled) and not(ancestor-or-self::*[@aria-disabled='true'])";
    const button = By.xpath(`${within}//button[starts-with(normalize-space(), '${start}') and ${ready}]`);
    await (await this.find(button)).click();
    await sleep(DOUBLE_TAP_MS);
  }

  /** The accessible name of each element that matches. */
  labels(selector: string): Promise<string[]> {
    const read = (selector: string) =>
      Array.from(document.querySelectorAll(selector), (element) => element.getAttribute("aria-label"));
    return this.driver.executeScript(read, selector);
  }

  /** Drags with the mouse, in two steps, from the middle of one element to the middle of another. */
  async drag(from: WebElement, to: WebElement): Promise<void> {
    const [start, end] = [await from.getRect(), await to.getRect()];
    const [x, y] = [Math.round((end.x - start.x) / 2), Math.round((end.y - start.y) / 2)];
    const half = { origin: Origin.POINTER, x, y };
    await this.driver.actions().move({ origin: from }).press().move(half).move(half).release().perform();
  }

  /** Saves a picture among the test's results. */
  async screenshot(name: string): Promise<void> {
    writeFileSync(test.info().outputPath(`${name}.png`), await this.driver.takeScreenshot(), "base64");
  }
}
