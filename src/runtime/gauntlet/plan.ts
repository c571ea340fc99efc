import { assertRuleIds, RULE_IDS } from "../../rules/catalogue";
import { assertFault } from "../../sim/network/faults";
import type { Behaviour, GauntletBody, GauntletFault, GauntletOptions } from "./author-api";
import { BEHAVIOURS } from "./behaviours";

/** What one request meets; with neither field, a normal reply. */
export interface Step {
  fault?: GauntletFault;
  behaviour?: Behaviour;
}

/** A gauntlet's options, checked and filled in. */
export interface Plan
  extends
    Pick<GauntletOptions, "urls" | "spareCall">,
    Required<Pick<GauntletOptions, "rules" | "schedules" | "inARow">> {
  troubles: Step[];
}

const OPTIONS = ["urls", "faults", "behaviours", "rules", "schedules", "inARow", "spareCall"];
const MOST_SCHEDULES = 100_000;

const FAULTS: GauntletFault[] = [
  529,
  500,
  429,
  { status: 429, retryAfter: 20 },
  { status: 429, retryAfter: 7, asDate: true },
  "drop",
  "hang",
  "lost",
  "stall",
  "cut",
  "error-event",
  400,
  401,
  "quota",
  "outage",
];

export function statusOf(fault: GauntletFault | undefined): number | undefined {
  if (typeof fault === "object") return fault.status;
  return typeof fault === "number" ? fault : undefined;
}

export function isFatal({ fault, behaviour }: Step): boolean {
  const status = statusOf(fault);
  if (status) return status < 500 && ![408, 409, 429].includes(status);
  return fault === "quota" || fault === "outage" || behaviour === "refusal";
}

export function planOf(body: GauntletBody, options: GauntletOptions = {}): Plan {
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown) refuse(`has no option "${unknown}". The options are: ${OPTIONS.join(", ")}`);
  for (const name of ["urls", "faults", "behaviours", "rules"] as const) {
    if (!Array.isArray(options[name] ?? [])) refuse(`needs a list for ${name}`);
  }
  const { urls, faults, behaviours, spareCall } = options;
  const { rules = RULE_IDS, schedules = 1000, inARow = 2 } = options;
  const names = Object.keys(BEHAVIOURS) as Behaviour[];
  for (const fault of faults ?? []) if (fault !== "outage") assertFault(fault);
  for (const name of behaviours ?? []) {
    if (!names.includes(name)) refuse(`has no behaviour "${name}". Use: ${names.join(", ")}`);
  }
  assertRuleIds(rules);
  assertCount("schedules", schedules, MOST_SCHEDULES);
  assertCount("inARow", inARow, 10);

  // A body that cannot ask whether the harness had a chance gets only schedules that give it one.
  const fair = (step: Step) => body.length > 0 || !isFatal(step);
  const troubles = [
    ...(faults ?? FAULTS).map((fault) => ({ fault })).filter((step) => faults || fair(step)),
    ...(behaviours ?? names)
      .map((behaviour) => ({ behaviour }))
      .filter((step) => behaviours || fair(step)),
  ];
  if (troubles.length === 0) refuse("needs at least one fault or behaviour");
  return { urls, spareCall, rules, schedules, inARow, troubles };
}

function assertCount(name: string, value: number, most: number): void {
  if (Number.isInteger(value) && value >= 1 && value <= most) return;
  refuse(`needs a whole number from 1 to ${most} for ${name}; got ${String(value)}`);
}

function refuse(problem: string): never {
  throw new TypeError(`gauntlet() ${problem}.`);
}
