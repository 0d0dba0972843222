/** @import { ClientMessage, CreateTable, DeltaUpdate, GameRecord, TablePage, TableSnapshot, Update } from "./protocol.js" */
/** @import { ClientOptions, Status } from "./session.js" */
import { Emitter } from "./emitter.js";
import { BlackbeardError } from "./error.js";
import { addresses, getJson } from "./http.js";
import { randomText } from "./random.js";
import { Session } from "./session.js";
import { RECEIVE, REPORT, Table } from "./table.js";

/**
 * A player on a Blackbeard server. It connects at once, and stays connected until `close`.
 * @extends {Emitter<{ status: Status, error: BlackbeardError }>}
 */
export class Client extends Emitter {
  #session;
  #http;
  #timeoutMs;
  /** @type {Map<string, Table>} */
  #tables = new Map();
  /** @type {Set<string>} Tables whose updates mean nothing until their next resync. */
  #adrift = new Set();
  /** How many requests that start a watch are under way. Their resyncs come before their replies. */
  #entering = 0;

  /**
   * @param {string} url The server, as `https://host` or `wss://host/ws`.
   * @param {ClientOptions} [options]
   */
  constructor(url, { timeoutMs = 10_000, ...options } = {}) {
    super();
    const { http, socket } = addresses(url);
    this.#http = http;
    this.#timeoutMs = timeoutMs;
    this.#session = new Session(
      socket,
      { ...options, timeoutMs },
      {
        welcomed: () => this.#tables.forEach((table) => this.#resync(table)),
        updated: (update) => this.#receive(update),
        troubled: (id, error) => this.#tables.get(id)?.[REPORT](error),
        changed: (status) => this.#announce(status),
      },
    );
  }

  get status() {
    return this.#session.status;
  }

  /** The newest `welcome`: the player, their token, the server's limits. Null before the first. */
  get welcome() {
    return this.#session.welcome;
  }

  /** The server's milliseconds since the epoch, to compare with the times in a view. */
  now() {
    return this.#session.now();
  }

  /**
   * Waits until the client is online. Requests need not: they wait by themselves.
   * @returns {Promise<import("./protocol.js").Welcome>}
   */
  ready() {
    return new Promise((resolve, reject) => {
      const check = (late = false) => {
        const { status, welcome, failure } = this.#session;
        const message = `No Blackbeard server answers at ${this.#http}.`;
        if (welcome && status === "online") resolve(welcome);
        else if (failure) reject(failure);
        else if (late) reject(new BlackbeardError({ code: "unreachable", message }));
        else return;
        clearTimeout(timer);
        stop();
      };
      const timer = setTimeout(() => check(true), this.#timeoutMs);
      const stop = this.on("status", () => check());
      check();
    });
  }

  /**
   * Opens a table, with this player at seat 0 as its host.
   * @param {Omit<CreateTable, "type" | "id">} table
   */
  createTable({ key, entropy, ...table }) {
    // A caller's own key must give the same request each time, so it gets no entropy unasked.
    entropy ??= key ? undefined : randomText();
    return this.#enter({ ...table, type: "create_table", key: key ?? randomText(), entropy });
  }

  /**
   * Takes a seat, or returns to the player's own.
   * @param {string} id
   * @param {{ seat?: number }} [wish]
   */
  joinTable(id, { seat } = {}) {
    return this.#enter({ type: "join_table", table: id, seat, entropy: randomText() });
  }

  /**
   * Joins the table now filling.
   * @param {{ seats?: number }} [wish]
   */
  quickMatch({ seats } = {}) {
    return this.#enter({ type: "quick_match", seats, entropy: randomText() });
  }

  /**
   * Follows a table from the player's seat, or as a spectator.
   * @param {string} id
   */
  watch(id) {
    return this.#enter({ type: "watch", table: id });
  }

  /**
   * One page of the public tables.
   * @param {{ status?: string, after?: string }} [query]
   * @returns {Promise<TablePage>}
   */
  publicTables({ status = "waiting", after } = {}) {
    const page = after ? `&after=${encodeURIComponent(after)}` : "";
    return this.#get(`?status=${encodeURIComponent(status)}${page}`);
  }

  /**
   * A look at a table, without watching it.
   * @param {string} id
   * @returns {Promise<TableSnapshot>}
   */
  snapshot(id) {
    return this.#get(`/${encodeURIComponent(id)}`);
  }

  /**
   * All that happened at an ended table.
   * @param {string} id
   * @returns {Promise<GameRecord>}
   */
  record(id) {
    return this.#get(`/${encodeURIComponent(id)}/record`);
  }

  /**
   * Renames a guest, for the tables that they join from now on.
   * @param {string} name
   */
  async rename(name) {
    await this.ready();
    await this.#session.greetAgain(name);
  }

  /** The ids of the player's unended tables, as of now. */
  async myTables() {
    await this.ready();
    await this.#session.greetAgain();
    return this.welcome?.tables ?? [];
  }

  /** Goes offline, as an app does in the background. Tables and requests wait for `resume`. */
  suspend() {
    this.#session.suspend();
  }

  /** Reconnects now, or tests the link: for an app that wakes, or whose network changed. */
  resume() {
    this.#session.resume();
  }

  /** Disconnects for good. Seats are kept. */
  close() {
    this.#session.close(new BlackbeardError({ code: "closed", message: "The client is closed." }));
  }

  /**
   * @param {ClientMessage} request
   * @returns {Promise<Table>}
   */
  async #enter(request) {
    this.#entering++;
    try {
      const id = await this.#session.send(request);
      const table = this.#tables.get(id);
      // It is missing if this request was overtaken by another about the same table.
      return table ?? (await this.watch(id));
    } finally {
      this.#entering--;
    }
  }

  /** @param {Update | DeltaUpdate} update */
  #receive(update) {
    const table = this.#tables.get(update.table);
    if (update.resync) this.#adrift.delete(update.table);
    if (!table) {
      if (update.resync && this.#entering)
        this.#tables.set(update.table, this.#newTable(/** @type {Update} */ (update)));
    } else if (!this.#adrift.has(table.id)) {
      if (update.resync || update.seq === table.seq + 1) table[RECEIVE](update);
      else this.#resync(table);
    }
  }

  /** @param {Update} resync */
  #newTable(resync) {
    return new Table(resync, {
      send: (request) => this.#session.send(request),
      enter: (request) => this.#enter(request),
      forget: (id) => this.#forget(id),
      now: () => this.now(),
    });
  }

  /** @param {string} id */
  #forget(id) {
    this.#tables.delete(id);
    this.#adrift.delete(id);
  }

  /** @param {Table} table */
  #resync(table) {
    this.#adrift.add(table.id);
    this.#session.send({ type: "watch", table: table.id }).catch((error) => {
      if (error.code === "table_not_found") this.#forget(table.id);
      if (this.status !== "closed") table[REPORT](error);
    });
  }

  /** @param {Status} status */
  #announce(status) {
    this.emit("status", status);
    const { failure } = this.#session;
    if (status === "closed" && failure && failure.code !== "closed") this.emit("error", failure);
  }

  /** @param {string} path */
  #get(path) {
    return getJson(`${this.#http}/v1/tables${path}`, this.#timeoutMs);
  }
}
