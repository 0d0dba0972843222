/** @import { Screen } from "./parts.js" */
import { h } from "../parts/dom.js";
import { ask } from "./api.js";
import { action, badge, facts, grid, isolated, link, older, panel } from "./parts.js";
import { playerLink, tableLink, time } from "./parts.js";

const STATUSES = ["waiting", "playing", "ended"];

/**
 * @param {URLSearchParams} place
 * @returns {Promise<Screen>}
 */
export async function tableList(place) {
  const status = place.get("tables") ?? "";
  const query = new URLSearchParams({ status, after: place.get("after") ?? "" });
  const { tables, next } = await ask("GET", `admin/tables?${query}`);
  const filters = ["", ...STATUSES].map((each) => {
    const filter = link({ tables: each }, each || "all");
    if (each === status) filter.ariaCurrent = "true";
    return filter;
  });
  const rows = tables.map((/** @type {any} */ { table, view, lobby, created_at }) => [
    tableLink(table),
    statusOf(view),
    people(view.seats),
    lobby && isolated(lobby),
    time(created_at),
  ]);
  return {
    title: "Tables",
    panels: [
      panel(
        "Newest first",
        h("nav", { class: "filters", "aria-label": "Status" }, filters),
        grid("Each table", ["Table", "Status", "People", "Lobby", "Opened"], rows, "None."),
        older(place, next),
      ),
    ],
  };
}

/**
 * @param {string} id
 * @returns {Promise<Screen>}
 */
export async function tableScreen(id) {
  const found = await ask("GET", `admin/tables/${encodeURIComponent(id)}`);
  const { table, view, lobby } = found;
  const { items } = await ask("GET", `tables/${table}/timeline`);
  const warning = "The game is cancelled for everyone at it, with no result. It cannot be undone.";
  const end = action("End table", [h("p", {}, warning)], () =>
    ask("DELETE", `admin/tables/${table}`),
  );
  const about = facts({
    Status: statusOf(view),
    Round: view.round > 0 && `${view.round} of ${view.options.rounds}`,
    Clock: view.options.turn_seconds ? `${view.options.turn_seconds} s` : "none",
    Lobby: lobby && isolated(lobby),
    Opened: time(found.created_at),
    Started: time(found.started_at),
    Deadline: time(view.turn?.deadline ?? null),
    "Paused until": time(view.paused_until),
    Ended: time(found.ended_at),
    Rematch: view.rematch && tableLink(view.rematch),
  });
  const seats = view.seats.map((/** @type {any} */ seat, /** @type {number} */ number) => [
    number,
    sitter(seat),
    marksOf(view, number).flatMap((mark) => [mark, " "]),
    view.totals[number],
  ]);
  // Until the start a seat can change hands, unless a lobby keeps it.
  const settled = lobby ? 0 : (found.started_at ?? Infinity);
  const timeline = items.map((/** @type {any} */ { at, type, seat }) => [
    time(at),
    type.replaceAll("_", " "),
    seat !== null && [`${seat} `, at >= settled && sitter(view.seats[seat])],
  ]);
  return {
    title: `Table ${table}`,
    actions: [view.status !== "ended" && end],
    panels: [
      panel("Game", about, grid("Each seat", ["Seat", "Who", "State", "Total"], seats)),
      panel("Timeline", grid("Each step", ["When", "What", "Seat"], timeline, "None was kept.")),
    ],
  };
}

/** @param {any} view */
export function statusOf({ status, result, paused_until }) {
  if (!result) return paused_until ? badge("paused") : badge(status, "good");
  return badge(result.reason + (result.cause ? `: ${result.cause.replaceAll("_", " ")}` : ""));
}

/** @param {any[]} seats */
export const people = (seats) =>
  seats
    .filter((seat) => seat.player && !seat.bot)
    .flatMap((seat, index) => [index > 0 && ", ", playerLink(seat.player)]);

/** @param {any} seat */
const sitter = ({ player, bot }) => (bot ? `${bot} bot` : player ? playerLink(player) : "empty");

/**
 * @param {any} view
 * @param {number} number
 */
function marksOf(view, number) {
  const { player, connected, left, autopilot } = view.seats[number];
  return [
    view.turn?.seat === number && badge("to play", "good"),
    view.result?.winners.includes(number) && badge("won", "good"),
    view.host === number && badge("host"),
    player && !connected && !view.result && badge("disconnected", "bad"),
    left && badge("left", "bad"),
    autopilot && badge("autopilot"),
  ].filter(Boolean);
}
