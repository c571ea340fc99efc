import type { Trace } from "../trace/events";
import { cutOffCalls } from "./cut-off-calls";
import { defeatedCache } from "./defeated-cache";
import { editedHistory } from "./edited-history";
import { deedsIn } from "./evidence/deeds";
import { Evidence } from "./evidence/evidence";
import { retriesIn } from "./evidence/retries";
import type { Finding } from "./finding";
import { hungCalls } from "./hung-calls";
import { keyFinder, keyInPrompt, keyInUrlOrLog } from "./leaked-key";
import { repeatedRequests, repeatedTools } from "./repeated-effects";
import { retryFaults } from "./retrying";
import { brokenPairs, splitResults } from "./tool-pairs";

/** A fault inside a loop shows on every turn; the first few say all there is to say. */
const MOST_PER_RULE = 3;

/** The harness faults that a trace shows, in the order of their requests. */
export function findFaults(trace: Trace): Finding[] {
  const counts = new Map<string, number>();
  const findings: Finding[] = [];
  for (const finding of everyFault(new Evidence(trace))) {
    const count = (counts.get(finding.rule) ?? 0) + 1;
    counts.set(finding.rule, count);
    if (count <= MOST_PER_RULE) findings.push(finding);
  }
  return findings.sort((a, b) => (a.request ?? trace.length) - (b.request ?? trace.length));
}

function* everyFault(evidence: Evidence): Iterable<Finding> {
  // One walk serves all these rules, so that each request's body is parsed once.
  const holdsKey = keyFinder(evidence);
  const callRules = [
    brokenPairs,
    splitResults,
    editedHistory,
    defeatedCache(),
    keyInPrompt(holdsKey),
  ];
  for (const call of evidence.calls) {
    for (const rule of callRules) yield* rule(call, evidence);
  }
  const retries = retriesIn(evidence);
  yield* retryFaults(evidence, retries);
  yield* repeatedRequests(evidence, retries);
  const deeds = deedsIn(evidence);
  yield* cutOffCalls(evidence, deeds);
  yield* repeatedTools(evidence, deeds);
  yield* hungCalls(evidence);
  yield* keyInUrlOrLog(evidence, holdsKey);
}
