import { fileURLToPath } from "node:url";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";
import { builtInGames } from "./built-in";
import { precompress } from "./precompress";

const server = process.env.PARLOR_SERVER ?? "http://127.0.0.1:4000";

export default defineConfig({
  plugins: [svelte(), precompress, builtInGames],
  // These are the oldest browsers that public/browser-check.js accepts.
  build: { target: ["safari16.4", "ios16.4", "chrome111", "edge111", "firefox121"] },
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
});
