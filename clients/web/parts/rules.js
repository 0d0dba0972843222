/** @import { Options } from "../../js/src/protocol.js" */
import { t } from "../text/text.js";
import { cardPair } from "./card.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

const RULES = /** @type {const} */ ([
  ["points", ["P9", "B13"]],
  ["follow", ["F4", "F12"]],
  ["cannonFire", ["P2", "S15"]],
  ["joker", ["J1", "J2"]],
]);

/** @param {Options} [options] Those of the table that the player is at. */
export function showRules(options) {
  const rules = RULES.map(([rule, cards]) =>
    h(
      "li",
      {},
      cardPair(cards),
      h("p", {}, h("strong", {}, t(`rules.${rule}`)), " ", t(`rules.${rule}.text`)),
    ),
  );
  openDialog(
    t("rules.title"),
    h("ul", { class: "rules" }, rules),
    h(
      "p",
      { class: "muted" },
      t(options?.next_leader === "rotate" ? "rules.rotate" : "rules.rounds"),
    ),
  ).classList.add("broad");
}
