import type { SourceLine } from "../trace/events";

/** A harness fault that a trace shows. */
export interface Finding {
  rule: string;
  /** One sentence for the learner: "Request 3 repeats request 2, which got a 400." */
  message: string;
  request?: number;
  source?: SourceLine;
}
