/** @import { Table } from "../../js/src/index.js" */
/** @import { View } from "../../js/src/protocol.js" */
/** @import { Phase } from "./table.js" */
import { drawing } from "../parts/art.js";
import { avatar } from "../parts/avatar.js";
import { button } from "../parts/controls.js";
import { classes, fill, h } from "../parts/dom.js";
import { scoreSheet } from "../parts/score-sheet.js";
import { go, HOME, replayRoute, tableRoute } from "../routes.js";
import { inSentence, nameOf } from "../words.js";

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];

/**
 * @param {Table} table
 * @param {boolean} rematches False at a lobby's table: the lobby pairs its own players.
 * @returns {Phase}
 */
export function resultScreen(table, rematches) {
  const { view, you } = table;
  const played = view.round > 0;
  const offer = h("p", { class: "notice offer", role: "status" });
  const rematch = async () => go(tableRoute((await table.rematch()).id));
  const { title, detail } = verdict(view, you?.seat);
  const ways = [
    played && h("a", { class: "button", href: replayRoute(table.id) }, "Replay"),
    h("a", { class: "button", href: HOME }, "Home"),
  ];
  const element = h(
    "div",
    { class: "page result" },
    h("header", {}, drawing("rose"), h("h1", {}, title), h("p", {}, detail)),
    places(view, you?.seat),
    h(
      "div",
      { class: "parchment" },
      offer,
      you && played && rematches && button("Rematch", rematch, "primary large"),
      h("div", { class: "row" }, ways),
      view.scores.length > 0 && scoreSheet(view, you?.seat),
    ),
  );
  return {
    element,
    show: (scene) => fill(offer, you && scene.view.rematch && "A rematch is on offer."),
  };
}

/**
 * @param {View} view
 * @param {number} [mySeat]
 */
function verdict({ result, seats }, mySeat) {
  if (result?.reason === "cancelled")
    return { title: "Table closed", detail: "This game was called off." };
  if (result?.reason === "abandoned")
    return { title: "Game abandoned", detail: "Nobody came back to finish it." };
  const winners = result?.winners ?? [];
  const detail =
    winners.length > 1 ? "The fewest points are shared." : "Game over. Fewest points wins.";
  if (winners.some((seat) => seat === mySeat)) return { title: "You win!", detail };
  const names = new Intl.ListFormat("en").format(winners.map((seat) => inSentence(seats[seat])));
  return { title: names ? `${names} ${winners.length > 1 ? "win" : "wins"}` : "Game over", detail };
}

/**
 * @param {View} view
 * @param {number} [mySeat]
 */
function places({ result, seats, totals }, mySeat) {
  if (!result?.places.length) return null;
  const order = [...seats.keys()].sort((a, b) => result.places[a] - result.places[b]);
  const rows = order.map((seat, index) =>
    h(
      "li",
      { class: classes(result.places[seat] === 1 && "winner"), "--place": index },
      h("span", { class: "place" }, PLACES[result.places[seat] - 1]),
      avatar(seats[seat], seat),
      h(
        "span",
        { class: "about" },
        h("strong", { class: "name" }, nameOf(seats[seat])),
        seat === mySeat && h("span", { class: "muted" }, "You"),
      ),
      h("span", { class: "total" }, totals[seat]),
    ),
  );
  return h(
    "div",
    { class: "parchment" },
    h("ol", { class: "list places", "aria-label": "Final places" }, rows),
  );
}
