import { isCutOff, type Generation } from "../shared/generation";

/** OpenAI has no word for these: the turn is simply over. */
const PLAIN_ENDS = ["end_turn", "tool_use", "stop_sequence", "pause_turn"];

/**
 * Why a turn is incomplete, in the words of Responses; undefined if it is complete. A refusal that
 * the model words itself is complete, and one without words is the filter's. Other reasons pass through.
 */
export function incompleteReason(generation: Generation): string | undefined {
  const { stop } = generation;
  if (PLAIN_ENDS.includes(stop) || isWordedRefusal(generation)) return undefined;
  if (isCutOff(stop)) return "max_output_tokens";
  return stop === "refusal" ? "content_filter" : stop;
}

export function isWordedRefusal({ stop, text }: Generation): boolean {
  return stop === "refusal" && text !== "";
}
