import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

const server = process.env.PARLOR_SERVER ?? "http://127.0.0.1:4000";

export default defineConfig({
  plugins: [svelte()],
  // The server compares Origin with Host, so the proxy must leave Host alone.
  server: { proxy: { "/api": { target: server, ws: true, changeOrigin: false } } },
});
