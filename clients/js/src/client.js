/** @import { Patience } from "./patience.js" */
/** @import { CreateTable, GameRecord, Inbox, Leaderboard, NewToken, Profile, TablePage, TableSnapshot, Welcome } from "./protocol.js" */
/** @import { ClientOptions, Status } from "./session.js" */
import { addresses } from "./address.js";
import { Emitter } from "./emitter.js";
import { BlackbeardError } from "./error.js";
import { Http } from "./http.js";
import { Me } from "./me.js";
import { patiently } from "./patience.js";
import { randomText } from "./random.js";
import { Session } from "./session.js";
import { TokenStore } from "./token-store.js";
import { Watches } from "./watches.js";

const TIMEOUT_MS = 10_000;

/**
 * A player on a Blackbeard server. It connects at once, and stays connected until `close`.
 * @extends {Emitter<{ status: Status, inbox: Inbox, error: BlackbeardError }>}
 */
export class Client extends Emitter {
  /** @type {Session} */
  #session;
  /** @type {Watches} */
  #watches;
  #http;
  #timeoutMs;

  /**
   * @param {string} url The server, as `https://host` or `wss://host/ws`.
   * @param {ClientOptions} [options]
   */
  constructor(url, { timeoutMs = TIMEOUT_MS, ...options } = {}) {
    super();
    const { http, socket } = addresses(url);
    this.#http = new Http(http, timeoutMs);
    this.#timeoutMs = timeoutMs;
    this.#session = new Session(
      socket,
      { ...options, timeoutMs },
      {
        welcomed: () => this.#watches.renew(),
        updated: (update) => this.#watches.receive(update),
        troubled: (id, error) => this.#watches.trouble(id, error),
        told: (news) => this.emit("inbox", news),
        changed: (status) => this.#announce(status),
      },
    );
    this.#watches = new Watches(this.#session);
    /** @type {Me} The player's own profile, tables and account. */
    this.me = new Me(this.#http, this.#session, this);
  }

  /**
   * Trades a recovery code for its player's token, and stores that for the next `Client`.
   * @param {string} url
   * @param {string} code
   * @param {Pick<ClientOptions, "storage" | "storageKey"> & Patience} [options]
   * @returns {Promise<NewToken>}
   */
  static async recover(url, code, options = {}) {
    const { http, socket } = addresses(url);
    const call = { method: "POST", body: { code } };
    const recovered = await new Http(http, TIMEOUT_MS).ask("/v1/recover", call, options);
    await new TokenStore(socket, options).replace(recovered.token);
    return recovered;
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
   * @param {Patience} [patience]
   * @returns {Promise<Welcome>}
   */
  ready({ signal, timeoutMs = this.#timeoutMs } = {}) {
    return patiently({ signal, timeoutMs }, (abort) => this.#online(abort));
  }

  /**
   * Opens a table, with this player at seat 0 as its host.
   * @param {Omit<CreateTable, "type" | "id">} table
   * @param {Patience} [patience]
   */
  createTable({ key, entropy, ...table }, patience = {}) {
    // A caller's own key must give the same request each time, so it gets no entropy unasked.
    entropy ??= key ? undefined : randomText();
    key ||= randomText();
    return this.#watches.enter({ ...table, type: "create_table", key, entropy }, patience);
  }

  /**
   * Takes a seat, or returns to the player's own.
   * @param {string} id
   * @param {{ seat?: number } & Patience} [wish]
   */
  joinTable(id, { seat, ...patience } = {}) {
    const entropy = randomText();
    return this.#watches.enter({ type: "join_table", table: id, seat, entropy }, patience);
  }

  /**
   * Joins a table that is filling.
   * @param {{ seats?: number } & Patience} [wish]
   */
  quickMatch({ seats, ...patience } = {}) {
    return this.#watches.enter({ type: "quick_match", seats, entropy: randomText() }, patience);
  }

  /**
   * Follows a table from the player's seat, or as a spectator.
   * @param {string} id
   * @param {Patience} [patience]
   */
  watch(id, patience = {}) {
    return this.#watches.enter({ type: "watch", table: id }, patience);
  }

  /**
   * One page of the public tables.
   * @param {{ status?: string, order?: "oldest" | "newest", after?: string | null, limit?: number } & Patience} [query]
   * @returns {Promise<TablePage>}
   */
  publicTables({ status = "waiting", order, after, limit, ...patience } = {}) {
    return this.#http.ask("/v1/tables", { query: { status, order, after, limit } }, patience);
  }

  /**
   * A look at a table, without watching it.
   * @param {string} id
   * @param {Patience} [patience]
   * @returns {Promise<TableSnapshot>}
   */
  snapshot(id, patience) {
    return this.#http.ask(`/v1/tables/${encodeURIComponent(id)}`, {}, patience);
  }

  /**
   * All that happened at an ended table.
   * @param {string} id
   * @param {Patience} [patience]
   * @returns {Promise<GameRecord>}
   */
  record(id, patience) {
    return this.#http.ask(`/v1/tables/${encodeURIComponent(id)}/record`, {}, patience);
  }

  /**
   * Any player's statistics and rating.
   * @param {string} id
   * @param {Patience} [patience]
   * @returns {Promise<Profile>}
   */
  profile(id, patience) {
    return this.#http.ask(`/v1/players/${encodeURIComponent(id)}`, {}, patience);
  }

  /**
   * One page of the leaderboard: the guests', or that of this player's lobby.
   * @param {{ after?: string | null } & Patience} [query]
   * @returns {Promise<Leaderboard>}
   */
  async leaderboard({ after, ...patience } = {}) {
    const { identity } = this.#session;
    return identity.show(await identity.token, (token) =>
      this.#http.ask("/v1/leaderboard", { query: { after }, token }, patience),
    );
  }

  /**
   * Renames a guest, for the tables that they join from now on.
   * @param {string} name
   * @param {Patience} [patience]
   */
  async rename(name, patience = {}) {
    await this.#greetAgain(patience, name);
  }

  /**
   * The ids of the player's unended tables, as of now.
   * @param {Patience} [patience]
   */
  async myTables(patience = {}) {
    await this.#greetAgain(patience);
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
   * @param {AbortSignal} signal
   * @returns {Promise<Welcome>}
   */
  #online(signal) {
    return new Promise((resolve, reject) => {
      const check = () => {
        const { status, welcome, failure } = this.#session;
        if (welcome && status === "online") resolve(welcome);
        else if (failure) reject(failure);
        else return;
        stop();
      };
      const stop = this.on("status", check);
      signal.addEventListener("abort", stop);
      check();
    });
  }

  /**
   * @param {Patience} patience
   * @param {string} [name]
   */
  #greetAgain(patience, name) {
    return patiently(patience, async (signal) => {
      await this.ready({ signal });
      await this.#session.greetAgain(signal, name);
    });
  }

  /** @param {Status} status */
  #announce(status) {
    if (status === "closed") this.#watches.close();
    this.emit("status", status);
    const { failure } = this.#session;
    if (status === "closed" && failure && failure.code !== "closed") this.emit("error", failure);
  }
}
