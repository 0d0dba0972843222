/** @import { RoundEnded, TakenTrick, Update, View, You } from "../../js/src/protocol.js" */
import { printedCost } from "../cards.js";

/**
 * @typedef {object} Scene What to draw. It may trail the table by a moment.
 * @property {View} view
 * @property {You | null} you
 * @property {Update["events"]} events What has just happened.
 * @property {TakenTrick} [taken] A finished trick that still lies on the table.
 * @property {boolean} [scored] The round in `view` is over, and its points are on show.
 */

const CARD_MS = 300;
const LINGER_MS = 900;
const SWEEP_MS = 400;
const SCORES_MS = 4000;

/**
 * One update may hold a card, its trick, the round's score and the next deal. This parts them.
 * @param {Update} update
 * @param {View} before
 * @returns {Generator<[scene: Scene, showForMs: number]>}
 */
export function* scenesOf({ view, you, events }, before) {
  // A table whose bots are quick has asked for a quick game.
  const pace = view.options.bot_delay_ms;
  const taken = events.find((event) => event.type === "trick_taken");
  if (!taken) {
    const played = events.some((event) => event.type === "card_played");
    yield [{ view, you, events }, played ? Math.min(CARD_MS, pace) : 0];
    return;
  }

  const ended = events.find((event) => event.type === "round_ended");
  const { seats, turn, cards_left, last_trick } = view;
  const tricks = [...before.tricks, taken];
  const unswept = { view: { ...before, seats, turn, cards_left, last_trick, tricks }, you };
  const still = ended ? emptyHanded(unswept) : unswept;
  const soFar = events.slice(0, events.indexOf(taken) + 1);
  yield [{ ...still, taken, events: soFar }, LINGER_MS + Math.min(LINGER_MS, pace)];

  if (ended) {
    const scored = view.status === "playing";
    const scene = { ...still, view: swept(still.view, taken, ended), scored, events: [ended] };
    yield [scene, scored ? SCORES_MS : SWEEP_MS];
  }
  const deal = events.filter((event) => event.type === "round_started");
  yield [{ view, you, events: deal }, you?.legal.length ? 0 : SWEEP_MS];
}

/**
 * Holds the next deal back.
 * @param {Pick<Scene, "view" | "you">} scene
 */
function emptyHanded({ view, you }) {
  return {
    view: { ...view, turn: null, cards_left: view.seats.map(() => 0) },
    you: you && { ...you, hand: [], legal: [] },
  };
}

/**
 * A round with its last trick taken in, which no view from the server shows.
 * @param {View} view
 * @param {TakenTrick} trick
 * @param {RoundEnded} ended
 */
function swept(view, { cards, taker }, { points }) {
  const taken = view.taken.with(taker, [...view.taken[taker], ...cards.filter(printedCost)]);
  return { ...view, trick: null, points, taken };
}
