import { basename } from "node:path";
import type { BuildOptions, Plugin } from "rolldown";
import { globSync } from "tinyglobby";
import { bundleAsset, type Step } from "../step";

const SOURCES = "src/runtime/libraries/*.ts";

/**
 * Vitest takes any object with an `asymmetricMatch` method for a matcher, so code under test could
 * return one that equals everything. This leaves it only the matchers that `expect` made.
 */
const ownMatchersOnly: Plugin = {
  name: "own-matchers-only",
  transform: {
    filter: { id: /@vitest[\\/]expect[\\/]dist[\\/]index\.js$/ },
    handler(code) {
      const test = '"asymmetricMatch" in obj';
      if (!code.includes(test)) this.error("@vitest/expect has changed how it tells a matcher.");
      return code.replace(test, "obj instanceof AsymmetricMatcher");
    },
  },
};

const OPTIONS: Record<string, BuildOptions> = {
  "anthropic-zod": { external: ["zod", "zod/v4"] },
  "openai-zod": { external: ["zod", "zod/v4"] },
  // Vitest keeps its equality rules on `globalThis`, where the code under test could change them.
  expect: {
    plugins: [ownMatchersOnly],
    output: { intro: "const globalThis = Object.create(global);" },
  },
  fs: {
    external: ["node:buffer", "node:events", "node:path", "node:url"],
    resolve: { alias: { "node:stream": "readable-stream" } },
  },
};

export default {
  name: "libraries",
  inputs: [SOURCES],
  async run() {
    for (const source of globSync(SOURCES)) {
      const name = basename(source, ".ts");
      const options = OPTIONS[name];
      await bundleAsset(source, `lib/${name}.js`, {
        ...options,
        // Error classes are told apart by name.
        output: { format: "cjs", codeSplitting: false, keepNames: true, ...options?.output },
      });
    }
  },
} satisfies Step;
