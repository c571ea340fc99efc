import { sim } from "harness-school";
import type { Action } from "#lib/resume/actions";
import type { Cut } from "#lib/resume/power-cut";
import { load } from "#lib/resume/transcript";
import { stringFields } from "#lib/tools";

export const pay = (who: string) => ({ name: "pay", input: { who } });
export const look = (who: string) => ({ name: "look", input: { who } });

/** Two tools, and a record of their runs that outlasts a power cut. */
export function openBank() {
  const ran: string[] = [];
  const keys: (string | undefined)[] = [];

  /** The power fails inside the call for `last`, once it has had its effect. */
  const tools = (cut?: Cut, last?: string): Action[] =>
    ["pay", "look"].map((name) => ({
      name,
      description: `Does a ${name}.`,
      input_schema: stringFields("who"),
      repeatable: name === "look",
      run: sim.tool(name, async ({ who }: { who?: unknown }, key?: string) => {
        ran.push(`${name} ${who}`);
        keys.push(key);
        if (who === last) await cut?.();
        return `${who} ok`;
      }),
    }));
  return { ran, keys, tools };
}

/** Each saved block in a few words, such as "call ada" or "result ada ok". */
export function savedIn(file: string): string[] {
  return load(file).flatMap(({ content }) => {
    if (typeof content === "string") return content;
    return content.map((block) => {
      if (block.type === "tool_use") return `call ${block.input.who}`;
      if (block.type === "text") return block.text;
      if (block.type === "thinking") return "thinking";
      return block.is_error ? "error" : `result ${block.content}`;
    });
  });
}
