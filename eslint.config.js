import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import svelte from "eslint-plugin-svelte";
import typescript from "typescript-eslint";

const generated = ["clients/typescript/src/wire.ts", "web/src/games/*/types.ts", "web/src/admin/types.ts"];

export default defineConfig(
  globalIgnores([
    "target",
    ".tools",
    "**/dist",
    "web/generated",
    "test-results",
    "playwright-report",
    "tests/fixtures",
    ...generated,
  ]),
  js.configs.recommended,
  typescript.configs.recommendedTypeChecked,
  svelte.configs.recommended,
  {
    languageOptions: { parserOptions: { projectService: true, extraFileExtensions: [".svelte"] } },
    // The type checker knows the globals better.
    rules: { "no-undef": "off", eqeqeq: "error" },
  },
  {
    files: ["**/*.svelte", "**/*.svelte.ts"],
    languageOptions: { parserOptions: { parser: typescript.parser } },
  },
  {
    // Only svelte-check can see the type of an imported component; to ESLint it is `any`.
    files: ["web/src/games/*/{index,card}.ts"],
    rules: { "@typescript-eslint/no-unsafe-assignment": "off" },
  },
  // The template's import exists only in a project that has been made from it.
  {
    files: ["**/*.js", "packages/template/vite.config.ts"],
    extends: [typescript.configs.disableTypeChecked],
  },
);
