import { z } from "zod";
import { clip } from "./clip";
import type { ToolCall, ToolResult } from "./messages";
import { errorFor, runCall, type Tool } from "./tools";

/** Anything that the core loop can use to answer one call. */
export type Answer = (call: ToolCall, tools: Tool[]) => Promise<ToolResult>;

const LONGEST_RESULT = 20_000;

/**
 * Runs a call only if its input fits the tool's schema. Never throws: an
 * unknown tool, a bad input and a failure all become error results.
 */
export const answerCall: Answer = async (call, tools) => {
  const result = await checkAndRun(call, tools).catch((error: unknown) =>
    errorFor(call, String(error)),
  );
  return { ...result, content: clip(result.content, LONGEST_RESULT) };
};

const checkAndRun: Answer = async (call, tools) => {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) {
    const names = tools.map(({ name }) => name).join(", ");
    throw new Error(`unknown tool ${call.name}. The tools are ${names}.`);
  }
  const { error } = z.fromJSONSchema(tool.input_schema).safeParse(call.input);
  if (error) throw new Error(`invalid input\n${z.prettifyError(error)}`);
  return runCall(call, [tool]);
};
