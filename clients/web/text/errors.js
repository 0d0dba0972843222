// Errors are worded by their reason, or else their code. The server's own message is for developers.

/** @import { Key } from "./text.js" */
import { BlackbeardError } from "../../js/src/index.js";
import { known, language, t } from "./text.js";

/** An error whose message is for the player. */
export class Worded extends Error {}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Worded) return error.message;
  if (error instanceof BlackbeardError) {
    if (error.code === "banned" && error.until) {
      const style = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });
      return t("error.bannedUntil", {
        time: new Date(error.until).toLocaleString(language(), style),
      });
    }
    const exact = known(`reason.${error.reason}`);
    if (exact) return exact;
    if (error.field === "name") return t("error.name");
    return known(`error.${error.code}`) ?? t("error.other");
  }
  reportError(error);
  return t("error.other");
}

/**
 * A `catch` handler, for a request at which some codes mean something more exact. A reason that
 * has a text is more exact still.
 * @param {Record<string, Key>} keys By code.
 * @returns {(error: BlackbeardError) => never}
 */
export const reword = (keys) => (error) => {
  const vague = Object.hasOwn(keys, error.code) && !known(`reason.${error.reason}`);
  throw vague ? new Worded(t(keys[error.code])) : error;
};
