import { expect, type Locator, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { tempFolder } from "./course";
import { button } from "./page";

/** The page, or the root of a course that is shown in a frame. */
type View = Page | Locator;
type Upload = string | { name: string; content: string | Uint8Array };

const pageOf = (view: View) => ("page" in view ? view.page() : view);

/** Presses a button that offers a file, and gives the path of that file. */
async function downloadBy(view: View, label: string): Promise<string> {
  const [download] = await Promise.all([
    pageOf(view).waitForEvent("download"),
    button(view, label).click(),
  ]);
  const path = join(tempFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export async function chooseFiles(view: View, label: string, files: Upload[]): Promise<void> {
  const [chooser] = await Promise.all([
    pageOf(view).waitForEvent("filechooser"),
    button(view, label).click(),
  ]);
  const paths = files.filter((file) => typeof file === "string");
  const made = files
    .filter((file) => typeof file !== "string")
    .map(({ name, content }) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) }));
  await chooser.setFiles(paths.length > 0 ? paths : made);
}

export async function saveWork(view: View, name: string): Promise<string> {
  await view.getByLabel("Your name").fill(name);
  return downloadBy(view, "Save my work as a file");
}

export const openWork = (view: View, file: Upload) =>
  chooseFiles(view, "Open a saved file", [file]);

export async function gradeFiles(view: View, files: Upload[]): Promise<void> {
  await chooseFiles(view, "Open hand-ins", files);
  await expect(view.locator("[data-busy=false]")).toContainText("Graded", { timeout: 150_000 });
}

export async function exportCsv(view: View, kind = "marks") {
  const text = readFileSync(await downloadBy(view, `Export ${kind} (CSV)`), "utf8");
  const { data } = Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true });
  return { text, rows: data };
}
