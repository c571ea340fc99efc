import { closest } from "fastest-levenshtein";
import type { ToolResult } from "../../../trace/conversation";
import { fieldsOf, type Fields } from "../../../trace/requests/lenient";
import { unquote } from "../language/sentences";
import { indexOfPhrase } from "../language/words";
import { jsonIn } from "../reading/lines";

const OPENS_AS_ERROR =
  /^\W{0,3}(?:tool[ _](?:use[ _]|call )?)?(?:\w{0,20}(?:error|exception)\b(?! handling)|fail(?:ed|ure)\b|invalid\b|unknown \w|missing\b|cannot\b|could ?n[o']t\b|unable to\b|denied\b|E[A-Z]{4,12}:|HTTP [45]\d\d)/i;
const TELLS_OF_ERROR =
  /\b(?:not found|no such|does not exist|denied|declined|not (?:allowed|approved|permitted)|timed out|unavailable|is required|must be|did you mean|rate limit(?:ed| exceeded)|unauthori[sz]ed|forbidden|interrupted|cancell?ed by)\b/i;

/** OpenAI's results have no error flag, so the text is read on every API. */
export function isFailure({ text, isError }: ToolResult): boolean {
  if (isError) return true;
  const json = jsonIn(text) as Fields | undefined;
  if (!json)
    return (
      OPENS_AS_ERROR.test(text.slice(0, 80)) || (text.length < 160 && TELLS_OF_ERROR.test(text))
    );
  return (
    Boolean(json.error || json.is_error || json.isError) ||
    json.ok === false ||
    json.success === false ||
    json.status === "error"
  );
}

const REFUSED = /\b(?:denied|declined|not permitted|(?:do not|don't|never) (?:retry|try))\b/i;
const OPTIONS =
  /\b(?:did you mean|one of|(?:valid|allowed|available|supported|approved|known)(?: \w{1,20})?(?::| are)|try(?! again)|use(?= \S{1,60}(?: or \S{1,60})?(?: instead|\.?$))):? ?\[?([^\n?\]]{1,400})/i;

/** The input with which to try a failed call again, where the error says how. */
export function corrected(error: string, failed: unknown, planned: unknown): Fields | undefined {
  const text = error.slice(0, 1000).replaceAll('\\"', '"');
  if (REFUSED.test(text)) return undefined;
  const input = fieldsOf(failed);
  const entries = Object.entries(input).slice(0, 50);
  const blamed =
    entries.find(
      ([, value]) =>
        typeof value !== "object" &&
        String(value).length > 1 &&
        indexOfPhrase(text, String(value)) >= 0,
    ) ??
    entries.find(
      ([key]) => key.length > 2 && indexOfPhrase(text.toLowerCase(), key.toLowerCase()) >= 0,
    ) ??
    entries[0];
  const value = blamed && typeof blamed[1] !== "object" ? mended(text, blamed[1]) : undefined;
  if (blamed && value !== undefined && value !== blamed[1]) return { ...input, [blamed[0]]: value };
  if (!sameInput(failed, planned) && /invalid|required|missing|expected|must|json/i.test(text))
    return fieldsOf(planned);
  return /\b(?:try again|retry|temporar)/i.test(text) ? input : undefined;
}

function mended(error: string, value: unknown): unknown {
  const text = String(value).slice(0, 200);
  const bound = (shape: RegExp, otherwise: number) => Number(shape.exec(error)?.[1] ?? otherwise);
  if (typeof value === "number") {
    const min = bound(/(?:at least|between|>=|min\w{0,4}(?: is| of|:)?) ?(-?\d+)/i, -Infinity);
    const max = bound(
      /(?:at most|no more than|up to|exceed|between \S{1,20} and|<=|max\w{0,4}(?: is| of|:)?) ?(-?\d+)/i,
      Infinity,
    );
    if (value < min || value > max) return Math.min(Math.max(value, min), max);
  }
  const wanted = /(?:must be|expected|should be):? (?:an? |in |of type )?(\w+)/i
    .exec(error)?.[1]
    ?.toLowerCase();
  if (wanted === "string") return text;
  if ((wanted === "number" || wanted === "integer") && Number.isFinite(parseFloat(text))) {
    return wanted === "number" ? parseFloat(text) : Math.round(parseFloat(text));
  }
  if (wanted?.startsWith("upper")) return text.toUpperCase();
  if (wanted?.startsWith("lower")) return text.toLowerCase();
  const listed = OPTIONS.exec(error)?.[1]?.split(/\. | instead|"\}/)[0];
  const options = listed
    ?.split(/, ?(?:or )?| or |\|/)
    .map(unquote)
    .filter(Boolean);
  if (!options?.length) return undefined;
  const lower = options.map((option) => option.toLowerCase());
  const sought = text.toLowerCase();
  const near =
    lower.find((option) => option.includes(sought) || sought.includes(option)) ??
    closest(sought, lower);
  const option = options[lower.indexOf(near)];
  return typeof value === "number"
    ? Number.isFinite(Number(option))
      ? Number(option)
      : undefined
    : option;
}

/** Whether two inputs hold the same values, in any order of their keys. */
export function sameInput(a: unknown, b: unknown, depth = 0): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || depth > 100) return a === b;
  const entries = Object.entries(a);
  return (
    entries.length === Object.keys(b).length &&
    entries.every(([key, value]) => sameInput(value, (b as Fields)[key], depth + 1))
  );
}
