/** A harness with room to improve, so that each of the controls has something to show. */
export const STARTER = `const model = process.env.HARNESS_MODEL;
const messages: { role: string; content: unknown }[] = [];

async function ask(question: string) {
  messages.push({ role: "user", content: question });
  for (let attempt = 1; attempt <= 3; attempt++) {
    const response = await fetch("https://api.anthropic.com/v1/messages", {
      method: "POST",
      headers: {
        "x-api-key": process.env.ANTHROPIC_API_KEY!,
        "anthropic-version": "2023-06-01",
        "content-type": "application/json",
      },
      body: JSON.stringify({ model, max_tokens: 200, messages }),
    });
    const reply: any = await response.json();
    if (response.ok) {
      messages.push({ role: "assistant", content: reply.content });
      return reply.content[0].text;
    }
    console.error(response.status, reply.error.message);
    await new Promise((wake) => setTimeout(wake, 1000));
  }
  throw new Error("Gave up after 3 attempts.");
}

console.log(await ask("My name is Alice."));
console.log(await ask("What is my name?"));
`;
