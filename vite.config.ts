import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vitest/config";

// The player is built twice: split, for a folder, and as one chunk (`--mode single`), for one file.
export default defineConfig(({ mode }) => ({
  base: "./",
  publicDir: "static",
  plugins: [svelte()],
  build: {
    outDir: `dist/shell/${mode === "single" ? "single" : "split"}`,
    assetsDir: "player",
    cssCodeSplit: mode !== "single",
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
    rolldownOptions: { output: { codeSplitting: mode !== "single" } },
  },
  test: {
    include: ["src/**/*.test.ts"],
    testTimeout: 120_000,
  },
}));
