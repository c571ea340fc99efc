import { basename } from "node:path";
import type { BuildOptions } from "rolldown";
import { globSync } from "tinyglobby";
import { bundleAsset, type Step } from "../step";

const SOURCES = "src/runtime/libraries/*.ts";

const OPTIONS: Record<string, BuildOptions> = {
  "anthropic-zod": { external: ["zod", "zod/v4"] },
  "openai-zod": { external: ["zod", "zod/v4"] },
  // Vitest keeps its equality rules on `globalThis`, where the code under test could change them.
  expect: { output: { intro: "const globalThis = Object.create(global);" } },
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
