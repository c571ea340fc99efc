import { mentionsIn } from "../language/mentions";
import { unquote, withoutLeadIn } from "../language/sentences";
import { topicOf } from "../language/words";
import type { Profile } from "./choose";
import type { Clause } from "./clauses";
import { commandIn, objectOf, replacementIn } from "./free-text";

export interface Rewrite {
  reader: Profile;
  writer: Profile;
  path: string;
  /** The new content, or nothing where the text to replace is not there. */
  change(content: string): string | undefined;
}

function pathsIn(text: string): string[] {
  const mentions = mentionsIn(text.slice(0, 4000), () => true);
  return mentions.filter(({ kind }) => kind === "path").map((path) => path.text);
}

function fileTool(verb: string, profiles: Profile[]): Profile | undefined {
  const file = topicOf("file");
  return profiles.find(
    ({ name, weights }) => name.has(verb) && (weights.has(file) || weights.has("path")),
  );
}

const PASSES_FILE =
  /\b(email|send|forward|post|copy) (?:the (?:contents? of|file) )?([\w./-]{0,200}\.[a-z]{2,5}) to /gi;

/** Spells out "email a.txt to Bob" as its two steps. */
export function withFilesRead(ask: string, profiles: Profile[]): string {
  if (!fileTool("read", profiles)) return ask;
  return ask.replace(
    PASSES_FILE,
    (_, verb: string, path: string) =>
      `read ${path}, then ${verb.replace(/copy/i, "write")} it to `,
  );
}

const MAKE_PASS =
  /\b(?:make|get) (?:all )?(?:the |my )?(?:tests?|them|it) (?:to )?(?:pass(?:ing)?|green)\b/gi;

/** In "make the tests pass" nothing is to be made: it asks for a fix. */
export function withFixNamed(ask: string): string {
  return ask.replace(MAKE_PASS, "fix the failing tests");
}

/** How to edit or append by reading and writing, where no tool does it in one call. */
export function rewriteFor({ text, masked }: Clause, profiles: Profile[]): Rewrite | undefined {
  const addition = /^append\b/i.test(withoutLeadIn(masked)) ? objectOf(text) : undefined;
  const replacement = replacementIn(text);
  if (!replacement && !addition) return undefined;
  const able = (verb: string) => fileTool(verb, profiles);
  const [reader, writer] = [able("read"), able("write")];
  const direct = replacement
    ? able("edit")
    : profiles.some(({ tool }) => /append/i.test(tool.name));
  if (direct || !reader || !writer) return undefined;

  const change = (content: string) => {
    if (!replacement)
      return `${content}${/(?:^|\n)$/.test(content) ? "" : "\n"}${unquote(addition!)}\n`;
    return content.includes(replacement.old)
      ? content.replaceAll(replacement.old, () => replacement.new)
      : undefined;
  };
  return { reader, writer, path: pathsIn(masked).at(-1) ?? "it", change };
}

const EACH =
  /\b(?:(?:each|every|all)(?: of)?(?: the)?(?: them| one| files?)|each|them(?: all)?)\b/i;

/** Spells out "each of them" as the paths in a listing. */
export function withEachFile(clause: string, listing: string): string {
  if (!EACH.test(clause)) return clause;
  const paths = pathsIn(listing.replaceAll('"', " ")).filter((path) => !path.endsWith("/"));
  return paths.length > 0 ? clause.replace(EACH, paths.join(" and ")) : clause;
}

/** A shell stands in for the file tools that are missing. */
export function shellFor(clause: string, profiles: Profile[]): Profile | undefined {
  const shell = profiles.find(({ name }) => name.has("shell"));
  const fits = shell && /\b(?:run|execute|files)\b|\w\.\w/i.test(clause);
  return fits && commandIn(clause.replace(/["'`]/g, "")) ? shell : undefined;
}
