// From the bytes of a reply to its server-sent events.
import { readLines } from "./read-lines";

export interface ServerEvent {
  event: string;
  data: string;
}

/** Yields each event as soon as the blank line after it has come. */
export async function* readEvents(
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<ServerEvent> {
  let event = "message";
  let data: string[] = [];
  for await (const line of readLines(chunks)) {
    if (line === "") {
      if (data.length > 0) yield { event, data: data.join("\n") };
      event = "message";
      data = [];
    } else if (line.startsWith("event:")) {
      event = line.replace(/^event: ?/, "");
    } else if (line.startsWith("data:")) {
      data.push(line.replace(/^data: ?/, ""));
    }
  }
}
