/** @import { Table } from "../../js/src/index.js" */
/** @import { Update, View, You, TakenTrick } from "../../js/src/protocol.js" */
import { printedCost } from "../parts/card.js";

/**
 * @typedef {object} Scene What to draw. It may trail the table by a moment.
 * @property {View} view
 * @property {You | null} you
 * @property {Update["events"]} events What has just happened.
 * @property {TakenTrick} [taken] A finished trick that still lies on the table.
 * @property {boolean} [scored] The round in `view` is over, and its points are on show.
 */

const CARD_MS = 300;
const LINGER_MS = 700;
const SWEEP_MS = 400;
const SCORES_MS = 4000;

/** Turns a table's updates into scenes, slowly enough for a person to follow. */
export class Director {
  #table;
  #signal;
  #show;
  /** @type {Update[]} */
  #queue = [];
  #busy = false;
  /** @type {View} */
  #shown;
  #endPause = () => {};

  /**
   * @param {Table} table
   * @param {AbortSignal} signal
   * @param {(scene: Scene) => void} show
   */
  constructor(table, signal, show) {
    this.#table = table;
    this.#signal = signal;
    this.#shown = table.view;
    this.#show = (/** @type {Scene} */ scene) => signal.aborted || show(scene);
  }

  begin() {
    const { view, you } = this.#table;
    this.#signal.addEventListener(
      "abort",
      this.#table.on("update", (update) => this.#enqueue(update)),
    );
    this.#show({ view, you, events: [] });
  }

  /** Ends the pause under way, for a player who has seen enough. */
  skip() {
    this.#endPause();
  }

  /** @param {Update} update */
  async #enqueue(update) {
    if (update.resync) this.#queue.length = 0;
    this.#queue.push(update);
    if (this.#hurried()) this.skip();
    if (this.#busy) return;
    this.#busy = true;
    try {
      for (let next; (next = this.#queue.shift());) await this.#perform(next);
    } finally {
      this.#busy = false;
    }
  }

  /** @param {Update} update */
  async #perform({ view, you, events }) {
    const before = this.#shown;
    this.#shown = view;
    const taken = events.find((event) => event.type === "trick_taken");
    const scored = events.find((event) => event.type === "round_ended");
    if (!taken) {
      this.#show({ view, you, events });
      const played = events.some((event) => event.type === "card_played");
      if (played) await this.#pause(Math.min(CARD_MS, view.options.bot_delay_ms));
      return;
    }

    // One update holds the last card, the score and the next deal. They are shown one by one.
    const { seats, turn, cards_left, last_trick } = view;
    const held = scored
      ? {
          view: { ...before, seats, last_trick, turn: null, cards_left: seats.map(() => 0) },
          you: you && { ...you, hand: [], legal: [] },
        }
      : { view: { ...before, seats, last_trick, turn, cards_left }, you };
    this.#show({ ...held, taken, events: events.slice(0, events.indexOf(taken) + 1) });
    // A table whose bots are quick has asked for a quick game.
    await this.#pause(LINGER_MS + Math.min(LINGER_MS, view.options.bot_delay_ms));
    if (scored) {
      const costly = taken.cards.filter(printedCost);
      const piles = before.taken.map((pile, seat) =>
        seat === taken.taker ? [...pile, ...costly] : pile,
      );
      const final = {
        ...held.view,
        trick: null,
        points: scored.points,
        taken: piles,
      };
      const more = view.status === "playing";
      this.#show({ view: final, you: held.you, scored: more, events: [scored] });
      await this.#pause(more ? SCORES_MS : SWEEP_MS);
    }
    this.#show({ view, you, events: events.filter((event) => event.type === "round_started") });
    if (!you?.legal.length) await this.#pause(SWEEP_MS);
  }

  /** Whether nobody is looking, or the table is too far ahead to show it all. */
  #hurried() {
    const tricks = this.#queue.filter(({ events }) =>
      events.some(({ type }) => type === "trick_taken"),
    );
    return document.hidden || tricks.length > 1;
  }

  /** @param {number} ms */
  async #pause(ms) {
    if (this.#hurried()) return;
    // The clock runs meanwhile, so no pause may eat much of a short turn.
    const longest = this.#shown.options.turn_seconds * 200 || Infinity;
    await new Promise((resolve) => {
      this.#endPause = () => resolve(null);
      setTimeout(resolve, Math.min(ms, longest));
    });
  }
}
