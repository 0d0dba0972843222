/** @import { ClientMessage, DeltaUpdate, ErrorMessage, Inbox, ServerMessage, Update, Welcome } from "./protocol.js" */
/** @import { Sending } from "./outbox.js" */
/** @import { TokenStorage } from "./token-store.js" */
import { plainId, tableIn } from "./address.js";
import { BlackbeardError } from "./error.js";
import { Identity } from "./identity.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";

/** @typedef {"connecting" | "online" | "reconnecting" | "suspended" | "closed"} Status */

/**
 * @typedef {object} ClientOptions
 * @property {string} [name] Names a new guest, or renames a returning one.
 * @property {number} [avatar] From 0 to 255. It is set as the name is.
 * @property {string} [client] The app, as `ios/1.4.0`, so that a server can ask for an upgrade.
 * @property {string} [token] From a lobby or an earlier visit. It comes before a stored one.
 * @property {TokenStorage} [storage] Where to keep the token between visits.
 * @property {string} [storageKey] Its key there. By default it is made from the server's address.
 * @property {boolean} [requireStorage] If it cannot be read, waits for `resume` and makes no guest.
 * @property {boolean} [inbox] Asks for news of the player's tables that are not watched.
 * @property {string} [table] The table that this client is for, as a hint to the server's proxy.
 * @property {(error: BlackbeardError) => string | null | Promise<string | null>} [refreshToken]
 *   Called when the token is refused. Give a new one, or null to go on as a new guest.
 * @property {new (url: string) => any} [WebSocket] For Node 20, which has none: pass that of `ws`.
 * @property {number} [timeoutMs] How long to wait for a reply, or in silence. 10,000 by default.
 */

/**
 * @typedef {object} SessionHandlers
 * @property {() => void} welcomed Called before unanswered requests are sent again.
 * @property {(update: Update | DeltaUpdate) => void} updated
 * @property {(table: string, error: BlackbeardError) => void} troubled
 * @property {(news: Inbox) => void} told
 * @property {(status: Status) => void} changed
 * @property {(error: BlackbeardError) => void} storageFailed
 */

/** @typedef {Pick<ClientOptions, "name" | "avatar">} Look */

const HELLO = /** @type {const} */ ({ type: "hello", protocol: 1, deltas: true });
const FRAME_TOO_BIG = 1009;

/** One player's presence on a server, over however many sockets it takes. */
export class Session {
  /** @type {Status} */
  status = "connecting";
  /** @type {Welcome | null} */
  welcome = null;
  /** @type {BlackbeardError | null} Why the session closed. */
  failure = null;
  identity;
  #handlers;
  #link;
  #outbox;
  /** @type {Look} Said only until a welcome: again would undo a change on another device. */
  #look;
  #wishes;
  /** @type {Look & Pick<ClientOptions, "inbox" | "client">} What this socket's hello had. */
  #said = {};
  #requireStorage;
  #greetings = 0;
  #clockOffset = Date.now() - performance.now();

  /**
   * @param {string} url
   * @param {ClientOptions & { timeoutMs: number }} options
   * @param {SessionHandlers} handlers
   */
  constructor(url, options, handlers) {
    const Socket = options.WebSocket ?? globalThis.WebSocket;
    if (!Socket) throw new TypeError('There is no WebSocket here: pass that of the package "ws".');
    this.#handlers = handlers;
    this.#look = { name: options.name, avatar: options.avatar };
    this.#wishes = { inbox: options.inbox || undefined, client: options.client };
    this.#requireStorage = options.requireStorage;
    this.identity = new Identity(url, options, (error) => {
      if (this.lockedOut) this.suspend();
      handlers.storageFailed(error);
    });
    const hinted = options.table ? `${url}?table=${plainId(tableIn(options.table))}` : url;
    this.#link = new Link(() => new Socket(hinted), options.timeoutMs, {
      opened: () => this.#greet({ ...this.#wishes, ...this.#look }),
      received: (message) => this.#receive(message),
      lost: (code) => this.#lose(code),
    });
    this.#outbox = new Outbox(this.#link, options.timeoutMs);
    this.#link.open();
  }

  /** Whether it may not go on until the storage has been read. */
  get lockedOut() {
    return Boolean(this.#requireStorage && this.identity.inDoubt);
  }

  /** The server's time, kept by a clock that the device's settings cannot move. */
  now() {
    return performance.now() + this.#clockOffset;
  }

  /**
   * @param {ClientMessage} request
   * @param {Sending} [sending]
   */
  send(request, sending = {}) {
    return this.failure ? Promise.reject(this.failure) : this.#outbox.send(request, sending);
  }

  /**
   * Says hello again, for a fresh welcome.
   * @param {AbortSignal} signal
   * @param {Look} [look]
   */
  async greetAgain(signal, look) {
    const token = (await this.identity.token) ?? undefined;
    const { inbox, client } = this.#said;
    await this.send({ ...HELLO, inbox, client, token, ...look }, { signal });
  }

  /**
   * Goes on with the token that `next` gives. Till then no socket shows the old one.
   * @param {Promise<string>} next
   */
  async exchangeToken(next) {
    const exchanged = this.identity.exchange(next);
    if (!this.failure && this.status !== "suspended") this.#link.reopen();
    await exchanged;
  }

  suspend() {
    this.#link.close();
    this.#outbox.hold();
    this.#become("suspended");
  }

  resume() {
    if (this.failure) return;
    const { inDoubt } = this.identity;
    if (inDoubt) this.identity.readAgain();
    if (inDoubt && this.status !== "suspended") this.#link.reopen();
    else this.#link.test();
    if (this.status === "suspended") this.#become("connecting");
  }

  /** @param {BlackbeardError} failure */
  close(failure) {
    this.failure ??= failure;
    this.#link.close();
    this.#outbox.rejectAll(this.failure);
    this.#become("closed");
  }

  /** @param {Look & Pick<ClientOptions, "inbox" | "client">} fields */
  async #greet(fields) {
    const greeting = ++this.#greetings;
    const token = (await this.identity.token) ?? undefined;
    if (greeting !== this.#greetings) return;
    this.#said = fields;
    this.#link.send({ ...HELLO, id: "hello", token, ...fields });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if ("now" in message && message.now) this.#clockOffset = message.now - performance.now();
    if (message.type === "update") this.#handlers.updated(message);
    else if (message.type === "welcome") this.#beWelcomed(message);
    else if (message.type === "inbox") this.#handlers.told(message);
    else if (message.type === "ok") this.#outbox.settle(message);
    else if (message.type === "error") {
      if (message.re === "hello") this.#beRefused(message);
      else if (message.re != null) this.#outbox.settle(message);
      else if (message.table) this.#handlers.troubled(message.table, new BlackbeardError(message));
    }
  }

  /** @param {Welcome} welcome */
  #beWelcomed(welcome) {
    this.welcome = welcome;
    this.#look = {};
    this.identity.keep(welcome.token);
    if (welcome.re !== "hello") return this.#outbox.settle(welcome);
    this.#outbox.resume(this.#handlers.welcomed);
    this.#become("online");
  }

  /** @param {ErrorMessage} refusal */
  async #beRefused(refusal) {
    // An earlier server, as in a rolling upgrade, refuses by name a field that it does not know.
    const unknown = refusal.field === "inbox" || refusal.message.startsWith("There is no field");
    const known = Object.entries(this.#said).filter(([name]) => name !== refusal.field);
    if (unknown && known.length < Object.keys(this.#said).length) {
      return this.#greet(Object.fromEntries(known));
    }
    const error = new BlackbeardError(refusal);
    const greeting = this.#greetings;
    const hopeful = ["token_expired", "invalid_token"].includes(error.code)
      ? await this.identity.replace(error)
      : error.code === "internal" || error.retryAfterMs !== null;
    if (!hopeful) this.close(error);
    else if (greeting === this.#greetings && !this.failure && this.status !== "suspended") {
      this.#link.retry(undefined, error.retryAfterMs ?? 0);
    }
  }

  /** @param {number} [code] */
  #lose(code) {
    if (code === FRAME_TOO_BIG) {
      const message = "A request was larger than the server reads.";
      const error = new BlackbeardError({ code: "invalid_request", message });
      // If it was none of them, it was the hello, and every later one would be the same.
      if (!this.#outbox.rejectLargest(error)) return this.close(error);
    }
    this.#outbox.hold();
    this.#become("reconnecting");
  }

  /** @param {Status} status */
  #become(status) {
    if (this.status === status || this.status === "closed") return;
    this.status = status;
    this.#handlers.changed(status);
  }
}
