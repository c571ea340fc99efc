import type { Step } from "../step";

export default {
  name: "player",
  inputs: ["src", "!src/cli", "!src/course/compile", "static", "index.html", "vite.config.ts"],
  async run() {
    const { build } = await import("vite");
    await build({ logLevel: "warn" });
    await build({ logLevel: "warn", mode: "single" });
  },
} satisfies Step;
