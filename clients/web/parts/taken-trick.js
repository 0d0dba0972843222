/** @import { TakenTrick, View } from "../../js/src/protocol.js" */
import { counted, inSentence, nameOf } from "../words.js";
import { cardFace } from "./card.js";
import { classes, h } from "./dom.js";

/**
 * A finished trick: each card over the name of its player.
 * @param {TakenTrick} trick
 * @param {View["seats"]} seats
 */
export function takenTrick({ leader, cards, taker, points }, seats) {
  const plays = cards.map((card, index) => {
    const seat = (leader + index) % seats.length;
    const name = h("span", { class: "name" }, nameOf(seats[seat]));
    return h("li", { class: classes(seat === taker && "taker") }, cardFace(card), name);
  });
  const cost = points ? counted(points, "point") : "no points";
  return h(
    "div",
    { class: "taken-trick" },
    h("ol", { "--seats": seats.length }, plays),
    h("p", { class: "muted" }, `${inSentence(seats[taker])} took it: ${cost}`),
  );
}
