import { loadAsset } from "../assets";
import type { Monaco, start } from "./monaco/main";
import { quietMoment } from "./quiet";

/** The global that the asset `editor/monaco.js` defines. */
declare const harnessSchoolMonaco: { start: typeof start };

const RETRY_MS = 15_000;
const scriptUrl = (text: string) =>
  URL.createObjectURL(new Blob([text], { type: "text/javascript" }));

/** Monaco asks for a worker once, so a download that fails is tried again until it succeeds. */
async function loadPatiently(asset: string): Promise<string> {
  for (;;) {
    await quietMoment();
    try {
      return await loadAsset(asset);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

async function startWorker(asset: string): Promise<Worker> {
  const url = scriptUrl(await loadPatiently(asset));
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  return worker;
}

async function load(): Promise<Monaco> {
  const [code, css] = await Promise.all([
    loadPatiently("editor/monaco.js"),
    loadPatiently("editor/monaco.css"),
  ]);
  await quietMoment();
  const style = Object.assign(document.createElement("style"), { textContent: css });
  const script = Object.assign(document.createElement("script"), { src: scriptUrl(code) });
  await new Promise((onload, onerror) => {
    document.head.append(style, Object.assign(script, { onload, onerror }));
  });
  URL.revokeObjectURL(script.src);
  return harnessSchoolMonaco.start({ loadAsset, startWorker });
}

let loading: Promise<Monaco> | undefined;

/**
 * Calls back with Monaco in a quiet moment once an element is near the viewport, unless cancelled
 * with the function returned. Never on a touch screen, where Monaco cannot select or copy.
 */
export function loadMonacoFor(element: Element, takeOver: (monaco: Monaco) => void): () => void {
  let cancelled = matchMedia("(pointer: coarse)").matches;
  const observer = new IntersectionObserver(
    async (entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      const monaco = await (loading ??= load());
      await quietMoment();
      if (cancelled) return;
      // Monaco cannot lay itself out in a tab that was hidden in the meantime.
      if (element.clientWidth > 0) takeOver(monaco);
      else observer.observe(element);
    },
    { rootMargin: "400px" },
  );
  if (!cancelled) observer.observe(element);
  return () => {
    cancelled = true;
    observer.disconnect();
  };
}
