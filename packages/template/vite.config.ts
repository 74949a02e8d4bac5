import { defineConfig } from "vite";
import { parlor } from "./parlor/src/vite";

export default defineConfig({ plugins: [parlor()] });
