import { lookup } from "mrmime";
import { posix } from "node:path";
import type { Settings } from "../compile/settings";
import type { Assets } from "./course-assets";
import { embedAsset, fillPage, playerAssets, playerShell } from "./player";

const OWN_FILE =
  /<script [^>]*src="\.\/([^"]+)"[^>]*><\/script>|<link [^>]*href="\.\/([^"]+)"[^>]*>/g;

/** A course as one page that asks for nothing, so that it opens from a disk by double-click. */
export function buildSingleFile(settings: Settings, course: Assets): Buffer {
  const shell = playerShell("single");
  const dataUrl = (path: string) =>
    `data:${lookup(path)};base64,${shell.get(path)!.toString("base64")}`;

  function inline(tag: string, script: string | undefined, link: string): string {
    if (script) {
      const code = String(shell.get(script)).replace(/<(?=\/script|!--)/gi, "\\x3C");
      return `<script type="module">${code}</script>`;
    }
    if (!link.endsWith(".css")) return tag.replace(`./${link}`, dataUrl(link));
    const css = String(shell.get(link)).replace(/url\((\.\.?\/[^)]+)\)/g, (_, path: string) => {
      return `url(${dataUrl(posix.join(posix.dirname(link), path))})`;
    });
    return `<style>${css}</style>`;
  }

  // The assets go in last, so that nothing in them is taken for one of the shell's tags.
  const [head, tail] = fillPage(shell, settings, "\0").split("\0") as [string, string];
  const assets = [...course, ...playerAssets()].map(([name, read]) => embedAsset(name, read()));
  return Buffer.concat(
    [head.replace(OWN_FILE, inline), ...assets, tail].map((part) => Buffer.from(part)),
  );
}
