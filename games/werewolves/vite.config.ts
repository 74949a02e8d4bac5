import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";
import { parlor } from "../../packages/game/src/vite";

// The web app's build sets this, so that Cargo embeds the game.
export default defineConfig({ plugins: [svelte(), parlor({ outDir: process.env["WEREWOLVES_OUT"] })] });
