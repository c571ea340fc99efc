import { BEFORE, INPUT_FILE, SCRATCH, SCRATCH_LIMITS } from "../../course/home-project";
import { specifiersIn } from "../../runtime/modules/imported-file";
import { LIB_FOLDER, MAIN, type Program } from "../../runtime/program";
import { DEFAULT_CAPS } from "../../sandbox/live/budget";
import { figure } from "../../sandbox/live/wording";
import { defaultModels } from "../../sim/catalog/catalog";

interface Contents {
  name: string;
  program: Program;
  /** All the project's code. */
  sources: Record<string, string>;
  /** `main.ts` and what it imports. */
  own: Record<string, string>;
  versions: Record<string, string>;
}

const code = (text: string) => `\`${text}\``;
const shell = (...lines: string[]) => ["```sh", ...lines, "```"].join("\n");
const paragraphs = (...parts: (string | false)[]) => parts.filter(Boolean).join("\n\n");
const list = (...items: (string | false)[]) =>
  items.flatMap((item) => (item ? `- ${item}` : [])).join("\n");

export function readmeFor(contents: Contents): string {
  const sections = [opening, live, scratch, plainNode].map((section) => section(contents));
  return `${paragraphs(...sections)}\n`;
}

function opening({ name, program: { setup, input }, sources }: Contents): string {
  return paragraphs(
    `# ${name}`,
    "Your code from the course, unchanged. It needs Node 20.19 or later, and nothing installed.",
    shell("npm start"),
    "That runs it in the simulator, with no network. It spends nothing, even with a key exported: the program sees none of your environment.",
    list(
      `${code(MAIN)} is the program. Edit it, and add files for it to import.`,
      Object.keys(sources).some((file) => file.startsWith(LIB_FOLDER)) &&
        `${code(LIB_FOLDER)} holds the course's shared code, imported as ${code("#lib/NAME")}.`,
      ...setup.map(
        (file) => `${code(file)} arranges the simulator first. Delete it to do without.`,
      ),
      input.length > 0 &&
        `${code(INPUT_FILE)} holds lines that are typed for you. Delete it to type from the start.`,
      `${code(`${SCRATCH}/`)} is the program's working directory.`,
      `${code("runner/")} is the simulator. ${code("npm start -- --help")} lists its options.`,
    ),
  );
}

function live({ program }: Contents): string {
  return paragraphs(
    "## With a real model",
    shell("export ANTHROPIC_API_KEY=your-key", "npm run live"),
    'In PowerShell the first line is `$env:ANTHROPIC_API_KEY = "your-key"`.',
    `| Your code calls | Set | To choose the model |
| --- | --- | --- |
| Anthropic | \`ANTHROPIC_API_KEY\`, and \`ANTHROPIC_BASE_URL\` for a proxy or a class relay | \`HARNESS_MODEL\` (else ${defaultModels.anthropic}) |
| OpenAI | \`OPENAI_API_KEY\`, and \`OPENAI_BASE_URL\` for a proxy or a class relay | \`LLM_MODEL\` (else ${defaultModels.openai}) |
| A server such as Ollama | \`LLM_BASE_URL\` and \`LLM_API_KEY\` (any word, if it wants none) | \`LLM_MODEL\` |`,
    `This costs real money, so a run stops before it passes ${figure(DEFAULT_CAPS.requests)} requests or ${figure(DEFAULT_CAPS.tokens)} tokens, and ends by saying what it used. To change the caps:`,
    shell("npm run live -- --max-requests 60 --max-tokens 400000"),
    "Only model calls are real. The program still sees `practice-key`, for which the runner swaps yours, and every other address stays simulated.",
    program.setup.length > 0 &&
      "The setup still applies, with its faults and limits; the real model answers in place of any replies that it scripts.",
  );
}

function scratch({ program }: Contents): string {
  const { entries, megabytes } = SCRATCH_LIMITS;
  return paragraphs(
    "## Files",
    `Under both commands the program sees a copy of ${code(`${SCRATCH}/`)}, taken as the run starts, and nothing else of your disk. What it changes there is saved as it goes. To set it to work on files of your own, copy them in and name them in ${code(MAIN)}. In a live run, what it reads may be sent to the model.`,
    list(
      `Before a run replaces or removes a file, a copy goes to ${code(`${SCRATCH}/${BEFORE}/`)}.`,
      program.setup.length > 0 &&
        "A file that the setup provides is added only where it is missing.",
      "Links, `.git` and `node_modules` are neither shown to the program nor changed.",
      `The folder may hold ${figure(entries)} files and folders, and ${megabytes} MB.`,
      "Files stay from one run to the next. Empty the folder to start afresh.",
    ),
    "The runner contains accidents, not attacks: code that sets out to escape it can.",
  );
}

function plainNode({ program, own, versions }: Contents): string {
  const specifiers = Object.values(own).flatMap(specifiersIn);
  const uses = (name: string) => specifiers.some((each) => `${each}/`.startsWith(`${name}/`));
  const needsZod = uses("zod") || specifiers.some((each) => /helpers.*\/zod$/.test(each));
  const packages = [...["@anthropic-ai/sdk", "openai"].filter(uses), ...(needsZod ? ["zod"] : [])];
  const pinned = (...names: string[]) => names.map((name) => `${name}@${versions[name]}`).join(" ");
  return paragraphs(
    "## Under plain Node",
    "The code needs no runner. **Without it there is no cap, the program holds your real key, and it can read and write any file that you can.** Waits take real time.",
    "Before Node 22.18 there is no `import.meta.main`, so code behind it does not run. Write `process.argv[1] === import.meta.filename` in its place; that works in the runner too.",
    shell(
      `npm install ${pinned("tsx", ...packages)}`,
      `export ANTHROPIC_API_KEY=your-key HARNESS_MODEL=${defaultModels.anthropic}`,
      `export OPENAI_API_KEY=your-key LLM_MODEL=${defaultModels.openai}`,
      'export LLM_API_KEY="$OPENAI_API_KEY" LLM_BASE_URL=https://api.openai.com/v1',
      `mkdir -p ${SCRATCH} && cd ${SCRATCH}`,
      `npx tsx ../${MAIN}`,
    ),
    list(
      "Those are the variables that the sandbox sets. Export the ones that your code reads.",
      "Node 22.18 and later run `node ../main.ts` without tsx, if each relative import ends in `.ts` (also in `_lib/`), each imported type is marked `type`, and there is no `enum` or parameter property.",
      "The SDKs also read `ANTHROPIC_BASE_URL` and `OPENAI_BASE_URL`. A `fetch` goes to the address that the code names.",
      program.setup.length > 0 &&
        "The setup does not run, so any endpoints, variables and files that it provides are yours to supply.",
      program.input.length > 0 && `For the typed lines, add ${code(`< ../${INPUT_FILE}`)}.`,
      uses("harness-school") &&
        "This code imports `harness-school`, the simulator's controls, which only the runner has. Take those lines out first.",
      `To check types: ${code(`npm install --save-dev ${pinned("typescript", "@types/node")}`)}, then ${code("npx tsc")}.`,
    ),
  );
}
