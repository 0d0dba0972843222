/** @import { ClientMessage, DeltaUpdate, ErrorMessage, Inbox, ServerMessage, Update, Welcome } from "./protocol.js" */
/** @import { Sending } from "./outbox.js" */
/** @import { TokenStorage } from "./token-store.js" */
import { plainId } from "./address.js";
import { BlackbeardError } from "./error.js";
import { Identity } from "./identity.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";

/** @typedef {"connecting" | "online" | "reconnecting" | "suspended" | "closed"} Status */

/**
 * @typedef {object} ClientOptions
 * @property {string} [name] Names a new guest, or renames a returning one.
 * @property {string} [token] From a lobby or an earlier visit. It comes before a stored one.
 * @property {TokenStorage} [storage] Where to keep the token between visits.
 * @property {string} [storageKey] Its key there. By default it is made from the server's address.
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
 */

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
  #name;
  #wantsInbox;
  /** @type {true | undefined} Whether this socket asks for the inbox. */
  #inbox;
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
    this.#name = options.name;
    this.#wantsInbox = options.inbox || undefined;
    this.identity = new Identity(url, options);
    const hinted = options.table ? `${url}?table=${plainId(options.table)}` : url;
    this.#link = new Link(() => new Socket(hinted), options.timeoutMs, {
      opened: () => this.#greet(this.#wantsInbox),
      received: (message) => this.#receive(message),
      lost: (code) => this.#lose(code),
    });
    this.#outbox = new Outbox(this.#link, options.timeoutMs);
    this.#link.open();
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
   * @param {string} [name]
   */
  async greetAgain(signal, name) {
    const token = (await this.identity.token) ?? undefined;
    await this.send({ ...HELLO, inbox: this.#inbox, token, name }, { signal });
  }

  /**
   * Goes on with the token that `next` gives. Till then no socket shows the old one.
   * @param {Promise<string>} next
   */
  async exchangeToken(next) {
    const exchanged = this.identity.exchange(next);
    if (!this.failure && this.status !== "suspended") {
      this.#link.close();
      this.#link.open();
      this.#lose();
    }
    await exchanged;
  }

  suspend() {
    this.#link.close();
    this.#outbox.hold();
    this.#become("suspended");
  }

  resume() {
    if (this.status === "suspended") this.#become("connecting");
    if (!this.failure) this.#link.open();
  }

  /** @param {BlackbeardError} failure */
  close(failure) {
    this.failure ??= failure;
    this.#link.close();
    this.#outbox.rejectAll(this.failure);
    this.#become("closed");
  }

  /** @param {true} [inbox] */
  async #greet(inbox) {
    const greeting = ++this.#greetings;
    const token = (await this.identity.token) ?? undefined;
    if (greeting !== this.#greetings) return;
    this.#inbox = inbox;
    this.#link.send({ ...HELLO, id: "hello", inbox, token, name: this.#name });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "update" || message.type === "pong") {
      this.#clockOffset = message.now - performance.now();
    }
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
    this.#name = undefined;
    this.identity.keep(welcome.token);
    if (welcome.re !== "hello") return this.#outbox.settle(welcome);
    this.#outbox.resume(this.#handlers.welcomed);
    this.#become("online");
  }

  /** @param {ErrorMessage} refusal */
  async #beRefused(refusal) {
    // A server from before the inbox, as in a rolling upgrade, refuses the field by name.
    if (refusal.field === "inbox" && this.#inbox) return this.#greet();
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
