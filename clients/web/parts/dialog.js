/** @import { Child } from "./dom.js" */
import { tool } from "./controls.js";
import { h } from "./dom.js";

/**
 * @param {string} title
 * @param {(Child | Child[])[]} content
 */
export function openDialog(title, ...content) {
  closeDialog();
  const heading = h("header", {}, h("h2", {}, title), tool("close", "Close", closeDialog));
  const dialog = h("dialog", { class: "parchment", "aria-label": title }, heading, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", ({ target, x, y }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
  });
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}
