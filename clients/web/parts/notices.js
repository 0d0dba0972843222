// Ways to tell the player something, whatever screen is showing.

/** @import { Client } from "../../js/src/index.js" */
import { t } from "../text/text.js";
import { fill, h } from "./dom.js";

const TOAST_MS = 5000;
const LINES_KEPT = 12;

const banner = /** @type {HTMLElement} */ (document.getElementById("banner"));
const announcements = /** @type {HTMLElement} */ (document.getElementById("announcements"));
/** @type {Set<Client>} Those that have lost their link. */
export const adrift = new Set();

/**
 * @param {Client} client
 * @param {Client["status"]} status
 */
export function showLinkStatus(client, status) {
  if (status === "reconnecting") adrift.add(client);
  else if (status === "online" || status === "closed") adrift.delete(client);
  fill(banner, adrift.size > 0 && t("link.lost"));
}

/** All that is outside a modal dialog lies behind it, and is hidden from a screen reader. */
const foreground = () => document.querySelector("dialog[open]") ?? document.body;

/** Keeps the announcements audible, after a dialog has opened or closed. */
export function followDialog() {
  if (announcements.parentElement !== foreground()) foreground().append(fill(announcements));
}

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = h("p", { class: "toast", role: "alert" }, text);
  foreground().append(element);
  setTimeout(() => element.remove(), TOAST_MS);
}

/**
 * Speaks to a screen reader.
 * @param {string} text
 */
export function announce(text) {
  announcements.append(h("p", {}, text));
  if (announcements.children.length > LINES_KEPT) announcements.firstElementChild?.remove();
}

/** @param {string} [cue] */
export function setTitle(cue) {
  document.title = cue ? `${cue} · Blackbeard` : "Blackbeard";
}
