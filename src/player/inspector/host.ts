import { createContext } from "svelte";
import type { SourceLine } from "../../trace/events";

/** What the page around the inspector provides. */
export interface Host {
  onSource(line: SourceLine): void;
  /** The address of a lesson; nothing where this course has no such lesson. */
  lessonLink?(slug: string): string | undefined;
  /** The course's additions to the model catalogue, for their prices. */
  models?: unknown;
}

export const [getHost, setHost] = createContext<Host>();
