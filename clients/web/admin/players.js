/** @import { Screen } from "./parts.js" */
import { h } from "../parts/dom.js";
import { ask } from "./api.js";
import { action, badge, facts, grid, isolated, older, panel } from "./parts.js";
import { playerLink, tableLink, time } from "./parts.js";
import { people, statusOf } from "./tables.js";

const BAN_HOURS = { "1 hour": 1, "1 day": 24, "7 days": 168, "30 days": 720, "No end": 0 };

/**
 * @param {string} id
 * @returns {Promise<Screen>}
 */
export async function playerScreen(id) {
  const player = await ask("GET", `admin/players/${encodeURIComponent(id)}`);
  const { name, rating, stats } = player;
  const ban = player.until ? [" until ", time(player.until)] : [" with no end"];
  const about = facts({
    Id: h("code", {}, player.id),
    State: player.banned ? [badge("banned", "bad"), ...ban] : badge("may play", "good"),
    Lobby: player.lobby && isolated(player.lobby),
    "Its id for them": player.external_id && isolated(player.external_id),
    Erased: time(player.erased_at),
    Games: stats.games,
    Wins: stats.wins,
    Rating: rating && `${rating.value}${rating.provisional ? ", provisional" : ""}`,
  });
  const tables = player.tables.map((/** @type {any} */ table) => [
    tableLink(table.table),
    statusOf(table),
    people(table.seats),
    time(table.created_at),
  ]);
  const title = name ?? (player.erased_at ? "Deleted player" : "No name is kept");
  return {
    title: isolated(title),
    actions: actionsFor(player),
    panels: [
      panel("Player", about),
      panel("Reports about them", reportGrid(player.reports)),
      panel("Tables", grid("Each table", ["Table", "Status", "People", "Opened"], tables, "None.")),
    ],
  };
}

/**
 * @param {URLSearchParams} place
 * @returns {Promise<Screen>}
 */
export async function reportList(place) {
  const query = new URLSearchParams({ after: place.get("after") ?? "" });
  const { reports, next } = await ask("GET", `admin/reports?${query}`);
  const list = panel("Newest first", reportGrid(reports), older(place, next));
  return { title: "Reports", panels: [list] };
}

/** @param {any[]} reports */
function reportGrid(reports) {
  const rows = reports.map(({ at, player, reason, table, reporter }) => [
    time(at),
    playerLink(player),
    reason,
    tableLink(table),
    playerLink(reporter),
  ]);
  const columns = ["When", "About", "Reason", "Table", "From"];
  return grid("Each report", columns, rows, "None in the last 30 days.");
}

/** @param {any} player */
function actionsFor({ id, name, banned }) {
  const path = `admin/players/${id}`;
  const say = (/** @type {string} */ text) => h("p", {}, h("b", {}, isolated(name ?? id)), text);
  const choices = Object.entries(BAN_HOURS).map(([label, value]) => h("option", { value }, label));
  const hours = h("select", {}, choices);
  const length = h("label", { class: "field" }, h("span", {}, "For how long"), hours);
  const until = () => (Number(hours.value) ? Date.now() + Number(hours.value) * 3_600_000 : null);
  const erasure = " loses their name, history, rating and tokens. It cannot be undone.";
  return [
    banned && action("Unban", [say(" may play again.")], () => ask("POST", `${path}/unban`)),
    action(banned ? "Change ban" : "Ban", [say(" is disconnected and kept out."), length], () =>
      ask("POST", `${path}/ban`, { until: until() }),
    ),
    action("Erase", [say(erasure)], () => ask("POST", `${path}/erase`)),
  ];
}
