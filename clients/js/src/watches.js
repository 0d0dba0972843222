/** @import { BlackbeardError } from "./error.js" */
/** @import { Patience } from "./patience.js" */
/** @import { ClientMessage, DeltaUpdate, Ok, Update } from "./protocol.js" */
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
  /** @type {Set<string>} Where the player is known to sit, whether it is watched or not. */
  #seats = new Set();
  /** @type {Map<string, Set<{ table: Table }>>} Each table's holds, from `retain`. */
  #holds = new Map();
  /** @type {Map<string, AbortController>} Withdraws the `unwatch` of a last release. */
  #releases = new Map();
  /** @type {Set<string>} Tables whose updates mean nothing until their next resync. */
  #adrift = new Set();
  /** @type {Map<string, AbortController>} Withdraws the last `watch` that asked for one. */
  #rewatches = new Map();
  /** How many requests that start a watch are under way. Their resyncs come before their replies. */
  #entering = 0;

  /**
   * @param {Session} session
   * @param {string} server Its HTTP address.
   */
  constructor(session, server) {
    this.server = server;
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
      if (type === "leave_table") this.#seats.delete(id);
    } catch (error) {
      if (table) this.#restore(table);
      throw error;
    }
  }

  /** @param {Table} table */
  retain(table) {
    const { id } = table;
    const hold = { table };
    const holds = this.#holds.get(id) ?? new Set();
    this.#holds.set(id, holds.add(hold));
    this.#releases.get(id)?.abort();
    const live = this.#tables.get(id);
    if (live && live !== table) {
      this.#held.add(live);
      this.#resync(live);
    } else this.#restore(table);
    return () => {
      // React releases and retains again in one go.
      if (holds.delete(hold)) Promise.resolve().then(() => this.#release(id));
    };
  }

  /** Takes the newest welcome's word for where the player sits. */
  noteSeats() {
    this.#seats = new Set(this.#session.welcome?.tables);
  }

  /** Watches every table on a new connection. */
  renew() {
    this.noteSeats();
    for (const table of [...this.#tables.values()].reverse()) {
      if (this.#held.has(table)) this.#resync(table);
      else this.#forget(table.id);
    }
  }

  /** @param {Update | DeltaUpdate} update */
  receive(update) {
    const table = this.#tables.get(update.table);
    if (!update.you) this.#seats.delete(update.table);
    if (update.resync) this.#adrift.delete(update.table);
    if (!table) {
      if (!update.resync || !this.#entering) return;
      this.#tables.set(update.table, new Table(/** @type {Update} */ (update), this));
      for (const each of this.#retained(update.table)) each[RECEIVE](update);
    } else if (!this.#adrift.has(table.id)) {
      if (!update.resync && update.seq !== table.seq + 1) this.#resync(table);
      else for (const each of this.#retained(table.id).add(table)) each[RECEIVE](update);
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
    this.#report(table, error);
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
      if (signal.aborted) return table && this.#undo(request, ok, table);
      // It is missing if the app stopped watching that table at the same moment.
      if (!table) return await this.#enter({ type: "watch", table: ok.table }, signal);
      if ("entropy" in request) table.entropy ??= request.entropy ?? null;
      if (table.you) this.#seats.add(table.id);
      this.#held.add(table);
      return table;
    } finally {
      this.#entering--;
    }
  }

  /**
   * Steps back from a table that was reached after the app had given up.
   * @param {ClientMessage} request
   * @param {Ok} ok
   * @param {Table} table
   */
  #undo({ type }, { new_seat }, table) {
    const { id, view, you } = table;
    // For a server that does not say. A host who joins may have opened the table on another device.
    const mayBeOld = this.#seats.has(id) || (type === "join_table" && view.host === you?.seat);
    const sat = type === "create_table" || (type !== "watch" && view.status === "waiting");
    const taken = sat && (new_seat ?? !mayBeOld);
    if (!this.#held.has(table)) this.#forget(id);
    else if (taken) this.#resync(table);
    else return;
    this.#session
      .send({ type: taken ? "leave_table" : "unwatch", table: id }, { first: true })
      .catch(() => {});
  }

  /** @param {string} id */
  async #release(id) {
    if (this.#holds.get(id)?.size !== 0) return;
    this.#holds.delete(id);
    if (!this.#tables.has(id)) return;
    const abort = new AbortController();
    this.#releases.set(id, abort);
    this.#forget(id);
    await this.send({ type: "unwatch", table: id }, { signal: abort.signal }).catch(() => {});
    if (this.#releases.get(id) === abort) this.#releases.delete(id);
    // Another screen's request may have been ahead of the `unwatch`.
    const wanted = this.#tables.get(id);
    if (wanted) this.#resync(wanted);
  }

  /** @param {Table} table One that may no longer be watched. */
  #restore(table) {
    if (this.#session.failure || this.#tables.has(table.id)) return;
    this.#tables.set(table.id, table);
    this.#resync(table);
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
      this.#report(table, error);
    }
  }

  /**
   * A table that is watched anew gets a new object, while a screen may still hold the old one.
   * @param {string} id
   */
  #retained(id) {
    return new Set([...(this.#holds.get(id) ?? [])].map(({ table }) => table));
  }

  /**
   * @param {Table} table
   * @param {BlackbeardError} error
   */
  #report(table, error) {
    for (const each of this.#retained(table.id).add(table)) each[REPORT](error);
  }

  /** @param {string} id */
  #forget(id) {
    this.#tables.delete(id);
    this.#adrift.delete(id);
    this.#rewatches.get(id)?.abort();
    this.#rewatches.delete(id);
  }
}
