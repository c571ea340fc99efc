import { stringOf } from "../../../trace/requests/lenient";
import type { Kind } from "../language/mentions";
import { wordsOf } from "../language/words";
import type { Slot } from "../schema/fill";

/** What a string slot is for, by the words in its name. The first that fits counts. */
const ROLES = {
  old: /\b(?:old|original)\b(?! (?:path|name))|^(?:find|search text)$/,
  new: /\bnew (?:str|string|text|content)\b|^(?:new|replace|replacement|replace with)$/,
  id: /\b(?:id|ids|uuid|isbn|sku|number|reference)$/,
  path: /\b(?:paths?|files?|filename|filepath|dir|directory|folder)\b/,
  coordinate: /\b(?:lat|latitude|lon|lng|longitude)\b/,
  url: /\b(?:url|urls|uri|link|website|href)\b/,
  body: /\b(?:body|contents?|text|message|note|fact|comment|description|data|memory|code snippet)$/,
  email: /\b(?:e ?mails?|recipients?|cc)\b/,
  query: /\b(?:q|query|question|search|keywords?|term|topic|pattern|prompt|task)\b/,
  expression: /\b(?:expression|expr|formula|equation)\b/,
  command: /\b(?:command|cmd|script|code|sql)$/,
  answer: /\b(?:answer|response|reply|summary|result|output|explanation|reasoning)$/,
  title: /\b(?:title|subject|headline)\b/,
  code: /\b(?:currency|symbol|ticker|airport)\b/,
  place:
    /\b(?:city|cities|locations?|place|country|town|region|address|time ?zone|origin|destination)\b/,
  date: /\b(?:date|day|deadline|due|when|birthday|datetime)\b/,
  time: /\btime\b/,
  period: /\b(?:period|quarter|month)\b/,
  job: /\b(?:job|occupation|profession|role)\b/,
  name: /\b(?:names?|username|user|person|people|author|artist|customer|company|attendees?|guests?|assignee|language)\b/,
};

export type Role = keyof typeof ROLES | "other";

const NAMES = Object.keys(ROLES) as (keyof typeof ROLES)[];
const BY_FORMAT = new Map<unknown, Role>(
  Object.entries({
    email: "email",
    uri: "url",
    date: "date",
    "date-time": "date",
    uuid: "id",
  } as const),
);

/** The kinds of mention that can fill each role, best first. */
export const KINDS: Partial<Record<Role, Kind[]>> = {
  id: ["id", "number"],
  path: ["path"],
  coordinate: ["number"],
  url: ["url", "path"],
  email: ["email"],
  code: ["name", "phrase"],
  place: ["name", "phrase"],
  date: ["date"],
  time: ["time"],
  job: ["phrase"],
  name: ["name", "phrase"],
  other: ["id", "quoted", "email", "path", "url", "name", "phrase", "number", "date"],
};

export function roleOf({ name, schema }: Slot, toolIsMail: boolean): Role {
  if (name === "to" && toolIsMail) return "email";
  const find = (text: string) => {
    const words = wordsOf(text.slice(0, 120)).join(" ");
    return NAMES.find((role) => ROLES[role].test(words));
  };
  const byName = BY_FORMAT.get(schema.format) ?? find(name);
  if (byName === "command" && /\w[ _]?code$/i.test(name)) return "other";
  const byDescription = byName ? undefined : find(stringOf(schema.description));
  return byName ?? (byDescription && KINDS[byDescription] ? byDescription : "other");
}

/** The prepositions that mark a slot's value, as "from" does an origin. */
export function prepositionsOf(words: string[]): string[] {
  if (words.some((word) => /^(?:from|origin|source|src|start|departure|base|old)$/.test(word)))
    return ["from"];
  if (words.some((word) => /^(?:to|destination|dest|target|end|arrival|new)$/.test(word)))
    return ["to", "into", "until", "in"];
  return words.some((word) => /^(?:author|artist)$/.test(word)) ? ["by"] : [];
}
