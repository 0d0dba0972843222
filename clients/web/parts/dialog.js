/** @import { Action } from "./controls.js" */
/** @import { Child } from "./dom.js" */
import { t } from "../text/text.js";
import { button, tool } from "./controls.js";
import { h } from "./dom.js";
import { followDialog } from "./notices.js";

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function openDialog(title, ...content) {
  closeDialog();
  const close = tool("close", t("close"), closeDialog);
  const heading = h("div", { class: "heading" }, h("h2", {}, title), close);
  const dialog = h("dialog", { class: "parchment", "aria-label": title }, heading, ...content);
  dialog.addEventListener("close", () => {
    followDialog();
    dialog.remove();
  });
  dialog.addEventListener("click", ({ target, x, y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  document.body.appendChild(dialog).showModal();
  followDialog();
  return dialog;
}

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  followDialog();
}

/**
 * Asks before something that cannot be undone.
 * @param {{ title: string, text: string, yes: string, no?: string }} words
 * @param {Action} action
 */
export function confirm({ title, text, yes, no = t("cancel") }, action) {
  const choices = [button(no, closeDialog), button(yes, action, "primary")];
  openDialog(title, h("p", {}, text), h("div", { class: "row" }, choices));
}

/**
 * An action that closes its dialog once it has succeeded.
 * @param {Action} action
 * @returns {Action}
 */
export const thenClose = (action) => async (call) => {
  await action(call);
  if (!call.signal.aborted) closeDialog();
};
