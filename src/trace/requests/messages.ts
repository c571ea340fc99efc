import type { Conversation, Message } from "../conversation";
import { addContent, addPart, joinLines, newMessage, textOf, toolOf } from "./content";
import { fieldsOf, listOf, stringOf, type Fields } from "./lenient";

export function readMessagesRequest(body: Fields): Conversation {
  return {
    system: textOf(body.system),
    messages: readAnthropicMessages(body.messages),
    tools: listOf(body.tools).map((tool) => toolOf(fieldsOf(tool), fieldsOf(tool).input_schema)),
  };
}

/** Messages stay as they were sent, so that parallel results split over two remain visible. */
export function readAnthropicMessages(list: unknown): Message[] {
  return listOf(list).map((entry) => {
    const { role, content } = fieldsOf(entry);
    const message = newMessage(role);
    addContent(message, content, addBlock);
    return message;
  });
}

function addBlock(message: Message, block: Fields): void {
  switch (block.type) {
    case "tool_use":
      message.calls.push({
        id: stringOf(block.id),
        name: stringOf(block.name),
        input: block.input,
      });
      break;
    case "tool_result":
      message.results.push({
        id: stringOf(block.tool_use_id),
        text: textOf(block.content),
        isError: block.is_error === true,
      });
      break;
    case "thinking":
    case "redacted_thinking":
      message.thinking = joinLines(message.thinking ?? "", stringOf(block.thinking));
      break;
    default:
      addPart(message, block);
  }
}
