import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Frame } from "@playwright/test";
import type { Player } from "./player";
import { ROOT } from "./run";

export type Catalogue = Record<string, string>;

export function catalogue(language: string, folder = "web"): Catalogue {
  return JSON.parse(readFileSync(join(ROOT, folder, `messages/${language}.json`), "utf8")) as Catalogue;
}

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ACCENTED = "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞǪŔŠŢÚṼŴẊÝŽ";

/** English with an accent on every letter and every vowel doubled, which makes it about 35% longer. */
export function pseudo(english: Catalogue): Catalogue {
  function stretch(message: string): string {
    let depth = 0;
    return message.replace(/[{}a-z]/gi, (letter) => {
      depth += Number(letter === "{") - Number(letter === "}");
      // At an odd depth are the names of parameters and the words of ICU.
      if (depth % 2 === 1 || letter === "}" || letter === "{") return letter;
      return ACCENTED[PLAIN.indexOf(letter)]!.repeat(/[aeiou]/.test(letter) ? 2 : 1);
    });
  }
  return Object.fromEntries(Object.entries(english).map(([code, message]) => [code, stretch(message)]));
}

/** Builds the app with the pseudo-locale in the place of German, and returns a function that serves it to a player. */
export async function buildPseudoLocale(folder: string): Promise<(player: Player) => Promise<void>> {
  const [messages, built] = [join(folder, "messages"), join(folder, "built")];
  mkdirSync(messages);
  writeFileSync(join(messages, "de.json"), JSON.stringify(pseudo(catalogue("en"))));
  await promisify(execFile)("npx", ["vite", "build", "--mode=de", `--outDir=${built}`], {
    cwd: join(ROOT, "web"),
    env: { ...process.env, PARLOR_MESSAGES: messages },
  });
  return async ({ page }) => {
    await page.route("**/*", (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname.endsWith("/messages/de.json")) {
        return route.fulfill({ json: pseudo(catalogue("en", "games/werewolves")) });
      }
      if (pathname.startsWith("/assets/")) return route.fulfill({ path: join(built, pathname) });
      const isPage = route.request().isNavigationRequest() && !pathname.startsWith("/games/");
      return isPage ? route.fulfill({ path: join(built, "index.de.html") }) : route.continue();
    });
  };
}

/** The texts that can be seen, and whether each is cut off by the screen, by an ancestor or by its own button. */
export function textsIn(frame: Frame): Promise<{ text: string; isCut: boolean }[]> {
  return frame.evaluate(() => {
    const scope = document.querySelector("dialog[open]") ?? document.body;
    const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
    const found = [];
    while (walker.nextNode()) {
      const [text, holder] = [walker.currentNode.textContent!.trim(), walker.currentNode.parentElement!];
      const isShown = holder.checkVisibility({ visibilityProperty: true, opacityProperty: true });
      if (!text || !isShown || holder.closest(".visually-hidden, svg, select, textarea")) continue;
      const range = document.createRange();
      range.selectNodeContents(walker.currentNode);
      const { left, right, top, bottom, height } = range.getBoundingClientRect();
      // A line's box is taller than its letters.
      const slack = Math.min(height, parseFloat(getComputedStyle(holder).fontSize)) * 0.3;
      let [isCut, scrollsAcross, scrollsDown] = [false, false, false];
      for (let box: Element | null = holder; box && box !== document.body; box = box.parentElement) {
        const { overflowX, overflowY, display } = getComputedStyle(box);
        const [edge, isButton] = [
          box.getBoundingClientRect(),
          box.matches("button, .button, .tag, .choices label"),
        ];
        if (display === "contents" || display === "inline") continue;
        // A page or a dialog that scrolls sideways hides text as surely as one that clips it.
        scrollsAcross ||=
          /auto|scroll/.test(overflowX) && box.matches(".scrolls, [aria-label][tabindex='0']:is(ul)");
        scrollsDown ||= /auto|scroll/.test(overflowY);
        if (!scrollsAcross && (isButton || overflowX !== "visible"))
          isCut ||= left < edge.left - 1 || right > edge.right + 1;
        if (!scrollsDown && (isButton || overflowY !== "visible"))
          isCut ||= top < edge.top - slack || bottom > edge.bottom + slack;
        if (box.matches("dialog")) break;
      }
      found.push({
        text,
        isCut: isCut || (!scrollsAcross && (left < -1 || right > document.documentElement.clientWidth + 1)),
      });
    }
    const pen = document.createElement("canvas").getContext("2d")!;
    for (const field of scope.querySelectorAll<HTMLInputElement>("input:placeholder-shown")) {
      const { paddingLeft, paddingRight } = getComputedStyle(field);
      const { fontSize, fontFamily } = getComputedStyle(field, "::placeholder");
      pen.font = `${fontSize} ${fontFamily}`;
      const space = field.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
      if (field.checkVisibility())
        found.push({ text: field.placeholder, isCut: pen.measureText(field.placeholder).width > space });
    }
    return found;
  });
}
