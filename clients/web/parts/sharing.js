import { linkTo } from "../routes.js";
import { pieces, t } from "../text/text.js";
import { icon } from "./art.js";
import { button, textInput } from "./controls.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";

const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * @param {string} text
 * @param {HTMLElement} shownIn
 * @param {string} [done] What to say afterwards.
 */
export function copyButton(text, shownIn, done = t("share.copied")) {
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page served by plain http has no clipboard API.
      if (shownIn instanceof HTMLInputElement) shownIn.select();
      else getSelection()?.selectAllChildren(shownIn);
      if (!document.execCommand("copy")) return toast(t("share.byHand"));
    }
    toast(done);
  }
  return button([icon("copy"), t("share.copy")], copy, "snug");
}

/**
 * A link to copy or share.
 * @param {string} route
 * @param {string} label
 * @param {string} title For the message that it is shared in.
 */
export function sharePanel(route, label, title) {
  const url = linkTo(route);
  const field = textInput({ readonly: true, value: url, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  // Sharing rejects when the player changes their mind.
  const share = () => navigator.share({ title, url }).catch(() => {});
  const flag = h("code", { class: "flag" }, "--host 0.0.0.0");
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "row" }, field, copyButton(url, field, t("share.linkCopied"))),
    "share" in navigator && button([icon("share"), t("share")], share),
    THIS_MACHINE.test(location.hostname) &&
      h("p", { class: "muted hint" }, pieces("share.local", { flag })),
  );
}

/**
 * A table's code and link.
 * @param {string} id
 * @param {string} route
 */
export const invitation = (id, route) => [
  h("p", { class: "code" }, h("span", { class: "caption" }, t("invite.code")), h("strong", {}, id)),
  sharePanel(route, t("invite.link"), t("invite.title")),
];
