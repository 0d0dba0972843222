/** @import { Screen } from "./parts.js" */
import { h } from "../parts/dom.js";
import { ask, pageOf } from "./api.js";
import { badge, facts, grid, isolated, joined, nameOf, note, onward, panel } from "./parts.js";
import { playerLink, tableLink, time } from "./parts.js";
import { reportGrid } from "./reports.js";
import { ban, banOf, closeReports, erase, NOTHING_STORED, unban } from "./sanctions.js";
import { people, statusOf } from "./tables.js";

/**
 * @param {string} id
 * @returns {Promise<Screen>}
 */
export async function playerScreen(id) {
  const player = await ask("GET", `admin/players/${encodeURIComponent(id)}`);
  const actions = [
    player.open_reports > 0 && closeReports(player),
    player.banned && unban(player),
    ban(player),
    erase(player),
  ];
  const Id = h("code", {}, player.id);
  if (player.stored === false) {
    const warning = h("p", { class: "problem" }, NOTHING_STORED);
    return { title: "Unknown id", actions, panels: [panel("Player", warning, facts({ Id }))] };
  }
  const about = facts({
    Id,
    State: stateOf(player),
    Lobby: player.lobby && isolated(player.lobby),
    "Its id for them": player.external_id && isolated(player.external_id),
    Since: time(player.created_at),
    Erased: time(player.erased_at),
    Games: player.stats.games,
    Wins: player.stats.final_wins,
    Rating: ratingOf(player),
  });
  const tables = player.tables.map((/** @type {any} */ table) => [
    tableLink(table.table),
    statusOf(table),
    people(table.seats),
    time(table.created_at),
  ]);
  return {
    title: isolated(nameOf(player)),
    actions,
    panels: [
      panel("Player", about),
      panel("Reports about them", reportGrid(player.reports)),
      panel("Whom they sit with", companionGrid(player.companions)),
      panel("Tables", grid("Each table", ["Table", "Status", "People", "Opened"], tables, "None.")),
    ],
  };
}

/**
 * @param {string} _
 * @param {URLSearchParams} place
 * @returns {Promise<Screen>}
 */
export async function banList(_, place) {
  const { players, next } = await pageOf("admin/bans", place);
  const rows = players.map((/** @type {any} */ player) => [
    playerLink(player),
    originOf(player),
    player.until ? time(player.until) : "no end",
    h("div", { class: "buttons" }, unban(player), ban(player)),
  ]);
  const bans = grid("Each ban", ["Player", "From", "Until", "Actions"], rows, "Nobody.");
  return { title: "Bans", panels: [panel("Banned now", bans, onward(place, next, "More"))] };
}

/** @param {any[]} players As a search gives them. */
export function playerGrid(players) {
  const rows = players.map((player) => [
    playerLink(player),
    stateOf(player),
    originOf(player),
    time(player.created_at),
    player.games,
    ratingOf(player),
  ]);
  return grid("Each player", ["Player", "State", "From", "Since", "Games", "Rating"], rows);
}

/** @param {any[] | null} companions */
function companionGrid(companions) {
  if (!companions) return note("This needs the archive, and there is none, or it is down.");
  const rows = companions.map(({ player, games }) => [playerLink(player), games]);
  return grid("Each companion", ["Player", "Games in 90 days"], rows, "Nobody in 90 days.");
}

/** @param {any} player */
function stateOf(player) {
  // A lobby's user who has come back since an erasure has a name again.
  const erased = player.erased_at && player.name === null && badge("erased");
  return player.banned
    ? joined([erased, h("span", {}, banOf(player))])
    : erased || badge("may play", "good");
}

/** @param {any} player */
function originOf({ id, lobby, external_id }) {
  if (!external_id) return id.startsWith("g_") ? "guest" : "a lobby";
  return [isolated(lobby ?? "a removed lobby"), ", id ", isolated(external_id)];
}

/** @param {any} player */
const ratingOf = ({ rating }) =>
  rating && `${rating.value}${rating.provisional ? ", provisional" : ""}`;
