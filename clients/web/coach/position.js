// A card as its player faced it: their hand and the trick so far, and no card that was hidden.

/** @import { GameRecord } from "../../js/src/protocol.js" */
/** @import { Verdict } from "./review.js" */
import { BLACKBEARD } from "../cards.js";
import { nameTag } from "../parts/avatar.js";
import { cardFace } from "../parts/card.js";
import { classes, h } from "../parts/dom.js";
import { t as common, number } from "../text/text.js";
import { cardName, dotted } from "../text/words.js";
import { known, t } from "./text.js";

/** @param {number} value */
export const tenths = (value) =>
  number(value, { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {Verdict} verdict */
export const judgement = ({ verdict, cost }) =>
  dotted(known(`coach.verdict.${verdict}`), t("coach.cost", { cost: tenths(cost) }));

/** @type {(record: GameRecord, verdict: Verdict) => string} */
export const whereIs = ({ seats }, { round, played }) =>
  t("coach.where", { round: round + 1, trick: Math.floor(played / seats.length) + 1 });

/**
 * @param {GameRecord} record
 * @param {number} seat
 * @param {Verdict} verdict
 */
export function position({ rounds, seats }, seat, { round, played, card, best, why }) {
  const before = rounds[round].plays.slice(0, played);
  const finished = played - (played % seats.length);
  const gone = before.map(({ card }) => card);
  const hand = rounds[round].hands[seat].filter((card) => !gone.includes(card));
  const trick = before
    .slice(finished)
    .map((play) => h("li", {}, cardFace(play.card), nameTag(seats, play.seat)));
  const held = hand.map((each) =>
    h(
      "span",
      { class: classes(each === card && "chosen", each === best && "better") },
      cardFace(each, { small: true }),
    ),
  );
  const earlier = gone.slice(0, finished).map((each) => cardFace(each, { small: true }));
  const values = { best: cardName(best) };
  const unseen = ![...hand, ...gone].includes(BLACKBEARD);
  /** @type {(look: "chosen" | "better", card: string) => HTMLElement} */
  const choice = (look, card) =>
    h(
      "p",
      { class: look },
      cardFace(card),
      h("span", {}, h("span", { class: "caption" }, t(`coach.${look}`)), cardName(card)),
    );
  return h(
    "div",
    { class: "position" },
    trick.length ? h("span", { class: "caption" }, t("coach.trick")) : h("p", {}, t("coach.lead")),
    trick.length > 0 && h("ol", { class: "so-far", "aria-label": t("coach.trick") }, trick),
    h("span", { class: "caption" }, common("game.hand")),
    h("div", { class: "held", role: "group", "aria-label": common("game.hand") }, held),
    unseen && h("p", { class: "muted" }, t("coach.blackbeard")),
    h("div", { class: "choices" }, choice("chosen", card), choice("better", best)),
    h("p", {}, known(`coach.why.${why}`, values) ?? t("coach.noWhy", values)),
    earlier.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, t("coach.earlier")),
        h("div", { class: "earlier", "--seats": seats.length }, earlier),
      ),
  );
}
