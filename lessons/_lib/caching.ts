import type { Send } from "./call-model";

const cache_control = { type: "ephemeral" } as const;

/** Marks the end of the system prompt and of the history, in a copy. */
export function withCaching(send: Send): Send {
  return (prompt) => {
    const { system: text } = prompt;
    const system: typeof text =
      text && typeof text === "string"
        ? [{ type: "text", text, cache_control }]
        : text;
    return send({ ...prompt, system, cache_control });
  };
}
