/** @import { Player } from "../../js/src/protocol.js" */
/** @import { Seats } from "../text/names.js" */
import { nameAndMark, playerName } from "../text/names.js";
import { icon } from "./art.js";
import { classes, h } from "./dom.js";

/** An avatar's number counts through the pictures, and then the colours. Keep both as they are. */
export const PICTURES =
  "skull anchor ship swords hat chest fish octopus palm compass bottle hook".split(" ");
export const COLOURS = 6;

/**
 * @param {{ player: Player | null, bot: string | null }} seat
 * @param {number} number
 */
export function avatar({ player, bot }, number) {
  const name = player ? playerName(player) : "";
  const initial = /[\p{L}\p{N}\p{Extended_Pictographic}]/u.exec(name)?.[0] ?? "";
  const chosen = player?.avatar ?? null;
  const colour = chosen === null ? number : Math.floor(chosen / PICTURES.length) % COLOURS;
  const picture = bot ? "helm" : chosen !== null && `avatar-${PICTURES[chosen % PICTURES.length]}`;
  return h(
    "span",
    { class: classes("avatar", player ? `colour-${colour}` : "empty"), "aria-hidden": "true" },
    picture ? icon(picture) : initial.toUpperCase(),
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
