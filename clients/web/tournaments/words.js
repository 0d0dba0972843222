// How a tournament and a place in it are worded.

/** @import { BlackbeardError } from "../../js/src/index.js" */
/** @import { Tournament, TournamentStanding } from "../../js/src/protocol.js" */
import { Worded } from "../text/errors.js";
import { t as common, duration, language, number } from "../text/text.js";
import { dotted } from "../text/words.js";
import { known, t } from "./text.js";

const DAILY = /^daily-(\d{4}-\d\d-\d\d)$/;

/** @param {Tournament} event */
export const isDaily = ({ tournament }) => DAILY.test(tournament);

/** @param {Tournament} event */
export const isOver = ({ status }) => status === "ended" || status === "cancelled";

/** @param {number} time */
export const dailyAt = (time) => `daily-${new Date(time).toISOString().slice(0, 10)}`;

/** @param {Tournament} event */
export function titleOf({ tournament, name }) {
  const [, day] = DAILY.exec(tournament) ?? [];
  if (!day) return name ?? t("cup.unnamed");
  const style = /** @type {const} */ ({ day: "numeric", month: "short", timeZone: "UTC" });
  return t("cup.daily", { day: new Date(day).toLocaleDateString(language(), style) });
}

/** @param {number} value From 0 to 100. */
export const percent = (value) =>
  number(value / 100, { style: "percent", minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {number} time */
const when = (time) =>
  new Date(time).toLocaleString(language(), {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });

/** @param {Tournament} event */
export function stateOf({ status, format, game, games, starts_at, ends_at, entrants }) {
  let state = known(`cup.status.${status}`);
  if (status === "open" && starts_at) state = t("cup.starts", { time: when(starts_at) });
  if (status === "playing" && format === "live") state = t("cup.game", { game, games });
  else if (status === "playing" && ends_at) state = t("cup.until", { time: when(ends_at) });
  return dotted(state, t("cup.entrants", { count: entrants }));
}

/** @param {Tournament} event */
export const termsOf = ({ games, seats, options: { rounds, turn_seconds } }) =>
  dotted(
    games > 1 && t("cup.games", { count: games }),
    t("cup.deals", { count: rounds * games }),
    t("cup.seats", { seats }),
    turn_seconds > 0 && common("terms.clock", { time: duration(turn_seconds * 1000) }),
  );

/**
 * @param {Tournament} event
 * @param {TournamentStanding} line
 */
export const rankOf = ({ entrants }, { rank }) =>
  t("cup.rank", { rank: number(rank), entrants: number(Math.max(rank, entrants)) });

/**
 * A `catch` handler, for any request about a tournament.
 * @param {BlackbeardError} error
 * @returns {never}
 */
export function refused(error) {
  const words = known(`cup.refusal.${error.reason}`) ?? known(`cup.refusal.${error.code}`);
  throw words ? new Worded(words) : error;
}
