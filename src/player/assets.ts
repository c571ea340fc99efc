import { ASSET_PATHS } from "../course/course";

/** Sent on `window` when the host no longer has the build that this page came from. */
export const OUTDATED_EVENT = "course-outdated";

let downloads = 0;
/** Whether an asset is on its way, so that one which can wait leaves it the connection. */
export const isDownloading = () => downloads > 0;

let paths: Record<string, string> | undefined;

function embedded(name: string): string | undefined {
  const element = document.getElementById(`asset:${name}`);
  return element ? (JSON.parse(element.textContent) as string) : undefined;
}

/**
 * The one way in for workers, libraries, types and lessons. A single-file build embeds each as a
 * JSON string in an inert script element. A folder build gives each a path that changes with its
 * content, so a page gets the assets of its own build or none.
 */
export async function loadAsset(name: string): Promise<string> {
  const text = embedded(name);
  if (text !== undefined) return text;
  downloads++;
  return download(name).finally(() => downloads--);
}

async function download(name: string): Promise<string> {
  paths ??= JSON.parse(embedded(ASSET_PATHS) ?? "{}") as Record<string, string>;
  const path = paths[name];
  const response = await fetch(
    path ?? `assets/${name.split("/").map(encodeURIComponent).join("/")}`,
  ).catch((cause: unknown) => {
    throw new Error(`Could not load ${name}. Check the connection and try again.`, { cause });
  });
  if (response.ok) return response.text();
  if (path && response.status === 404) {
    dispatchEvent(new Event(OUTDATED_EVENT));
    throw new Error("The course has been updated. Reload the page to go on.");
  }
  throw new Error(`Could not load ${name}: status ${response.status}.`);
}
