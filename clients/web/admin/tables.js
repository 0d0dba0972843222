/** @import { Screen } from "./parts.js" */
import { h } from "../parts/dom.js";
import { action } from "./action.js";
import { ask, pageOf } from "./api.js";
import { badge, facts, filters, grid, isolated, joined, link, onward, panel } from "./parts.js";
import { playerLink, tableLink, time } from "./parts.js";

/**
 * @param {string} status
 * @param {URLSearchParams} place
 * @returns {Promise<Screen>}
 */
export async function tableList(status, place) {
  const { tables, next } = await pageOf("admin/tables", place, { status });
  const statuses = filters("tables", ["waiting", "playing", "ended"], status);
  const list = panel("Newest first", statuses, tableGrid(tables), onward(place, next));
  return { title: "Tables", panels: [list] };
}

/** @param {any[]} tables */
export function tableGrid(tables) {
  const rows = tables.map(({ table, view, voided, lobby, created_at }) => [
    tableLink(table),
    statusOf({ ...view, voided }),
    people(view.seats),
    lobby && isolated(lobby),
    time(created_at),
  ]);
  return grid("Each table", ["Table", "Status", "People", "Lobby", "Opened"], rows, "None.");
}

/**
 * @param {string} id
 * @returns {Promise<Screen>}
 */
export async function tableScreen(id) {
  const found = await ask("GET", `admin/tables/${encodeURIComponent(id)}`);
  const { table, view, lobby, voided } = found;
  const { items } = await ask("GET", `tables/${table}/timeline`);
  const about = facts({
    Status: statusOf({ ...view, voided }),
    Round: view.round > 0 && `${view.round} of ${view.options.rounds}`,
    Clock: view.options.turn_seconds ? `${view.options.turn_seconds} s` : "none",
    Lobby: lobby && isolated(lobby),
    Tournament: view.tournament && link({ tournament: view.tournament }, view.tournament),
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
    joined(marksOf(found, number)),
    view.round > 0 && view.totals[number],
    view.result?.rating_changes[number]?.toLocaleString("en", { signDisplay: "always" }),
  ]);
  const gone = found.people
    .filter((/** @type {any} */ { seat }) => seat === null)
    .map((/** @type {any} */ { player, presence }) => [
      playerLink(player),
      badge(presence === "removed" ? "removed by the host" : presence),
    ]);
  // Until the start a seat can change hands, unless a lobby keeps it.
  const settled = lobby ? 0 : (found.started_at ?? Infinity);
  const timeline = items.map((/** @type {any} */ { at, type, seat }) => [
    time(at),
    type.replaceAll("_", " "),
    seat !== null && [`seat ${seat} `, at >= settled && sitter(view.seats[seat])],
  ]);
  return {
    title: `Table ${table}`,
    actions: actionsFor(found),
    panels: [
      panel(
        "Game",
        about,
        grid(
          "Each seat",
          ["Seat", "Who", "State", "Total", voided ? "Rating, taken back" : "Rating"],
          seats,
        ),
      ),
      gone.length > 0 && panel("Came and went", grid("Each who went", ["Who", "How"], gone)),
      panel("Timeline", grid("Each step", ["When", "What", "Who"], timeline, "None was kept.")),
    ],
  };
}

/** @param {any} found */
function actionsFor({ table, view, voided }) {
  async function end() {
    const { result } = (await ask("DELETE", `admin/tables/${table}`)).view;
    if (result.cause === "operator") return "The table has been ended.";
    return `It had already ended (${ending(result)}), so nothing was changed.`;
  }
  async function makeVoid() {
    await ask("POST", `tables/${table}/void`);
    return "The game is void.";
  }
  const ended = "The game is cancelled for everyone at it, with no result. It cannot be undone.";
  const taken =
    "The game stops counting. What it did to ratings, statistics, seasons and standings is " +
    "taken back, and its replay stays. It cannot be undone.";
  if (view.status !== "ended") return [action("End table", () => [h("p", {}, ended)], end)];
  if (!view.round) return [];
  return [
    h("a", { class: "button", href: `#replay=${table}` }, "Replay"),
    !voided && !view.rigged && action("Void", () => [h("p", {}, taken)], makeVoid),
  ];
}

/** @param {any} result */
const ending = ({ reason, cause }) => reason + (cause ? `: ${cause.replaceAll("_", " ")}` : "");

/** @param {any} view */
export function statusOf({ status, result, paused_until, voided }) {
  if (!result) return paused_until ? badge("paused") : badge(status, "good");
  return joined([badge(ending(result)), voided && badge("void", "bad")]);
}

/** @param {any[]} seats */
export const people = (seats) =>
  joined(
    seats.map((seat) => seat.player && !seat.bot && playerLink(seat.player)),
    ", ",
  );

/** @param {any} seat */
export const sitter = ({ player, bot }) =>
  bot ? `${bot} bot` : player ? playerLink(player) : "empty";

/**
 * @param {any} found
 * @param {number} number
 */
function marksOf({ view, people }, number) {
  const { connected, autopilot } = view.seats[number];
  const { result } = view;
  const presence = people.find((/** @type {any} */ { seat }) => seat === number)?.presence;
  return [
    view.turn?.seat === number && badge("to play", "good"),
    (result?.final_places[number] ?? result?.places[number]) === 1 &&
      !result.forfeits.includes(number) &&
      badge("won", "good"),
    view.host === number && badge("host"),
    presence === "came" && !view.round && badge("came"),
    presence === "came" && !connected && !result && badge("disconnected", "bad"),
    presence === "left" && badge("left", "bad"),
    presence === "absent" && badge(result ? "never came" : "has not come", "bad"),
    result?.forfeits.includes(number) && badge("forfeit", "bad"),
    autopilot && badge("autopilot"),
  ];
}
