import { globSync } from "tinyglobby";
import { BASE_BUNDLE, GLOBALS_FILE } from "../../src/course/type-library";
import type { Step } from "../step";
import { gatherTypes, writeBundle } from "../type-bundle";

const GLOBALS = `/// <reference path="@types/node/index.d.ts" />
interface ImportMeta {
  /** True when this file was started with Run; false when a check imports it. */
  main: boolean;
}
`;

/** Where the SDKs' docs import types from. */
const SDK_TYPES = ["{index,resources,streaming,error}", "resources/**/*", "core/{error,streaming}"];

/** A package's declaration files, by the specifiers that import them. */
function entriesOf(name: string, globs: string[], extension = ".d.mts"): Record<string, string> {
  const patterns = globs.map((glob) => glob + extension);
  const entries: Record<string, string> = {};
  for (const file of globSync(patterns, { cwd: `node_modules/${name}` }).sort()) {
    const specifier = `${name}/${file.slice(0, -extension.length)}`;
    entries[specifier] = `node_modules/${name}/${file}`;
    entries[specifier.replace(/\/index$/, "")] ??= entries[specifier];
  }
  return entries;
}

export default {
  name: "types",
  inputs: ["scripts/type-bundle.ts", "src/course/type-library.ts"],
  async run() {
    const { files } = gatherTypes({ node: "node_modules/@types/node/index.d.ts" }, /./);
    files[GLOBALS_FILE] = { text: GLOBALS, imports: {} };
    writeBundle(BASE_BUNDLE, { modules: {}, files });

    const anthropic = [...SDK_TYPES, "helpers/{,beta/}{zod,json-schema}", "lib/*MessageStream"];
    writeBundle("anthropic", gatherTypes(entriesOf("@anthropic-ai/sdk", anthropic)));
    writeBundle("openai", gatherTypes(entriesOf("openai", [...SDK_TYPES, "helpers/zod"])));
    const zod = entriesOf("zod", ["{,v3/,v4/}index"], ".d.cts");
    writeBundle("zod", gatherTypes(zod, /^\/node_modules\/zod\//));
  },
} satisfies Step;
