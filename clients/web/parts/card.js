import { drawing } from "./art.js";
import { classes, h } from "./dom.js";

export const BLACKBEARD = "B13";

/** @type {Record<string, string>} */
const NATIONS = { B: "british", F: "french", S: "spanish", P: "pirate", J: "joker" };

/** @param {string} card */
const nationOf = (card) => NATIONS[card[0]] ?? "joker";

/** @param {string} nation */
export const nationName = (nation) => nation[0].toUpperCase() + nation.slice(1);

/**
 * The points printed on a card. The server does the scoring.
 * @param {string} card
 */
export const printedCost = (card) => (card === BLACKBEARD ? 10 : Number(card[0] === "P"));

/** @param {string} card */
export function cardName(card) {
  if (card[0] === "J") return "Joker";
  const name = `${nationName(nationOf(card))} ${card.slice(1)}`;
  return card === BLACKBEARD ? `${name}, Blackbeard` : name;
}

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
    h("span", { class: "index" }, nation !== "joker" && card.slice(1), drawing(nation)),
    !small && cost > 0 && h("span", { class: "cost", "data-cost": cost }),
  );
}

/**
 * The higher the rank, the greater the ship.
 * @param {string} card
 */
function pictureOf(card) {
  if (card === BLACKBEARD) return "blackbeard";
  if (card[0] === "J") return "parrot";
  const rank = Number(card.slice(1));
  return rank > 10 ? "galleon" : rank > 5 ? "brig" : "sloop";
}
