/** @import { BlackbeardError } from "./error.js" */
/** @import { ClientMessage, DeltaUpdate, Emote, Start, Update, View, You } from "./protocol.js" */
import { Emitter } from "./emitter.js";
import { randomText } from "./random.js";

/**
 * @typedef {object} TableHost What a table needs of its client.
 * @property {(request: ClientMessage) => Promise<unknown>} send
 * @property {(request: ClientMessage) => Promise<Table>} enter Sends a request that starts a watch.
 * @property {(id: string) => void} forget
 * @property {() => number} now
 */

/** Keys of the methods that only the client calls. */
export const RECEIVE = Symbol("receive");
export const REPORT = Symbol("report");

/**
 * A watched table, always as the server last showed it.
 * @extends {Emitter<{ update: Update, error: BlackbeardError }>}
 */
export class Table extends Emitter {
  #host;

  /**
   * @param {Update} resync
   * @param {TableHost} host
   */
  constructor(resync, host) {
    super();
    this.#host = host;
    /** @type {string} Also its invitation code. */
    this.id = resync.table;
    /** @type {number} */
    this.seq = resync.seq;
    /** @type {View} All that is public. Each update replaces the object, and never changes it. */
    this.view = resync.view;
    /** @type {You | null} Your seat and cards; null for a spectator. */
    this.you = resync.you;
  }

  /** Milliseconds left for this turn, whatever the device's clock says; null with no deadline. */
  timeLeft() {
    const deadline = this.view.turn?.deadline;
    return deadline == null ? null : Math.max(0, deadline - this.#host.now());
  }

  /**
   * Plays one of `you.legal` at the turn now showing.
   * @param {string} card
   */
  async play(card) {
    const turn = this.view.turn?.number ?? 0;
    // The seat is asked for first, so that it comes back even if the bot wins this card.
    const away = this.you && this.view.seats[this.you.seat].autopilot;
    await Promise.all([
      away && this.autopilot(false),
      this.#host.send({ type: "play", table: this.id, turn, card }),
    ]);
  }

  /**
   * Gives the empty seats to bots and starts the game. Host only.
   * @param {Start["level"]} [level]
   */
  async start(level) {
    await this.#host.send({ type: "start", table: this.id, level });
  }

  /**
   * Frees another player's seat before the start. Host only.
   * @param {string} player Their id.
   */
  async removePlayer(player) {
    await this.#host.send({ type: "remove_player", table: this.id, player });
  }

  /**
   * Hands the seat to a bot, or takes it back.
   * @param {boolean} on
   */
  async autopilot(on) {
    await this.#host.send({ type: "autopilot", table: this.id, on });
  }

  /**
   * Shows the table a stock phrase. It is dropped if the link is down.
   * @param {Emote["emote"]} emote
   */
  async emote(emote) {
    await this.#host.send({ type: "emote", table: this.id, emote });
  }

  /** Joins this ended table's successor. */
  rematch() {
    return this.#host.enter({ type: "rematch", table: this.id, entropy: randomText() });
  }

  /** Frees the seat before the start, or hands it to autopilot in play; then stops watching. */
  async leave() {
    this.#host.forget(this.id);
    await this.#host.send({ type: "leave_table", table: this.id });
  }

  /** Stops the updates, and keeps the seat. */
  async unwatch() {
    this.#host.forget(this.id);
    await this.#host.send({ type: "unwatch", table: this.id });
  }

  /** @param {Update | DeltaUpdate} update */
  [RECEIVE](update) {
    this.seq = update.seq;
    this.view = /** @type {View} */ ({ ...(update.resync ? {} : this.view), ...update.view });
    this.you = update.you;
    this.emit("update", { ...update, view: this.view });
  }

  /** @param {BlackbeardError} error */
  [REPORT](error) {
    this.emit("error", error);
  }
}
