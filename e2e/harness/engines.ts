import { spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { expect } from "@playwright/test";
import { Builder, type WebDriver } from "selenium-webdriver";
import { freePort } from "./bus";

export type Engine = "firefox" | "webkit";

/** Without these settings, Firefox contacts Mozilla for updates, telemetry and checks of the network. */
const QUIET_FIREFOX = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.newtabpage.enabled": false,
  "browser.region.network.url": "",
  "browser.safebrowsing.downloads.enabled": false,
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "browser.search.update": false,
  "browser.topsites.contile.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "datareporting.usage.uploadEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.getAddons.cache.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.enabled": false,
};

/**
 * Starts the installed Firefox or WebKit, neither of which Playwright can drive. Selenium is only given
 * the address of a running driver, so it never looks for one to download.
 */
export class Launcher {
  /** What the driver and the browser wrote to stderr. */
  log = "";
  #driver?: WebDriver;
  readonly #processes: ChildProcess[] = [];

  async launch(engine: Engine): Promise<WebDriver> {
    const port = await freePort();
    const capabilities = await (engine === "firefox" ? this.#serveFirefox(port) : this.#serveWebKit(port));
    const url = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${url}/status`)).toPass({ intervals: [100], timeout: 30_000 });
    const builder = new Builder().disableEnvironmentOverrides().usingServer(url);
    return (this.#driver = await builder.withCapabilities(capabilities).build());
  }

  async dispose(): Promise<void> {
    try {
      await this.#driver?.quit();
    } finally {
      for (const child of this.#processes.reverse()) if (child.kill()) await once(child, "exit");
    }
  }

  async #serveFirefox(port: number): Promise<object> {
    // Without this variable, a released Firefox ignores `services.settings.server`.
    const env = { MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
    await this.#run(process.env.GECKODRIVER ?? "geckodriver", [`--port=${port}`], env);
    const options = { binary: process.env.FIREFOX, args: ["-headless"], prefs: QUIET_FIREFOX };
    return { browserName: "firefox", "moz:firefoxOptions": options };
  }

  /** MiniBrowser has no headless mode, and no background traffic. */
  async #serveWebKit(port: number): Promise<object> {
    const screen = await this.#run("Xvfb", [
      "-displayfd",
      "1",
      "-nolisten",
      "tcp",
      "-screen",
      "0",
      "1280x1024x24",
    ]);
    const [display] = (await once(createInterface(screen.stdout), "line")) as [string];
    // Drawing without OpenGL is much quicker where there is no graphics card.
    const env = {
      DISPLAY: `:${display}`,
      GDK_BACKEND: "x11",
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      no_proxy: "*",
    };
    await this.#run("WebKitWebDriver", [`--port=${port}`], env);
    return { browserName: "MiniBrowser" };
  }

  async #run(program: string, flags: string[], env: object = {}) {
    const child = spawn(program, flags, { env: { ...process.env, ...env } });
    child.stderr.on("data", (chunk: Buffer) => (this.log += chunk.toString()));
    child.stdout.resume();
    await once(child, "spawn").catch((cause: unknown) => {
      throw new Error(`Cannot run ${program}. docs/browsers.md says what to install.`, { cause });
    });
    this.#processes.push(child);
    return child;
  }
}
