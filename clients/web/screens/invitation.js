import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { toast } from "../parts/notices.js";
import { invitation } from "../routes.js";

const THIS_MACHINE = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/**
 * A table's code and link, to copy or share.
 * @param {string} id
 */
export function invitationPanel(id) {
  const url = invitation(id);
  const link = h("input", {
    type: "text",
    readonly: true,
    value: url,
    "aria-label": "Invitation link",
  });
  link.addEventListener("focus", () => link.select());

  async function copy() {
    try {
      await navigator.clipboard.writeText(url);
    } catch {
      // A page served by plain http has no clipboard API.
      link.focus();
      if (!document.execCommand("copy")) return toast("Copy the selected link by hand.");
    }
    toast("Link copied");
  }

  // Sharing rejects when the player changes their mind.
  const share = () => navigator.share({ title: "Join my game of Blackbeard", url }).catch(() => {});

  return h(
    "div",
    { class: "stack" },
    h("p", { class: "code" }, h("span", { class: "caption" }, "Table code"), h("strong", {}, id)),
    h("div", { class: "row" }, link, button([icon("copy"), "Copy"], copy, "snug")),
    "share" in navigator && button([icon("share"), "Share"], share),
    THIS_MACHINE.test(location.hostname) &&
      h(
        "p",
        { class: "muted hint" },
        "This link works only on this computer. To let friends on your network in, start the server with ",
        h("code", { class: "flag" }, "--host 0.0.0.0"),
        " and give them the network address that it prints, with the table code.",
      ),
  );
}
