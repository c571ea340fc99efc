// From the bytes of a reply to its server-sent events.

/** Yields each line as soon as it is whole, without its line end. */
export async function* readLines(chunks: AsyncIterable<Uint8Array>) {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of chunks) {
    const text = decoder.decode(chunk, { stream: true });
    const lines = (rest + text).split(/\r?\n/);
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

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
