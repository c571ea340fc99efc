import { clip } from "../language/sentences";
import { linesOf } from "../reading/lines";
import { statementsIn } from "../reading/orders";
import type { Situation, Step } from "../reading/situation";
import { withoutTags } from "../reading/tags";
import { isFailure } from "../tools/errors";
import { replacementIn } from "../tools/free-text";
import type { Answer } from "./answer";
import { passageFor } from "./passages";
import { describeCall, summarise } from "./summary";

const MAX_QUOTED = 600;
const MAX_REPORTED = 20;

/** Tells what the calls gave. An error that a later call of the same tool made good is left out. */
export function report(situation: Situation): Answer {
  const steps = situation.steps.slice(-MAX_REPORTED);
  const failures = new Set(steps.filter(({ result }) => isFailure(result)));
  const lines: string[] = [];
  let core = "";
  steps.forEach((step, index) => {
    const { name, input } = step.call;
    const isRetry = (later: Step) => later.call.name === name && later.turn > step.turn;
    if (failures.has(step) && steps.slice(index + 1).some(isRetry)) return;
    core = gist(step, situation);
    const verb = failures.has(step) ? "failed" : "returned";
    lines.push(`${describeCall(name, input)} ${verb}: ${core || "nothing"}`);
  });
  const change = replacementIn(situation.ask);
  const only = steps.length === 1 && failures.size === 0 ? steps[0] : undefined;
  if (change && only && /read/i.test(only.call.name) && !only.result.text.includes(change.old)) {
    lines.push(`I did not find "${change.old}" in it, so I changed nothing.`);
  }
  if (/^(?:please )?(?:fix|debug|refactor|implement)\b/i.test(situation.ask) && !change) {
    lines.push(
      'I am a practice model and cannot work out code. Tell me the edit: "replace A with B in FILE".',
    );
  }
  return { text: lines.join("\n"), core };
}

function gist({ result: { text } }: Step, { ask, tools }: Situation): string {
  if (/\bsummar/i.test(ask)) return summarise([text], tools);
  if (text.length > MAX_QUOTED) {
    return (
      passageFor(ask, [text], tools, 0.3) ??
      clip(statementsIn(text.slice(0, 4 * MAX_QUOTED), tools).join("\n"), MAX_QUOTED)
    );
  }
  const statements = statementsIn(text, tools);
  if (statements.length < linesOf(text).length) return statements.join(" ");
  return (/^\s*</.test(text) ? withoutTags(text) : text).trim();
}
