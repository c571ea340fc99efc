import type { Message } from "./messages";

function holdsResults({ content }: Message): boolean {
  if (typeof content === "string") return false;
  return content.some((block) => block.type === "tool_result");
}

/** The latest cut that keeps `keep` messages and parts no call and result. */
export function cutPoint(history: Message[], keep: number): number {
  let cut = Math.max(0, history.length - keep);
  while (cut > 0 && holdsResults(history[cut])) cut--;
  return cut;
}
