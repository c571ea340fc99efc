import { build, type Plugin } from "rolldown";
import { bundleAsset, type Step } from "../step";

/** Sucrase's parts for Flow, JSX, Jest and source maps, and its check of our fixed options. */
const UNUSED_SUCRASE =
  /sucrase[\\/]dist[\\/]esm[\\/](Options|computeSourceMap|formatTokens|parser.plugins.(flow|jsx.index)|transformers.(Flow|JSX|Jest|React)\w*)\.js$/;
const EXPORT = /^export (default)\b|^export function (\w+)/gm;

/** Every job's worker parses the runner anew, so what can never run is left out of it. */
const leaveOutUnused: Plugin = {
  name: "leave-out-unused",
  transform: {
    filter: { id: [UNUSED_SUCRASE, /formdata-polyfill/] },
    handler(code, id) {
      // Its own Blob and File bring a polyfill of web streams along.
      if (id.includes("formdata-polyfill")) {
        return code.replace(/^import (\w+) from 'fetch-blob(.*)'/gm, (_, name, file) => {
          return `const ${name} = globalThis.${file ? "File" : "Blob"};`;
        });
      }
      const names = Array.from(code.matchAll(EXPORT), (match) => match[1] ?? match[2]);
      return `function nothing() {} export { ${names.map((name) => `nothing as ${name}`)} };`;
    },
  },
};
const plugins = [leaveOutUnused];

// Both runners use the browser builds of their packages, so that programs meet the same code in each.
export default {
  name: "runner",
  inputs: ["src/{trace,rules,sim,runtime,sandbox}/**", "!src/runtime/libraries"],
  run: () =>
    Promise.all([
      bundleAsset("src/sandbox/browser/worker.ts", "runner.js", {
        plugins,
        output: { keepNames: true },
      }),
      build({
        input: "src/sandbox/runner.ts",
        platform: "browser",
        plugins,
        output: { file: "dist/node/runner.js", format: "cjs", minify: true, keepNames: true },
      }),
      build({
        input: "src/sandbox/node/worker.ts",
        platform: "node",
        output: { file: "dist/node/worker.cjs", format: "cjs" },
      }),
    ]),
} satisfies Step;
