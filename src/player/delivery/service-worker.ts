// Keeps a folder build for use offline. `build` writes BUILD above this script.

declare const BUILD: { version: string; paths: string[] };

/** The little of a service worker's scope that is used here; its own types clash with the page's. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** How long a host that does not answer may keep the learner from the kept page. */
const PATIENCE_MS = 3000;

const { scope } = self.registration;
// Courses on one host share its caches.
const FAMILY = `harness-school ${scope} `;
const CACHE = FAMILY + BUILD.version;
const PAGE = `${scope}index.html`;
const FILES = new Set(BUILD.paths.map((path) => new URL(path, scope).href));

/** Files in these folders are named for their content, so a copy from any build will do. */
const isHashed = (url: string) => ["assets/", "player/"].some((dir) => url.startsWith(scope + dir));

async function download(url: string): Promise<Response> {
  const response = await fetch(url, { cache: isHashed(url) ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`Could not keep ${url}: status ${response.status}.`);
  // Some hosts redirect index.html to its folder, and a browser will not open a redirected reply.
  return response.redirected ? new Response(response.body, response) : response;
}

async function install(): Promise<void> {
  const page = await download(PAGE);
  const cache = await caches.open(CACHE);
  // One at a time, which leaves the connection to what the learner is waiting for.
  for (const url of FILES) {
    const kept = isHashed(url) ? await caches.match(url) : undefined;
    await cache.put(url, kept ?? (await download(url)));
  }
  await cache.put(PAGE, page);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  const complete = [];
  for (const cacheName of others)
    if (await caches.match(PAGE, { cacheName })) complete.push(cacheName);
  // Tabs that are still open on the build before this one go on loading from it.
  const previous = complete.at(-1);
  await Promise.all(others.filter((name) => name !== previous).map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The host's page comes first, so that a kept copy never hides a newer lesson. */
async function openPage(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const kept = await caches.match(PAGE, { cacheName: CACHE });
  if (!kept) return fresh;
  return Promise.race([
    fresh.then((response) => (response.status >= 500 ? kept : response)).catch(() => kept),
    new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept)),
  ]);
}

async function openFile(request: Request): Promise<Response> {
  const options = isHashed(request.url) ? {} : { cacheName: CACHE };
  return (await caches.match(request.url, { ...options, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, "");
  if (request.method !== "GET") return;
  if (request.mode === "navigate" && (url === scope || url === PAGE)) {
    event.respondWith(openPage(request));
  } else if (FILES.has(url) || isHashed(url)) {
    event.respondWith(openFile(request));
  }
});

export {};
