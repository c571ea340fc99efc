import type { Model } from "./task";

export const practiceModel: Model = ({ messages, tools }, { toolChoice, outputSchema }) => {
  const forced = typeof toolChoice === "object" ? toolChoice : toolChoice === "any" && tools[0];
  if (forced) return { calls: [{ name: forced.name, input: {} }] };
  if (outputSchema) return { text: "{}" };
  const results = messages.at(-1)?.results.map((result) => result.text);
  return { text: results?.join("\n") || "I am a practice model." };
};
