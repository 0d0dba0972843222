import { BlackbeardError } from "./error.js";

/**
 * @typedef {object} Patience When to give a request up. It is then never sent, or sent again.
 * @property {AbortSignal} [signal] Fails it with `cancelled`.
 * @property {number} [timeoutMs] Fails it with `unreachable`.
 */

/** @param {number} delayMs */
export const pause = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));

/**
 * Runs `work` until it settles or patience runs out.
 * @template Value
 * @param {Patience} patience
 * @param {(signal: AbortSignal) => Promise<Value>} work Its signal aborts when it is given up.
 * @returns {Promise<Value>}
 */
export function patiently({ signal, timeoutMs }, work) {
  return new Promise((resolve, reject) => {
    const abort = new AbortController();
    /** @type {(code: string, message: string) => void} */
    const giveUp = (code, message) => {
      stop();
      reject(new BlackbeardError({ code, message }));
      abort.abort();
    };
    const cancel = () => giveUp("cancelled", "The request was cancelled.");
    const expire = () => giveUp("unreachable", "No Blackbeard server answered in time.");
    const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
    const stop = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    };
    if (signal?.aborted) return cancel();
    signal?.addEventListener("abort", cancel);
    work(abort.signal).then(resolve, reject).then(stop);
  });
}
