import type { Fault } from "../../trace/events";

/** The faults on offer. Saved work and links hold these names, so none may change. */
export const FAULTS = {
  "429": { label: "429, retry after 20 s", fault: { status: 429, retryAfter: 20 } },
  "429-bare": { label: "429, no retry-after", fault: 429 },
  quota: { label: "429, out of quota", fault: "quota" },
  "529": { label: "529 overloaded", fault: 529 },
  "500": { label: "500 server error", fault: 500 },
  "400": { label: "400 bad request", fault: 400 },
  "401": { label: "401 bad key", fault: 401 },
  hang: { label: "No answer, ever", fault: "hang" },
  drop: { label: "Connection drops", fault: "drop" },
  lost: { label: "Handled, answer lost", fault: "lost" },
  stall: { label: "Stream stalls", fault: "stall" },
  cut: { label: "Stream is cut short", fault: "cut" },
  "error-event": { label: "Error in mid-stream", fault: "error-event" },
} satisfies Record<string, { label: string; fault: Fault }>;

export type FaultName = keyof typeof FAULTS;

export const RANGES = {
  delayMs: { min: 0, max: 3_600_000 },
  requests: { min: 0, max: 100_000 },
  perSeconds: { min: 1, max: 86_400 },
  seed: { min: 0, max: 2 ** 31 - 1 },
};
export const MOST_FAULTS = 50;

/** What the playground's controls ask of the network. */
export interface Conditions extends Record<keyof typeof RANGES, number> {
  /** A part of the URL; empty for every request. */
  match: string;
  faults: FaultName[];
}

/** A rate limit of 0 requests stands for none. */
export const CALM: Conditions = {
  match: "",
  faults: [],
  delayMs: 800,
  requests: 0,
  perSeconds: 60,
  seed: 1,
};

export function isInRange(name: keyof typeof RANGES, value: unknown): value is number {
  const { min, max } = RANGES[name];
  return typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
}

export function isConditions(value: unknown): value is Conditions {
  const fields = Object(value) as Record<string, unknown>;
  const { match, faults } = fields;
  return (
    typeof match === "string" &&
    Array.isArray(faults) &&
    faults.length <= MOST_FAULTS &&
    faults.every((name) => typeof name === "string" && Object.hasOwn(FAULTS, name)) &&
    Object.keys(RANGES).every((name) => isInRange(name as keyof typeof RANGES, fields[name]))
  );
}

/** The setup file that an author would write for these conditions. */
export function setupFor({ match, faults, delayMs, requests, perSeconds }: Conditions): string {
  const url = JSON.stringify(match.trim());
  const queued = faults.map((name) => JSON.stringify(FAULTS[name].fault));
  const calls = [
    queued.length > 0 && `sim.fail(${url}, ${queued.join(", ")});`,
    delayMs > 0 && `sim.delay(${url}, ${delayMs});`,
    requests > 0 && `sim.limit(${url}, { requests: ${requests}, perMs: ${perSeconds * 1000} });`,
  ];
  return ['import { sim } from "harness-school";', "", ...calls.filter(Boolean), ""].join("\n");
}
