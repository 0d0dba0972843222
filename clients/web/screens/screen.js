import { drawing } from "../parts/art.js";
import { fill, h } from "../parts/dom.js";
import { setTitle } from "../parts/notices.js";
import { HOME } from "../routes.js";
import { explain } from "../words.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

/**
 * Replaces the screen, and takes a screen reader to its heading.
 * @param {HTMLElement} screen
 */
export function show(screen) {
  fill(main, screen);
  scrollTo(0, 0);
  const heading = screen.querySelector("h1");
  heading?.setAttribute("tabindex", "-1");
  heading?.focus({ preventScroll: true });
}

export function showLoading() {
  setTitle();
  show(h("div", { class: "page" }, drawing("rose", "loading")));
}

/** @param {unknown} error */
export function showFailure(error) {
  setTitle();
  const home = h("a", { class: "button primary", href: HOME }, "Home");
  const words = [h("h1", {}, "Run aground"), h("p", { role: "alert" }, explain(error))];
  show(h("div", { class: "page" }, h("div", { class: "parchment notice" }, words, home)));
}

/**
 * Calls `action` every so often, until the screen is left.
 * @param {number} ms
 * @param {AbortSignal} signal
 * @param {() => void} action
 */
export function every(ms, signal, action) {
  const timer = setInterval(action, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
}
