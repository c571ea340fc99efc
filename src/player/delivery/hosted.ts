import { SERVICE_WORKER, VERSION } from "../../course/course";
import { loadAsset, OUTDATED_EVENT } from "../assets";

/** Lets the lesson and its editor have the connection first. */
const HEAD_START_MS = 1000;

/** Where service workers are missing or refused, as over plain http, the course needs its host. */
export function keepOffline(): void {
  const register = async () => (await navigator.serviceWorker.register(SERVICE_WORKER)).update();
  setTimeout(() => register().catch(() => {}), HEAD_START_MS);
}

/** Asks the host whenever the learner moves on or comes back, and tells of each new build once. */
export function watchForUpdate(onUpdate: () => void): void {
  let latest: string | undefined;

  async function ask() {
    if (document.hidden || !navigator.onLine) return;
    latest ??= await loadAsset(VERSION);
    const version = await (await fetch(VERSION, { cache: "no-store" })).text();
    // An error page or a network's sign-in page is no new build.
    if (version === latest || !/^[\da-f]+$/.test(version)) return;
    latest = version;
    onUpdate();
  }

  const askQuietly = () => ask().catch(() => {});
  addEventListener("hashchange", askQuietly);
  document.addEventListener("visibilitychange", askQuietly);
  addEventListener(OUTDATED_EVENT, onUpdate);
}
