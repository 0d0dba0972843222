/** @import { TakenTrick, View } from "../../js/src/protocol.js" */
import { inSentence } from "../text/names.js";
import { t } from "../text/text.js";
import { points as pointsOf, whyTaken } from "../text/words.js";
import { nameTag } from "./avatar.js";
import { cardFace } from "./card.js";
import { classes, h } from "./dom.js";

/**
 * A finished trick: each card over the name of its player, and why it went as it did.
 * @param {TakenTrick} trick
 * @param {View["seats"]} seats
 */
export function takenTrick(trick, seats) {
  const { leader, cards, taker, points } = trick;
  const plays = cards.map((card, index) => {
    const seat = (leader + index) % seats.length;
    const look = classes(seat === taker && "taker");
    return h("li", { class: look }, cardFace(card), nameTag(seats, seat));
  });
  const took = t("trick.took", { name: inSentence(seats, taker), points: pointsOf(points) });
  return h(
    "div",
    { class: "taken-trick" },
    h("ol", { "--seats": seats.length }, plays),
    h("p", {}, took),
    h("p", { class: "muted" }, whyTaken(trick)),
  );
}
