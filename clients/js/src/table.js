/** @import { BlackbeardError } from "./error.js" */
/** @import { Patience } from "./patience.js" */
/** @import { DeltaUpdate, Emote, Start, Update, View, You } from "./protocol.js" */
/** @import { Watches } from "./watches.js" */
import { Emitter } from "./emitter.js";
import { randomText } from "./random.js";

/** Keys of the methods that only the client calls. */
export const RECEIVE = Symbol("receive");
export const REPORT = Symbol("report");

/**
 * A watched table, always as the server last showed it.
 * @extends {Emitter<{ update: Update, seat_lost: { seat: number }, error: BlackbeardError }>}
 */
export class Table extends Emitter {
  #watches;

  /**
   * @param {Update} resync
   * @param {Watches} watches
   */
  constructor(resync, watches) {
    super();
    this.#watches = watches;
    /** @type {string} Also its invitation code. */
    this.id = resync.table;
    /** @type {number} */
    this.seq = resync.seq;
    /** @type {View} All that is public. Each update replaces the object, and never changes it. */
    this.view = resync.view;
    /** @type {You | null} Your seat and cards; null for a spectator. */
    this.you = resync.you;
    /** @type {string | null} What this client first offered for the deal here, if anything. */
    this.entropy = null;
  }

  /** The link that invites others. */
  get link() {
    return `${this.#watches.server}/t/${this.id}`;
  }

  /** Milliseconds left for this turn, whatever the device's clock says; null with no deadline. */
  timeLeft() {
    const deadline = this.view.turn?.deadline;
    return deadline == null ? null : Math.max(0, deadline - this.#watches.now());
  }

  /**
   * Plays one of `you.legal` at the turn now showing.
   * @param {string} card
   * @param {Patience} [patience]
   */
  async play(card, patience = {}) {
    const turn = this.view.turn?.number ?? 0;
    // The seat is asked for first, so that it comes back even if the bot wins this card.
    const away = this.you && this.view.seats[this.you.seat].autopilot;
    await Promise.all([
      away && this.autopilot(false, patience),
      this.#watches.send({ type: "play", table: this.id, turn, card }, patience),
    ]);
  }

  /**
   * The card that a bot would play now. Only where all the other seats are bots.
   * @param {Patience} [patience]
   */
  async hint(patience = {}) {
    const ok = await this.#watches.send({ type: "hint", table: this.id }, patience);
    return /** @type {string} */ (ok?.card);
  }

  /**
   * Gives the empty seats to bots and starts the game. Host only.
   * @param {Start["level"]} [level]
   * @param {Patience} [patience]
   */
  async start(level, patience = {}) {
    await this.#watches.send({ type: "start", table: this.id, level }, patience);
  }

  /**
   * Offers the empty seats to quick match, or with `on: false` withdraws them. Host only.
   * @param {{ on?: boolean } & Patience} [wish]
   */
  async findPlayers({ on = true, ...patience } = {}) {
    // An earlier server does not know the field.
    await this.#watches.send(
      { type: "find_players", table: this.id, ...(!on && { on }) },
      patience,
    );
  }

  /**
   * Asks a friend or a recent player to this waiting table.
   * @param {string} player Their id.
   * @param {Patience} [patience]
   */
  async invite(player, patience = {}) {
    await this.#watches.send({ type: "invite", table: this.id, player }, patience);
  }

  /**
   * Frees another player's seat before the start. Host only.
   * @param {string} player Their id.
   * @param {Patience} [patience]
   */
  async removePlayer(player, patience = {}) {
    await this.#watches.send({ type: "remove_player", table: this.id, player }, patience);
  }

  /**
   * Hands the seat to a bot, or takes it back. The host may hand over an absent person's `seat`.
   * @param {boolean} on
   * @param {{ seat?: number } & Patience} [wish]
   */
  async autopilot(on, { seat, ...patience } = {}) {
    await this.#watches.send({ type: "autopilot", table: this.id, on, seat }, patience);
  }

  /**
   * Shows the table a stock phrase. It is dropped if the link is down.
   * @param {Emote["emote"]} emote
   */
  async emote(emote) {
    await this.#watches.send({ type: "emote", table: this.id, emote }, {});
  }

  /**
   * Joins this ended table's successor.
   * @param {Patience} [patience]
   * @returns {Promise<Table>}
   */
  rematch(patience = {}) {
    return this.#watches.enter(
      { type: "rematch", table: this.id, entropy: randomText() },
      patience,
    );
  }

  /**
   * Frees the seat before the start, or hands it to autopilot in play; then stops watching.
   * @param {Patience} [patience]
   */
  leave(patience = {}) {
    return this.#watches.exit(this.id, "leave_table", patience);
  }

  /**
   * Stops the updates, and keeps the seat.
   * @param {Patience} [patience]
   */
  unwatch(patience = {}) {
    return this.#watches.exit(this.id, "unwatch", patience);
  }

  /**
   * Holds the table for one screen, and gives the function that releases it. The last release
   * unwatches it.
   * @returns {() => void}
   */
  retain() {
    return this.#watches.retain(this);
  }

  /** @param {Update | DeltaUpdate} update */
  [RECEIVE](update) {
    const before = this.you;
    this.seq = update.seq;
    this.view = /** @type {View} */ ({ ...(update.resync ? {} : this.view), ...update.view });
    this.you = update.you;
    this.emit("update", { ...update, view: this.view });
    if (before && !update.you) this.emit("seat_lost", { seat: before.seat });
  }

  /** @param {BlackbeardError} error */
  [REPORT](error) {
    this.emit("error", error);
    // A waiting table that everyone has left is soon deleted.
    if (error.code === "table_not_found" && this.you && !this.view.result) {
      this.emit("seat_lost", { seat: this.you.seat });
    }
  }
}
