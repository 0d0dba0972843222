/** @import { Problem } from "./protocol.js" */

/**
 * A refusal from the server, or the library's own `unreachable`, `cancelled`, `closed` or
 * `storage_error`.
 */
export class BlackbeardError extends Error {
  /** @param {Pick<Problem, "code" | "message"> & Partial<Problem>} problem */
  constructor({ code, message, field = null, retry_after_ms = null, reason = null, until = null }) {
    super(message);
    this.name = "BlackbeardError";
    /** For programs. A later server may add codes. */
    this.code = code;
    /** Which of the causes under that code it was, for an app to translate. */
    this.reason = reason;
    /** With `banned`: when the ban ends, if it does. */
    this.until = until;
    /** The dotted path of the field at fault, if any. */
    this.field = field;
    /** Set if the same request is worth making again, after that long. */
    this.retryAfterMs = retry_after_ms;
  }
}
