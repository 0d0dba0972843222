/** @import { Screen } from "./parts.js" */
import { h } from "../parts/dom.js";
import { pageOf } from "./api.js";
import { badge, count, grid, isolated, joined, note, onward, panel } from "./parts.js";
import { playerLink, tableLink, time } from "./parts.js";
import { ban, closeReports } from "./sanctions.js";

/**
 * @param {string} _
 * @param {URLSearchParams} place
 * @returns {Promise<Screen>}
 */
export async function reportList(_, place) {
  const { players, next, total_players, total_reports } = await pageOf("admin/reported", place);
  const rows = players.map((/** @type {any} */ player) => [
    [
      ...joined([playerLink(player), player.banned && badge("banned", "bad")]),
      formerNames(player.reported_names, player.name),
    ],
    `${player.reports} from ${count(player.reporters, "player")}`,
    Object.entries(player.reasons)
      .map(([reason, times]) => `${reason} ${times}`)
      .join(", "),
    time(player.reported_at),
    h("div", { class: "buttons" }, closeReports(player), !player.banned && ban(player)),
  ]);
  const total = `${count(total_reports, "open report")}, about ${count(total_players, "player")}.`;
  const columns = ["About", "Reports", "Reasons", "Newest", "Actions"];
  const ifEmpty = total_reports ? "None is left on this page." : "No report is open.";
  const list = panel(
    "Most reporters first",
    total_reports > 0 && h("p", {}, total),
    grid("Each player", columns, rows, ifEmpty),
    onward(place, next, "More"),
  );
  return { title: "Reports", panels: [list] };
}

/** @param {any[]} reports About one player. */
export function reportGrid(reports) {
  const rows = reports.map((report) => [
    time(report.at),
    joined([report.reason, report.closed && badge("closed")]),
    report.reported_name && isolated(report.reported_name),
    tableLink(report.table),
    joined([playerLink(report.reporter), report.stranger && badge("never sat there")]),
  ]);
  const columns = ["When", "Reason", "Name then", "Table", "From"];
  return grid("Each report", columns, rows, "None in the last 30 days.");
}

/**
 * @param {string[]} names
 * @param {string | null} present
 */
function formerNames(names, present) {
  const former = names.filter((name) => name !== present).map(isolated);
  return former.length > 0 && note("reported as ", joined(former, ", "));
}
