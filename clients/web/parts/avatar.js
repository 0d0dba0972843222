/** @import { Player } from "../../js/src/protocol.js" */
/** @import { Seats } from "../text/names.js" */
import { nameAndMark } from "../text/names.js";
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

/**
 * A seat's name, which is cut short before its mark is.
 * @param {Seats} seats
 * @param {number} seat
 */
export function nameTag(seats, seat) {
  const { name, mark } = nameAndMark(seats, seat);
  return h(
    "span",
    { class: "name-tag" },
    h("bdi", { class: "name", title: name }, name),
    mark && h("span", {}, mark),
  );
}
