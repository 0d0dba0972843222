import { go } from "../routes.js";
import { framed } from "./frame.js";

/** Hands the files of this page to the service worker. Plain http has none, and does without. */
export async function keepForOffline() {
  if (framed || !navigator.serviceWorker) return;
  navigator.serviceWorker.onmessage = ({ data }) => go(data);
  const rules = { createScriptURL: () => "service-worker.js" };
  const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("service-worker", rules);
  try {
    await navigator.serviceWorker.register((policy ?? rules).createScriptURL(""));
    await Promise.all([...document.fonts].map((font) => font.load()));
  } catch {
    // The browser forbids workers, or the server is away.
    return;
  }
  const { active } = await navigator.serviceWorker.ready;
  const folder = new URL("static/", location.href).href;
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  active?.postMessage([...new Set(loaded.filter((url) => url.startsWith(folder)))]);
}
