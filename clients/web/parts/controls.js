/** @import { Child } from "./dom.js" */
import { explain } from "../text/errors.js";
import { icon } from "./art.js";
import { h } from "./dom.js";
import { adrift, toast } from "./notices.js";

/** @typedef {{ signal: AbortSignal, timeoutMs: number }} Call What an action gives its requests. */
/** @typedef {(call: Call) => unknown} Action */

const PATIENCE_MS = 10_000;
const OFFLINE_PATIENCE_MS = 2500;

/**
 * Runs a control's action one at a time, and tells the player if it fails. Leaving the screen, or
 * closing the control's dialog, cancels it.
 * @param {Element | null} control
 * @param {Action} action
 */
export async function attempt(control, action) {
  if (control?.hasAttribute("aria-busy")) return;
  control?.setAttribute("aria-busy", "true");
  const wish = new AbortController();
  const cancel = () => wish.abort();
  const dialog = control?.closest("dialog");
  addEventListener("hashchange", cancel);
  dialog?.addEventListener("close", cancel);
  for (const client of adrift) client.resume();
  const timeoutMs = adrift.size || !navigator.onLine ? OFFLINE_PATIENCE_MS : PATIENCE_MS;
  try {
    await action({ signal: wish.signal, timeoutMs });
  } catch (error) {
    if (!wish.signal.aborted) toast(explain(error));
  } finally {
    removeEventListener("hashchange", cancel);
    dialog?.removeEventListener("close", cancel);
    control?.removeAttribute("aria-busy");
  }
}

/**
 * @param {Child | Child[]} label
 * @param {Action} action
 * @param {string} [look]
 */
export function button(label, action, look = "") {
  const element = h("button", { type: "button", class: `button ${look}` }, label);
  element.addEventListener("click", () => attempt(element, action));
  return element;
}

/**
 * A link that looks like a button.
 * @param {Child | Child[]} label
 * @param {string} href
 * @param {string} [look]
 */
export const link = (label, href, look = "") => h("a", { class: `button ${look}`, href }, label);

/**
 * A link that shows an arrow.
 * @param {string} label
 * @param {string} href
 */
export const backLink = (label, href) =>
  h("a", { class: "tool", href, "aria-label": label, title: label }, icon("back"));

/**
 * A button that shows an icon.
 * @param {string} symbol
 * @param {string} label
 * @param {Action} action
 */
export function tool(symbol, label, action) {
  const attributes = { type: "button", class: "tool", "aria-label": label, title: label };
  const element = h("button", attributes, icon(symbol));
  element.addEventListener("click", () => attempt(element, action));
  return element;
}

/**
 * @param {Action} action
 * @param {string} look
 * @param {(Child | Child[])[]} children
 */
export function form(action, look, ...children) {
  const element = h("form", { class: look }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(element.querySelector("button:not([type])"), action);
  });
  return element;
}

/**
 * The button that sends a form.
 * @param {string} label
 * @param {string} [look]
 */
export const submit = (label, look = "primary large") =>
  h("button", { class: `button ${look}` }, label);

/** @param {Record<string, unknown>} attributes */
export const textInput = (attributes) =>
  h("input", { type: "text", spellcheck: "false", autocomplete: "off", ...attributes });

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/**
 * @param {(number | [value: string | number, label: string])[]} choices
 * @param {string | number} chosen
 */
export function select(choices, chosen) {
  const options = choices.map((choice) => {
    const [value, label] = Array.isArray(choice) ? choice : [choice, choice];
    return h("option", { value, selected: value === chosen }, label);
  });
  return h("select", {}, options);
}

/**
 * @param {string} label
 * @param {boolean} checked
 */
export function checkbox(label, checked) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label", { class: "check" }, input, label) };
}
