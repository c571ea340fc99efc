import { diffArrays } from "diff";
import type { Message } from "../conversation";

/** What became of a message. `at` is its place in the later list, `wasAt` in the earlier. */
export type Change =
  | { kind: "new"; message: Message; at: number }
  | { kind: "resent"; message: Message; at: number; wasAt: number }
  | { kind: "edited"; message: Message; at: number; was: Message; wasAt: number }
  | { kind: "dropped"; message: Message; wasAt: number };

/** Past this, a diff takes long and tells no more than "all of this part changed". */
const MOST_EDITS = 400;

/** How many messages at the start of two lists are the same. */
export function sharedStart(before: Message[], after: Message[]): number {
  let count = 0;
  while (count < before.length && before[count] === after[count]) count++;
  return count;
}

/** Both lists, merged in reading order. They must come from one `MessagePool`. */
export function changesBetween(before: Message[], after: Message[]): Change[] {
  const changes: Change[] = [];
  let at = 0;
  let wasAt = 0;

  function keep(count: number) {
    while (count--) changes.push({ kind: "resent", message: after[at]!, at: at++, wasAt: wasAt++ });
  }

  /** Lines up a stretch that went with the stretch that came in its place. */
  function replace(wasEnd: number, end: number) {
    while (wasAt < wasEnd) {
      const was = before[wasAt]!;
      const message = after[at]!;
      if (at < end && isEditOf(was, message)) {
        changes.push({ kind: "edited", message, at: at++, was, wasAt: wasAt++ });
      } else changes.push({ kind: "dropped", message: was, wasAt: wasAt++ });
    }
    while (at < end) changes.push({ kind: "new", message: after[at]!, at: at++ });
  }

  keep(sharedStart(before, after));
  const parts = diffArrays(before.slice(at), after.slice(at), { maxEditLength: MOST_EDITS }) ?? [];
  let wasEnd = wasAt;
  let end = at;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) {
      replace(wasEnd, end);
      keep(count);
    }
    if (!added) wasEnd += count;
    if (!removed) end += count;
  }
  while (at < after.length && wasAt < before.length && parts.length === 0) {
    if (before[wasAt] === after[at]) keep(1);
    else replace(wasAt + 1, at + 1);
  }
  replace(before.length, after.length);
  return changes;
}

function isEditOf(was: Message, message: Message): boolean {
  const idOf = ({ calls, results }: Message) => (calls[0] ?? results[0])?.id;
  return was.role === message.role && idOf(was) === idOf(message);
}
