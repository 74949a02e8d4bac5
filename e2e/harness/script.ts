import type { FrameLocator } from "@playwright/test";
import { test } from ".";
import type { Player } from "./player";

/** The game's own screen, which is in a frame. */
export const screenOf = ({ page }: Player): FrameLocator => page.frameLocator("iframe");

/** Saves a picture among the test's results. */
export async function picture({ page }: Player, name: string): Promise<void> {
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}
