import type { Turn } from "../../trace/conversation";
import { fieldsOf, type Fields } from "../../trace/requests/lenient";
import { answerTo, styleOf } from "./answers/answer";
import { CANNOT } from "./answers/small-talk";
import { applyStyle } from "./answers/style";
import { topicsOf } from "./language/words";
import { situationOf, type Situation } from "./reading/situation";
import { withoutTags } from "./reading/tags";
import { fill } from "./schema/fill";
import { Background } from "./tools/background";
import { callsFor, type Call } from "./tools/calls";
import { isVague, profileOf, rankTools, type Profile } from "./tools/choose";
import { Clues } from "./tools/clues";
import { dueCalls } from "./tools/plan";
import type { Demands, Model } from "./task";

/** A stand-in for a language model: rules over the request's own text, with no state and no chance. */
export const practiceModel: Model = (conversation, demands): Turn => {
  const situation = situationOf(conversation);
  const calls = callsOf(situation, demands);
  if (calls.length > 0) return { calls: demands.parallelCalls ? calls : calls.slice(0, 1) };
  return { text: continued(situation.begun, textOf(situation, demands.outputSchema)) };
};

function callsOf(situation: Situation, { toolChoice }: Demands): Call[] {
  if (toolChoice === "none") return [];
  const named = typeof toolChoice === "object" ? toolChoice.name : undefined;
  const offered = situation.tools.filter(({ name }) => named === undefined || name === named);
  if (offered.length === 0) return [];
  const profiles = offered.map(profileOf);
  // A named tool is often a form to fill in, for which the whole request is the source.
  const due = named && situation.material.length > 0 ? [] : dueCalls(situation, profiles);
  return due.length > 0 || toolChoice === "auto" ? due : forcedCall(situation, profiles);
}

function forcedCall(situation: Situation, profiles: Profile[]): Call[] {
  const called = new Set(situation.steps.map(({ call }) => call.name));
  const fresh = profiles.filter(({ tool }) => !called.has(tool.name));
  const pool = fresh.length > 0 ? fresh : profiles;
  const profile =
    rankTools(situation.ask, pool)[0]?.profile ??
    pool.find(({ tool }) => /final|answer|respond|finish|done|submit/i.test(tool.name)) ??
    pool.find(({ effect }) => !effect) ??
    pool[0]!;
  const background = new Background(situation, situation.steps, answerOf(situation));
  return callsFor(sourceOf(situation), profile, background).calls.slice(0, 1);
}

function textOf(situation: Situation, outputSchema: Fields | undefined): string {
  const style = styleOf(situation);
  const keys = style.json ?? (/^\s*\{/.test(situation.begun) ? ["answer"] : undefined);
  if (!outputSchema && !keys) return applyStyle(answerTo(situation, style), style) || CANNOT.text;

  const isFree =
    !outputSchema || (outputSchema.type === "object" && Object.keys(outputSchema).length === 1);
  const begunKey = /^\s*\{\s*"(\w+)"/.exec(situation.begun)?.slice(1);
  const schema = isFree
    ? { type: "object", required: begunKey ?? keys ?? ["answer"] }
    : outputSchema;
  const own = topicsOf(
    `json extract object key field ${Object.keys(fieldsOf(schema.properties)).slice(0, 40)}`,
  );
  const background = new Background(situation, situation.steps, answerOf(situation));
  const clues = new Clues(sourceOf(situation), background, {
    name: new Set(),
    description: "",
    known: (topic) => isVague(topic) || own.has(topic),
  });
  return JSON.stringify(fill(schema, clues).value);
}

/** The plain answer, worked out once and only if a slot wants it. */
function answerOf(situation: Situation): () => string {
  let text: string | undefined;
  return () => {
    if (text !== undefined) return text;
    const style = styleOf(situation);
    return (text = applyStyle(answerTo(situation, style), style));
  };
}

/** The text from which to fill a form: what was supplied, or else the request. */
function sourceOf({ ask, material }: Situation): string {
  return withoutTags(material.join("\n").slice(0, 4000)).trim() || ask;
}

/** What is left to say of `text` once `begun` has been said. */
function continued(begun: string, text: string): string {
  if (!begun) return text;
  if (text.startsWith(begun) && text !== begun) return text.slice(begun.length);
  const tight = begun.replace(/\s/g, "");
  if (tight.startsWith("{") && text.startsWith(tight) && text !== tight)
    return text.slice(tight.length);
  if (text.trim() === begun.trim()) return " That is all.";
  return /\s$/.test(begun) ? text : ` ${text}`;
}
