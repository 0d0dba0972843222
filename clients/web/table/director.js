/** @import { Table } from "../../js/src/index.js" */
/** @import { Update } from "../../js/src/protocol.js" */
/** @import { Scene } from "./scenes.js" */
import { scenesOf } from "./scenes.js";

/** The clock runs during a pause, so none may take more than this share of a turn. */
const SHARE_OF_TURN = 0.2;

/** Shows a table's updates in order, slowly enough for a person to follow. */
export class Director {
  #table;
  #signal;
  #show;
  #shown;
  /** @type {Update[]} */
  #queue = [];
  #busy = false;
  #endPause = () => {};

  /**
   * @param {Table} table
   * @param {AbortSignal} signal
   * @param {(scene: Scene) => void} show
   */
  constructor(table, signal, show) {
    this.#table = table;
    this.#signal = signal;
    this.#show = show;
    this.#shown = table.view;
  }

  begin() {
    const stop = this.#table.on("update", (update) => this.#enqueue(update));
    this.#signal.addEventListener("abort", stop);
    this.#show({ view: this.#table.view, you: this.#table.you, events: [] });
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
      let next;
      while ((next = this.#queue.shift())) await this.#perform(next);
    } finally {
      this.#busy = false;
    }
  }

  /** @param {Update} update */
  async #perform(update) {
    const scenes = scenesOf(update, this.#shown);
    this.#shown = update.view;
    for (const [scene, ms] of scenes) {
      if (this.#signal.aborted) return;
      this.#show(scene);
      if (ms > 0 && !this.#hurried()) await this.#pause(ms);
    }
  }

  /** Whether nobody is looking, or the table is too far ahead to show it all. */
  #hurried() {
    const events = this.#queue.flatMap((update) => update.events);
    return document.hidden || events.filter(({ type }) => type === "trick_taken").length > 1;
  }

  /** @param {number} ms */
  #pause(ms) {
    const longest = this.#shown.options.turn_seconds * 1000 * SHARE_OF_TURN || Infinity;
    return new Promise((resolve) => {
      this.#endPause = () => resolve(null);
      setTimeout(resolve, Math.min(ms, longest));
    });
  }
}
