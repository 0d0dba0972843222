// The lists on the home screen, which keep themselves fresh.

/** @import { Client } from "../../js/src/index.js" */
/** @import { OwnTable } from "../../js/src/protocol.js" */
/** @import { Call } from "../parts/controls.js" */
import { button, link } from "../parts/controls.js";
import { h, refill } from "../parts/dom.js";
import { about } from "../parts/lists.js";
import { setTitle } from "../parts/notices.js";
import { tableRoute } from "../routes.js";
import { inSentence } from "../text/names.js";
import { list, t } from "../text/text.js";
import { dotted, terms } from "../text/words.js";
import { every, panel } from "./screen.js";

const REFRESH_MS = 5000;

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export function unfinishedGames(client, signal) {
  async function load() {
    const statuses = /** @type {const} */ (["playing", "waiting"]);
    const pages = await Promise.all(statuses.map((status) => client.me.tables({ status, signal })));
    const games = pages.flatMap(({ tables }) => tables);
    if (signal.aborted) return [];
    setTitle(games.some((game) => game.your_turn) ? `● ${t("turn.yours")}` : undefined);
    return games
      .sort((a, b) => Number(b.your_turn) - Number(a.your_turn))
      .map((game) => ({ id: game.table, mine: game.your_turn, ...describe(game) }));
  }
  const { element, refresh } = liveList(client, signal, t("home.unfinished"), load, (game) => [
    about(game.title, game.detail),
    link(t("home.resume"), tableRoute(game.id), game.mine ? "primary" : ""),
  ]);
  signal.addEventListener("abort", client.on("inbox", refresh));
  return element;
}

/** @param {OwnTable} game */
function describe(game) {
  const { seats, your_turn, to_play, round } = game;
  let title = t("home.waiting");
  if (your_turn) title = t("turn.yours");
  else if (to_play === game.seat) title = t("turn.autopilot");
  else if (to_play != null) title = t("turn.toPlay", { name: inSentence(seats, to_play) });
  return { title, detail: dotted(round > 0 && t("round", { round }), company(game)) };
}

/** @param {OwnTable} game */
export function company({ table, seats, seat }) {
  const others = [...seats.keys()].filter((other) => other !== seat && seats[other].player);
  if (!others.length) return t("table.named", { table });
  if (others.every((other) => seats[other].bot)) return t("home.withBots");
  return t("home.with", { names: list(others.map((other) => inSentence(seats, other))) });
}

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 * @param {(route: string, call: Call) => Promise<void>} join
 */
export function publicTables(client, signal, join) {
  async function load() {
    const { tables } = await client.publicTables({ order: "newest", signal });
    const me = client.welcome?.player.id;
    return tables.filter(({ view }) => view.seats.every(({ player }) => player?.id !== me));
  }
  const { element } = liveList(client, signal, t("home.public"), load, ({ table, view }) => {
    const { seats, host } = view;
    const title =
      host === null ? t("home.open") : t("home.hosted", { name: inSentence(seats, host) });
    const seated = seats.filter(({ player }) => player).length;
    return [
      about(title, dotted(t("home.seated", { seated, seats: seats.length }), terms(view))),
      button(t("home.sit"), (call) => join(tableRoute(table), call)),
    ];
  });
  element.classList.add("public");
  return element;
}

/**
 * A panel that is hidden while it has no rows.
 * @template Item
 * @param {Client} client
 * @param {AbortSignal} signal
 * @param {string} title
 * @param {() => Promise<Item[]>} load
 * @param {(item: Item) => HTMLElement[]} row
 */
function liveList(client, signal, title, load, row) {
  const rows = h("ul", { class: "list" });
  const element = panel(title, rows);
  element.classList.add("table-list");
  element.hidden = true;
  let asked = 0;
  let shown = 0;

  async function refresh() {
    if (client.status !== "online") return;
    const number = ++asked;
    // The banner already says when the server is away.
    const items = await load().catch(() => null);
    if (!items || number < shown) return;
    shown = number;
    element.hidden = items.length === 0;
    refill(rows, items, () => items.map((item) => h("li", {}, row(item))));
  }

  const whileSeen = () => document.hidden || refresh();
  every(REFRESH_MS, signal, whileSeen);
  addEventListener("visibilitychange", whileSeen, { signal });
  signal.addEventListener("abort", client.on("status", refresh));
  refresh();
  return { element, refresh };
}
