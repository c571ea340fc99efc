import type { HeaderMap } from "../../../trace/events";
import type { Exchange } from "../../../trace/exchanges";
import type { Secrets } from "../secrets";
import { count, duration } from "../units";
import { isStream, statusText } from "../verdict";
import { indented } from "./json-text";

export type WireLine =
  | { kind: "start" | "json" | "text"; text: string }
  | { kind: "header"; name: string; text: string }
  | { kind: "event"; text: string; time: string };

export interface Section {
  title: string;
  size: string;
  lines: WireLine[];
  /** Whether it starts out folded. */
  folded?: boolean;
}

/** The SDKs send a dozen headers about themselves, which would push the body out of sight. */
const MOST_HEADERS_SHOWN = 8;

export function sectionsOf(exchange: Exchange, secrets: Secrets): Section[] {
  const { method, url, headers, body, response } = exchange;
  const sentOn = exchange.live && exchange.live !== url ? `, sent on to ${exchange.live}` : "";
  const sections = [
    headSection("Request headers", `${method} ${url}${sentOn}`, headers, secrets),
    bodySection("Request body", secrets.mask(body), body),
  ];
  if (response) {
    const text = exchange.responseText;
    sections.push(
      headSection("Reply headers", statusText(response.status), response.headers, secrets),
      isStream(exchange)
        ? streamSection(exchange, secrets)
        : bodySection("Reply body", secrets.mask(text), text),
    );
  }
  return sections.filter(({ lines }) => lines.length > 0);
}

function headSection(title: string, start: string, headers: HeaderMap, secrets: Secrets): Section {
  const lines = Object.entries(headers).map(([name, value]): WireLine => {
    return { kind: "header", name, text: secrets.maskHeader(name, value) };
  });
  return {
    title,
    size: count(lines.length),
    lines: [{ kind: "start", text: secrets.mask(start) }, ...lines],
    folded: lines.length > MOST_HEADERS_SHOWN && title === "Request headers",
  };
}

function bodySection(title: string, masked: string, body: string): Section {
  const json = indented(masked);
  return {
    title,
    size: count(new TextEncoder().encode(body).length, "byte"),
    lines: body ? linesOf(json ?? masked, json ? "json" : "text") : [],
  };
}

function linesOf(whole: string, kind: "json" | "text"): WireLine[] {
  return whole.split("\n").map((text) => ({ kind, text }));
}

/** The stream as it was sent, an event that was cut short included, with when each event came. */
function streamSection({ chunks, startedAt }: Exchange, secrets: Secrets): Section {
  const lines: WireLine[] = [];
  let events = 0;
  let pending = "";

  function add(frame: string, at: number, note = "") {
    if (!frame.trim()) return;
    const rows = linesOf(secrets.mask(frame).replaceAll("\r", ""), "json");
    const name = rows[0]!.text.startsWith("event:") ? rows.shift()!.text : "";
    lines.push({ kind: "event", text: name, time: `${note}+${duration(at - startedAt)}` });
    for (const row of rows) lines.push(row);
    events++;
  }

  for (const { text, at } of chunks) {
    pending += text;
    if (!text.includes("\n")) continue;
    const frames = pending.split(/\r?\n\r?\n/);
    pending = frames.pop()!;
    for (const frame of frames) add(frame, at);
  }
  add(pending, chunks.at(-1)?.at ?? 0, "unfinished, ");
  const size = `${count(events, "event")} in ${count(chunks.length, "chunk")}`;
  return { title: "Reply stream", size, lines };
}
