import type { Secrets } from "../secrets";
import type { HeaderMap } from "../../../trace/events";

interface Sent {
  method: string;
  url: string;
  headers: HeaderMap;
  body: string;
}

/** A real key is offered only to its own vendor's host. */
const VARIABLES = new Map([
  ["https://api.anthropic.com", "ANTHROPIC_API_KEY"],
  ["https://api.openai.com", "OPENAI_API_KEY"],
]);

/** Linux refuses an argument of 128 kB or more, and a character takes up to three bytes. */
const LONGEST_ARGUMENT = 40_000;

/** A command for a POSIX shell that sends the same request, with the key read from the environment. */
export function curlFor({ method, url, headers, body }: Sent, secrets: Secrets): string {
  const variable = `"$${VARIABLES.get(new URL(url).origin) ?? "API_KEY"}"`;
  const word = (parts: string[]) =>
    parts.map((part) => part && `'${part.replaceAll("'", "'\\''")}'`).join(variable);

  const lines = [`curl ${/[[\]{}]/.test(url) ? "--globoff " : ""}${word(secrets.around(url))}`];
  if (method === "HEAD") lines.push("--head");
  else if (method !== (body ? "POST" : "GET")) lines.push(`-X ${word([method])}`);
  for (const [name, value] of Object.entries(headers)) {
    if (name === "content-length") continue;
    const [start, ...rest] = secrets.aroundHeader(name, value);
    // To curl, `name:` removes a header and `name;` sends it empty.
    lines.push(`-H ${word(value ? [`${name}: ${start}`, ...rest] : [`${name};`])}`);
  }
  const data = word(secrets.around(body));
  if (body.length > LONGEST_ARGUMENT) {
    lines[0] = `printf %s ${data} | ${lines[0]}`;
    lines.push("--data-binary @-");
  } else if (body) lines.push(`--data-raw ${data}`);
  return lines.join(" \\\n  ");
}
