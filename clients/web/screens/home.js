/** @import { Client, Table } from "../../js/src/index.js" */
import { icon } from "../parts/art.js";
import { cardFace } from "../parts/card.js";
import { nameChoice } from "../parts/choices.js";
import { button, form } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { showRules } from "../parts/rules.js";
import { go, tableIdIn, tableRoute } from "../routes.js";
import { askForQuickMatch, askForTable } from "./new-table.js";
import { show } from "./screen.js";
import { publicTables, unfinishedGames } from "./table-lists.js";

const SHOWN_OFF = ["F9", "P12", "B13", "S15", "J1"];

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 */
export function homeScreen(client, signal) {
  const name = nameChoice();

  /** @param {() => Promise<Table>} find */
  async function sitAt(find) {
    await name.apply();
    const table = await find();
    if (signal.aborted) await table.unwatch();
    else go(tableRoute(table.id));
  }

  /** @param {string} id */
  const join = (id) =>
    sitAt(() =>
      client.joinTable(id).catch((error) => {
        if (["table_full", "wrong_status", "forbidden"].includes(error.code))
          return client.watch(id);
        throw error;
      }),
    );

  // Alone with bots, nobody is kept waiting, so there is no clock.
  const playBots = () =>
    sitAt(() =>
      client.createTable({
        seats: 4,
        bots: ["normal", "normal", "normal"],
        options: { turn_seconds: 0 },
      }),
    );

  const ways = h(
    "div",
    { class: "parchment" },
    name.element,
    button("Play against bots", playBots, "primary large"),
    h(
      "div",
      { class: "row" },
      button([icon("people"), "Quick match"], () =>
        askForQuickMatch((wish) => sitAt(() => client.quickMatch(wish))),
      ),
      button([icon("plus"), "Create table"], () =>
        askForTable((wish) => sitAt(() => client.createTable(wish))),
      ),
    ),
    codeForm(join),
  );
  const lists = [unfinishedGames(client, signal), publicTables(client, signal, join)];
  const credit = "Unofficial. The card game is by Mindrax.";
  show(
    h(
      "div",
      { class: "page home" },
      masthead(),
      h("div", { class: "stack" }, ways, lists),
      h(
        "footer",
        {},
        button([icon("help"), "How to play"], showRules),
        h("p", { class: "muted" }, credit),
      ),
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
    h("p", {}, "Dodge the Pirates. Fewest points wins."),
  );
}

/** @param {(id: string) => Promise<void>} join */
function codeForm(join) {
  const label = "Table code or link";
  const code = h("input", {
    type: "text",
    "aria-label": label,
    placeholder: label,
    required: true,
    pattern: ".*\\w.*",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const submit = h("button", { class: "button snug" }, "Join");
  return form(() => join(tableIdIn(code.value)), "row", code, submit);
}
