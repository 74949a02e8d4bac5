import { fileURLToPath } from "node:url";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";
import { builtInGames } from "./built-in";

import { minify } from "./minify";
import { precompress } from "./precompress";
import { otherLanguages, translation } from "./translation";

/** These are the oldest browsers that public/browser-check.js accepts. */
const BROWSERS = ["safari16.4", "ios16.4", "chrome111", "edge111", "firefox121"];
const LANGUAGE_TAG = /^[a-z]{2,3}(-[A-Z]{2})?$/;
const server = process.env.PARLOR_SERVER ?? "http://127.0.0.1:4000";

// A mode that names a language builds that one. Any other is English, and then builds all the rest.
export default defineConfig(({ mode, command }) => ({
  plugins: [
    svelte(),
    minify(BROWSERS),
    precompress,
    LANGUAGE_TAG.test(mode)
      ? translation(mode, true)
      : [translation("en", command === "build"), builtInGames, otherLanguages],
  ],

  build: { target: BROWSERS, reportCompressedSize: false, modulePreload: { polyfill: false } },
  // The client is imported from its source, so that there is no package to build first.
  resolve: {
    alias: {
      "@parlor/client": fileURLToPath(new URL("../clients/typescript/src/index.ts", import.meta.url)),
    },
  },
  // The server compares Origin with Host, so the proxy must leave Host alone.
  server: {
    proxy: {
      "/api": { target: server, ws: true, changeOrigin: false },
      "/tables": server,
      "/games/": server,
    },
  },
}));
