// What the prompt says. It words what the server sent, and decides nothing.

/** @import { Scene } from "./scenes.js" */
import { BLACKBEARD, nationOf } from "../cards.js";
import { nameTag } from "../parts/avatar.js";
import { inSentence } from "../text/names.js";
import { pieces, t } from "../text/text.js";
import { cardName, nationName, points, whyTaken } from "../text/words.js";

/** @param {Pick<Scene, "view" | "you">} scene */
export const onAutopilot = ({ view, you }) => Boolean(you && view.seats[you.seat].autopilot);

/**
 * Whether the table waits for this player's own choice.
 * @param {Pick<Scene, "view" | "you" | "taken">} scene
 */
export const isMyTurn = (scene) =>
  Boolean(scene.you?.legal.length) && !scene.taken && !onAutopilot(scene);

/**
 * Whose turn it is, or who took the trick.
 * @param {Scene} scene
 */
export function headline(scene) {
  const { view, you, taken } = scene;
  if (taken) {
    const what = taken.points ? points(taken.points) : t("turn.theTrick");
    if (taken.taker === you?.seat) return [t("turn.youTake", { what })];
    /** @type {Record<string, Node | string>} */
    const values = { name: nameTag(view.seats, taken.taker), what };
    return pieces("turn.takes", values);
  }
  if (view.paused_until) return [t("turn.paused")];
  if (!view.turn) return [t("turn.roundOver", { round: view.round })];
  const leading = !view.trick?.cards.length;
  if (view.turn.seat !== you?.seat)
    return pieces(leading ? "turn.toLead" : "turn.toPlay", {
      name: nameTag(view.seats, view.turn.seat),
    });
  return [t(onAutopilot(scene) ? "turn.autopilot" : leading ? "turn.yourLead" : "turn.yours")];
}

/**
 * What the trick asks of the player, or what was led if it is another's turn.
 * @param {Scene} scene
 */
export function demand(scene) {
  const { trick } = scene.view;
  if (scene.taken || !trick) return null;
  if (trick.cannon_fire) return { look: "cannon", text: t("cannonFire") };
  const mine = isMyTurn(scene);
  if (mine && !following(scene).length) return { look: "any", text: t("demand.any") };
  if (!trick.nation) return null;
  const nation = nationName(trick.nation);
  return { look: trick.nation, text: mine ? t("demand.follow", { nation }) : nation };
}

/**
 * What the player's card will do, or else why the last trick went as it did.
 * @param {Scene} scene
 */
export function advice(scene) {
  const { view, taken } = scene;
  const { trick, last_trick, turn, seats } = view;
  if (taken) return whyTaken(taken);
  if (!trick || !turn) return "";
  if (isMyTurn(scene) && trick.cards.length) return whatMyCardDoes(scene);
  const { connected, autopilot } = seats[turn.seat];
  if (!connected && !autopilot) return t("advice.away", { name: inSentence(seats, turn.seat) });
  if (trick.cannon_fire) return t("advice.cannonFire");
  if (last_trick && view.tricks.length) return t("advice.last", { why: whyTaken(last_trick) });
  return isMyTurn(scene) ? t("advice.lead") : "";
}

/** @param {Scene} scene */
function whatMyCardDoes(scene) {
  const { trick, seats, options } = scene.view;
  if (trick?.cannon_fire) return t("advice.cannonFire");
  if (!trick?.nation) {
    const count = trick?.cards.length ?? 0;
    if (count === seats.length - 1) return t("advice.jokersOnly");
    const fires = options.joker_then_pirate === "cannon_fire";
    return t("advice.joker", { count }) + (fires ? ` ${t("advice.jokerFire")}` : "");
  }
  const nation = nationName(trick.nation);
  if (!following(scene).length) return t("advice.void", { nation });
  if (scene.you?.legal.join() === BLACKBEARD) return t("advice.blackbeard");
  return t("advice.follow", { nation });
}

/**
 * Why a card of the hand cannot be played now.
 * @param {Scene} scene
 * @param {string} card
 */
export function whyBarred({ view, you }, card) {
  if (!you?.legal.length || !view.trick?.nation) return t("error.not_your_turn");
  return t("advice.barred", { card: cardName(card), nation: nationName(view.trick.nation) });
}

/**
 * What a bot has just played for the player, and what comes next. Null once they play themselves.
 * @param {Scene} scene
 */
export function playedForMe(scene) {
  const played = scene.events
    .filter((event) => event.type === "card_played")
    .find((event) => event.seat === scene.you?.seat);
  if (!played) return undefined;
  const card = cardName(played.card);
  if (played.by === "autopilot") return t("advice.autopilot", { card });
  if (played.by !== "timeout") return null;
  return t(onAutopilot(scene) ? "advice.lastTimeout" : "advice.timeout", { card });
}

/** @param {Scene} scene */
const following = ({ view, you }) =>
  you?.legal.filter((card) => nationOf(card) === view.trick?.nation) ?? [];
