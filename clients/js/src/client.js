/** @import { Patience } from "./patience.js" */
/** @import { CreateTable, Inbox, NewToken, SignInRequest, Welcome } from "./protocol.js" */
/** @import { ClientOptions, Look, Status } from "./session.js" */
import { addresses, tableIn } from "./address.js";
import { Caller } from "./caller.js";
import { BlackbeardError } from "./error.js";
import { Http } from "./http.js";
import { Me } from "./me.js";
import { patiently } from "./patience.js";
import { randomText } from "./random.js";
import { ServerRoutes } from "./routes.js";
import { Session } from "./session.js";
import { storageError, TokenStore } from "./token-store.js";
import { Watches } from "./watches.js";

/** @typedef {Pick<ClientOptions, "storage" | "storageKey"> & Patience} Storing */

const TIMEOUT_MS = 10_000;

/**
 * A player on a Blackbeard server. It connects at once, and stays connected until `close`.
 * @extends {ServerRoutes<{ status: Status, inbox: Inbox, error: BlackbeardError, storage_error: BlackbeardError }>}
 */
export class Client extends ServerRoutes {
  /** @type {Session} */
  #session;
  /** @type {Watches} */
  #watches;
  #timeoutMs;

  /**
   * @param {string} url The server, as `https://host` or `wss://host/ws`.
   * @param {ClientOptions} [options]
   */
  constructor(url, { timeoutMs = TIMEOUT_MS, ...options } = {}) {
    const { http, socket } = addresses(url);
    const session = new Session(
      socket,
      { ...options, timeoutMs },
      {
        welcomed: () => this.#watches.renew(),
        updated: (update) => this.#watches.receive(update),
        troubled: (id, error) => this.#watches.trouble(id, error),
        told: (news) => this.emit("inbox", news),
        changed: (status) => this.#announce(status),
        storageFailed: (error) => this.emit("storage_error", error),
      },
    );
    const caller = new Caller(new Http(http, timeoutMs), session.identity, (patience) =>
      this.ready(patience),
    );
    super(caller);
    this.#session = session;
    this.#timeoutMs = timeoutMs;
    this.#watches = new Watches(session, http);
    /** @type {Me} The player's own profile, tables and account. */
    this.me = new Me(caller, session, this);
  }

  /**
   * Trades a recovery code for its player's token, and stores that for the next `Client`.
   * @param {string} url
   * @param {string} code
   * @param {Storing} [options]
   */
  static recover(url, code, options = {}) {
    return fetchToken(url, "/v1/recover", { code }, options);
  }

  /**
   * Trades an ID token for its player's token, or a new guest's, and stores that for the next
   * `Client`. To link the guest who is playing, use `me.signIn`.
   * @param {string} url
   * @param {SignInRequest} proof
   * @param {Storing} [options]
   */
  static signIn(url, proof, options = {}) {
    return fetchToken(url, "/v1/sign-in", proof, options);
  }

  /**
   * Trades the cookie of `me.keepSession` for its guest's token, and stores that for the next `Client`.
   * @param {string} url
   * @param {Storing} [options]
   */
  static restoreSession(url, options = {}) {
    return fetchToken(url, "/v1/session", undefined, options);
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
   * @param {string} id Or a link.
   * @param {{ seat?: number } & Patience} [wish]
   */
  joinTable(id, { seat, ...patience } = {}) {
    const entropy = randomText();
    return this.#watches.enter({ type: "join_table", table: tableIn(id), seat, entropy }, patience);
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
   * @param {string} id Or a link.
   * @param {Patience} [patience]
   */
  watch(id, patience = {}) {
    return this.#watches.enter({ type: "watch", table: tableIn(id) }, patience);
  }

  /**
   * Renames a guest, for the tables that they join from now on.
   * @param {string} name
   * @param {Patience} [patience]
   */
  async rename(name, patience = {}) {
    await this.#greetAgain(patience, { name });
  }

  /**
   * Gives a guest another picture, for the tables that they join from now on.
   * @param {number} avatar From 0 to 255.
   * @param {Patience} [patience]
   */
  async setAvatar(avatar, patience = {}) {
    await this.#greetAgain(patience, { avatar });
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
        const { status, welcome, failure, lockedOut } = this.#session;
        if (welcome && status === "online") resolve(welcome);
        else if (failure) reject(failure);
        else if (lockedOut && status === "suspended") reject(storageError("read"));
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
   * @param {Look} [look]
   */
  #greetAgain(patience, look) {
    return patiently(patience, async (signal) => {
      await this.ready({ signal });
      await this.#session.greetAgain(signal, look);
      this.#watches.noteSeats();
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

/**
 * @param {string} url
 * @param {string} path
 * @param {object | undefined} body
 * @param {Storing} options
 * @returns {Promise<NewToken>}
 */
async function fetchToken(url, path, body, options) {
  const { http, socket } = addresses(url);
  const answer = await new Http(http, TIMEOUT_MS).ask(path, { method: "POST", body }, options);
  await new TokenStore(socket, options).replace(answer.token);
  return answer;
}
