/** @import { Child } from "../parts/dom.js" */
import { fill, h } from "../parts/dom.js";

/** @typedef {Child | Child[]} Content */
/** @typedef {{ title: Content, actions?: Child[], panels: Child[] }} Screen */

/**
 * In UTC, as the logs are.
 * @param {number | null} at
 */
export const time = (at) =>
  at !== null && h("time", {}, new Date(at).toISOString().slice(0, 19).replace("T", " "));

/**
 * @param {Record<string, string>} place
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

/** @param {{ id: string, name: string }} player */
export const playerLink = ({ id, name }) => link({ player: id }, isolated(name));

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
 * @param {string} caption
 * @param {string[]} columns
 * @param {Content[][]} rows
 * @param {string} [ifEmpty]
 */
export function grid(caption, columns, rows, ifEmpty) {
  if (!rows.length) return h("p", { class: "muted" }, ifEmpty);
  const heads = columns.map((column) => h("th", { scope: "col", class: "caption" }, column));
  const cells = rows.map((row) => row.map((cell) => h("td", {}, cell)));
  const lines = cells.map((row) => h("tr", {}, row));
  const table = h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines));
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
export const older = (place, after) =>
  after !== null && h("p", {}, link({ ...Object.fromEntries(place), after }, "Older"));

/**
 * A button that asks first, and shows the screen afresh once it has acted.
 * @param {string} verb
 * @param {Content[]} question
 * @param {() => Promise<unknown>} act
 */
export function action(verb, question, act) {
  function open() {
    const problem = h("p", { class: "problem", role: "alert" });
    const yes = h("button", { class: "button primary" }, verb);
    const no = h("button", { type: "button", class: "button", autofocus: true }, "Cancel");
    const form = h("form", {}, ...question, problem, h("div", { class: "row" }, no, yes));
    const dialog = h("dialog", { class: "parchment", "aria-label": verb }, h("h2", {}, verb), form);
    no.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      yes.disabled = true;
      try {
        await act();
        dispatchEvent(new Event("refresh"));
      } catch (error) {
        fill(problem, /** @type {Error} */ (error).message);
        yes.disabled = false;
      }
    });
    document.body.appendChild(dialog).showModal();
  }
  return h("button", { type: "button", class: "button", onclick: open }, verb);
}
