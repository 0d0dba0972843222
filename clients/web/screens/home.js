/** @import { Client, Table } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
import { icon } from "../parts/art.js";
import { cardFace } from "../parts/card.js";
import { nameChoice } from "../parts/choices.js";
import { button, form, link, submit, textInput } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { showRules } from "../parts/rules.js";
import { showSettings } from "../parts/settings.js";
import { routeIn } from "../pasted.js";
import { chosenName } from "../player.js";
import { go, LEADERBOARD, ME, routeOf, tableRoute, WATCH } from "../routes.js";
import { Worded } from "../text/errors.js";
import { t } from "../text/text.js";
import { showLessons } from "./lessons.js";
import { askForQuickMatch, askForTable, playBots } from "./new-table.js";
import { show } from "./screen.js";
import { publicTables, unfinishedGames } from "./table-lists.js";

const SHOWN_OFF = ["F9", "P12", "B13", "S15", "J1"];
const NO_SEAT = ["table_full", "wrong_status", "forbidden"];

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export function homeScreen(client, signal) {
  const name = nameChoice();
  let busy = false;

  /**
   * One way to a table at a time, whichever buttons are pressed.
   * @param {Call} call
   * @param {() => Promise<Table | string>} find Gives a table, or a route.
   */
  async function sit(call, find) {
    if (busy) return;
    busy = true;
    try {
      await name.apply(call);
      const found = await find();
      if (!call.signal.aborted) go(typeof found === "string" ? found : tableRoute(found.id));
    } finally {
      busy = false;
    }
  }

  /**
   * @param {string} route
   * @param {Call} call
   */
  async function find(route, call) {
    const { table, replay, token, watch } = routeOf(route);
    if (!table && !replay) throw new Worded(t("error.table_not_found"));
    if (replay || token || watch) return route;
    // Without a name of their own, the player is asked for one at the table.
    if (!chosenName()) return client.watch(table, call);
    return client.joinTable(table, call).catch((error) => {
      if (NO_SEAT.includes(error.code)) return route;
      throw error;
    });
  }

  /** @type {(route: string, call: Call) => Promise<void>} */
  const join = (route, call) => sit(call, () => find(route, call));

  const ways = h(
    "div",
    { class: "parchment" },
    name.element,
    button(t("home.bots"), (call) => sit(call, () => playBots(client, call)), "primary large"),
    h(
      "div",
      { class: "row" },
      button([icon("people"), t("home.quick")], () => askForQuickMatch(client, sit)),
      button([icon("plus"), t("home.create")], () =>
        askForTable((wish, call) => sit(call, () => client.createTable(wish, call))),
      ),
    ),
    codeForm(join),
  );
  const places = h(
    "nav",
    { class: "tiles" },
    button([icon("hint"), t("lessons")], () => showLessons(client)),
    link([icon("eye"), t("watch")], WATCH),
    link([icon("cup"), t("leaderboard")], LEADERBOARD),
    link([icon("person"), t("me")], ME),
    button([icon("help"), t("rules.title")], showRules),
    button([icon("settings"), t("settings")], showSettings),
  );
  const mine = unfinishedGames(client, signal);
  show(
    h(
      "div",
      { class: "page home" },
      masthead(),
      h("div", { class: "stack" }, mine, ways, publicTables(client, signal, join)),
      h("footer", {}, places, h("p", { class: "muted" }, t("home.credit"))),
    ),
  );
}

function masthead() {
  const cards = SHOWN_OFF.map((card, index) => h("span", { "--place": index - 2 }, cardFace(card)));
  return h(
    "header",
    {},
    h("div", { class: "show-off", "aria-hidden": "true" }, cards),
    h("h1", {}, "Blackbeard"),
    h("p", {}, t("home.motto")),
  );
}

/** @param {(route: string, call: Call) => Promise<void>} join */
function codeForm(join) {
  const label = t("home.code");
  const code = textInput({
    "aria-label": label,
    placeholder: label,
    required: true,
    autocapitalize: "characters",
  });
  const done = submit(t("home.join"), "snug");
  return form((call) => join(routeIn(code.value), call), "row", code, done);
}
