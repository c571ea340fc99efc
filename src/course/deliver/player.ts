import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { escapeHtml } from "../compile/prose/highlight";
import type { Settings } from "../compile/settings";
import type { Assets } from "./course-assets";

/** Files by their paths, with forward slashes. */
export type Files = Map<string, Buffer>;

/** Stands at the top of a built file, so that a later build knows that it may replace it. */
export const SIGNATURE = "<!-- Built by harness-school -->";

/** The parts of every course that were built with the package, in its `dist` folder. */
export class Player {
  constructor(readonly dist: string) {}

  shell(kind: "split" | "single"): Files {
    const folder = join(this.dist, "shell", kind);
    const names = globSync("**", { cwd: folder }).sort();
    if (!names.includes("index.html")) {
      throw new Error(`The player is missing from ${folder}. In a checkout, run "npm run build".`);
    }
    return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
  }

  assets(): Assets {
    const folder = join(this.dist, "assets");
    const names = globSync("**", { cwd: folder }).sort();
    return new Map(names.map((name) => [name, () => readFileSync(join(folder, name), "utf8")]));
  }

  serviceWorker(): string {
    return readFileSync(join(this.dist, "shell", "service-worker.js"), "utf8");
  }
}

/** An asset as inert text in the page, where `loadAsset` looks first. */
export function embedAsset(name: string, text: string): string {
  const json = JSON.stringify(text).replace(/<(?=\/script|!--)/gi, "\\u003c");
  return `<script type="application/json" id="asset:${escapeHtml(name)}">${json}</script>\n`;
}

/** The shell's page, named for the course, with `extra` at the end of its body. */
export function fillPage(shell: Files, { title = "", lang }: Settings, extra: string): string {
  // Replacements are functions throughout: in a string, `$&` in an author's text would be a pattern.
  return String(shell.get("index.html"))
    .replace(/<html[^>]*>/, () => `${SIGNATURE}\n<html lang="${escapeHtml(lang)}">`)
    .replace(/<title>.*?<\/title>/s, () => `<title>${escapeHtml(title)}</title>`)
    .replace("</body>", () => `${extra}</body>`);
}
