// The lists on the home screen keep themselves fresh.

/** @import { Client } from "../../js/src/index.js" */
import { h, refill } from "../parts/dom.js";
import { every, panel } from "../screens/screen.js";

const REFRESH_MS = 5000;

/**
 * A panel that is hidden while it has no rows.
 * @template Item
 * @param {string} title
 * @param {(item: Item) => import("../parts/dom.js").Child[]} row
 */
export function listPanel(title, row) {
  const rows = h("ul", { class: "list" });
  const element = panel(title, rows);
  element.classList.add("table-list");
  element.hidden = true;
  return {
    element,
    /** @param {Item[]} items */
    show(items) {
      element.hidden = items.length === 0;
      refill(rows, items, () => items.map((item) => h("li", {}, row(item))));
    },
  };
}

/**
 * Loads and shows, now and every so often while the page is seen. It gives a way to do so at once.
 * @template Data
 * @param {Client} client
 * @param {AbortSignal} signal
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => void} show
 */
export function keepFresh(client, signal, load, show) {
  let asked = 0;
  let shown = 0;

  async function refresh() {
    if (client.status !== "online") return;
    const number = ++asked;
    // The banner already says when the server is away.
    const data = await load().catch(() => null);
    if (!data || number < shown || signal.aborted) return;
    shown = number;
    show(data);
  }

  const whileSeen = () => document.hidden || refresh();
  every(REFRESH_MS, signal, whileSeen);
  addEventListener("visibilitychange", whileSeen, { signal });
  signal.addEventListener("abort", client.on("status", refresh));
  refresh();
  return refresh;
}
