import js from "@eslint/js";
import svelte from "eslint-plugin-svelte";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** A folder of `src` imports only from those before it. */
const LAYERS = [
  "trace",
  "rules",
  "sim",
  "runtime",
  "sandbox",
  "course",
  "progress",
  "player",
  "cli",
];
/** These run unchanged in a browser worker, the CLI and the HTTP server. */
const PORTABLE = ["trace", "rules", "sim", "runtime"];

const layerRules = LAYERS.map((layer, index) => {
  const later = LAYERS.slice(index + 1);
  const portable = PORTABLE.includes(layer);
  const patterns = [
    later.length > 0 && {
      regex: `^(\\.\\./)+(${later.join("|")})/`,
      message: `src/${layer} may not import from a later layer.`,
    },
    portable && { regex: "^node:", allowTypeImports: true, message: "This runs in browsers too." },
  ].filter(Boolean);
  return {
    files: [`src/${layer}/**`],
    ignores: ["**/*.test.ts"],
    rules: {
      "@typescript-eslint/no-restricted-imports": ["error", { patterns }],
      "no-restricted-globals": ["error", ...(portable ? ["window", "document", "process"] : [])],
    },
  };
});

export default defineConfig(
  { ignores: ["dist", "test-results"] },
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  {
    files: ["**/*.svelte", "**/*.svelte.ts"],
    languageOptions: { parserOptions: { parser: ts.parser } },
  },
  layerRules,
);
