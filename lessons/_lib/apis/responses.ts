import type { Send } from "../call-model";
import type { Block, Message } from "../messages";
import { parseArguments, resultText } from "./openai";
import {
  postResponses,
  replyWith,
  type InputItem,
  type OutputItem,
} from "./responses-wire";

function toBlocks(item: OutputItem): Block[] {
  switch (item.type) {
    case "message":
      return item.content.flatMap(({ text }) =>
        text ? [{ type: "text", text }] : [],
      );
    case "function_call": {
      const input = parseArguments(item.arguments);
      return [{ type: "tool_use", id: item.call_id, name: item.name, input }];
    }
    case "reasoning":
      return [
        { type: "thinking", thinking: "", signature: JSON.stringify(item) },
      ];
  }
}

function toItem(block: Block, role: Message["role"]): InputItem {
  switch (block.type) {
    case "text":
      return { role, content: block.text };
    case "tool_use":
      return {
        type: "function_call",
        call_id: block.id,
        name: block.name,
        arguments: JSON.stringify(block.input),
      };
    case "tool_result":
      return {
        type: "function_call_output",
        call_id: block.tool_use_id,
        output: resultText(block),
      };
    case "thinking":
      return JSON.parse(block.signature);
  }
}

/** Stands where `callModel` does, and speaks the Responses API. */
export const callResponses: Send = async (prompt) => {
  const input = prompt.messages.flatMap(({ role, content }) =>
    typeof content === "string"
      ? { role, content }
      : content.map((block) => toItem(block, role)),
  );
  const reply = await postResponses(prompt, input);
  return replyWith(reply, reply.output.flatMap(toBlocks));
};
