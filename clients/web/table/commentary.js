// The game in words: the prompt that all see, and what a screen reader is told.

/** @import { Scene } from "./scenes.js" */
import { cardName, nationName } from "../parts/card.js";
import { counted, EMOTES, inSentence } from "../words.js";

/**
 * Whose turn it is, or who took the trick.
 * @param {Scene} scene
 */
export function headline(scene) {
  const { view, you, taken } = scene;
  if (taken)
    return `${does(scene, taken.taker, "take")} ${taken.points ? counted(taken.points, "point") : "the trick"}`;
  if (view.paused_until) return "Paused until a player returns";
  if (!view.turn) return `Round ${view.round} is over`;
  const leading = !view.trick?.cards.length;
  if (view.turn.seat === you?.seat && onAutopilot(scene)) return "A bot plays for you";
  if (view.turn.seat === you?.seat) return leading ? "Your lead" : "Your turn";
  return `${inSentence(view.seats[view.turn.seat])} to ${leading ? "lead" : "play"}`;
}

/**
 * What the trick asks of the next player.
 * @param {Scene} scene
 */
export function demand({ view: { trick }, taken }) {
  if (taken || !trick?.nation) return null;
  if (trick.cannon_fire) return { look: "cannon", text: "Cannon Fire" };
  return { look: trick.nation, text: `Follow ${nationName(trick.nation)}` };
}

/**
 * What a screen reader is told as one scene follows another.
 * @param {Scene} scene
 * @param {Scene} [before]
 */
export function commentary(scene, before) {
  const { view, you, events } = scene;
  const newTurn = view.turn?.number !== before?.view.turn?.number;
  return [
    ...events.map((event) => narrate(scene, event)),
    view.trick?.cannon_fire && !before?.view.trick?.cannon_fire && "Cannon Fire!",
    onAutopilot(scene) && !(before && onAutopilot(before)) && "A bot is playing for you.",
    newTurn && you?.legal.length && `Your turn. ${demand(scene)?.text ?? "Play any card"}.`,
  ].filter((line) => typeof line === "string");
}

/** @param {Scene} scene */
export const onAutopilot = ({ view, you }) => Boolean(you && view.seats[you.seat].autopilot);

/**
 * @param {Scene} scene
 * @param {Scene["events"][number]} event
 * @returns {string | undefined}
 */
function narrate(scene, event) {
  switch (event.type) {
    case "card_played": {
      const late = event.by === "timeout" ? ", out of time" : "";
      return `${does(scene, event.seat, "play")} ${cardName(event.card)}${late}.`;
    }
    case "trick_taken":
      return `${does(scene, event.taker, "take")} the trick: ${counted(event.points, "point")}.`;
    case "round_started":
      return `Round ${event.round}. ${does(scene, event.leader, "lead")}.`;
    case "round_ended": {
      const points = event.points.map(
        (points, seat) => `${inSentence(scene.view.seats[seat])} ${points}`,
      );
      return `Round ${event.round} is over: ${points.join(", ")}.`;
    }
    case "emoted":
      return phraseOf(event.emote) && `${does(scene, event.seat, "say")}: ${phraseOf(event.emote)}`;
  }
}

/**
 * @param {string} emote
 * @returns {string | undefined} Nothing for one that a later server added.
 */
export const phraseOf = (emote) => new Map(Object.entries(EMOTES)).get(emote);

/**
 * @param {Scene} scene
 * @param {number} seat
 * @param {string} verb
 */
const does = ({ view, you }, seat, verb) =>
  seat === you?.seat ? `You ${verb}` : `${inSentence(view.seats[seat])} ${verb}s`;
