/** @import { OwnProfile, OwnTable } from "../../js/src/protocol.js" */
/** @import { Route } from "../routes.js" */
/** @import { Viewer } from "../viewer.js" */
import { accountPanel } from "../account/panel.js";
import { nameChoice } from "../parts/choices.js";
import { attempt, form, link, submit } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { about, pagedList } from "../parts/lists.js";
import { toast } from "../parts/notices.js";
import { ratingText } from "../parts/person.js";
import { forfeited, placesOf } from "../parts/standings.js";
import { avatarButton } from "../people/avatars.js";
import { face, nameOf } from "../people/faces.js";
import { FRIENDS, LEADERBOARD, replayRoute, tableRoute, TOURNAMENTS } from "../routes.js";
import { offers } from "../server.js";
import { ago, known, number, t } from "../text/text.js";
import { company, cutShort, dotted, points, worthListing } from "../text/words.js";
import { viewerOf } from "../viewer.js";
import { panel } from "./screen.js";

/**
 * A lobby keeps its users' names, avatars and accounts itself.
 * @param {Route} route
 * @param {AbortSignal} signal
 */
export function meScreen(route, signal) {
  const viewer = viewerOf(route, signal);
  const { client, token } = viewer;
  const places = h("div", { class: "row" }, link(t("leaderboard"), viewer.route(LEADERBOARD)));
  const figures = h("div", { class: "stack" });
  // Each waits for the welcome, since a stored token may be void and about to be replaced.
  attempt(null, async (call) => {
    const { player } = await client.ready(call);
    const who = token
      ? h("h2", { class: "who-i-am" }, face(player), h("bdi", {}, nameOf(player)))
      : offers(client, "avatars") && avatarButton(client);
    if (offers(client, "friends")) places.append(link(t("friends"), viewer.route(FRIENDS)));
    // A guest has them on Home.
    if (token && offers(client, "tournaments"))
      places.append(link(t("tournaments"), viewer.route(TOURNAMENTS)));
    fill(figures, who, statistics(await client.me.profile(call)));
  });

  const games = pagedList(t("me.games"), t("me.noGames"), async (query) => {
    await client.ready(query);
    const page = await client.me.tables({ ...query, status: "ended" });
    const played = page.tables.filter(worthListing);
    return { rows: played.map((game) => gameRow(viewer, game)), next: page.next };
  });
  viewer.show(t("me"), [
    h("div", { class: "parchment" }, !token && renameForm(), figures, places),
    panel(t("me.games"), games),
    !token && accountPanel(client),
  ]);
}

function renameForm() {
  const name = nameChoice({ required: true });
  return form(
    (call) => name.apply(call).then(() => toast(t("me.renamed"))),
    "row start",
    name.element,
    submit(t("me.rename"), "snug"),
  );
}

/** @param {OwnProfile} profile */
function statistics({ player, stats, rating, rank }) {
  const average = stats.points_per_round;
  const figures = [
    [t("stats.rating"), ratingText(rating)],
    ...(rank ? [[t("stats.rank"), number(rank)]] : []),
    [t("stats.games"), number(stats.games)],
    [t("stats.wins"), number(stats.final_wins ?? stats.wins)],
    [t("stats.average"), average === null ? "–" : number(average, { maximumFractionDigits: 1 })],
    [t("stats.clean"), number(stats.clean_rounds)],
    [t("stats.blackbeards"), number(stats.blackbeards)],
  ].map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  const note = !rating ? t("stats.unrated") : rating.provisional && t("stats.provisional");
  return [
    h("dl", { class: "figures" }, figures),
    note && h("p", { class: "muted" }, note),
    h("p", { class: "muted" }, t("me.id"), " ", h("code", {}, player.id)),
  ];
}

/**
 * @param {Viewer} viewer
 * @param {OwnTable} game
 */
function gameRow({ client, tableLink }, game) {
  const { table, seat, seats, totals, result, ended_at } = game;
  const place = result && known(`place.${placesOf(result)[seat]}`);
  const change = game.rating_change ?? result?.rating_changes?.[seat];
  const title = dotted(
    place ? t("me.place", { place, seats: seats.length }) : cutShort(result).title,
    place && points(totals[seat]),
    result && forfeited(result, seat) && t("result.forfeit"),
    game.voided ? t("me.voided") : change != null && number(change, { signDisplay: "always" }),
  );
  const detail = dotted(ended_at !== null && ago(client.now() - ended_at), company(game));
  const cause = !place && [cutShort(result).detail, h("br")];
  const played = result?.reason !== "cancelled" || game.round > 0;
  return h(
    "li",
    {},
    about(title, [...(cause || []), detail]),
    played
      ? tableLink(t("replay"), table, replayRoute(table))
      : tableLink(t("home.see"), table, tableRoute(table)),
  );
}
