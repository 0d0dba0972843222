import { go } from "../routes.js";
import { framed } from "./frame.js";

/** Starts the service worker, and tells whether there is one. Plain http does without. */
export async function startWorker() {
  if (framed || !navigator.serviceWorker) return false;
  navigator.serviceWorker.onmessage = ({ data }) => go(data);
  const rules = { createScriptURL: () => "service-worker.js" };
  const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("service-worker", rules);
  // It fails if the browser forbids workers, or the server is away.
  return navigator.serviceWorker.register((policy ?? rules).createScriptURL("")).then(
    () => true,
    () => false,
  );
}

/** Hands the files that this page has loaded to the service worker. */
export async function keepForOffline() {
  await Promise.all([...document.fonts].map((font) => font.load()));
  const { active } = await navigator.serviceWorker.ready;
  const folder = new URL("static/", location.href).href;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  active?.postMessage([...new Set(loaded.filter((url) => url.startsWith(folder)))]);
}
