import { invalid } from "../../shared/rejection";
import { OpenaiPrompt } from "../prompt";
import type { Item, ResponsesRequest } from "./request";

export function promptOf(body: ResponsesRequest, items: Item[]): OpenaiPrompt {
  const prompt = new OpenaiPrompt();
  for (const tool of body.tools ?? []) prompt.addTool(tool);
  if (body.instructions) prompt.addMessage("system", body.instructions);
  for (const item of items) addItem(prompt, item);
  return prompt;
}

function addItem(prompt: OpenaiPrompt, item: Item): void {
  if (item.type === "function_call") prompt.add(item.call_id, item.name + item.arguments);
  else if (item.type === "function_call_output") prompt.addMessage(item.call_id, item.output);
  else if (item.type !== "reasoning") prompt.addMessage(item.role, item.content);
}

/** The items left once `excess` tokens are gone. They start at a user message, so no pair is parted. */
export function truncate(body: ResponsesRequest, items: Item[], excess: number): Item[] {
  const dropped = new OpenaiPrompt();
  for (const [index, item] of body.truncation === "auto" ? items.entries() : []) {
    if (dropped.tokens >= excess && "role" in item && item.role === "user")
      return items.slice(index);
    addItem(dropped, item);
  }
  throw invalid(
    "Your input exceeds the context window of this model. Please adjust your input and try again.",
    "input",
    "context_length_exceeded",
  );
}
