/** @import { ClientMessage, DeltaUpdate, ErrorMessage, ServerMessage, Update, Welcome } from "./protocol.js" */
import { BlackbeardError } from "./error.js";
import { Link } from "./link.js";
import { Outbox } from "./outbox.js";

/** @typedef {"connecting" | "online" | "reconnecting" | "suspended" | "closed"} Status */

/**
 * @typedef {object} TokenStorage `localStorage` and React Native's `AsyncStorage` both fit.
 * @property {(key: string) => string | null | Promise<string | null>} getItem
 * @property {(key: string, value: string) => unknown} setItem
 */

/**
 * @typedef {object} ClientOptions
 * @property {string} [name] Names a new guest, or renames a returning one.
 * @property {string} [token] From a lobby or an earlier visit. It comes before a stored one.
 * @property {TokenStorage} [storage] Where to keep the token between visits.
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
  #options;
  #handlers;
  #link;
  #outbox;
  #storageKey;
  #name;
  /** @type {Promise<string | null>} */
  #token;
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
    this.#options = options;
    this.#handlers = handlers;
    this.#name = options.name;
    this.#storageKey = `blackbeard.token.${url}`;
    this.#token = this.#loadToken();
    this.#link = new Link(() => new Socket(url), options.timeoutMs, {
      opened: () => this.#greet(),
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

  /** @param {ClientMessage} request */
  send(request) {
    return this.failure ? Promise.reject(this.failure) : this.#outbox.send(request);
  }

  /**
   * Says hello again, for a fresh welcome.
   * @param {string} [name]
   */
  async greetAgain(name) {
    await this.send({ ...HELLO, token: this.welcome?.token, name });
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

  async #greet() {
    const greeting = ++this.#greetings;
    const token = (await this.#token) ?? undefined;
    if (greeting !== this.#greetings) return;
    this.#link.send({ ...HELLO, id: "hello", token, name: this.#name });
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "update" || message.type === "pong") {
      this.#clockOffset = message.now - performance.now();
    }
    if (message.type === "update") this.#handlers.updated(message);
    else if (message.type === "welcome") this.#beWelcomed(message);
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
    this.#token = Promise.resolve(welcome.token);
    this.#storeToken(welcome.token);
    if (welcome.re !== "hello") return this.#outbox.settle(welcome);
    this.#outbox.resume(this.#handlers.welcomed);
    this.#become("online");
  }

  /** @param {ErrorMessage} refusal */
  #beRefused(refusal) {
    const error = new BlackbeardError(refusal);
    const { refreshToken } = this.#options;
    if (refreshToken && ["token_expired", "invalid_token"].includes(error.code)) {
      // If the hook fails, the old token is refused again and the hook gets another try.
      const old = this.#token;
      this.#token = (async () => refreshToken(error))().catch(() => old);
    } else if (refusal.retry_after_ms == null) {
      return this.close(error);
    }
    this.#link.retry();
  }

  /** @param {number} [code] */
  #lose(code) {
    if (code === FRAME_TOO_BIG) {
      const message = "A request was larger than the server reads.";
      this.#outbox.rejectAll(new BlackbeardError({ code: "invalid_request", message }));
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

  // Storage may be full or forbidden. The player then has the token for this visit only.

  async #loadToken() {
    try {
      return (
        this.#options.token ?? (await this.#options.storage?.getItem(this.#storageKey)) ?? null
      );
    } catch {
      return null;
    }
  }

  /** @param {string} token */
  async #storeToken(token) {
    try {
      await this.#options.storage?.setItem(this.#storageKey, token);
    } catch {}
  }
}
