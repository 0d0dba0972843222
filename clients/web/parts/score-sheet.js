/** @import { View } from "../../js/src/protocol.js" */
import { nameOf } from "../words.js";
import { classes, h } from "./dom.js";

/**
 * Every round's points, with a row for each seat so that names have room.
 * @param {View} view
 * @param {number} [mySeat]
 */
export function scoreSheet(view, mySeat) {
  const underWay = view.status === "playing" && view.round > view.scores.length;
  const rounds = underWay ? [...view.scores, view.points] : view.scores;
  /** @param {number} round */
  const look = (round) => classes(round === view.scores.length && "under-way");
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, "Round"),
    rounds.map((_, round) => h("th", { scope: "col", class: look(round) }, round + 1)),
    h("th", { scope: "col" }, "Total"),
  );
  const rows = view.seats.map((seat, number) =>
    h(
      "tr",
      { class: classes(number === mySeat && "mine") },
      h("th", { scope: "row", class: "name" }, nameOf(seat)),
      rounds.map((points, round) => h("td", { class: look(round) }, points[number])),
      h("td", {}, view.totals[number] + (underWay ? view.points[number] : 0)),
    ),
  );
  return h(
    "div",
    { class: "score-sheet", tabindex: 0, role: "group", "aria-label": "Score sheet" },
    h("table", {}, h("thead", {}, head), h("tbody", {}, rows)),
  );
}
