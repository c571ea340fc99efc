import type { Failure } from "../../../runtime/program";

export const TITLES: Record<Failure["kind"], string> = {
  syntax: "Syntax error",
  import: "Import failed",
  error: "Uncaught error",
  assertion: "Check failed",
  limit: "Limit reached",
  stuck: "The program is stuck",
  watchdog: "The program stopped answering",
  stopped: "Stopped",
};
