/** @import { Client } from "../../js/src/index.js" */
/** @import { TableSnapshot } from "../../js/src/protocol.js" */
import { button } from "../parts/controls.js";
import { h, refill } from "../parts/dom.js";
import { tableRoute } from "../routes.js";
import { inSentence, terms } from "../words.js";
import { every } from "./screen.js";

const REFRESH_MS = 5000;

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export function unfinishedGames(client, signal) {
  const list = tableList("Your unfinished games", ({ table, view }) => {
    const others = view.seats.filter(
      ({ player }) => player && player.id !== client.welcome?.player.id,
    );
    const progress =
      view.status === "waiting"
        ? "Waiting for players"
        : `Round ${view.round} of ${view.options.rounds}`;
    return [
      about(
        progress,
        others.length ? `With ${others.map(inSentence).join(", ")}` : `Table ${table}`,
      ),
      h("a", { class: "button", href: tableRoute(table) }, "Resume"),
    ];
  });
  async function refresh() {
    try {
      const ids = await client.myTables();
      const tables = await Promise.all(ids.map((id) => client.snapshot(id).catch(() => [])));
      list.show(tables.flat().filter(({ view }) => view.status !== "ended"));
    } catch {
      // The banner already says that the server is away.
    }
  }
  signal.addEventListener(
    "abort",
    client.on("status", (status) => status === "online" && refresh()),
  );
  if (client.status === "online") refresh();
  return list.element;
}

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 * @param {(id: string) => Promise<void>} join
 */
export function publicTables(client, signal, join) {
  const list = tableList("Public tables", ({ table, view }) => {
    const title =
      view.host === null ? "Open table" : `${inSentence(view.seats[view.host])}’s table`;
    const seated = view.seats.filter(({ player }) => player).length;
    return [
      about(title, `${seated} of ${view.seats.length} seated · ${terms(view.options)}`),
      button("Sit down", () => join(table)),
    ];
  });
  async function refresh() {
    if (document.hidden) return;
    try {
      const [{ tables }, welcome] = await Promise.all([client.publicTables(), client.ready()]);
      list.show(
        tables.filter(({ view }) =>
          view.seats.every(({ player }) => player?.id !== welcome.player.id),
        ),
      );
    } catch {
      // The banner already says that the server is away.
    }
  }
  refresh();
  every(REFRESH_MS, signal, refresh);
  return list.element;
}

/**
 * A panel that is hidden while it has no tables.
 * @param {string} title
 * @param {(table: TableSnapshot) => HTMLElement[]} row
 */
function tableList(title, row) {
  const rows = h("ul", { class: "list" });
  const attributes = { class: "parchment table-list", "aria-label": title, hidden: true };
  const element = h("section", attributes, h("h2", {}, title), rows);
  return {
    element,
    /** @param {TableSnapshot[]} tables */
    show(tables) {
      element.hidden = tables.length === 0;
      refill(rows, tables, () => tables.map((table) => h("li", {}, row(table))));
    },
  };
}

/**
 * @param {string} title
 * @param {string} detail
 */
const about = (title, detail) =>
  h(
    "span",
    { class: "about" },
    h("strong", { class: "name" }, title),
    h("span", { class: "muted name" }, detail),
  );
