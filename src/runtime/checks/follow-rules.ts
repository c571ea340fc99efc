import { assertRuleIds, RULE_IDS, RULES, type RuleId } from "../../rules/catalogue";
import { findFaults } from "../../rules/find-faults";
import { FailureError } from "../failure";
import type { Failure } from "../program";
import { world } from "../world/current";

/** The first breach of these rules in the current world, as a failure. */
export function brokenRule(ids: RuleId[]): Failure | undefined {
  if (ids.length === 0) return undefined;
  const finding = findFaults(world.trace).find(({ rule }) => ids.includes(rule as RuleId));
  if (!finding) return undefined;
  const { rule, message, request, source } = finding;
  const advice = RULES[rule as RuleId].mend;
  return { kind: "assertion", message, advice, request, stack: source ? [source] : [] };
}

/** The matcher. It throws its own failure, which has a request and a line but no two values. */
export function toFollowRules(this: { isNot: boolean }, subject: object, ...ids: unknown[]) {
  try {
    if (!("findings" in Object(subject))) throw new Error("Write expect(sim).toFollowRules(…).");
    assertRuleIds(ids);
  } catch (error) {
    throw new FailureError({ kind: "error", message: (error as Error).message, stack: [] });
  }
  const failure = brokenRule(ids.length > 0 ? ids : RULE_IDS);
  if (failure && !this.isNot) throw new FailureError(failure);
  return { pass: !failure, message: () => "expected the run to break a harness rule" };
}
