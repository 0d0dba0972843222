import { cardFace } from "./card.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** @type {[cards: string[], heading: string, text: string][]} */
const RULES = [
  [
    ["P9", "B13"],
    "Fewest points wins.",
    "Each Pirate you take costs 1. Blackbeard, the British 13, costs 10.",
  ],
  [
    ["F4", "F12"],
    "Follow the nation led,",
    "if you can. Its highest card takes the trick, and the taker leads.",
  ],
  [
    ["P2", "S15"],
    "A Pirate lead is Cannon Fire.",
    "Play anything. The highest rank of any nation takes it; of equals, the last.",
  ],
  [
    ["J1", "J2"],
    "A Joker never takes a trick,",
    "and may always be played. If led, the next card sets the nation.",
  ],
];

export function showRules() {
  const rules = RULES.map(([cards, heading, text]) =>
    h(
      "li",
      {},
      h(
        "span",
        { class: "pair", "aria-hidden": "true" },
        cards.map((card) => cardFace(card)),
      ),
      h("p", {}, h("strong", {}, heading), ` ${text}`),
    ),
  );
  openDialog(
    "How to play",
    h("ul", { class: "rules" }, rules),
    h(
      "p",
      { class: "muted" },
      "All sixty cards are dealt each round, and whoever took Blackbeard leads the next. Equal totals share a place.",
    ),
  ).classList.add("broad");
}
