// The game for the ear: what a screen reader is told, and the sounds.

/** @import { Scene } from "./scenes.js" */
import { sound } from "../device/sounds.js";
import { announce } from "../parts/notices.js";
import { inSentence } from "../text/names.js";
import { known, t } from "../text/text.js";
import { cardName, points, whyTaken } from "../text/words.js";
import { advice, demand, isMyTurn, onAutopilot, playedForMe } from "./advice.js";

/**
 * Tells what has happened as one scene follows another.
 * @param {Scene} scene
 * @param {Scene} [before]
 */
export function commentate(scene, before) {
  const { view, events } = scene;
  const fires = view.trick?.cannon_fire && !before?.view.trick?.cannon_fire;
  const sameTurn = before && isMyTurn(before) && before.view.turn?.number === view.turn?.number;
  const myTurn = isMyTurn(scene) && !sameTurn;
  // With no card led, the advice is about the last trick, which has been told.
  const tip = view.trick?.cards.length ? ` ${advice(scene)}` : "";
  const lines = [
    ...events.map((event) => narrate(scene, event)),
    fires && `${t("cannonFire")}!`,
    ...leavers(scene, before),
    onAutopilot(scene) && !(before && onAutopilot(before)) && `${t("turn.autopilot")}.`,
    myTurn && `${t("turn.yours")}. ${demand(scene)?.text}.${tip}`,
  ];
  for (const line of lines) if (line) announce(line);

  if (myTurn) sound("turn");
  if (document.hidden) return;
  if (events.some(({ type }) => type === "card_played")) sound(fires ? "cannon" : "card");
  if (scene.taken) sound("trick");
}

/**
 * A line for each person who has just left.
 * @param {Scene} scene
 * @param {Scene} [before]
 */
export const leavers = ({ view: { seats } }, before) =>
  [...seats.keys()]
    .filter((seat) => before && seats[seat].left && !before.view.seats[seat].left)
    .map((seat) => t("say.left", { name: inSentence(seats, seat) }));

/**
 * @param {Scene} scene
 * @param {Scene["events"][number]} event
 * @returns {string | undefined}
 */
function narrate(scene, event) {
  const { seats } = scene.view;
  /** @type {(seat: number, verb: "plays" | "takes" | "leads" | "says", values: {}) => string} */
  const does = (seat, verb, values) =>
    seat === scene.you?.seat
      ? t(`say.${verb}.you`, values)
      : t(`say.${verb}`, { ...values, name: inSentence(seats, seat) });

  switch (event.type) {
    case "card_played": {
      const card = cardName(event.card);
      const forMe = event.seat === scene.you?.seat && playedForMe(scene);
      if (forMe) return forMe;
      if (event.by !== "timeout") return does(event.seat, "plays", { card });
      return t("say.timeout", { name: inSentence(seats, event.seat), card });
    }
    case "trick_taken":
      return `${does(event.taker, "takes", { points: points(event.points) })} ${whyTaken(event)}`;
    case "round_started":
      return does(event.leader, "leads", { round: event.round });
    case "round_ended": {
      const scores = event.points.map((points, seat) => `${inSentence(seats, seat)} ${points}`);
      return t("say.roundOver", { round: event.round, scores: scores.join(", ") });
    }
    case "emoted": {
      const phrase = known(`emote.${event.emote}`);
      return phrase && does(event.seat, "says", { phrase });
    }
  }
}
