/** @import { Problem } from "./protocol.js" */

/** A refusal from the server, or the library's own `unreachable` or `closed`. */
export class BlackbeardError extends Error {
  /** @param {Pick<Problem, "code" | "message"> & Partial<Problem>} problem */
  constructor({ code, message, field = null }) {
    super(message);
    this.name = "BlackbeardError";
    /** For programs. A later server may add codes. */
    this.code = code;
    /** The dotted path of the field at fault, if any. */
    this.field = field;
  }
}
