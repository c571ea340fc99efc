import { expect, type Page } from "@playwright/test";
import { button } from "./page";

export interface LiveFields {
  baseUrl: string;
  key: string;
  api?: "Messages" | "Chat Completions and Responses";
  model?: string;
  requests?: string;
}

/** Keeps the browser from every host but this machine. Gives the addresses that it tried. */
export async function blockOtherHosts(page: Page): Promise<string[]> {
  const tried: string[] = [];
  await page.context().route(
    ({ protocol, hostname }) => protocol.startsWith("http") && hostname !== "127.0.0.1",
    (route) => (tried.push(route.request().url()), route.abort()),
  );
  return tried;
}

/** Moves within the page, since loading it afresh would forget the key. */
export async function goTo(page: Page, route: string, title: string): Promise<void> {
  await page.evaluate((hash) => (location.hash = hash), `#/${route}`);
  await expect(page.getByRole("heading", { level: 1, name: title })).toBeVisible();
}

export async function fillSettings(page: Page, fields: LiveFields): Promise<void> {
  const { baseUrl, key, api = "Messages", model = "claude-haiku-4-5", requests } = fields;
  await goTo(page, "settings", "Settings");
  await page.getByRole("radio", { name: "Compatible server" }).check();
  await page.getByLabel("Base URL").fill(baseUrl);
  await page.getByRole("radio", { name: api }).check();
  await page.getByLabel("API key").fill(key);
  await page.getByLabel("Model", { exact: true }).fill(model);
  if (requests) await page.getByLabel("Most requests").fill(requests);
}

export const liveMark = (page: Page) =>
  page.getByRole("banner").getByRole("link", { name: /^Live/ });

export async function turnLiveOn(page: Page, fields: LiveFields): Promise<void> {
  await fillSettings(page, fields);
  await button(page, "Turn live mode on").click();
  await expect(liveMark(page)).toBeVisible();
}
