/** @import { Client } from "../../js/src/index.js" */
import { levelChoice } from "../parts/choices.js";
import { checkbox, field, form, select } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";

const SEATS = [3, 4, 5, 6];

/** @param {(wish: Parameters<Client["createTable"]>[0]) => Promise<void>} create */
export function askForTable(create) {
  const seats = select(SEATS, 4);
  const bots = select([[0, "None"], 1, 2, 3, 4, 5], 0);
  const level = levelChoice();
  const rounds = select(
    Array.from({ length: 12 }, (_, index) => index + 1),
    6,
  );
  const clock = select(
    [
      [15, "15 seconds"],
      [30, "30 seconds"],
      [60, "1 minute"],
      [300, "5 minutes"],
      [86_400, "1 day"],
      [0, "No clock"],
    ],
    30,
  );
  const pace = select(
    [
      [1500, "Leisurely"],
      [800, "Steady"],
      [300, "Brisk"],
      [0, "Instant"],
    ],
    800,
  );
  const cannonFire = checkbox("A Pirate after a Joker lead is Cannon Fire", true);
  const listed = checkbox("List this table for anyone to join", false);

  function leaveOneSeat() {
    const most = Number(seats.value) - 1;
    for (const option of bots.options) option.disabled = option.index > most;
    bots.selectedIndex = Math.min(bots.selectedIndex, most);
  }
  seats.addEventListener("change", leaveOneSeat);
  leaveOneSeat();

  const submit = () =>
    create({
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
    field("Seats", seats),
    field("Rounds", rounds),
    field("Time per turn", clock),
    field("Bots", bots),
    level.element,
    field("Bot pace", pace),
  ];
  const grid = h("div", { class: "fields" }, fields);
  const done = h("button", { class: "button primary large" }, "Create");
  openDialog(
    "Create a table",
    form(submit, "", grid, h("div", {}, cannonFire.element, listed.element), done),
  );
}

/** @param {(wish: { seats: number }) => Promise<void>} match */
export function askForQuickMatch(match) {
  const seats = select(SEATS, 4);
  openDialog(
    "Quick match",
    form(
      () => match({ seats: Number(seats.value) }),
      "",
      h(
        "p",
        {},
        "Play whoever else is looking for a game. After 15 seconds, bots take any seats that are left.",
      ),
      field("Seats", seats),
      h("button", { class: "button primary large" }, "Find a game"),
    ),
  );
}
