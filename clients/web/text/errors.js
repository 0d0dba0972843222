// Errors are worded by their code. The server's own message is for developers.

/** @import { Key } from "./text.js" */
import { BlackbeardError } from "../../js/src/index.js";
import { known, t } from "./text.js";

/** An error whose message is for the player. */
export class Worded extends Error {}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Worded) return error.message;
  if (error instanceof BlackbeardError) {
    if (error.field === "name") return t("error.name");
    return known(`error.${error.code}`) ?? t("error.other");
  }
  reportError(error);
  return t("error.other");
}

/**
 * A `catch` handler, for a request at which some codes mean something more exact.
 * @param {Record<string, Key>} keys By code.
 * @returns {(error: BlackbeardError) => never}
 */
export const reword = (keys) => (error) => {
  throw Object.hasOwn(keys, error.code) ? new Worded(t(keys[error.code])) : error;
};
