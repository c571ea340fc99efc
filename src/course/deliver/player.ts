import { readFileSync } from "node:fs";
import { join } from "node:path";
import { globSync } from "tinyglobby";
import { escapeHtml } from "../compile/prose/highlight";
import type { Settings } from "../compile/settings";
import { distPath } from "../dist";
import type { Assets } from "./course-assets";

/** Files by their paths, with forward slashes. */
export type Files = Map<string, Buffer>;

/** Stands at the top of a built file, so that a later build knows that it may replace it. */
export const SIGNATURE = "<!-- Built by harness-school -->";

/** The player's page and its scripts: in parts for a folder, or in one for a single file. */
export function playerShell(kind: "split" | "single"): Files {
  const folder = distPath("shell", kind);
  const names = globSync("**", { cwd: folder }).sort();
  if (!names.includes("index.html")) {
    throw new Error(`The player is missing from ${folder}. In a checkout, run "npm run build".`);
  }
  return new Map(names.map((name) => [name, readFileSync(join(folder, name))]));
}

/** The runner, libraries, editor and types, which every course has. */
export function playerAssets(): Assets {
  const names = globSync("**", { cwd: distPath("assets") }).sort();
  return new Map(names.map((name) => [name, () => readFileSync(distPath("assets", name), "utf8")]));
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
