/** @import { BlackbeardError } from "./error.js" */
/** @import { Patience } from "./patience.js" */
/** @import { ClientMessage, DeltaUpdate, Update } from "./protocol.js" */
/** @import { Session } from "./session.js" */
import { patiently } from "./patience.js";
import { RECEIVE, REPORT, Table } from "./table.js";

const DAMAGED_RETRY_MS = 5000;

/** The tables that a client watches, each kept in step with the server. */
export class Watches {
  #session;
  /** @type {Map<string, Table>} */
  #tables = new Map();
  /** @type {WeakSet<Table>} Those that the app was given. A resync alone does not make one so. */
  #held = new WeakSet();
  /** @type {Set<string>} Tables whose updates mean nothing until their next resync. */
  #adrift = new Set();
  /** @type {Map<string, AbortController>} Withdraws the last `watch` that asked for one. */
  #rewatches = new Map();
  /** How many requests that start a watch are under way. Their resyncs come before their replies. */
  #entering = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  now() {
    return this.#session.now();
  }

  /**
   * @param {ClientMessage} request
   * @param {Patience} patience
   */
  send(request, patience) {
    return patiently(patience, (signal) => this.#session.send(request, { signal }));
  }

  /**
   * Sends a request that starts a watch.
   * @param {ClientMessage} request
   * @param {Patience} patience
   * @returns {Promise<Table>}
   */
  async enter(request, patience) {
    const table = await patiently(patience, (signal) => this.#enter(request, signal));
    return /** @type {Table} */ (table);
  }

  /**
   * Sends a request that ends a watch. If it fails or is given up, the table goes on.
   * @param {string} id
   * @param {"leave_table" | "unwatch"} type
   * @param {Patience} patience
   */
  async exit(id, type, patience) {
    const table = this.#tables.get(id);
    this.#forget(id);
    try {
      await this.send({ type, table: id }, patience);
    } catch (error) {
      if (table && !this.#session.failure && !this.#tables.has(id)) {
        this.#tables.set(id, table);
        this.#resync(table);
      }
      throw error;
    }
  }

  /** Watches every table on a new connection. */
  renew() {
    for (const table of [...this.#tables.values()].reverse()) {
      if (this.#held.has(table)) this.#resync(table);
      else this.#forget(table.id);
    }
  }

  /** @param {Update | DeltaUpdate} update */
  receive(update) {
    const table = this.#tables.get(update.table);
    if (update.resync) this.#adrift.delete(update.table);
    if (!table) {
      if (update.resync && this.#entering)
        this.#tables.set(update.table, new Table(/** @type {Update} */ (update), this));
    } else if (!this.#adrift.has(table.id)) {
      if (update.resync || update.seq === table.seq + 1) table[RECEIVE](update);
      else this.#resync(table);
    }
  }

  /**
   * @param {string} id
   * @param {BlackbeardError} error
   */
  trouble(id, error) {
    const table = this.#tables.get(id);
    if (!table) return;
    if (!this.#adrift.has(id)) this.#resync(table);
    table[REPORT](error);
  }

  /** Stops what still waits to watch a table again. */
  close() {
    for (const rewatch of this.#rewatches.values()) rewatch.abort();
  }

  /**
   * @param {ClientMessage} request
   * @param {AbortSignal} signal
   * @returns {Promise<Table | void>} Nothing if it was given up.
   */
  async #enter(request, signal) {
    this.#entering++;
    try {
      const ok = await this.#session.send(request, { signal });
      if (!ok) return;
      const table = this.#tables.get(ok.table);
      if (signal.aborted) return table && this.#undo(request, table);
      // It is missing if the app stopped watching that table at the same moment.
      if (!table) return await this.#enter({ type: "watch", table: ok.table }, signal);
      if ("entropy" in request) table.entropy ??= request.entropy ?? null;
      this.#held.add(table);
      return table;
    } finally {
      this.#entering--;
    }
  }

  /**
   * Steps back from a table that was reached after the app had given up.
   * @param {ClientMessage} request
   * @param {Table} table
   */
  #undo({ type }, table) {
    if (this.#held.has(table)) return;
    // Any other seat may have been the player's all along.
    const taken = type === "create_table" || (type !== "watch" && table.view.status === "waiting");
    const known = this.#session.welcome?.tables.includes(table.id);
    this.#forget(table.id);
    this.#session
      .send({ type: taken && !known ? "leave_table" : "unwatch", table: table.id }, { first: true })
      .catch(() => {});
  }

  /** @param {Table} table */
  async #resync(table) {
    const abort = new AbortController();
    const { signal } = abort;
    this.#adrift.add(table.id);
    this.#rewatches.get(table.id)?.abort();
    this.#rewatches.set(table.id, abort);
    try {
      await this.#session.send({ type: "watch", table: table.id }, { signal, first: true });
    } catch (thrown) {
      if (signal.aborted || this.#session.failure) return;
      const error = /** @type {BlackbeardError} */ (thrown);
      if (error.code === "table_not_found") this.#forget(table.id);
      if (error.code === "internal") {
        const timer = setTimeout(() => this.#resync(table), DAMAGED_RETRY_MS);
        signal.addEventListener("abort", () => clearTimeout(timer));
      }
      table[REPORT](error);
    }
  }

  /** @param {string} id */
  #forget(id) {
    this.#tables.delete(id);
    this.#adrift.delete(id);
    this.#rewatches.get(id)?.abort();
    this.#rewatches.delete(id);
  }
}
