import type { Conversation } from "../../../trace/conversation";
import { fieldsOf, listOf, stringOf, type Fields } from "../../../trace/requests/lenient";
import type { Demands } from "../../model/task";
import { invalid } from "../shared/rejection";

/** Chat Completions nests under `function` and `allowed_tools` what Responses has flat. */
const nameOf = (choice: Fields) => stringOf(fieldsOf(choice.function ?? choice).name);

/** Reads either API's `tool_choice`, and takes the tools that it rules out from the model's view. */
export function applyToolChoice(sent: unknown, conversation: Conversation): Demands["toolChoice"] {
  const choice = fieldsOf(sent);
  let mode = sent ?? "auto";
  if (choice.type === "function") {
    const name = nameOf(choice);
    if (conversation.tools.some((tool) => tool.name === name)) return { name };
    throw invalid(`Tool choice '${name}' not found in 'tools' parameter.`, "tool_choice");
  }
  if (choice.type === "allowed_tools") {
    const allowed = fieldsOf(choice.allowed_tools ?? choice);
    const names = new Set(listOf(allowed.tools).map((tool) => nameOf(fieldsOf(tool))));
    conversation.tools = conversation.tools.filter(({ name }) => names.has(name));
    mode = allowed.mode ?? "auto";
  }
  if (mode !== "required") return mode as "auto" | "none";
  if (conversation.tools.length > 0) return "any";
  throw invalid("Tool choice 'required' must be specified with 'tools' parameter.", "tool_choice");
}
