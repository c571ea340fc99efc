import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Installs a Debian package where that needs no password, and says whether it did. */
export function installWithApt(name: string): boolean {
  if (process.getuid?.() !== 0 || !findOnPath("apt-get")) return false;
  execSync(`apt-get update -qq && apt-get install -y -qq ${name}`, {
    stdio: "inherit",
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
  return true;
}

/** The browser for tests: `CHROMIUM_PATH`, else one on PATH, else one installed now. */
export function findChromium(): string {
  const found =
    process.env.CHROMIUM_PATH ??
    findOnPath("chromium", "chromium-browser", "google-chrome", "google-chrome-stable");
  if (found) return found;
  if (existsSync(chromium.executablePath())) return chromium.executablePath();
  if (installWithApt("chromium")) return "/usr/bin/chromium";
  execSync("npx playwright install chromium", { stdio: "inherit" });
  return chromium.executablePath();
}

const UNWANTED_FEATURES = [
  // Drawing the address bar's pop-ups costs a second of CPU for each test.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "InitialWebUI",
  "PreloadTopChromeWebUI",
  // This list replaces Playwright's own, so those that call home or hold up input stand here too.
  "AimEnabled",
  "AutofillServerCommunication",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SkipListAccountsWithoutGaiaCookies",
  "Translate",
];

export function chromiumOptions(...args: string[]) {
  return {
    executablePath: findChromium(),
    args: ["--disable-gpu", `--disable-features=${UNWANTED_FEATURES.join(",")}`, ...args],
  };
}
