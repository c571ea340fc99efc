import { createContext } from "svelte";
import type { SourceLine } from "../../trace/events";

/** The ways out of the inspector, which the page around it provides. */
export interface Links {
  onSource(line: SourceLine): void;
  /** The address of a lesson; nothing where this course has no such lesson. */
  lessonLink?(slug: string): string | undefined;
}

export const [getLinks, setLinks] = createContext<Links>();
