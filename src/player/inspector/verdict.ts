import type { Exchange } from "../../trace/exchanges";
import type { Reply } from "../../trace/replies/reply";
import type { IconName } from "../icons";
import type { Reading } from "./reading";
import { timerThatEnded } from "./timeouts";

export type Tone = "ok" | "warn" | "error" | "accent" | "plain";

/** How a request turned out, in words. */
export interface Verdict {
  tone: Tone;
  label: string;
  /** What went wrong, or else what came back. */
  detail?: string;
  /** The request went to a real server. */
  live?: boolean;
}

export const TONE_ICONS: Record<Tone, IconName> = {
  ok: "check",
  warn: "warning",
  error: "cross",
  accent: "info",
  plain: "clock",
};

const STATUS_NAMES: Record<number, string> = {
  200: "OK",
  201: "Created",
  202: "Accepted",
  204: "No content",
  400: "Bad request",
  401: "Unauthorized",
  402: "Payment required",
  403: "Forbidden",
  404: "Not found",
  408: "Request timeout",
  409: "Conflict",
  413: "Too large",
  422: "Unprocessable",
  429: "Too many requests",
  500: "Server error",
  502: "Bad gateway",
  503: "Unavailable",
  504: "Gateway timeout",
  529: "Overloaded",
};

const MOST_DETAIL = 600;

export const statusText = (status: number) => `${status} ${STATUS_NAMES[status] ?? ""}`.trim();

export const isStream = ({ response }: Exchange) =>
  response?.headers["content-type"]?.includes("event-stream") ?? false;

/** The path, with the host before it unless that is a model API's. */
export function addressOf({ method, url }: Exchange, { secrets }: Reading): string {
  const short = url.replace(/^https?:\/\/(api\.(anthropic|openai)\.com(?=\/))?/, "");
  return `${method} ${secrets.mask(short).slice(0, MOST_DETAIL)}`;
}

export function verdictOf(exchange: Exchange, reading: Reading): Verdict {
  const over = reading.recording.outcome !== undefined;
  const reply = reading.calls.reply(exchange);
  const verdict = exchange.response
    ? answered(exchange, reply, over)
    : unanswered(exchange, reading, over);
  verdict.live = Boolean(exchange.live);
  const detail = verdict.detail && reading.secrets.mask(verdict.detail);
  if (!detail || detail.length <= MOST_DETAIL) return { ...verdict, detail };
  return { ...verdict, detail: `${detail.slice(0, MOST_DETAIL)}…` };
}

function unanswered(exchange: Exchange, { recording }: Reading, over: boolean): Verdict {
  const { end, fault } = exchange;
  const tone = "error";
  const silence =
    fault === "lost"
      ? "The server did the work, but its answer was lost"
      : "The server had not answered";
  if (end?.how === "failed") {
    const cause = fault === "drop" ? "The connection dropped" : "No server could be reached";
    return { tone, label: "Connection failed", detail: `${cause}, so fetch threw an error.` };
  }
  if (end) {
    const label =
      timerThatEnded(exchange, recording.events) === undefined ? "Aborted" : "Timed out";
    return { tone, label, detail: `${silence}; the program gave up.` };
  }
  const failure = recording.outcome?.failure;
  if (failure?.kind === "limit" && failure.request === exchange.request) {
    return { tone, label: "Not sent", detail: failure.message };
  }
  if (over) return { tone, label: "No answer", detail: `${silence}; the request was left open.` };
  return { tone: "plain", label: "Waiting" };
}

function answered(exchange: Exchange, reply: Reply | undefined, over: boolean): Verdict {
  const { status, ok, end, fault } = exchange;
  const label = statusText(status);
  if (!ok) {
    const detail = reply?.error?.message || exchange.responseText;
    return { tone: status === 429 || status < 400 ? "warn" : "error", label, detail };
  }
  const broke = (how: string, detail: string): Verdict => ({
    tone: "error",
    label: `${status}, then ${how}`,
    detail,
  });
  if (reply?.error) return broke("an error", reply.error.message);
  if (reply?.stop) {
    const { calls, text } = reply.message;
    const said = calls.map(({ name }) => `${name}()`).join(", ") || text;
    const whole = ["end_turn", "tool_use", "stop_sequence"].includes(reply.stop);
    return { tone: whole ? "ok" : "warn", label, detail: `${reply.stop}${said && `: ${said}`}` };
  }
  if (fault === "stall" && (end || over)) {
    const after = end ? "the program gave up" : "it was left open";
    return broke("stalled", `The reply stopped coming; ${after}.`);
  }
  if (end?.how === "aborted") return broke("aborted", "The program stopped reading the reply.");
  if (fault === "cut" || end?.how === "failed" || (end && reply && isStream(exchange))) {
    return broke("cut short", "The connection closed before the reply was whole.");
  }
  if (end || !isStream(exchange)) return { tone: "ok", label };
  return { tone: "plain", label: `${status}, ${over ? "left open" : "streaming"}` };
}
