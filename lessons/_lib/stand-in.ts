import type { Send } from "./call-model";
import type { Block } from "./messages";

/** A final answer, or a tool to call. */
export type Move = string | { name: string; input: Record<string, unknown> };

/**
 * A model that plays these moves in order, with no network, and then repeats
 * the last one. An array of moves is played in one reply.
 */
export function standIn(...turns: (Move | Move[])[]): Send {
  let played = 0;
  return async () => {
    const moves = [turns[Math.min(played++, turns.length - 1)]].flat();
    const content = moves.map((move, index): Block =>
      typeof move === "string"
        ? { type: "text", text: move }
        : { type: "tool_use", id: `call_${played}_${index}`, ...move },
    );
    const asks = content.some((block) => block.type === "tool_use");
    return {
      content,
      stop_reason: asks ? "tool_use" : "end_turn",
      usage: { input_tokens: 0, output_tokens: 0 },
    };
  };
}
