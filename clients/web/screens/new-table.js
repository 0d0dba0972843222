/** @import { Client, Table } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
import { icon } from "../parts/art.js";
import { levelChoice } from "../parts/choices.js";
import { button, checkbox, field, form, select, submit } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { duration, t } from "../text/text.js";

/** @typedef {Parameters<Client["createTable"]>[0]} Wish */

const SEATS = [3, 4, 5, 6];
const CLOCKS = [15, 30, 60, 300, 86_400];

/**
 * Alone with bots, nobody is kept waiting, so there is no clock.
 * @param {Client} client
 * @param {Call} call
 */
export const playBots = (client, call) =>
  client.createTable(
    { seats: 4, bots: Array(3).fill("normal"), options: { turn_seconds: 0 } },
    call,
  );

/** @param {(wish: Wish, call: Call) => Promise<void>} create */
export function askForTable(create) {
  const seats = select(SEATS, 4);
  const bots = select([[0, t("create.none")], 1, 2, 3, 4, 5], 0);
  const level = levelChoice();
  const rounds = select(
    Array.from({ length: 12 }, (_, index) => index + 1),
    6,
  );
  /** @type {[number, string][]} */
  const clocks = CLOCKS.map((seconds) => [seconds, duration(seconds * 1000)]);
  const clock = select([...clocks, [0, t("create.noClock")]], 30);
  const pace = select(
    [
      [1500, t("pace.leisurely")],
      [800, t("pace.steady")],
      [300, t("pace.brisk")],
      [0, t("pace.instant")],
    ],
    800,
  );
  const cannonFire = checkbox(t("create.cannonFire"), true);
  const listed = checkbox(t("create.listed"), false);

  function leaveOneSeat() {
    const most = Number(seats.value) - 1;
    for (const option of bots.options) option.disabled = option.index > most;
    bots.selectedIndex = Math.min(bots.selectedIndex, most);
  }
  seats.addEventListener("change", leaveOneSeat);
  leaveOneSeat();

  /** @returns {Wish} */
  const wish = () => ({
    seats: Number(seats.value),
    bots: Array(Number(bots.value)).fill(level.chosen()),
    options: {
      rounds: Number(rounds.value),
      turn_seconds: Number(clock.value),
      bot_delay_ms: Number(pace.value),
      joker_then_pirate: cannonFire.input.checked ? "cannon_fire" : "follow",
      public: listed.input.checked,
    },
  });
  const fields = [
    field(t("create.seats"), seats),
    field(t("create.rounds"), rounds),
    field(t("create.clock"), clock),
    field(t("create.bots"), bots),
    level.element,
    field(t("create.pace"), pace),
  ];
  openDialog(
    t("create.title"),
    form(
      (call) => create(wish(), call),
      "",
      h("div", { class: "fields" }, fields),
      h("div", {}, cannonFire.element, listed.element),
      submit(t("create")),
    ),
  );
}

/**
 * @param {Client} client
 * @param {(call: Call, find: () => Promise<Table>) => Promise<void>} sit
 */
export function askForQuickMatch(client, sit) {
  const seats = select(SEATS, 4);
  /** @param {Call} call */
  const alone = (call) =>
    sit(call, () => client.quickMatch({ ...call, seats: Number(seats.value) }));
  /** @param {Call} call */
  const together = (call) =>
    sit(call, () => client.createTable({ seats: Number(seats.value) }, call));
  openDialog(
    t("home.quick"),
    form(
      alone,
      "",
      h("p", {}, t("quick.text")),
      field(t("create.seats"), seats),
      submit(t("quick.find")),
      button([icon("people"), t("quick.friends")], together),
    ),
  );
}
