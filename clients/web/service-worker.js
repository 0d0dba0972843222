// Opens the page while the server is away. The server is always asked first, and one load comes
// whole from the server or whole from the copy, so no version is pinned and no two are mixed.
// It also shows pushes, and opens their tables.

// TypeScript cannot hold the types of a page and of a worker in one program.
const worker = /** @type {any} */ (self);
const PAGE = worker.registration.scope;
const PATIENCE_MS = 5000;

/** @type {Set<string>} The tabs that were opened from the copy. */
const offline = new Set();

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request, clientId, resultingClientId } = event;
  if (request.mode === "navigate" && request.url.split(/[?#]/)[0] === PAGE) {
    event.respondWith(openPage(request, resultingClientId));
  } else if (offline.has(clientId) && request.url.startsWith(`${PAGE}static/`)) {
    event.respondWith(copyOf(request.url).then((copy) => copy ?? fetch(request)));
  }
});

worker.addEventListener("message", (/** @type {any} */ event) => {
  if (!offline.has(event.source.id)) event.waitUntil(keep([PAGE, ...event.data]));
});

// Every push is shown, since Safari ends the subscription of a worker that shows none.
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { table, title, body } = event.data.json();
  const route = table ? `#table=${encodeURIComponent(table)}` : "#";
  const icon = "static/web/art/icon-192.png";
  const options = { body, icon, tag: table, renotify: Boolean(table), data: route };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data));
});

/**
 * @param {Request} request
 * @param {string} tab
 */
async function openPage(request, tab) {
  const fresh = fetch(request);
  const copy = await copyOf(PAGE);
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const response = await Promise.race([fresh.catch(() => null), late]);
  // A proxy answers 502 or the like for a server that is down.
  if (response && response.status < 500) return response;
  offline.add(tab);
  return copy;
}

/** @param {string} url */
const copyOf = (url) => caches.match(url, { cacheName: PAGE, ignoreVary: true });

/**
 * Replaces the copy with the files that a page has just loaded, all or none.
 * @param {string[]} urls
 */
async function keep(urls) {
  const cache = await caches.open(PAGE);
  await cache.addAll(urls.map((url) => new Request(url, { cache: "force-cache" })));
  for (const old of await cache.keys()) if (!urls.includes(old.url)) await cache.delete(old);
}

/** @param {string} route */
async function bringUp(route) {
  /** @type {any[]} */
  const all = await worker.clients.matchAll({ includeUncontrolled: true });
  const tabs = all.filter(({ url }) => url.split(/[?#]/)[0] === PAGE);
  const tab = tabs.find(({ url }) => url.includes(route)) ?? tabs[0];
  if (!tab) return worker.clients.openWindow(PAGE + route);
  tab.postMessage(route);
  return tab.focus();
}
