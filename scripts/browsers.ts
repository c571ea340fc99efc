import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Installs a Debian package where that needs no password, and says whether it did. */
function installWithApt(name: string): boolean {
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

/** `FIREFOX_PATH`, else one on PATH, else one installed now, if that can be done. */
export function findFirefox(): string | undefined {
  const found = process.env.FIREFOX_PATH ?? findOnPath("firefox-esr", "firefox");
  return found ?? (installWithApt("firefox-esr") ? "/usr/bin/firefox-esr" : undefined);
}

export const FIREFOX_PREFERENCES = {
  // With no names and no proxy it cannot call home. Tests give their servers by address.
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  // Puppeteer turns these off, and a learner's Firefox has them on.
  "security.fileuri.strict_origin_policy": true,
  "fission.webContentIsolationStrategy": 1,
  // With no mouse attached, it would report no pointer at all. This is "fine, and can hover".
  "ui.primaryPointerCapabilities": 6,
  "ui.allPointerCapabilities": 6,
};
