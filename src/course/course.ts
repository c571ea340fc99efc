import type { Program } from "../runtime/program";

/** A compiled course, less its lessons' bodies: the asset `course.json`. */
export interface Course {
  id: string;
  title: string;
  lang: string;
  /** The front page's text. Like all `html` here, it was sanitised at build time. */
  html: string;
  lessons: LessonEntry[];
  /** How this copy reaches the learner. */
  delivery: "dev" | "folder" | "single-file" | "scorm";
}

export interface LessonEntry {
  slug: string;
  title: string;
  summary: string;
  /** The title of the lesson's chapter; empty outside any. */
  chapter: string;
  exercises: string[];
  quizzes: string[];
  /** By exercise and quiz id, a hash of what decides the verdict. A pass counts only under its own. */
  revisions: Record<string, string>;
}

/** The asset `lessons/<slug>.json`, less what `hidden-files.ts` takes out. */
export interface Lesson {
  slug: string;
  /** Without the title. Widget N stands at `<div data-widget="N"></div>`. */
  html: string;
  widgets: (SandboxSpec | Quiz)[];
}

export interface Code {
  name: string;
  text: string;
  /** The highlighted lines, for a `<code>` element. Without them, the editor colours the text. */
  html?: string;
}

export interface SandboxSpec {
  kind: "example" | "exercise";
  /** Unique in the course: an exercise's `id`, or one made up for an example. Work is saved under it. */
  id: string;
  /** With the starter as `main.ts`, and only the `_lib/` files that its code can reach. */
  program: Program;
  /** `main.ts` first, then the read-only files that have a tab. */
  tabs: Code[];
  /** HTML. */
  hints: string[];
  solution?: string;
}

export interface Quiz {
  kind: "quiz";
  id: string;
  /** HTML, as are the options' texts and explanations. */
  question: string;
  options: { text: string; right: boolean; explanation: string }[];
}

/** The asset `search.json` is a list of these: the prose under one heading, as plain text. */
export interface SearchSection {
  slug: string;
  /** The heading's id, for `#/<slug>/<id>`. It and `heading` are empty above the first heading. */
  id: string;
  heading: string;
  text: string;
}

/**
 * An element that a link can point at, as `#/<slug>/<id>`, has this before its id, so that nothing
 * in a lesson can take an id or a global name that the player relies on.
 */
export const ANCHOR_PREFIX = "user-content-";

/** The player's own pages. No lesson may take one of these slugs. */
export const PLAYER_PAGES = ["playground", "gradebook", "settings", "work"];

/** In a folder build, this embedded asset gives the path of each of the others. */
export const ASSET_PATHS = "paths.json";

export const SERVICE_WORKER = "service-worker.js";

/** Names a build. The page embeds it as an asset; a folder has it as a file too, to show updates. */
export const VERSION = "version.txt";

/** Under `dev`, this path streams a `DevState`: at once, and after each change. */
export const DEV_EVENTS = "dev-events";

export interface DevState {
  version: string;
  problems: { file: string; line: number; message: string }[];
}
