// The phrases that several screens share.

/** @import { Options, OwnTable, Result, TakenTrick, View } from "../../js/src/protocol.js" */
import { BLACKBEARD, nationOf, rankOf } from "../cards.js";
import { inSentence } from "./names.js";
import { duration, known, list, t } from "./text.js";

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

/** @param {Options} options */
export const isSlow = ({ turn_seconds }) => turn_seconds >= 3600;

/** @param {Pick<View, "options" | "rated">} view */
export function terms({ options, rated }) {
  const { rounds, turn_seconds, joker_then_pirate, next_leader, spectators } = options;
  const time = duration(turn_seconds * 1000);
  return dotted(
    rated && t("terms.rated"),
    t("terms.rounds", { count: rounds }),
    turn_seconds ? t("terms.clock", { time }) : t("terms.noClock"),
    joker_then_pirate === "follow" && t("terms.follow"),
    next_leader === "rotate" && t("terms.rotate"),
    spectators === false && t("terms.noSpectators"),
  );
}

/** @param {OwnTable} game */
export function company({ table, seats, seat }) {
  const others = [...seats.keys()].filter((other) => other !== seat && seats[other].player);
  if (!others.length) return t("table.named", { table });
  if (others.every((other) => seats[other].bot)) return t("home.withBots");
  return t("home.with", { names: list(others.map((other) => inSentence(seats, other))) });
}

/** @param {Result | null} result Of a game that was not finished. */
export function cutShort(result) {
  const reason = result?.reason === "cancelled" ? "cancelled" : "abandoned";
  const detail = known(`cause.${result?.cause}`) ?? t(`result.${reason}.text`);
  return { title: t(`result.${reason}`), detail };
}

/**
 * Every ended game is, but for a table that everyone left before it began.
 * @param {OwnTable} game
 */
export const worthListing = ({ result, round }) =>
  round > 0 || result?.reason !== "cancelled" || !["everyone_left", null].includes(result.cause);

/** @param {(string | false | null | undefined)[]} notes */
export const dotted = (...notes) => notes.filter(Boolean).join(" · ");

/** @param {string} level */
export const botLevel = (level) => t("seat.botLevel", { level: known(`level.${level}`) ?? level });
