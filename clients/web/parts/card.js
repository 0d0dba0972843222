import { BLACKBEARD, nationOf, printedCost, rankOf } from "../cards.js";
import { cardName } from "../text/words.js";
import { drawing } from "./art.js";
import { classes, h } from "./dom.js";

/**
 * @param {string} card
 * @param {{ small?: boolean }} [options] A small card has no picture.
 */
export function cardFace(card, { small = false } = {}) {
  const nation = nationOf(card);
  const cost = printedCost(card);
  return h(
    "span",
    {
      class: classes("card", nation, card === BLACKBEARD && "blackbeard", small && "small"),
      role: "img",
      "aria-label": cardName(card),
    },
    !small && drawing(pictureOf(card), "picture"),
    h("span", { class: "index" }, rankOf(card) || null, drawing(nation)),
    !small && cost > 0 && h("span", { class: "cost", "data-cost": cost }),
  );
}

/**
 * Two cards that illustrate a text.
 * @param {readonly string[]} cards
 */
export const cardPair = (cards) =>
  h(
    "span",
    { class: "pair", "aria-hidden": "true" },
    cards.map((card) => cardFace(card)),
  );

/**
 * The higher the rank, the greater the ship.
 * @param {string} card
 */
function pictureOf(card) {
  if (card === BLACKBEARD) return "blackbeard";
  const rank = rankOf(card);
  return rank > 10 ? "galleon" : rank > 5 ? "brig" : rank > 0 ? "sloop" : "parrot";
}
