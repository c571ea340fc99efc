// Every job's worker parses the runner anew, so its libraries lose what can never run.
import { build, type Plugin } from "rolldown";

/** Sucrase's parts for Flow, JSX, Jest and source maps, and its check of our fixed options. */
const UNUSED =
  /esm.(Options|computeSourceMap|formatTokens|parser.plugins.(flow|jsx.index)|transformers.(Flow|JSX|Jest|React)\w*)\.js$/;
const EXPORT = /^export (default)\b|^export function (\w+)/gm;

const emptyUnused: Plugin = {
  name: "empty-unused",
  transform: {
    filter: { id: UNUSED },
    handler(code) {
      const names = Array.from(code.matchAll(EXPORT), (match) => match[1] ?? match[2]);
      return `function nothing() {} export { ${names.map((name) => `nothing as ${name}`)} };`;
    },
  },
};

/** Minified apart: the runner keeps its functions' names, but no program sees Sucrase's. */
const slimSucrase: Plugin = {
  name: "slim-sucrase",
  load: {
    filter: { id: /sucrase.dist.esm.index\.js$/ },
    async handler(input) {
      const options = { input, plugins: [emptyUnused], output: { minify: true } };
      return (await build({ ...options, platform: "browser", write: false })).output[0].code;
    },
  },
};

/** The Blob and File that come with this FormData bring a polyfill of web streams along. */
const nativeBlobs: Plugin = {
  name: "native-blobs",
  transform: {
    filter: { id: /formdata-polyfill/ },
    handler: (code) =>
      code.replace(
        /^import (\w+) from 'fetch-blob(.*)'/gm,
        (_, name, file) => `const ${name} = globalThis.${file ? "File" : "Blob"};`,
      ),
  },
};

export const plugins = [slimSucrase, nativeBlobs];
