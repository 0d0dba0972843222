// The coach's screen: the points over the game, and the player's costliest cards first.

/** @import { Route } from "../routes.js" */
/** @import { Verdict } from "./review.js" */
import { plainId } from "../../js/src/address.js";
import { backLink, button, link } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { setTitle } from "../parts/notices.js";
import { guest, seatClient } from "../player.js";
import { redraw, replayRoute, tableRoute } from "../routes.js";
import { panel, show } from "../screens/screen.js";
import { offers } from "../server.js";
import { explain, reword, Worded } from "../text/errors.js";
import { t as common } from "../text/text.js";
import { dotted } from "../text/words.js";
import { plot } from "./plot.js";
import { judgement, position, whereIs } from "./position.js";
import { coachedSeat, isSlip, reviewOf } from "./review.js";
import { t } from "./text.js";

const AT_A_TIME = 5;

/**
 * @param {Route} route
 * @param {AbortSignal} signal
 */
export async function coachScreen({ fields }, signal) {
  const id = plainId(fields.coach);
  const client = seatClient(id, signal) ?? guest();
  await client.ready({ signal });
  if (!offers(client, "coach")) throw new Worded(t("coach.none"));
  const record = await client.me
    .record(id, { signal })
    .catch(reword({ table_not_found: "replay.gone", wrong_status: "replay.early" }))
    .catch((error) => {
      throw error.code === "forbidden" ? new Worded(t("coach.notYours")) : error;
    });
  const seat = coachedSeat(client, record);
  if (seat === undefined) throw new Worded(t("coach.notYours"));

  const summary = h("p", { role: "status" });
  const chart = h("div", {}, plot(record, seat, []));
  const slips = h("div", { class: "stack" });
  const back = backLink(common("replay.back"), tableRoute(id));
  setTitle(common("coach"));
  show(
    h(
      "div",
      { class: "subpage" },
      h("header", { class: "bar" }, back, h("h1", {}, common("coach"))),
      h("div", { class: "parchment" }, summary, h("h2", {}, t("coach.plot")), chart),
      slips,
      h("p", { class: "muted notice" }, t("coach.caveat")),
    ),
  );

  const rounds = record.rounds.length;
  let done = 0;
  fill(summary, t("coach.working", { done, rounds }));
  const reviews = await Promise.allSettled(
    record.rounds.map(async (_, round) => {
      const verdicts = await reviewOf(client, id, round, signal);
      fill(summary, t("coach.working", { done: ++done, rounds }));
      return verdicts;
    }),
  );
  if (signal.aborted) return;
  const verdicts = reviews.flatMap((each) => (each.status === "fulfilled" ? each.value : []));
  const failure = reviews.find((each) => each.status === "rejected");
  const costliest = verdicts.filter(isSlip).sort((a, b) => b.cost - a.cost);
  const mistakes = costliest.filter(({ verdict }) => verdict === "mistake");
  fill(chart, plot(record, seat, mistakes));
  if (failure) {
    const why = failure.reason.code === "rate_limited" ? t("coach.busy") : explain(failure.reason);
    fill(summary, t("coach.partly", { done, rounds }), " ", why);
    summary.after(button(common("retry"), redraw));
  } else fill(summary, summarise(verdicts.length, mistakes.length, costliest.length));

  /** @param {Verdict} verdict */
  const slip = (verdict) =>
    panel(
      whereIs(record, verdict),
      h("p", { class: `verdict ${verdict.verdict}` }, judgement(verdict)),
      position(record, seat, verdict),
      link(t("coach.replay"), replayRoute(id, verdict.step)),
    );
  const more = button(common("list.more"), () => {
    const first = showMore()?.querySelector("h2");
    first?.setAttribute("tabindex", "-1");
    first?.focus();
  });
  function showMore() {
    const panels = costliest.splice(0, AT_A_TIME).map(slip);
    more.before(...panels);
    more.hidden = !costliest.length;
    return panels.at(0);
  }
  slips.append(more);
  showMore();
}

/** @type {(choices: number, mistakes: number, slips: number) => string} */
function summarise(choices, mistakes, slips) {
  if (!choices) return t("coach.noChoices");
  if (!slips) return t("coach.clean", { count: choices });
  const counts = dotted(
    t("coach.choices", { count: choices }),
    t("coach.mistakes", { count: mistakes }),
    t("coach.inaccuracies", { count: slips - mistakes }),
  );
  return `${counts}. ${t("coach.order")}`;
}
