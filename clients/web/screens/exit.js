import { framed, tellParent } from "../device/frame.js";
import { noteOn, seatToken } from "../device/tables.js";
import { backLink, link } from "../parts/controls.js";
import { HOME, LEFT } from "../routes.js";
import { t } from "../text/text.js";

/** @typedef {ReturnType<typeof exitFrom>} Exit */

/**
 * The way out of a table: home, or back to its lobby.
 * @param {string} table
 */
export function exitFrom(table) {
  const { returnUrl = "" } = noteOn(table);
  const lobby = /^https?:\/\//i.test(returnUrl) ? returnUrl : null;
  const href = lobby ?? (framed && seatToken(table) ? LEFT : HOME);
  const label = t(href === HOME ? "home" : "toLobby");
  const tell = () => tellParent("left", table);
  /** @param {HTMLElement} anchor */
  function telling(anchor) {
    anchor.addEventListener("click", tell);
    return anchor;
  }
  return {
    href,
    toLobby: href !== HOME,
    arrow: () => telling(backLink(label, href)),
    /** @param {string} [look] */
    link: (look, text = label) => telling(link(text, href, look)),
    async take() {
      await tell();
      location.assign(href);
    },
    /** For a next step, where nothing is left to do at the table. */
    next() {
      return this.link("primary", this.toLobby ? label : t("findAnother"));
    },
  };
}
