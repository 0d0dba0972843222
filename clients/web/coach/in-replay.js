// The coach's word on each card of a replay. A round is asked for once the player steps into it.

/** @import { Client } from "../../js/src/index.js" */
/** @import { GameRecord } from "../../js/src/protocol.js" */
/** @import { Verdict } from "./review.js" */
import { icon } from "../parts/art.js";
import { button, link } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { h, refill } from "../parts/dom.js";
import { coachRoute } from "../routes.js";
import { judgement, position, whereIs } from "./position.js";
import { coachedSeat, isSlip, reviewOf } from "./review.js";
import { t } from "./text.js";

/**
 * @param {Client} client
 * @param {string} id
 * @param {GameRecord} record
 * @param {HTMLElement} place
 * @param {AbortSignal} signal
 * @returns {((round: number, played: number) => void) | undefined} To call at each step.
 */
export function coachInReplay(client, id, record, place, signal) {
  const seat = coachedSeat(client, record);
  if (seat === undefined) return;
  /** @type {Map<number, Verdict[]>} */
  const rounds = new Map();
  let now = { round: 0, played: 0 };

  function draw() {
    const verdict = rounds.get(now.round)?.find(({ played }) => played === now.played - 1);
    refill(place, verdict ?? null, () => {
      if (!verdict || seat === undefined || !isSlip(verdict))
        return link([icon("hint"), t(verdict ? "coach.good" : "coach.all")], coachRoute(id));
      const explain = () =>
        openDialog(
          whereIs(record, verdict),
          h("p", { class: `verdict ${verdict.verdict}` }, judgement(verdict)),
          position(record, seat, verdict),
          link(t("coach.all"), coachRoute(id)),
        );
      return button([icon("hint"), judgement(verdict)], explain, "primary");
    });
  }

  return (round, played) => {
    now = { round, played };
    if (played && !rounds.has(round)) {
      rounds.set(round, []);
      // The coach's own screen says what went wrong, and tries again.
      reviewOf(client, id, round, signal).then(
        (verdicts) => (rounds.set(round, verdicts), draw()),
        () => {},
      );
    }
    draw();
  };
}
