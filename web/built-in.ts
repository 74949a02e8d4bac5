import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "vite";

/** Builds Werewolves into the web app's folder, so that one folder holds all that the binary embeds. */
export const builtInGames: Plugin = {
  name: "built-in-games",
  async writeBundle({ dir = "" }) {
    process.env["WEREWOLVES_OUT"] = join(dir, "built-in/werewolves");
    await build({ root: fileURLToPath(new URL("../games/werewolves", import.meta.url)) });
  },
};
