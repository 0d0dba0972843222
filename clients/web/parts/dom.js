/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Makes an element. A string among the children is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] `onclick` listens, and `--x` sets a CSS variable.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {any} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces an element's children.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const present = children.flat().filter((child) => child !== false && child != null);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
  return parent;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills an element only if what it shows has changed, which spares its focus and animations.
 * @param {Element} parent
 * @param {unknown} data All that the children depend on.
 * @param {() => Child | Child[]} draw
 */
export function refill(parent, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(parent) !== key) fill(parent, draw());
  drawnFrom.set(parent, key);
}

/** @param {(string | false | null | undefined)[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");
