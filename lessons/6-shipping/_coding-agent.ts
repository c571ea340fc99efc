import { answerCall } from "#lib/answer-call";
import { withBackOff } from "#lib/back-off";
import { callModel, type Send } from "#lib/call-model";
import { codingTools, showCalls, SYSTEM } from "#lib/coding/kit";
import { protectTests } from "#lib/coding/protect-tests";
import { testProject } from "#lib/coding/report";
import { createShop } from "#lib/coding/shop";
import { runAgent, type Outcome } from "#lib/core-loop";
import type { Message } from "#lib/messages";

const callPatiently: Send = (prompt) =>
  withBackOff(() => callModel(prompt, { timeoutMs: 120_000 }), {
    deadlineMs: 300_000,
  });

export async function mend(task: string, root: string): Promise<Outcome> {
  const history: Message[] = [{ role: "user", content: task }];
  const tools = codingTools(root);
  const answer = showCalls(protectTests(root, answerCall));
  let turnsLeft = 30;
  const send: Send = (prompt) => {
    turnsLeft--;
    return callPatiently(prompt);
  };

  while (turnsLeft > 0) {
    const options = { system: SYSTEM, send, answer, maxTurns: turnsLeft };
    const outcome = await runAgent(history, tools, options);
    if (outcome.status !== "done") return outcome;
    const report = await testProject(root);
    if (report.ok) return outcome;
    history.push({ role: "user", content: `Not yet.\n${report.text}` });
  }
  return { status: "out_of_turns", text: "The tests still fail." };
}

if (import.meta.main) {
  createShop("shop");
  const { status } = await mend("Run the tests and fix the bugs.", "shop");
  console.log(`${status}: ${(await testProject("shop")).text}`);
}
