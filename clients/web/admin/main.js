/** @import { Screen } from "./parts.js" */
import { fill, h } from "../parts/dom.js";
import { forgetToken, hasToken, keepToken, WrongToken } from "./api.js";
import { overview } from "./overview.js";
import { link, note, time } from "./parts.js";
import { banList, playerScreen } from "./players.js";
import { replayScreen } from "./replay.js";
import { reportList } from "./reports.js";
import { keepScroll, restoreScroll } from "./scroll.js";
import { searchBox, searchScreen } from "./search.js";
import { tableList, tableScreen } from "./tables.js";
import { tournamentList, tournamentScreen } from "./tournaments.js";

/** @type {Record<string, (value: string, place: URLSearchParams) => Promise<Screen>>} */
const SCREENS = {
  tables: tableList,
  table: tableScreen,
  replay: replayScreen,
  player: playerScreen,
  reports: reportList,
  bans: banList,
  tournaments: tournamentList,
  tournament: tournamentScreen,
  find: searchScreen,
};

const header = /** @type {HTMLElement} */ (document.querySelector("header"));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let newest = 0;

/** @param {string} [outcome] What an action has just done. */
async function show(outcome) {
  const showing = ++newest;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (!hasToken()) return askForToken();
  main.ariaBusy = "true";
  const screen = await load(new URLSearchParams(location.hash.slice(1))).catch((error) => error);
  if (showing !== newest) return;
  main.ariaBusy = "false";
  if (screen instanceof WrongToken) return askForToken(screen.message);
  if (!header.firstChild) drawHeader();
  if (!(screen instanceof Error)) return draw(screen, outcome);
  const problem = h("p", { class: "parchment", role: "alert" }, screen.message);
  draw({ title: "Nothing to show", panels: [problem] }, outcome);
}

/** @param {URLSearchParams} place */
function load(place) {
  const name = Object.keys(SCREENS).find((name) => place.has(name));
  return name ? SCREENS[name](place.get(name) ?? "", place) : overview();
}

/**
 * @param {Screen} screen
 * @param {string} [outcome]
 */
function draw({ title, actions = [], panels }, outcome) {
  const heading = h("h1", { tabindex: -1 }, title);
  const when = note("As of ", time(Date.now()), ". Times are UTC.");
  const refresh = h(
    "button",
    { type: "button", class: "button", onclick: () => show() },
    "Refresh",
  );
  const top = h("div", { class: "title" }, h("div", {}, heading, when), actions, refresh);
  fill(main, top, outcome && h("p", { class: "outcome", role: "alert" }, outcome), panels);
  heading.focus({ preventScroll: true });
  restoreScroll();
}

function drawHeader() {
  const places = [
    link({}, "Overview"),
    link({ tables: "" }, "Tables"),
    link({ tournaments: "" }, "Tournaments"),
    link({ reports: "" }, "Reports"),
    link({ bans: "" }, "Bans"),
  ];
  fill(
    header,
    h("p", { class: "brand" }, "Blackbeard"),
    h("nav", { "aria-label": "Console" }, places),
    searchBox(),
    h("button", { type: "button", class: "button", onclick: () => askForToken() }, "Sign out"),
  );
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

addEventListener("hashchange", () => show());
addEventListener("refresh", (event) => show(/** @type {CustomEvent} */ (event).detail));
keepScroll();
show();
