/** @import { Client, Table } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
import { noteEndSeen } from "../device/tables.js";
import { icon } from "../parts/art.js";
import { levelChoice } from "../parts/choices.js";
import { button, checkbox, field, form, link, select, submit } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { fill, h } from "../parts/dom.js";
import { tableRoute } from "../routes.js";
import { offers } from "../server.js";
import { duration, t } from "../text/text.js";

/** @typedef {Parameters<Client["createTable"]>[0]} Wish */

const SEATS = [3, 4, 5, 6];
/** The clocks to choose from, in seconds, and what is chosen at first. */
const SPEEDS = {
  live: { clocks: [15, 30, 60, 300, 0], clock: 30, rounds: 6 },
  slow: { clocks: [3600, 28_800, 86_400, 259_200], clock: 86_400, rounds: 1 },
};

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

/**
 * @param {Client} client
 * @param {(wish: Wish, call: Call) => Promise<void>} create
 */
export function askForTable(client, create) {
  const speed = select(
    [
      ["live", t("create.live")],
      ["slow", t("create.slow")],
    ],
    "live",
  );
  const slowly = h("p", { class: "muted" }, t("create.slowText"));
  const seats = select(SEATS, 4);
  const bots = select([[0, t("create.none")], 1, 2, 3, 4, 5], 0);
  const level = levelChoice();
  const rounds = select(
    Array.from({ length: 12 }, (_, index) => index + 1),
    6,
  );
  const clock = h("select");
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

  const rotate = checkbox(t("create.rotate"), false);
  const spectators = checkbox(t("create.spectators"), true);
  spectators.element.hidden = !offers(client, "spectators");

  function setSpeed() {
    const usual = SPEEDS[speed.value === "slow" ? "slow" : "live"];
    /** @type {[number, string][]} */
    const clocks = usual.clocks.map((each) => [
      each,
      each ? duration(each * 1000) : t("create.noClock"),
    ]);
    fill(clock, [...select(clocks, usual.clock).options]).value = String(usual.clock);
    rounds.value = String(usual.rounds);
    slowly.hidden = speed.value !== "slow";
  }
  speed.addEventListener("change", setSpeed);
  setSpeed();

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
      // A server before 1.2 refuses even the defaults of these.
      ...(rotate.input.checked && { next_leader: "rotate" }),
      ...(!spectators.input.checked && { spectators: false }),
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
  const more = [cannonFire, rotate, spectators].map(({ element }) => element);
  openDialog(
    t("create.title"),
    form(
      (call) => create(wish(), call),
      "",
      field(t("create.speed"), speed),
      slowly,
      h("div", { class: "fields" }, fields),
      h("div", {}, listed.element, h("details", {}, h("summary", {}, t("create.more")), more)),
      submit(t("create")),
    ),
  );
}

/**
 * @param {Client} client
 * @param {(call: Call, find: () => Promise<Table | null>) => Promise<void>} sit
 */
export function askForQuickMatch(client, sit) {
  const seats = select(SEATS, 4);
  /** @param {Call} call */
  const search = (call) => client.quickMatch({ ...call, seats: Number(seats.value) });
  /** @param {Call} call */
  const alone = (call) =>
    sit(call, async () => {
      const mine = await client.myTables(call);
      const table = await search(call);
      if (!mine.includes(table.id) || table.view.status !== "playing") return table;
      await table.unwatch(call);
      askAbout(table);
      return null;
    });

  /** @param {Table} table A player has one quick match at a time. */
  function askAbout(table) {
    /** @param {Call} call */
    const another = (call) =>
      sit(call, async () => {
        await table.leave(call);
        noteEndSeen(table.id);
        return search(call);
      });
    openDialog(
      t("quick.unfinished"),
      h(
        "p",
        {},
        t("quick.unfinishedText"),
        " ",
        t(table.view.rated ? "leave.rated" : "leave.text"),
      ),
      link(t("quick.resume"), tableRoute(table.id), "primary"),
      button(t("quick.another"), another),
    );
  }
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
