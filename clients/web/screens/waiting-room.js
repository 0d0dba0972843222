/** @import { Table } from "../../js/src/index.js" */
/** @import { View } from "../../js/src/protocol.js" */
/** @import { Call } from "../parts/controls.js" */
/** @import { Phase, Visit } from "./table.js" */
import { keepEvidence } from "../device/tables.js";
import { icon } from "../parts/art.js";
import { avatar, nameTag } from "../parts/avatar.js";
import { levelChoice, nameChoice } from "../parts/choices.js";
import { button, form, submit, tool } from "../parts/controls.js";
import { h, refill } from "../parts/dom.js";
import { about } from "../parts/lists.js";
import { announce } from "../parts/notices.js";
import { showRules } from "../parts/rules.js";
import { invitation } from "../parts/sharing.js";
import { tableRoute } from "../routes.js";
import { reword } from "../text/errors.js";
import { inSentence } from "../text/names.js";
import { duration, pieces, t } from "../text/text.js";
import { botLevel, dotted, terms } from "../text/words.js";
import { panel } from "./screen.js";

/**
 * @param {Visit} visit
 * @returns {Phase}
 */
export function waitingRoom({ client, table, exit }) {
  const seats = h("ul", { class: "list", "aria-label": t("create.seats") });
  const actions = h("div", { class: "stack" });
  const time = h("strong", { role: "timer" });
  const free = () => table.view.seats.filter(({ player }) => !player).length;
  const allHere = () => table.view.seats.every(({ connected }) => connected);
  const reserved = free() === 0;
  const quick = !reserved && table.view.host === null;
  let wasSeated = false;
  let leaving = false;

  /** @param {Call} call */
  async function leave(call) {
    leaving = true;
    if (table.you) await table.leave(call).finally(() => (leaving = false));
    await exit.take();
  }

  function takeSeatForm() {
    const name = nameChoice();
    /** @param {Call} call */
    async function sit(call) {
      await name.apply(call);
      await client.joinTable(table.id, call).catch(reword({ forbidden: "waiting.barred" }));
      keepEvidence(table);
    }
    return form(sit, "stack", name.element, submit(t("waiting.sit")));
  }

  function hostsChoices() {
    const level = levelChoice();
    const start = submit(t("waiting.start"), "primary snug");
    const finds = client.welcome?.features.includes("find_players") && fitsQuickMatch(table.view);
    /** @param {Call} call */
    const find = (call) =>
      table.findPlayers(call).catch(reword({ forbidden: "waiting.noFinding" }));
    return [
      form((call) => table.start(level.chosen(), call), "row start", level.element, start),
      finds && button([icon("people"), t("waiting.find")], find),
      finds && h("p", { class: "muted notice" }, t("waiting.findText")),
    ];
  }

  /** @param {(Node | string)[]} words */
  const notice = (...words) => h("p", { class: "notice" }, words);

  function nextStep() {
    const { view, you } = table;
    if (!you && wasSeated) {
      const why = t(quick ? "waiting.dropped" : "waiting.removed");
      announce(why);
      return [notice(why), exit.next()];
    }
    if (!you) return reserved ? notice(t("waiting.reserved")) : takeSeatForm();
    if (view.starts_at) {
      const key = !reserved ? "waiting.bots" : allHere() ? "waiting.begins" : "waiting.arrive";
      return notice(...pieces(key, { time }));
    }
    return you.seat === view.host ? hostsChoices() : notice(t("waiting.forHost"));
  }

  const panels = [
    h("div", { class: "parchment" }, seats, actions),
    !reserved && !quick && panel(t("invite"), invitation(table.id, tableRoute(table.id))),
  ];
  const element = h(
    "div",
    { class: "page waiting-room" },
    h(
      "header",
      {},
      h("h1", {}, t(quick ? "waiting.quick" : "waiting")),
      h("p", {}, terms(table.view)),
    ),
    // A host's first job is to send the link, which a phone would show only after scrolling.
    table.you?.seat === table.view.host ? panels.reverse() : panels,
    h(
      "footer",
      { class: "row" },
      button([icon("back"), t("leave")], leave),
      button([icon("help"), t("rules.title")], showRules),
    ),
  );
  return {
    element,
    show({ view, you }) {
      if (leaving) return;
      refill(seats, [view.seats, view.host, you], () => {
        announce(t("waiting.free", { count: free() }));
        return view.seats.map((_, seat) => seatRow(table, seat));
      });
      refill(actions, [you?.seat === view.host, Boolean(you), view.starts_at, allHere()], nextStep);
      wasSeated ||= Boolean(you);
    },
    tick() {
      const left = duration((table.view.starts_at ?? 0) - client.now());
      refill(time, left, () => left);
    },
  };
}

/**
 * Whether to offer it. The server has the last word.
 * @param {View} view
 */
const fitsQuickMatch = ({ options }) =>
  options.rounds === 6 &&
  options.turn_seconds === 30 &&
  options.bot_delay_ms === 800 &&
  options.joker_then_pirate === "cannon_fire" &&
  !options.public;

/**
 * @param {Table} table
 * @param {number} number
 */
function seatRow(table, number) {
  const { view, you } = table;
  const seat = view.seats[number];
  const { player, bot } = seat;
  const mine = number === you?.seat;
  const notes = dotted(
    mine && t("seat.you"),
    number === view.host && t("seat.host"),
    bot && botLevel(bot),
    player && !seat.connected && t("seat.away"),
  );
  const remove = t("waiting.remove", { name: inSentence(view.seats, number) });
  return h(
    "li",
    {},
    avatar(seat, number),
    player
      ? about(nameTag(view.seats, number), notes)
      : h("span", { class: "muted" }, t("seat.empty")),
    player &&
      you?.seat === view.host &&
      !mine &&
      tool("close", remove, (call) => table.removePlayer(player.id, call)),
  );
}
