/** @import { Table } from "../../js/src/index.js" */
/** @import { Emote, View } from "../../js/src/protocol.js" */
import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { showRules } from "../parts/rules.js";
import { takenTrick } from "../parts/taken-trick.js";
import { go, HOME } from "../routes.js";
import { invitationPanel } from "../screens/invitation.js";
import { EMOTES, terms } from "../words.js";

/** @param {View} view */
export function showTricks({ last_trick, tricks, seats }) {
  const earlier = tricks.slice(0, -1).reverse();
  openDialog(
    "Last trick",
    last_trick ? takenTrick(last_trick, seats) : h("p", {}, "No trick has been taken yet."),
    earlier.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, "Earlier this round"),
        h(
          "div",
          { class: "stack" },
          earlier.map((trick) => takenTrick(trick, seats)),
        ),
      ),
  );
}

/** @param {Table} table */
export function showEmotes(table) {
  const buttons = Object.entries(EMOTES).map(([emote, phrase]) =>
    button(
      phrase,
      closing(() => table.emote(/** @type {Emote["emote"]} */ (emote))),
    ),
  );
  openDialog("Say something", h("div", { class: "fields" }, buttons));
}

/** @param {Table} table */
export function showMenu(table) {
  const showInvitation = () => openDialog("Invite spectators", invitationPanel(table.id));
  openDialog(
    `Table ${table.id}`,
    h("p", { class: "muted" }, terms(table.view.options)),
    button([icon("help"), "How to play"], showRules),
    button([icon("people"), "Invite spectators"], showInvitation),
    table.you &&
      button(
        [icon("helm"), "Let a bot play for me"],
        closing(() => table.autopilot(true)),
      ),
    table.you && button([icon("close"), "Leave the game"], () => confirmLeaving(table)),
  );
}

/** @param {Table} table */
function confirmLeaving(table) {
  const leave = () => table.leave().then(() => go(HOME));
  openDialog(
    "Leave the game?",
    h("p", {}, "A bot will play your cards, and the game will drop off your list."),
    h("div", { class: "row" }, button("Stay", closeDialog), button("Leave", leave, "primary")),
  );
}

/** @param {() => unknown} action */
const closing = (action) => () => {
  closeDialog();
  return action();
};
