/** @import { Client } from "../../js/src/index.js" */
/** @import { OwnProfile, OwnTable } from "../../js/src/protocol.js" */
import { accountPanel } from "../account/panel.js";
import { nameChoice } from "../parts/choices.js";
import { attempt, form, link, submit } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { about, pagedList } from "../parts/lists.js";
import { toast } from "../parts/notices.js";
import { ratingText } from "../parts/person.js";
import { forfeited, placesOf } from "../parts/standings.js";
import { LEADERBOARD, replayRoute, tableRoute } from "../routes.js";
import { ago, known, number, t } from "../text/text.js";
import { company, cutShort, dotted, points, worthListing } from "../text/words.js";
import { panel, showPage } from "./screen.js";

/** @param {Client} client */
export function meScreen(client) {
  const name = nameChoice({ required: true });
  const rename = form(
    (call) => name.apply(call).then(() => toast(t("me.renamed"))),
    "row start",
    name.element,
    submit(t("me.rename"), "snug"),
  );
  const figures = h("div", { class: "stack" });
  // Each waits for the welcome, since a stored token may be void and about to be replaced.
  attempt(null, async (call) => {
    await client.ready(call);
    fill(figures, statistics(await client.me.profile(call)));
  });

  const games = pagedList(t("me.games"), t("me.noGames"), async (query) => {
    await client.ready(query);
    const page = await client.me.tables({ ...query, status: "ended" });
    const played = page.tables.filter(worthListing);
    return { rows: played.map((game) => gameRow(game, client.now())), next: page.next };
  });
  showPage(
    t("me"),
    h("div", { class: "parchment" }, rename, figures, link(t("leaderboard"), LEADERBOARD)),
    panel(t("me.games"), games),
    accountPanel(client),
  );
}

/** @param {OwnProfile} profile */
function statistics({ stats, rating }) {
  const average = stats.points_per_round;
  const figures = [
    [t("stats.rating"), ratingText(rating)],
    [t("stats.games"), number(stats.games)],
    [t("stats.wins"), number(stats.final_wins ?? stats.wins)],
    [t("stats.average"), average === null ? "–" : number(average, { maximumFractionDigits: 1 })],
    [t("stats.clean"), number(stats.clean_rounds)],
    [t("stats.blackbeards"), number(stats.blackbeards)],
  ].map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  const note = !rating ? t("stats.unrated") : rating.provisional && t("stats.provisional");
  return [h("dl", { class: "figures" }, figures), note && h("p", { class: "muted" }, note)];
}

/**
 * @param {OwnTable} game
 * @param {number} now
 */
function gameRow(game, now) {
  const { table, seat, seats, totals, result, ended_at } = game;
  const place = result && known(`place.${placesOf(result)[seat]}`);
  const change = game.rating_change ?? result?.rating_changes?.[seat];
  const title = dotted(
    place ? t("me.place", { place, seats: seats.length }) : cutShort(result).title,
    place && points(totals[seat]),
    result && forfeited(result, seat) && t("result.forfeit"),
    game.voided ? t("me.voided") : change != null && number(change, { signDisplay: "always" }),
  );
  const detail = dotted(ended_at !== null && ago(now - ended_at), company(game));
  const cause = !place && [cutShort(result).detail, h("br")];
  const played = result?.reason !== "cancelled" || game.round > 0;
  return h(
    "li",
    {},
    about(title, [...(cause || []), detail]),
    played ? link(t("replay"), replayRoute(table)) : link(t("home.see"), tableRoute(table)),
  );
}
