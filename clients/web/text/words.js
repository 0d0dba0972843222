// The phrases that several screens share.

/** @import { TakenTrick, View } from "../../js/src/protocol.js" */
import { BLACKBEARD, nationOf, rankOf } from "../cards.js";
import { duration, known, t } from "./text.js";

/** @param {number} count */
export const points = (count) => t("points", { count });

/** @param {string} nation */
export const nationName = (nation) => known(`nation.${nation}`) ?? nation;

/** @param {string} card */
export function cardName(card) {
  if (card === BLACKBEARD) return t("card.blackbeard");
  return t(`card.${nationOf(card)}`, { rank: rankOf(card) });
}

/**
 * Words the server's verdict on a trick. It is never worked out here.
 * @param {TakenTrick} trick
 */
export function whyTaken({ leader, cards, taker, cannon_fire }) {
  const taking = cards[(taker - leader + cards.length) % cards.length];
  const others = cards.filter((card) => card !== taking);
  const values = { card: cardName(taking), nation: nationName(nationOf(taking)) };
  if (cannon_fire) {
    const tied = others.some((card) => rankOf(card) === rankOf(taking));
    return t(tied ? "why.tie" : "why.cannonFire", values);
  }
  const followed = others.some((card) => nationOf(card) === nationOf(taking));
  return t(followed ? "why.highest" : "why.alone", values);
}

/** @param {Pick<View, "options" | "rated">} view */
export function terms({ options: { rounds, turn_seconds, joker_then_pirate }, rated }) {
  const time = duration(turn_seconds * 1000);
  return dotted(
    rated && t("terms.rated"),
    t("terms.rounds", { count: rounds }),
    turn_seconds ? t("terms.clock", { time }) : t("terms.noClock"),
    joker_then_pirate === "follow" && t("terms.follow"),
  );
}

/** @param {(string | false | null | undefined)[]} notes */
export const dotted = (...notes) => notes.filter(Boolean).join(" · ");

/** @param {string} level */
export const botLevel = (level) => t("seat.botLevel", { level: known(`level.${level}`) ?? level });
