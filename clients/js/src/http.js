/** @import { Patience } from "./patience.js" */
import { BlackbeardError } from "./error.js";
import { patiently, pause } from "./patience.js";

/**
 * @typedef {object} Call
 * @property {string} [method]
 * @property {Record<string, string | number | null | undefined>} [query]
 * @property {object} [body]
 * @property {string | null} [token]
 * @property {string} [key] Its `Idempotency-Key`.
 */

const POLL_MS = 1000;

/** The answer is still being worked out. */
class NotYet {
  /** @param {number} waitMs */
  constructor(waitMs) {
    this.waitMs = waitMs;
  }
}

/** The server's HTTP routes. A call is made once: whether to try again is the app's choice. */
export class Http {
  #base;
  #timeoutMs;

  /**
   * @param {string} base
   * @param {number} timeoutMs
   */
  constructor(base, timeoutMs) {
    this.#base = base;
    this.#timeoutMs = timeoutMs;
  }

  /**
   * @param {string} path
   * @param {Call} call
   * @param {Patience} [patience]
   * @returns {Promise<any>}
   */
  ask(path, call, patience = {}) {
    const timeoutMs = patience.timeoutMs ?? this.#timeoutMs;
    return patiently(patience, async (signal) => {
      for (;;) {
        const answer = await patiently({ signal, timeoutMs }, (abort) =>
          this.#fetch(path, call, abort),
        );
        if (!(answer instanceof NotYet)) return answer;
        await pause(answer.waitMs);
      }
    });
  }

  /**
   * @param {string} path
   * @param {Call} call
   * @param {AbortSignal} signal
   */
  async #fetch(path, { method = "GET", query = {}, body, token, key }, signal) {
    const url = this.#base + path;
    const search = Object.entries(query)
      .flatMap(([name, value]) =>
        value || value === 0 ? `${name}=${encodeURIComponent(value)}` : [],
      )
      .join("&");
    const headers = {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(key && { "Idempotency-Key": key }),
      ...(body && { "Content-Type": "application/json" }),
    };
    let response, answer;
    try {
      const request = { method, headers, body: JSON.stringify(body), signal };
      response = await fetch(search ? `${url}?${search}` : url, request);
      if (response.status === 204) return;
      if (response.status === 202) {
        return new NotYet(Number(response.headers.get("Retry-After")) * 1000 || POLL_MS);
      }
      answer = await response.json();
    } catch {
      throw new BlackbeardError({ code: "unreachable", message: `No JSON came from ${url}.` });
    }
    if (response.ok) return answer;
    // A gateway in front of a dead server may have JSON of its own.
    const message = `${url} answered ${response.status}, but not as a Blackbeard server does.`;
    throw new BlackbeardError(
      typeof answer?.code === "string" ? answer : { code: "unreachable", message },
    );
  }
}
