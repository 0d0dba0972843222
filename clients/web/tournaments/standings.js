/** @import { TournamentStanding } from "../../js/src/protocol.js" */
/** @import { Child } from "../parts/dom.js" */
/** @import { News } from "./following.js" */
import { classes, h } from "../parts/dom.js";
import { about } from "../parts/lists.js";
import { face, nameOf } from "../people/faces.js";
import { t as common } from "../text/text.js";
import { dotted, points } from "../text/words.js";
import { t } from "./text.js";
import { isOver, percent, rankOf } from "./words.js";

/**
 * The best, and then those round the player.
 * @param {News} news
 * @param {(line: TournamentStanding) => Child} [extra]
 */
export function standingsList({ event, top, near, mine }, extra) {
  if (!top.length) return h("p", { class: "muted notice" }, t("cup.nobody"));
  /** @param {TournamentStanding} line */
  function row(line) {
    const { rank, player, deals } = line;
    const counted = deals > 0 || event.status === "ended";
    const notes = dotted(
      line === mine && common("seat.you"),
      deals > 0 && t("cup.deals", { count: deals }),
      deals > 0 && points(line.points),
    );
    return h(
      "li",
      { class: classes(line === mine && "mine", line === near[0] && "further") },
      counted && h("span", { class: "place" }, rank),
      face(player),
      about(h("bdi", {}, nameOf(player)), notes),
      counted && h("span", { class: "total" }, percent(line.percent)),
      extra?.(line),
    );
  }
  const attributes = { class: "list ranking standings", "aria-label": t("cup.standings") };
  return h("ol", attributes, [...top, ...near].map(row));
}

/**
 * The player's own percent and rank, once they have any.
 * @param {News} news
 */
export function ownScore({ event, mine }) {
  if (!mine?.deals || event.status === "cancelled") return null;
  return h(
    "div",
    { class: "own-score" },
    h("strong", {}, percent(mine.percent)),
    h("p", {}, rankOf(event, mine)),
    h("p", { class: "muted" }, t(isOver(event) ? "cup.percent" : "cup.percentSoFar")),
  );
}
