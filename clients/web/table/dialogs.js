/** @import { View } from "../../js/src/protocol.js" */
/** @import { Call } from "../parts/controls.js" */
/** @import { Visit } from "../screens/table.js" */
import { noteEndSeen } from "../device/tables.js";
import { icon } from "../parts/art.js";
import { cardFace } from "../parts/card.js";
import { attempt, button } from "../parts/controls.js";
import { closeDialog, confirm, openDialog, thenClose } from "../parts/dialog.js";
import { h, refill } from "../parts/dom.js";
import { personPanel } from "../parts/person.js";
import { showRules } from "../parts/rules.js";
import { scoreSheet, unfinishedRound } from "../parts/score-sheet.js";
import { showSettings } from "../parts/settings.js";
import { invitation } from "../parts/sharing.js";
import { takenTrick } from "../parts/taken-trick.js";
import { spectatorRoute } from "../routes.js";
import { reword } from "../text/errors.js";
import { inSentence, nameOf } from "../text/names.js";
import { t } from "../text/text.js";
import { botLevel, dotted, points, terms } from "../text/words.js";
import { absenceOf } from "./seat.js";

/** @typedef {(view: View) => void} Live Keeps an open dialog up with the table. */

const HAND_OVER_MS = 120_000;

// prettier-ignore
const EMOTES = /** @type {const} */ ([
  "hello", "good_luck", "well_played", "thanks", "oops", "wow", "good_game", "arr",
]);

/** @returns {Live} */
export function showTricks() {
  const last = h("div");
  const earlier = h("div", { class: "stack" });
  const details = h("details", {}, h("summary", {}, t("trick.earlier")), earlier);
  openDialog(t("trick.last"), last, details);
  return ({ last_trick, tricks, seats }) => {
    const before = tricks.slice(0, -1).reverse();
    details.hidden = before.length === 0;
    refill(last, last_trick, () =>
      last_trick ? takenTrick(last_trick, seats) : h("p", {}, t("trick.none")),
    );
    refill(earlier, before, () => before.map((trick) => takenTrick(trick, seats)));
  };
}

/**
 * @param {number} [mySeat]
 * @returns {Live}
 */
export function showScores(mySeat) {
  const sheet = h("div");
  openDialog(t("scores"), sheet);
  return (view) =>
    refill(sheet, [view.scores, view.points], () =>
      scoreSheet(view, unfinishedRound(view), mySeat),
    );
}

/**
 * @param {Visit} visit
 * @param {number} number
 * @returns {Live}
 */
export function showSeat(visit, number) {
  const { client, table } = visit;
  const { seats } = table.view;
  const { player, bot } = seats[number];
  const state = h("p");
  const taken = h("div", { class: "taken-cards" });
  const handOver = h("div", { class: "stack" });
  const shared = table.you ? table.id : undefined;
  const person = player && !bot && personPanel(client, player, inSentence(seats, number), shared);
  openDialog(nameOf(seats, number), state, taken, handOver, person);
  return (view) => {
    const text = dotted(
      bot && botLevel(bot),
      absenceOf(view.seats[number]),
      t("seat.thisRound", { points: points(view.points[number]) }),
    );
    refill(state, text, () => text);
    refill(taken, view.taken[number], () => view.taken[number].map((card) => cardFace(card)));
    const absent = mayHandOver(visit, number);
    refill(handOver, absent, () => absent && handOverButton(visit, number));
  };
}

/**
 * Whether to offer to hand an absent player's seat to a bot. The server has the last word.
 * @param {Visit} visit
 * @param {number} seat
 */
export function mayHandOver({ client, table: { view, you } }, seat) {
  const { away_since, autopilot } = view.seats[seat];
  if (!you || autopilot || !away_since || client.now() < away_since + HAND_OVER_MS) return false;
  if (view.host === null) return !view.options.turn_seconds;
  const { connected, left } = view.seats[view.host];
  return you.seat === view.host || !connected || Boolean(left);
}

/**
 * @param {Visit} visit
 * @param {number} seat
 */
export const handOverButton = ({ table }, seat) =>
  button([icon("helm"), t("game.handOver")], (call) => table.autopilot(true, { ...call, seat }));

/** @param {Visit} visit */
export function showEmotes({ table }) {
  const buttons = EMOTES.map((emote) =>
    button(t(`emote.${emote}`), () => {
      closeDialog();
      attempt(null, () => table.emote(emote).catch(reword({ rate_limited: "game.tooChatty" })));
    }),
  );
  openDialog(t("game.say"), h("div", { class: "fields" }, buttons));
}

/** @param {Visit} visit */
export function showMenu({ client, table, exit, lobbySeat }) {
  const { options, tournament } = table.view;
  const invite = () => openDialog(t("menu.invite"), invitation(table.id, spectatorRoute(table.id)));
  const autopilot = thenClose((call) => table.autopilot(true, call));
  /** @param {Call} call */
  const leave = (call) =>
    table
      .leave(call)
      .then(() => noteEndSeen(table.id))
      .then(exit.take);
  const text = t(table.view.rated ? "leave.rated" : "leave.text");
  const confirmLeaving = () =>
    confirm({ title: t("leave.title"), text, yes: t("leave"), no: t("leave.stay") }, leave);
  openDialog(
    t("table.named", { table: table.id }),
    h("p", { class: "muted" }, terms(table.view)),
    h("div", { class: "fields wide" }, [
      button([icon("help"), t("rules.title")], () => showRules(options)),
      button([icon("settings"), t("settings")], () => showSettings(lobbySeat ? null : client)),
      options.spectators !== false &&
        !tournament &&
        button([icon("people"), t("menu.invite")], invite),
      table.you && button([icon("helm"), t("menu.autopilot")], autopilot),
      table.you && button([icon("close"), t("menu.leave")], confirmLeaving),
    ]),
    h("p", { class: "muted" }, t("proof.fingerprint"), " ", h("code", {}, table.view.seed_hash)),
  );
}
