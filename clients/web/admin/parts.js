/** @import { Child } from "../parts/dom.js" */
import { h } from "../parts/dom.js";

/** @typedef {Child | Child[]} Content */
/** @typedef {{ title: Content, actions?: Child[], panels: Child[] }} Screen */
/** @typedef {Record<string, string>} Place What follows the `#` in the address. */

/**
 * As in the logs.
 * @param {number} at
 */
export const utc = (at) => new Date(at).toISOString().slice(0, -5).replace("T", " ");

/** @param {number | null} at */
export const time = (at) => at !== null && h("time", {}, utc(at));

/**
 * @param {Place} place
 * @param {Content} label
 */
export const link = (place, label) => h("a", { href: `#${new URLSearchParams(place)}` }, label);

/** @param {string} table */
export const tableLink = (table) => link({ table }, h("code", {}, table));

/**
 * A user's text, which cannot turn the text around it right to left.
 * @param {string} text
 */
export const isolated = (text) => h("bdi", {}, text);

/** @typedef {{ id: string, name: string | null, erased_at?: number | null }} Person */

/** @param {Person} player */
export const nameOf = ({ name, erased_at }) =>
  name ?? (erased_at ? "Deleted player" : "No name is kept");

/**
 * With the start of their id, which tells namesakes apart.
 * @param {Person} player
 */
export const playerLink = (player) =>
  h(
    "span",
    {},
    link({ player: player.id }, isolated(nameOf(player))),
    " ",
    h("code", { class: "muted" }, player.id.slice(0, 8)),
  );

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/**
 * Leaves out what has no value.
 * @param {Child[]} items
 * @param {string} [separator]
 */
export const joined = (items, separator = " ") =>
  items.filter(Boolean).flatMap((item, index) => (index ? [separator, item] : [item]));

/** @param {Content[]} content */
export const note = (...content) => h("p", { class: "muted" }, ...content);

/**
 * @param {string} text
 * @param {"good" | "bad" | ""} [mood]
 */
export const badge = (text, mood = "") => h("span", { class: `status ${mood}` }, text);

/**
 * @param {string} title
 * @param {Content[]} content
 */
export const panel = (title, ...content) =>
  h("section", { class: "parchment", "aria-label": title }, h("h2", {}, title), ...content);

/**
 * On a phone, a row of over three columns is set out as a card.
 * @param {string} caption
 * @param {string[]} columns
 * @param {Content[][]} rows
 * @param {string} [ifEmpty]
 */
export function grid(caption, columns, rows, ifEmpty) {
  if (!rows.length) return note(ifEmpty);
  const heads = columns.map((column) => h("th", { scope: "col", class: "caption" }, column));
  const cells = rows.map((row) =>
    row.map((cell, at) => h("td", { "data-column": columns[at] }, cell)),
  );
  const lines = cells.map((row) => h("tr", {}, row));
  const table = h(
    "table",
    { class: columns.length > 3 && "wide" },
    h("thead", {}, h("tr", {}, heads)),
    h("tbody", {}, lines),
  );
  return h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": caption }, table);
}

/**
 * Leaves out what has no value.
 * @param {Record<string, Content>} values
 */
export function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value || value === 0);
  const fact = (/** @type {[string, Content]} */ [name, value]) =>
    h("div", {}, h("dt", { class: "caption" }, name), h("dd", {}, value));
  return h("dl", { class: "facts" }, known.map(fact));
}

/**
 * A link to the page after this one, if there is one.
 * @param {URLSearchParams} place
 * @param {string | null} after
 */
export const onward = (place, after, label = "Older") =>
  after !== null && h("p", {}, link({ ...Object.fromEntries(place), after }, label));

/**
 * Links that narrow a list to one status.
 * @param {string} list
 * @param {string[]} statuses
 * @param {string} chosen
 */
export function filters(list, statuses, chosen) {
  const links = ["", ...statuses].map((status) => {
    const filter = link({ [list]: status }, status || "all");
    if (status === chosen) filter.ariaCurrent = "true";
    return filter;
  });
  return h("nav", { class: "filters", "aria-label": "Status" }, links);
}
