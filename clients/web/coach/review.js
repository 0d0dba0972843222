// The coach's verdicts on a game, each tied to its place in the record.

/** @import { Client } from "../../js/src/index.js" */
/** @import { GameRecord, ReviewedCard } from "../../js/src/protocol.js" */

/** @typedef {ReviewedCard & { round: number, played: number, step: number }} Verdict */

const CARDS = 60;

/** @type {{ game: string, rounds: Map<number, Verdict[]> }} The last game asked about. */
let kept = { game: "", rounds: new Map() };

/**
 * The player's seat in a game that the coach can go through, if they had one.
 * @param {Client} client Once it is ready.
 * @param {GameRecord} record
 */
export function coachedSeat(client, { seats, result }) {
  const seat = seats.findIndex(({ player }) => player?.id === client.welcome?.player.id);
  return seat >= 0 && result?.reason === "finished" ? seat : undefined;
}

/**
 * @param {Client} client
 * @param {string} table
 * @param {number} round From 0.
 * @param {AbortSignal} signal
 */
export async function reviewOf(client, table, round, signal) {
  const game = `${table} ${client.welcome?.player.id}`;
  if (kept.game !== game) kept = { game, rounds: new Map() };
  const { rounds } = kept;
  const verdicts =
    rounds.get(round) ??
    (await client.me.review(table, { round: round + 1, signal })).cards.map((card) => {
      const played = card.turn % CARDS;
      // A replay has a step for each deal and each card. This one shows the card played.
      return { ...card, round, played, step: round * (CARDS + 1) + played + 1 };
    });
  rounds.set(round, verdicts);
  return verdicts;
}

/** @param {Verdict} verdict */
export const isSlip = ({ verdict }) => verdict === "mistake" || verdict === "inaccuracy";
