/** @import { Client, Table } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
import { pause } from "../../js/src/patience.js";
import { load } from "../loading.js";
import { icon } from "../parts/art.js";
import { cardFace } from "../parts/card.js";
import { nameChoice } from "../parts/choices.js";
import { button, form, link, submit, textInput } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { chosenName } from "../player.js";
import {
  FRIENDS,
  go,
  LEADERBOARD,
  ME,
  routeOf,
  tableRoute,
  TOURNAMENTS,
  WATCH,
} from "../routes.js";
import { show } from "../screens/screen.js";
import { serverInfo } from "../server.js";
import { Worded } from "../text/errors.js";
import { t } from "../text/text.js";
import { agenda } from "./agenda.js";
import { publicTables } from "./public-tables.js";

const SHOWN_OFF = ["F9", "P12", "B13", "S15", "J1"];
const NO_SEAT = ["table_full", "wrong_status", "forbidden"];
const INFO_MS = 5000;

const newTable = () => load(import("./new-table.js"));

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export async function homeScreen(client, signal) {
  // If the daily deal's row came later, it would move the buttons from under a finger.
  const asking = client.status === "connecting" && serverInfo(client).catch(() => {});
  const info = await Promise.race([asking, pause(INFO_MS)]);
  if (signal.aborted || client.status === "closed") return;
  const features = client.welcome?.features ?? (info ? info.features : []);
  const name = nameChoice();
  let busy = false;

  /**
   * One way to a table at a time, whichever buttons are pressed.
   * @param {Call} call
   * @param {() => Promise<Table | string | null>} find Gives a table, a route, or nothing yet.
   */
  async function sit(call, find) {
    if (busy) return;
    busy = true;
    try {
      await name.apply(call);
      const found = await find();
      if (found && !call.signal.aborted)
        go(typeof found === "string" ? found : tableRoute(found.id));
    } finally {
      busy = false;
    }
  }

  /**
   * Opens a dialog once the name is good, so that a fault in it shows beside its field.
   * @param {() => Promise<unknown>} open
   */
  const named = (open) => (/** @type {Call} */ call) => name.apply(call).then(open);

  /**
   * @param {string} pasted
   * @param {Call} call
   */
  async function find(pasted, call) {
    const route = (await load(import("../pasted.js"))).routeIn(pasted);
    const { page, table, token, watch } = routeOf(route);
    if (!page) throw new Worded(t("error.table_not_found"));
    if (!table || token || watch) return route;
    // Without a name of their own, the player is asked for one at the table.
    if (!chosenName()) return client.watch(table, call);
    return client.joinTable(table, call).catch((error) => {
      if (NO_SEAT.includes(error.code)) return route;
      throw error;
    });
  }

  /** @type {(pasted: string, call: Call) => Promise<void>} */
  const join = (pasted, call) => sit(call, () => find(pasted, call));

  const ways = h(
    "div",
    { class: "parchment" },
    name.element,
    button(
      t("home.bots"),
      (call) => sit(call, async () => (await newTable()).playBots(client, call)),
      "primary large",
    ),
    h(
      "div",
      { class: "row" },
      button(
        [icon("people"), t("home.quick")],
        named(async () => (await newTable()).askForQuickMatch(client, sit)),
      ),
      button(
        [icon("plus"), t("home.create")],
        named(async () =>
          (await newTable()).askForTable(client, (wish, call) =>
            sit(call, () => client.createTable(wish, call)),
          ),
        ),
      ),
    ),
    codeForm(join),
  );
  const tournaments = link([icon("avatar-swords"), t("tournaments")], TOURNAMENTS);
  const friends = link([icon("people"), t("friends")], FRIENDS);
  /** @param {{ features: string[] }} server */
  function showTiles({ features }) {
    tournaments.hidden = !features.includes("tournaments");
    friends.hidden = !features.includes("friends");
  }
  showTiles({ features });
  client.ready({ signal }).then(showTiles, () => {});
  const places = h(
    "nav",
    { class: "tiles" },
    button(
      [icon("hint"), t("lessons")],
      named(async () => (await load(import("../screens/lessons.js"))).showLessons(client)),
    ),
    link([icon("eye"), t("watch")], WATCH),
    tournaments,
    friends,
    link([icon("cup"), t("leaderboard")], LEADERBOARD),
    link([icon("person"), t("me")], ME),
    button([icon("help"), t("rules.title")], async () =>
      (await load(import("../parts/rules.js"))).showRules(),
    ),
    button([icon("settings"), t("settings")], async () =>
      (await load(import("../parts/settings.js"))).showSettings(client),
    ),
  );
  const mine = agenda(client, signal, join, features.includes("tournaments"));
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

/** @param {(pasted: string, call: Call) => Promise<void>} join */
function codeForm(join) {
  const label = t("home.code");
  const code = textInput({
    "aria-label": label,
    placeholder: label,
    required: true,
    autocapitalize: "characters",
  });
  const done = submit(t("home.join"), "snug");
  return form((call) => join(code.value, call), "row", code, done);
}
