/** @import { Screen } from "./parts.js" */
import { fill, h } from "../parts/dom.js";
import { forgetToken, hasToken, keepToken, WrongToken } from "./api.js";
import { overview } from "./overview.js";
import { link, time } from "./parts.js";
import { playerScreen, reportList } from "./players.js";
import { tableList, tableScreen } from "./tables.js";

const header = /** @type {HTMLElement} */ (document.querySelector("header"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let newest = 0;

async function show() {
  const showing = ++newest;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (!hasToken()) return askForToken();
  main.ariaBusy = "true";
  const screen = await load(new URLSearchParams(location.hash.slice(1))).catch((error) => error);
  if (showing !== newest) return;
  main.ariaBusy = "false";
  if (screen instanceof WrongToken) return askForToken(screen.message);
  if (!header.firstChild) drawHeader();
  if (!(screen instanceof Error)) return draw(screen);
  const problem = h("p", { class: "parchment", role: "alert" }, screen.message);
  draw({ title: "Nothing to show", panels: [problem] });
}

/** @param {URLSearchParams} place */
function load(place) {
  const [table, player] = [place.get("table"), place.get("player")];
  if (table) return tableScreen(table);
  if (player) return playerScreen(player);
  if (place.has("tables")) return tableList(place);
  return place.has("reports") ? reportList(place) : overview();
}

/** @param {Screen} screen */
function draw({ title, actions = [], panels }) {
  const heading = h("h1", { tabindex: -1 }, title);
  const when = h("p", { class: "muted" }, "As of ", time(Date.now()), ". Times are UTC.");
  const refresh = h("button", { type: "button", class: "button", onclick: show }, "Refresh");
  fill(main, h("div", { class: "title" }, h("div", {}, heading, when), actions, refresh), panels);
  heading.focus();
}

function drawHeader() {
  const label = "Table or player id";
  const wanted = h("input", { type: "text", "aria-label": label, placeholder: label });
  const search = h("form", { role: "search" }, wanted, h("button", { class: "button" }, "Find"));
  search.addEventListener("submit", (event) => {
    event.preventDefault();
    const place = placeOf(wanted.value);
    if (place) location.hash = `${new URLSearchParams(place)}`;
    search.reset();
  });
  const places = [
    link({}, "Overview"),
    link({ tables: "" }, "Tables"),
    link({ reports: "" }, "Reports"),
  ];
  fill(
    header,
    h("p", { class: "brand" }, "Blackbeard"),
    h("nav", { "aria-label": "Console" }, places),
    search,
    h("button", { type: "button", class: "button", onclick: () => askForToken() }, "Sign out"),
  );
}

/**
 * Reads an id as it is pasted: alone, in quotes from a log, or in a link to the table.
 * @param {string} text
 * @returns {Record<string, string> | null}
 */
function placeOf(text) {
  const table = text.match(/(?:table|replay)=([^&\s]+)/)?.[1];
  const player = text.match(/\b[gu]_[0-9a-f]+/i)?.[0].toLowerCase();
  if (player && !table) return { player };
  const id = (table ?? text).replace(/[^\p{L}\p{N}]/gu, "");
  return id ? { table: id } : null;
}

/** @param {string} [problem] */
function askForToken(problem) {
  newest++;
  forgetToken();
  const token = h("input", { type: "password", required: true, autocomplete: "current-password" });
  const form = h(
    "form",
    { class: "parchment sign-in" },
    h("h1", {}, "Blackbeard console"),
    h("label", { class: "field" }, h("span", {}, "Admin token"), token),
    h("p", { class: "problem", role: "alert" }, problem),
    h("button", { class: "button primary" }, "Sign in"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keepToken(token.value);
    show();
  });
  fill(header);
  fill(main, form).ariaBusy = "false";
  token.focus();
}

addEventListener("hashchange", show);
addEventListener("refresh", show);
show();
