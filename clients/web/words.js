// The phrases that several screens share.

/** @import { Emote, Options, Player } from "../js/src/protocol.js" */
import { BlackbeardError } from "../js/src/index.js";

/** @type {Record<Emote["emote"], string>} */
export const EMOTES = {
  hello: "Ahoy!",
  good_luck: "Good luck!",
  well_played: "Well played!",
  thanks: "Thanks!",
  oops: "Oops!",
  wow: "Wow!",
  good_game: "Good game!",
  arr: "Arr!",
};

/** @type {Record<string, string>} */
const REFUSALS = {
  table_not_found: "There is no such table. Check the code; old tables are cleared away.",
  table_full: "Every seat at this table is taken.",
  too_many_tables: "You are at too many tables. Finish or leave one first.",
  token_expired: "This seat link has expired. Open the game again from where you got it.",
  invalid_token: "This seat link is not valid. Open the game again from where you got it.",
  stale_turn: "Too late: that turn has been played.",
  unreachable: "The server is not answering. Try again in a moment.",
};

/** @param {unknown} error */
export function explain(error) {
  if (!(error instanceof BlackbeardError)) {
    reportError(error);
    return "Something went wrong. Reload the page to carry on.";
  }
  return REFUSALS[error.code] ?? error.message.replace("`name`:", "Your name").replaceAll("`", "");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{ player: Player | null }} seat */
export const nameOf = (seat) => seat.player?.name ?? "Empty seat";

/**
 * A name for use in a sentence, isolated so that right-to-left script cannot reorder the rest.
 * @param {{ player: Player | null }} seat
 */
export const inSentence = (seat) =>
  /[\u0590-\u08ff]/.test(nameOf(seat)) ? `\u2068${nameOf(seat)}\u2069` : nameOf(seat);

/** @param {number} ms */
export function duration(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** @param {Options} options */
export function terms({ rounds, turn_seconds, joker_then_pirate }) {
  const clock = turn_seconds ? `${duration(turn_seconds * 1000)} a turn` : "no clock";
  const ruling = joker_then_pirate === "follow" ? ["no Cannon Fire after a Joker"] : [];
  return [counted(rounds, "round"), clock, ...ruling].join(" · ");
}
