/** @import { Child } from "./dom.js" */
import { explain } from "../words.js";
import { icon } from "./art.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";

/**
 * Runs a control's action one at a time, and tells the player if it fails.
 * @param {Element | null} control
 * @param {() => unknown} action
 */
export async function attempt(control, action) {
  if (control?.hasAttribute("aria-busy")) return;
  control?.setAttribute("aria-busy", "true");
  try {
    await action();
  } catch (error) {
    toast(explain(error));
  } finally {
    control?.removeAttribute("aria-busy");
  }
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} action
 * @param {string} [look]
 */
export function button(label, action, look = "") {
  const element = h("button", { type: "button", class: `button ${look}` }, label);
  element.addEventListener("click", () => attempt(element, action));
  return element;
}

/**
 * A button that shows an icon.
 * @param {string} symbol
 * @param {string} label
 * @param {() => unknown} action
 */
export function tool(symbol, label, action) {
  const attributes = { type: "button", class: "tool", "aria-label": label, title: label };
  const element = h("button", attributes, icon(symbol));
  element.addEventListener("click", () => attempt(element, action));
  return element;
}

/**
 * @param {() => unknown} action
 * @param {string} look
 * @param {(Child | Child[])[]} children
 */
export function form(action, look, ...children) {
  const element = h("form", { class: look }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(event.submitter, action);
  });
  return element;
}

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
