/** @import { Link } from "./link.js" */
/** @import { ClientMessage, ErrorMessage, Ok, Welcome } from "./protocol.js" */
import { BlackbeardError } from "./error.js";

/**
 * @typedef {object} Pending
 * @property {ClientMessage & { id: number }} request
 * @property {(table: string) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {ReturnType<typeof setTimeout>} [timer]
 * @property {boolean} [overruled] A later request says otherwise, so this is not sent again.
 */

/** Requests that set something, by what they set. Only the newest word on each counts. */
const SETTINGS = new Map([
  ["autopilot", "autopilot"],
  ["watch", "watching"],
  ["unwatch", "watching"],
]);

/** Keeps each request until it has its reply, and sends it again as often as that takes. */
export class Outbox {
  #link;
  #timeoutMs;
  /** @type {Map<unknown, Pending>} */
  #pending = new Map();
  #nextId = 1;
  #flowing = false;

  /**
   * @param {Link} link
   * @param {number} timeoutMs
   */
  constructor(link, timeoutMs) {
    this.#link = link;
    this.#timeoutMs = timeoutMs;
  }

  /**
   * @param {ClientMessage} request
   * @returns {Promise<string>} The table that the `ok` named.
   */
  send(request) {
    for (const earlier of this.#pending.values()) {
      earlier.overruled ||= setTheSame(earlier.request, request);
    }
    return new Promise((resolve, reject) => {
      const pending = { request: { ...request, id: this.#nextId++ }, resolve, reject };
      this.#pending.set(pending.request.id, pending);
      if (this.#flowing) this.#transmit(pending);
      else if (request.type === "emote") this.#drop(pending);
    });
  }

  /** @param {Ok | Welcome | ErrorMessage} reply */
  settle(reply) {
    const pending = this.#pending.get(reply.re);
    if (!pending) return;
    clearTimeout(pending.timer);
    if (reply.type !== "error") {
      this.#pending.delete(reply.re);
      pending.resolve(reply.type === "ok" ? reply.table : "");
    } else if (reply.retry_after_ms == null || pending.request.type === "emote") {
      this.#pending.delete(reply.re);
      pending.reject(new BlackbeardError(reply));
    } else {
      pending.timer = setTimeout(() => this.#transmit(pending), reply.retry_after_ms);
    }
  }

  /**
   * Sends all that is unanswered on a new connection.
   * @param {() => void} first Sends what must go before that.
   */
  resume(first) {
    const unanswered = [...this.#pending.values()];
    this.#flowing = true;
    first();
    for (const pending of unanswered) this.#transmit(pending);
  }

  /** Holds requests until the next connection. An emote could show twice, so it is dropped. */
  hold() {
    this.#flowing = false;
    for (const pending of this.#pending.values()) {
      clearTimeout(pending.timer);
      if (pending.request.type === "emote") this.#drop(pending);
    }
  }

  /** @param {Error} error */
  rejectAll(error) {
    for (const { timer, reject } of this.#pending.values()) {
      clearTimeout(timer);
      reject(error);
    }
    this.#pending.clear();
  }

  /** @param {Pending} pending */
  #transmit(pending) {
    if (pending.overruled) return this.#drop(pending);
    pending.timer = setTimeout(() => this.#link.retry(), this.#timeoutMs);
    this.#link.send(pending.request);
  }

  /** @param {Pending} pending */
  #drop({ request, resolve }) {
    this.#pending.delete(request.id);
    resolve("table" in request ? request.table : "");
  }
}

/**
 * @param {ClientMessage} one
 * @param {ClientMessage} other
 */
function setTheSame(one, other) {
  if (!("table" in one && "table" in other) || one.table !== other.table) return false;
  return SETTINGS.has(one.type) && SETTINGS.get(one.type) === SETTINGS.get(other.type);
}
