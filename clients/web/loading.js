// Code and styles that are fetched when they are first needed.

import { Worded } from "./text/errors.js";
import { t } from "./text/text.js";

/** Every screen and dialog but Home may use these. */
const SHARED = ["styles/sheets.css", "styles/avatar.css"];

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Gives a module once its styles apply too: `await load(import("./x.js"), "styles/x.css")`.
 * @template Module
 * @param {Promise<Module>} module
 * @param {string[]} styles Paths from this folder. A later one overrides an earlier one.
 */
export async function load(module, ...styles) {
  try {
    return (await Promise.all([module, ...[...SHARED, ...styles].map(addStyles)]))[0];
  } catch (error) {
    // A browser remembers that an import failed, and after an upgrade it may not fit the rest.
    console.warn(error);
    throw new Worded(t("error.loading"));
  }
}

/** @param {string} path */
function addStyles(path) {
  if (!sheets.has(path)) {
    const href = new URL(path, import.meta.url).href;
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    sheets.set(path, new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
    document.head.append(link);
  }
  return sheets.get(path);
}
