/** @import { Screen } from "./parts.js" */
import { h } from "../parts/dom.js";
import { action } from "./action.js";
import { ask, pageOf } from "./api.js";
import { badge, facts, filters, grid, isolated, link, onward, panel } from "./parts.js";
import { playerLink, time } from "./parts.js";

/**
 * @param {string} status
 * @param {URLSearchParams} place
 * @returns {Promise<Screen>}
 */
export async function tournamentList(status, place) {
  const { tournaments, next } = await pageOf("admin/tournaments", place, { status });
  const statuses = filters("tournaments", ["open", "playing", "ended", "cancelled"], status);
  const list = panel("Newest first", statuses, tournamentGrid(tournaments), onward(place, next));
  return { title: "Tournaments", panels: [list] };
}

/** @param {any[]} tournaments */
export function tournamentGrid(tournaments) {
  const rows = tournaments.map((each) => [
    link({ tournament: each.tournament }, titleOf(each)),
    statusOf(each),
    each.format,
    each.entrants,
    each.director
      ? link({ player: each.director }, h("code", {}, each.director.slice(0, 8)))
      : each.lobby && isolated(each.lobby),
    time(each.starts_at),
  ]);
  const columns = ["Tournament", "Status", "Format", "Entrants", "Made by", "Start"];
  return grid("Each tournament", columns, rows, "None.");
}

/**
 * @param {string} id
 * @param {URLSearchParams} place
 * @returns {Promise<Screen>}
 */
export async function tournamentScreen(id, place) {
  const found = await ask("GET", `tournaments/${encodeURIComponent(id)}`);
  const path = `tournaments/${found.tournament}`;
  const { players, next } = await pageOf(`${path}/standings`, place);
  const about = facts({
    Id: h("code", {}, found.tournament),
    Status: statusOf(found),
    Format: `${found.format}, ${found.seats} seats`,
    Game: found.game > 0 && `${found.game} of ${found.games}`,
    Rounds: found.options.rounds,
    Entrants: found.entrants,
    Listed: found.public ? "yes" : "no",
    Start: time(found.starts_at) || "when its director says",
    End: time(found.ends_at),
  });
  const rows = players.map((/** @type {any} */ { rank, player, percent, deals, points }) => [
    rank,
    playerLink(player),
    percent.toFixed(1),
    deals,
    points,
    ...(isOver(found) ? [] : [disqualify(path, player)]),
  ]);
  const columns = ["Rank", "Player", "Percent", "Deals", "Points"];
  if (!isOver(found)) columns.push("Actions");
  const standings = grid("Each entrant", columns, rows, "Nobody has entered.");
  return {
    title: titleOf(found),
    actions: isOver(found) ? [] : actionsFor(path, found.status),
    panels: [
      panel("Tournament", about),
      panel("Standings", standings, onward(place, next, "More")),
    ],
  };
}

/**
 * @param {string} path
 * @param {string} status
 */
function actionsFor(path, status) {
  /** @type {(verb: string, text: string, method: string, route: string) => HTMLElement} */
  const direct = (verb, text, method, route) =>
    action(
      verb,
      () => [h("p", {}, text)],
      async () => `The tournament is now “${(await ask(method, route)).status}”.`,
    );
  const ends = "It ends now, and counts the deals that someone has finished. It cannot be undone.";
  const cancels = "It ends now, with no result. It cannot be undone.";
  return [
    status === "open"
      ? direct("Start", "It starts now, without waiting for its time.", "POST", `${path}/start`)
      : direct("End", ends, "POST", `${path}/end`),
    direct("Cancel tournament", cancels, "DELETE", path),
  ];
}

/**
 * @param {string} path
 * @param {{ id: string, name: string }} player
 */
function disqualify(path, { id, name }) {
  const text = " leaves the standings and the field. It cannot be undone.";
  return action(
    "Disqualify",
    () => [h("p", {}, h("b", {}, isolated(name)), " ", h("code", {}, id), text)],
    () => ask("POST", `${path}/disqualify`, { player: id }).then(() => `${id} is disqualified.`),
  );
}

/** @param {any} tournament */
const isOver = ({ status }) => status === "ended" || status === "cancelled";

/** @param {any} tournament */
const statusOf = (tournament) => badge(tournament.status, isOver(tournament) ? "" : "good");

/** @param {any} tournament */
const titleOf = ({ name, tournament }) => isolated(name ?? tournament);
