import { build } from "rolldown";
import type { Step } from "../step";

const input = "src/player/delivery/service-worker.ts";

export default {
  name: "service-worker",
  inputs: [input],
  run: () => build({ input, output: { file: "dist/shell/service-worker.js", format: "iife" } }),
} satisfies Step;
