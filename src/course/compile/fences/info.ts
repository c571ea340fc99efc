import { nearest, Slip, suggest, type Place } from "../problem";

interface Grammar {
  languages: string[];
  /** Beside `src`, which every fence may take. */
  keys?: string[];
  flags?: string[];
}

const ROLES = {
  run: { languages: ["ts"], keys: ["id"], flags: ["throws"] },
  starter: { languages: ["ts"], keys: ["id"] },
  file: { languages: ["ts"], keys: ["file"], flags: ["hidden"] },
  setup: { languages: ["ts"] },
  input: { languages: ["text"] },
  output: { languages: ["text"] },
  check: { languages: ["ts"] },
  hint: { languages: ["md"] },
  solution: { languages: ["ts", "diff"] },
  mistake: { languages: ["ts", "diff"], keys: ["fails"] },
  quiz: { languages: ["md"], keys: ["id"] },
} satisfies Record<string, Grammar>;

export type Role = keyof typeof ROLES;
export const ROLE_NAMES = Object.keys(ROLES) as Role[];

const GRAMMARS: Grammar[] = Object.values(ROLES);
const ROLE_LANGUAGES = new Set(GRAMMARS.flatMap(({ languages }) => languages));
const KEYS = ["src", ...new Set(GRAMMARS.flatMap(({ keys = [] }) => keys))];
const FLAGS = GRAMMARS.flatMap(({ flags = [] }) => flags);

const SPELLINGS = new Map([
  ["typescript", "ts"],
  ["markdown", "md"],
  ["txt", "text"],
  ["plain", "text"],
  ["plaintext", "text"],
  ["patch", "diff"],
]);

/** `word`, `key=value` or `key="a value"`, with the quotes that word processors put in too. */
const TOKEN = /([^\s=]+|=)(?:\s*=\s*(?:"((?:\\"|[^"])*)"|'([^']*)'|[“„](.*?)[”“]|‘(.*?)’|(\S*)))?/g;
/** A role written as the language, or joined to it: `run`, `ts-run`, `{ts,run}`. */
const ROLE_AS_LANGUAGE = new RegExp(
  `^\\W*(?:ts|typescript|md|markdown|text|diff)?[\\W_]*(${ROLE_NAMES.join("|")})\\b`,
);

/** What the opening line of a fence says. */
export interface Info {
  language: string;
  role?: Role;
  values: Map<string, string>;
  flags: Set<string>;
}

export function parseInfo(line: string, place: Place): Info {
  const [first = "", ...rest] = line.trim().split(/(\s+)/);
  const language = SPELLINGS.get(first.toLowerCase()) ?? first.toLowerCase();
  const misplaced = ROLE_AS_LANGUAGE.exec(language)?.[1] as Role | undefined;
  if (misplaced) {
    throw new Slip(place, `Give the language, a space, then the role: ${opening(misplaced)}.`);
  }

  const { values, flags } = tokenize(rest.join(""), place);
  const roles = ROLE_NAMES.filter((role) => (role === "file" ? values : flags).has(role));
  const [role, second] = roles;
  if (second) {
    throw new Slip(
      place,
      `A fence has one role, but this has "${role}" and "${second}". Keep one.`,
    );
  }
  if (role) flags.delete(role);

  const info = { language, role, values, flags };
  if (role) checkGrammar(info, role, place);
  else checkPlain(info, place);
  return info;
}

/** What a line that cannot be parsed was likely meant as, so that its slip causes no others. */
export function guessInfo(line: string): Info {
  const words = line.toLowerCase().split(/[^a-z]+/);
  const role =
    words.find((word) => Object.hasOwn(ROLES, word)) ??
    words
      .slice(1)
      .map((word) => nearest(word, ROLE_NAMES))
      .find(Boolean) ??
    (words.includes("id") ? "starter" : undefined);
  return { language: "", role: role as Role | undefined, values: new Map(), flags: new Set() };
}

function opening(role: Role): string {
  return `"${ROLES[role].languages[0]} ${role === "file" ? "file=NAME.ts" : role}"`;
}

function tokenize(text: string, place: Place): Pick<Info, "values" | "flags"> {
  const values = new Map<string, string>();
  const flags = new Set<string>();
  for (const [, word = "", ...forms] of text.matchAll(TOKEN)) {
    const name = word.toLowerCase();
    const value = forms.find((form) => form !== undefined);
    if (value === undefined) {
      flags.add(name);
      continue;
    }
    if (/^["'“„‘]/.test(forms.at(-1) ?? "")) {
      throw new Slip(place, `The quote after ${name}= is never closed. Close it.`);
    }
    if (values.has(name)) throw new Slip(place, `${name}= is given twice. Keep one.`);
    values.set(name, value.replaceAll('\\"', '"'));
  }
  return { values, flags };
}

function checkGrammar({ language, values, flags }: Info, role: Role, place: Place): void {
  const grammar: Grammar = ROLES[role];
  const keys = [...(grammar.keys ?? []), "src"];
  const allowed = [...(grammar.flags ?? []), ...keys.map((key) => `${key}=`)];
  if (!grammar.languages.includes(language)) {
    throw new Slip(place, `A "${role}" fence cannot be in "${language}". Write ${opening(role)}.`);
  }
  for (const word of [...[...values.keys()].map((key) => `${key}=`), ...flags]) {
    if (allowed.includes(word)) continue;
    const quotes = values.size > 0 && flags.has(word) ? " A value with spaces needs quotes." : "";
    throw new Slip(
      place,
      `A "${role}" fence takes no "${word}". ${suggest(word, allowed)}${quotes}`,
    );
  }
  for (const [key, value] of values) {
    if (value.trim() === "") throw new Slip(place, `${key}= has no value. Give it one.`);
  }
}

/** Other tools put words after the language too. Only those that cannot be a slip are let by. */
function checkPlain({ language, values, flags }: Info, place: Place): void {
  const strict = ROLE_LANGUAGES.has(language);
  const roles = ROLE_NAMES.map((role) => (role === "file" ? "file=" : role));
  for (const word of flags) {
    if (FLAGS.includes(word) || !(strict || nearest(word, roles))) continue;
    throw new Slip(place, `Unknown role "${word}". ${suggest(word, roles)}`);
  }
  for (const word of [...values.keys(), ...flags]) {
    if (word === "src" && values.get(word)) continue;
    const owner = ROLE_NAMES.findLast((role) => {
      const { keys = [], flags = [] }: Grammar = ROLES[role];
      return role !== "quiz" && [...keys, ...flags].includes(word);
    });
    if (owner) throw new Slip(place, `"${word}" needs a role before it, as in ${opening(owner)}.`);
    if (strict) {
      throw new Slip(place, `Unknown key "${word}". ${suggest(word, KEYS)}`);
    }
  }
}
