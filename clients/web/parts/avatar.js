/** @import { Player } from "../../js/src/protocol.js" */
import { icon } from "./art.js";
import { classes, h } from "./dom.js";

/**
 * @param {{ player: Player | null, bot: string | null }} seat
 * @param {number} number
 */
export function avatar({ player, bot }, number) {
  const initial = /[\p{L}\p{N}\p{Extended_Pictographic}]/u.exec(player?.name ?? "")?.[0] ?? "";
  return h(
    "span",
    { class: classes("avatar", player ? `colour-${number}` : "empty"), "aria-hidden": "true" },
    bot ? icon("helm") : initial.toUpperCase(),
  );
}
