/** @import { Child } from "../parts/dom.js" */
import { drawing } from "../parts/art.js";
import { backLink, button, link } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { setTitle } from "../parts/notices.js";
import { HOME } from "../routes.js";
import { explain } from "../text/errors.js";
import { t } from "../text/text.js";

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

/**
 * A screen one step from home.
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function showPage(title, ...content) {
  setTitle(title);
  const bar = h("header", { class: "bar" }, backLink(t("home"), HOME), h("h1", {}, title));
  show(h("div", { class: "subpage" }, bar, ...content));
}

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export const panel = (title, ...content) =>
  h("section", { class: "parchment", "aria-label": title }, h("h2", {}, title), ...content);

/** @param {HTMLElement} [wayOut] It shows if the wait is long. */
export function showLoading(wayOut) {
  setTitle();
  const title = h("h1", { class: "unseen" }, t("loading"));
  show(h("div", { class: "page waiting" }, title, drawing("rose", "loading"), wayOut));
}

/**
 * @param {unknown} error
 * @param {HTMLElement} [wayOut]
 */
export function showFailure(error, wayOut = link(t("home"), HOME, "primary")) {
  const retry = button(t("retry"), () => location.reload());
  const text = h("p", { role: "alert" }, explain(error));
  showNotice(t("failure"), text, h("div", { class: "row" }, retry, wayOut));
}

/** For a framed seat whose lobby named nowhere to go. */
export const showFarewell = () => showNotice(t("farewell"), h("p", {}, t("farewell.text")));

/**
 * @param {string} title
 * @param {HTMLElement[]} content
 */
function showNotice(title, ...content) {
  setTitle();
  const notice = h("div", { class: "parchment notice" }, h("h1", {}, title), content);
  show(h("div", { class: "page" }, notice));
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
