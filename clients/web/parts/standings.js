// How a game ended, for its result and its replay.

/** @import { GameRecord, Result, View } from "../../js/src/protocol.js" */
/** @import { Child } from "./dom.js" */
import { inSentence } from "../text/names.js";
import { known, list, number, t } from "../text/text.js";
import { cutShort, dotted } from "../text/words.js";
import { avatar, nameTag } from "./avatar.js";
import { classes, h } from "./dom.js";
import { about } from "./lists.js";

/**
 * By seat, with the forfeits last. A server before 1.2 names none.
 * @param {Result} result
 */
export const placesOf = ({ places, final_places }) =>
  final_places?.length ? final_places : places;

/**
 * @param {Result} result
 * @param {number} seat
 */
export const forfeited = ({ forfeits }, seat) => Boolean(forfeits?.includes(seat));

/**
 * @param {{ result: Result | null, seats: GameRecord["seats"] }} game
 * @param {number} [mySeat]
 */
export function verdict({ result, seats }, mySeat) {
  if (!result || result.reason !== "finished") return cutShort(result);
  const places = placesOf(result);
  const winners = [...seats.keys()].filter(
    (seat) => places[seat] === 1 && !forfeited(result, seat),
  );
  const displaced = result.winners.some((seat) => forfeited(result, seat));
  const usual = winners.length > 1 ? "result.shared" : "result.over";
  const detail = t(displaced ? "result.forfeits" : usual);
  if (!winners.length) return { title: t("result.nobody"), detail };
  if (winners.some((seat) => seat === mySeat)) return { title: t("result.youWin"), detail };
  const names = list(winners.map((seat) => inSentence(seats, seat)));
  return { title: t("result.wins", { names, count: winners.length }), detail };
}

/**
 * The places, with a mark on anyone who did not play their own cards.
 * @param {View | GameRecord} game
 * @param {{ mySeat?: number, record?: GameRecord, extra?: (seat: number) => Child }} more
 */
export function standings({ result, seats, totals }, { mySeat, record, extra }) {
  if (!result?.places.length) return null;
  const places = placesOf(result);
  const order = [...seats.keys()].sort((a, b) => places[a] - places[b]);
  const rows = order.map((seat, index) => {
    const sitter = seats[seat];
    const change = result.rating_changes?.[seat];
    const notes = dotted(
      seat === mySeat && t("seat.you"),
      sitter.bot && t("seat.bot"),
      forfeited(result, seat) && t("result.forfeit"),
      "left" in sitter && sitter.left && t("seat.left"),
      record && !sitter.bot && standIn(record, seat),
      change != null && t("person.rating", { rating: number(change, { signDisplay: "always" }) }),
    );
    return h(
      "li",
      {
        class: classes(places[seat] === 1 && !forfeited(result, seat) && "winner"),
        "--place": index,
      },
      h("span", { class: "place" }, known(`place.${places[seat]}`)),
      avatar(sitter, seat),
      about(nameTag(seats, seat), notes),
      extra?.(seat),
      h("span", { class: "total" }, totals[seat]),
    );
  });
  return h("ol", { class: "list places", "aria-label": t("result.places") }, rows);
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
function standIn({ rounds }, seat) {
  const plays = rounds.flatMap(({ plays }) => plays).filter((play) => play.seat === seat);
  const count = plays.filter(({ by }) => by !== "player").length;
  if (count === plays.length) return t("result.allByBot");
  return count > 0 && t("result.someByBot", { count, all: plays.length });
}
