/** @import { Link } from "./link.js" */
/** @import { ClientMessage, ErrorMessage, Ok, Welcome } from "./protocol.js" */
import { plainId } from "./address.js";
import { BlackbeardError } from "./error.js";

/**
 * @typedef {object} Sending
 * @property {AbortSignal} [signal] Withdraws the request. One that is on its way still gets its reply.
 * @property {boolean} [first] Puts it before all that waits to be sent.
 */

/**
 * @typedef {object} Pending
 * @property {ClientMessage & { id: number }} request
 * @property {string[]} lanes
 * @property {"queued" | "sent" | "resting"} state It rests while it waits out `retry_after_ms`.
 * @property {AbortSignal} [signal]
 * @property {(reply: Ok | null) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {ReturnType<typeof setTimeout>} [timer]
 */

/** These may lead to, or away from, a table that another of them names. */
const MOVES = ["quick_match", "rematch", "leave_table", "unwatch"];

/**
 * Keeps each request until it has its reply, and sends it again as often as that takes.
 * Requests that share a lane go one at a time, so that a retry never overtakes a later one.
 */
export class Outbox {
  #link;
  #timeoutMs;
  /** @type {Pending[]} */
  #pending = [];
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
   * @param {ClientMessage} message
   * @param {Sending} sending
   * @returns {Promise<Ok | null>} Null for a `welcome`, or if the request was dropped.
   */
  send(message, { signal, first }) {
    return new Promise((resolve, reject) => {
      if (signal?.aborted || (message.type === "emote" && !this.#flowing)) return resolve(null);
      const request = { ...message, id: this.#nextId++ };
      /** @type {Pending} */
      const pending = {
        request,
        lanes: lanesOf(request),
        state: "queued",
        signal,
        resolve,
        reject,
      };
      if (first) this.#pending.unshift(pending);
      else this.#pending.push(pending);
      signal?.addEventListener("abort", () => this.#flow());
      this.#flow();
    });
  }

  /** @param {Ok | Welcome | ErrorMessage} reply */
  settle(reply) {
    const pending = this.#pending.find(({ request }) => request.id === reply.re);
    if (!pending) return;
    clearTimeout(pending.timer);
    if (reply.type !== "error") {
      this.#remove(pending).resolve(reply.type === "ok" ? reply : null);
    } else if (reply.retry_after_ms == null || pending.request.type === "emote") {
      this.#remove(pending).reject(new BlackbeardError(reply));
    } else {
      pending.state = "resting";
      pending.timer = setTimeout(() => {
        pending.state = "queued";
        this.#flow();
      }, reply.retry_after_ms);
    }
    // Whoever awaits this reply may have a request to put first.
    Promise.resolve().then(() => this.#flow());
  }

  /**
   * Sends all that is unanswered on a new connection.
   * @param {() => void} first Adds what must go before that.
   */
  resume(first) {
    first();
    this.#flowing = true;
    this.#flow();
  }

  /** Holds requests until the next connection. An emote could show twice, so it is dropped. */
  hold() {
    this.#flowing = false;
    for (const pending of this.#pending.filter(({ state }) => state === "sent")) {
      clearTimeout(pending.timer);
      pending.state = "queued";
      if (pending.request.type === "emote") this.#remove(pending).resolve(null);
    }
    this.#flow();
  }

  /** @param {Error} error */
  rejectAll(error) {
    for (const pending of this.#pending) this.#remove(pending).reject(error);
  }

  /**
   * Fails the largest request that is on its way, and tells whether there is any.
   * @param {Error} error
   */
  rejectLargest(error) {
    /** @param {Pending} pending */
    const size = ({ request }) => JSON.stringify(request).length;
    const sent = this.#pending.filter(({ state }) => state === "sent");
    const [largest] = sent.sort((one, other) => size(other) - size(one));
    if (largest) this.#remove(largest).reject(error);
    return Boolean(largest);
  }

  #flow() {
    for (const pending of this.#pending) {
      if (pending.signal?.aborted && pending.state !== "sent") this.#remove(pending).resolve(null);
    }
    if (!this.#flowing) return;
    const busy = new Set(
      this.#pending.flatMap(({ state, lanes }) => (state === "sent" ? lanes : [])),
    );
    for (const pending of this.#pending) {
      const free = pending.state === "queued" && !pending.lanes.some((lane) => busy.has(lane));
      for (const lane of pending.lanes) busy.add(lane);
      if (!free) continue;
      pending.state = "sent";
      pending.timer = setTimeout(() => this.#link.retry(), this.#timeoutMs);
      this.#link.send(pending.request);
    }
  }

  /** @param {Pending} pending */
  #remove(pending) {
    clearTimeout(pending.timer);
    this.#pending = this.#pending.filter((other) => other !== pending);
    return pending;
  }
}

/**
 * What a request's order matters to.
 * @param {ClientMessage} request
 */
function lanesOf(request) {
  if (request.type === "emote" || request.type === "create_table") return [];
  const subject = "table" in request ? plainId(String(request.table)) : request.type;
  return MOVES.includes(request.type) ? [subject, "moves"] : [subject];
}
