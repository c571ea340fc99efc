import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { fingerprint } from "../compile/fingerprint";
import type { Settings } from "../compile/settings";
import { ASSET_PATHS, SERVICE_WORKER, VERSION } from "../course";
import { distPath } from "../dist";
import type { Assets } from "./course-assets";
import { embedAsset, fillPage, type Files, playerAssets, playerShell } from "./player";

/**
 * A course as static files. Each asset's path holds a hash of its content, and the page lists those
 * paths, so no cache can mix two builds. Paths are plain ASCII, which every host and stick accepts.
 */
export function buildSite(settings: Settings, course: Assets): Files {
  const files = playerShell("split");
  const paths: Record<string, string> = {};
  let embedded = "";
  for (const [name, read] of [...playerAssets(), ...course]) {
    // Every visit needs this one, so it comes with the page.
    if (name === "course.json") {
      embedded += embedAsset(name, read());
      continue;
    }
    const content = Buffer.from(read());
    const { dir, name: stem, ext } = posix.parse(name);
    const plain = stem
      .toLowerCase()
      .replace(/[^\w.-]+/g, "_")
      .slice(0, 60);
    paths[name] = posix.join("assets", dir, `${plain}-${fingerprint(content)}${ext}`);
    files.set(paths[name], content);
  }
  embedded += embedAsset(ASSET_PATHS, JSON.stringify(paths));
  const version = fingerprint(fillPage(files, settings, embedded));
  embedded += embedAsset(VERSION, version);
  files.set(VERSION, Buffer.from(version));
  return files.set("index.html", Buffer.from(fillPage(files, settings, embedded)));
}

/** Adds the worker that keeps a site for use offline. It changes whenever the site does. */
export function withServiceWorker(files: Files): Files {
  const paths = [...files.keys()].filter((path) => path !== "index.html" && path !== VERSION);
  const build = { version: String(files.get(VERSION)), paths };
  const script = `const BUILD = ${JSON.stringify(build)};\n${readFileSync(distPath("shell", SERVICE_WORKER), "utf8")}`;
  return files.set(SERVICE_WORKER, Buffer.from(script));
}
