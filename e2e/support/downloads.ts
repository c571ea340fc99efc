import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { globSync } from "tinyglobby";
import { SLUGS } from "./built-lessons";
import { button, consoleOf, openLesson, sandboxOn, start } from "./page";

export const BUDGET_KB = { read: 80, run: 300 };

export const gzippedKb = (file: string) => gzipSync(readFileSync(file)).length / 1000;

/** What the page fetches in quiet moments, and does without until then. */
const OPTIONAL = /^assets\/(editor|types)\/|^service-worker|^version/;

function gate() {
  let resolve = () => {};
  const opened = new Promise<void>((release) => (resolve = release));
  return {
    opened,
    open: false,
    release() {
      this.open = true;
      resolve();
    },
  };
}

/**
 * Opens a lesson with empty caches, runs its first sandbox, and gives the gzipped kB that each step
 * needed. Whatever is not counted towards a step is withheld from it, so the counts cannot be short.
 */
export async function downloadsOf(page: Page, site: { url: string; out: string }, slug: string) {
  const kb = { read: 0, run: 0, libraries: 0 };
  const [readable, waitingForRunner] = [gate(), gate()];
  let lessonSent = false;
  await page.route(`${site.url}**`, async (route) => {
    const path = route.request().url().slice(site.url.length).replace(/#.*/, "") || "index.html";
    // The views that a finished run goes on to fetch are no part of it.
    if (OPTIONAL.test(path) || (waitingForRunner.open && path.startsWith("player/"))) return;
    const size = gzippedKb(join(site.out, path));
    if (lessonSent) await readable.opened;
    else kb.read += size;
    kb[path.startsWith("assets/lib/") ? "libraries" : "run"] += size;
    lessonSent ||= path.startsWith("assets/lessons/");
    if (path.startsWith("assets/runner")) await waitingForRunner.opened;
    await route.continue();
  });
  await openLesson(page, site.url, slug);
  const sandbox = sandboxOn(page);
  await button(sandbox, "Run").waitFor();
  readable.release();
  await start(sandbox);
  await consoleOf(sandbox).waitFor();
  waitingForRunner.release();
  await consoleOf(sandbox).getByRole("log").waitFor();
  return kb;
}

/** The lesson of the project's course whose own files for a step weigh the most. */
export function heaviestTo(step: "read" | "run", out: string): string {
  const folders = step === "read" ? "lessons" : "{lessons,hidden}";
  const weigh = (slug: string) =>
    globSync(`assets/${folders}/${slug}-+([0-9a-f]).json`, { cwd: out, absolute: true })
      .map(gzippedKb)
      .reduce((sum, size) => sum + size);
  return SLUGS.toSorted((a, b) => weigh(b) - weigh(a))[0]!;
}
