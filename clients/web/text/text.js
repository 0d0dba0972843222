// The player's language, and texts, numbers and times in it.

import { device } from "../device/storage.js";
import { de } from "./de.js";
import { en } from "./en.js";

/** @typedef {keyof typeof en} Key */
/** @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }} Text */

/** @type {Record<"en" | "de", Record<Key, Text>>} */
export const CATALOGUE = { en, de };

let current = preferred();

function preferred() {
  const wishes = [device.get("language") ?? "", ...navigator.languages];
  const codes = wishes.map((tag) => tag.split("-")[0].toLowerCase());
  return codes.find((code) => Object.hasOwn(CATALOGUE, code)) ?? "en";
}

export const language = () => current;

/** @param {string} code */
export function setLanguage(code) {
  device.set("language", code);
  current = preferred();
}

/**
 * The functions that word a catalogue. A folder that is loaded when needed brings its own:
 * `export const CATALOGUE = { en, de }` and `export const { t } = wording(CATALOGUE)`.
 * @template {string} Name
 * @param {{ en: Record<Name, Text> } & Record<string, Record<Name, Text>>} catalogue
 */
export function wording(catalogue) {
  /**
   * A text in pieces, with a value for each `{placeholder}`. `count` picks the plural form.
   * @template Value
   * @param {Name} key
   * @param {Record<string, Value>} values
   */
  function pieces(key, values) {
    /** @type {Text} */
    const text = catalogue[current][key];
    const form =
      typeof text === "string"
        ? text
        : (text[new Intl.PluralRules(current).select(Number(values.count))] ?? text.other);
    return form.split(/\{(\w+)\}/).map((piece, index) => (index % 2 ? values[piece] : piece));
  }

  /**
   * @param {Name} key
   * @param {Record<string, string | number>} [values]
   */
  const t = (key, values = {}) => pieces(key, values).join("");

  /**
   * The text for a value that the server chose, or nothing for one that a later server added.
   * @param {string} key
   * @param {Record<string, string | number>} [values]
   */
  const known = (key, values) =>
    Object.hasOwn(catalogue.en, key) ? t(/** @type {Name} */ (key), values) : undefined;

  return { pieces, t, known };
}

export const { pieces, t, known } = wording(CATALOGUE);

/**
 * @param {number} value
 * @param {Intl.NumberFormatOptions} [options]
 */
export const number = (value, options) => new Intl.NumberFormat(current, options).format(value);

/** @param {string[]} items */
export const list = (items) => new Intl.ListFormat(current).format(items);

/**
 * @param {number} ms
 * @param {"short" | "long"} [unitDisplay]
 */
export function duration(ms, unitDisplay = "short") {
  const [count, unit] = inUnits(Math.max(0, ms));
  return number(count, { style: "unit", unit, unitDisplay });
}

/** @param {number} ms As a clock shows it, which takes less room than any unit. */
export function countdown(ms) {
  const seconds = Math.ceil(ms / 1000);
  if (seconds > 3600) return duration(ms);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {number} ms How long ago. */
export function ago(ms) {
  const [count, unit] = inUnits(ms < 60_000 ? 0 : ms);
  return new Intl.RelativeTimeFormat(current, { numeric: "auto" }).format(-count, unit);
}

/**
 * @param {number} ms
 * @returns {[number, "second" | "minute" | "hour" | "day"]}
 */
function inUnits(ms) {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return [seconds, "second"];
  if (seconds < 7200) return [Math.round(seconds / 60), "minute"];
  if (seconds < 172_800) return [Math.round(seconds / 3600), "hour"];
  return [Math.round(seconds / 86_400), "day"];
}
