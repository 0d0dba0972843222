/** @import { GameRecord, View } from "../../js/src/protocol.js" */
import { t } from "../text/text.js";
import { nameTag } from "./avatar.js";
import { classes, h } from "./dom.js";

/**
 * Every round's points, with a row for each seat so that names have room.
 * @param {View | GameRecord} game
 * @param {number[] | null} unfinished The points of a round that is not over.
 * @param {number} [mySeat]
 */
export function scoreSheet({ seats, scores, totals, result }, unfinished, mySeat) {
  const rounds = unfinished ? [...scores, unfinished] : scores;
  /** @param {number} round */
  const look = (round) => classes(round === scores.length && "under-way");
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t("scores.round")),
    rounds.map((_, round) => h("th", { scope: "col", class: look(round) }, round + 1)),
    h("th", { scope: "col" }, t("scores.total")),
  );
  const rows = seats.map((_, seat) =>
    h(
      "tr",
      { class: classes(seat === mySeat && "mine") },
      h("th", { scope: "row" }, nameTag(seats, seat)),
      rounds.map((points, round) => h("td", { class: look(round) }, points[seat])),
      h("td", {}, totals[seat] + (unfinished && !result ? unfinished[seat] : 0)),
    ),
  );
  return h(
    "div",
    { class: "score-sheet", tabindex: 0, role: "group", "aria-label": t("scores.sheet") },
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows)),
    unfinished && result && h("p", { class: "muted" }, t("scores.void", { round: rounds.length })),
  );
}

/** @param {View} view */
export const unfinishedRound = (view) => (view.round > view.scores.length ? view.points : null);
