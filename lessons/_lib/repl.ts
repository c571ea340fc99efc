import { createInterface } from "node:readline/promises";

export interface ChatMessage {
  role: "user" | "assistant";
  content: string;
}

/** Read, append, call, print: until exit, quit, end of input or Ctrl-C. */
export async function repl(
  send: (history: ChatMessage[]) => Promise<string>,
): Promise<void> {
  const history: ChatMessage[] = [];
  const rl = createInterface({ input: process.stdin, output: process.stdout });
  rl.on("SIGINT", () => rl.close());

  process.stdout.write("> ");
  for await (const typed of rl) {
    const line = typed.trim();
    if (line === "exit" || line === "quit") break;
    if (line !== "") {
      history.push({ role: "user", content: line });
      try {
        const answer = await send(history);
        // The Messages API refuses a history with an empty message in it.
        if (answer) history.push({ role: "assistant", content: answer });
        console.log(answer);
      } catch (error) {
        history.pop();
        console.error(String(error));
      }
    }
    process.stdout.write("> ");
  }
  rl.close();
}
