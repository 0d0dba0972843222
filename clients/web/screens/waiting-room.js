/** @import { Client, Table } from "../../js/src/index.js" */
/** @import { Seat } from "../../js/src/protocol.js" */
/** @import { Phase } from "./table.js" */
import { icon } from "../parts/art.js";
import { avatar } from "../parts/avatar.js";
import { levelChoice, nameChoice } from "../parts/choices.js";
import { button, form, tool } from "../parts/controls.js";
import { fill, h, refill } from "../parts/dom.js";
import { announce, toast } from "../parts/notices.js";
import { showRules } from "../parts/rules.js";
import { go, HOME } from "../routes.js";
import { counted, duration, inSentence, nameOf, terms } from "../words.js";
import { invitationPanel } from "./invitation.js";

/**
 * @param {Client} client
 * @param {Table} table
 * @returns {Phase}
 */
export function waitingRoom(client, table) {
  const seats = h("ul", { class: "list", "aria-label": "Seats" });
  const actions = h("div", { class: "stack" });
  const countdown = h("strong", { role: "timer" });
  const free = () => table.view.seats.filter(({ player }) => !player).length;
  const reserved = free() === 0;
  let wasSeated = false;

  async function leave() {
    if (table.you) await table.leave();
    go(HOME);
  }

  function takeSeatForm() {
    const name = nameChoice();
    const sit = () => name.apply().then(() => client.joinTable(table.id));
    return form(
      sit,
      "stack",
      name.element,
      h("button", { class: "button primary large" }, "Take a seat"),
    );
  }

  function startForm() {
    const level = levelChoice();
    const start = h("button", { class: "button primary snug" }, "Start with bots");
    return form(() => table.start(level.chosen()), "row start", level.element, start);
  }

  /** @param {boolean} hosting */
  function nextStep(hosting) {
    if (hosting) return startForm();
    if (!table.you && !reserved) return takeSeatForm();
    const wait = reserved ? "Waiting for everyone to arrive: " : "Bots take the empty seats in ";
    const words = table.view.starts_at
      ? [wait, countdown]
      : ["The game starts when the table is full, or the host says so."];
    return h("p", { class: "notice" }, words);
  }

  const element = h(
    "div",
    { class: "page waiting-room" },
    h("header", {}, h("h1", {}, "Gathering the crew"), h("p", {}, terms(table.view.options))),
    h("div", { class: "parchment" }, seats, actions),
    !reserved &&
      h("div", { class: "parchment" }, h("h2", {}, "Invite friends"), invitationPanel(table.id)),
    h(
      "footer",
      { class: "row" },
      button([icon("back"), "Leave"], leave),
      button([icon("help"), "How to play"], showRules),
    ),
  );
  return {
    element,
    show({ view, you }) {
      const hosting = you?.seat === view.host;
      refill(seats, [view.seats, view.host, you], () => {
        announce(`${counted(free(), "seat")} free.`);
        return view.seats.map((seat, number) => seatRow(table, seat, number));
      });
      refill(actions, [hosting, Boolean(you)], () => nextStep(hosting));
      if (wasSeated && !you) toast("You are no longer seated at this table.");
      wasSeated = Boolean(you);
    },
    tick: () => fill(countdown, duration((table.view.starts_at ?? 0) - client.now())),
  };
}

/**
 * @param {Table} table
 * @param {Seat} seat
 * @param {number} number
 */
function seatRow(table, seat, number) {
  const { view, you } = table;
  const { player, bot } = seat;
  const mine = number === you?.seat;
  const notes = [
    mine && "You",
    number === view.host && "Host",
    bot && `Bot, ${bot}`,
    player && !seat.connected && "Away",
  ];
  const removable = you?.seat === view.host && player && !mine;
  return h(
    "li",
    {},
    avatar(seat, number),
    h(
      "span",
      { class: "about" },
      h(player ? "strong" : "span", { class: player ? "name" : "muted" }, nameOf(seat)),
      h("span", { class: "muted" }, notes.filter(Boolean).join(" · ")),
    ),
    removable && tool("close", `Remove ${inSentence(seat)}`, () => table.removePlayer(player.id)),
  );
}
