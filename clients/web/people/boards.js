// The leaderboard of ratings, and each month's season.

/** @import { SeasonStanding, Standing } from "../../js/src/protocol.js" */
/** @import { Route } from "../routes.js" */
import { link, select } from "../parts/controls.js";
import { classes, fill, h } from "../parts/dom.js";
import { about, pagedList } from "../parts/lists.js";
import { LEADERBOARD, SEASON } from "../routes.js";
import { offers } from "../server.js";
import { t as common, language, number } from "../text/text.js";
import { dotted } from "../text/words.js";
import { viewerOf } from "../viewer.js";
import { face, nameOf } from "./faces.js";
import { t } from "./text.js";

const MONTHS = 12;

/**
 * @param {Route} route
 * @param {AbortSignal} signal
 */
export async function boardsScreen(route, signal) {
  const viewer = viewerOf(route, signal);
  const { client } = viewer;
  const { player: me } = await client.ready({ signal });
  const seasons = offers(client, "archive");
  const season = seasons && route.page === "season";
  const title = season ? t("board.season") : common("leaderboard");
  const month = monthChoice(client.now());
  const board = h("div", { class: "stack" });

  /** @param {Parameters<typeof client.leaderboard>[0]} query */
  const read = (query) => (season ? client.season(month.value, query) : client.leaderboard(query));

  /** @param {Standing | SeasonStanding} line */
  function row(line) {
    const { rank, player } = line;
    const rated = "rating" in line;
    const games = common("person.games", { count: rated ? line.rating.games : line.games });
    const total = rated ? line.rating.value : number(line.score, { signDisplay: "exceptZero" });
    return h(
      "li",
      { class: classes(player.id === me.id && "mine") },
      h("span", { class: "place" }, rank),
      face(player),
      about(h("bdi", {}, nameOf(player)), dotted(player.id === me.id && common("seat.you"), games)),
      h("span", { class: "total" }, total),
    );
  }

  function draw() {
    const own = h("p", { class: "hint notice", hidden: true });
    read({ around: "me", limit: 3, signal }).then(
      ({ players }) => {
        const mine = players.find(({ player }) => player.id === me.id);
        if (mine) fill(own, t("board.yours", { rank: number(mine.rank) })).hidden = false;
      },
      () => {},
    );
    const empty = season ? t("board.season.none") : common("leaderboard.none");
    const players = pagedList(title, empty, async (query) => {
      const page = await read(query);
      return { rows: page.players.map(row), next: page.next };
    });
    fill(board, own, players);
  }
  month.addEventListener("change", draw);
  draw();

  /** @type {(label: string, route: string, current: boolean) => HTMLElement} */
  function tab(label, route, current) {
    const anchor = link(label, viewer.route(route), current ? "primary" : "");
    if (current) anchor.setAttribute("aria-current", "page");
    return anchor;
  }
  const tabs = [
    tab(t("board.ratings"), LEADERBOARD, !season),
    tab(t("board.season"), SEASON, season),
  ];
  const ratings = viewer.token ? t("board.ratings.lobby") : common("leaderboard.text");
  const how = h("p", { class: "muted" }, season ? t("board.season.text") : ratings);
  viewer.show(title, [
    seasons && h("nav", { class: "row" }, tabs),
    h("div", { class: "parchment ranking people" }, season && month, how, board),
  ]);
}

/**
 * This month and those before it, in UTC.
 * @param {number} now
 */
function monthChoice(now) {
  const today = new Date(now);
  const style = /** @type {const} */ ({ month: "long", year: "numeric", timeZone: "UTC" });
  /** @type {[string, string][]} */
  const months = Array.from({ length: MONTHS }, (_, ago) => {
    const first = new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - ago));
    return [first.toISOString().slice(0, 7), first.toLocaleDateString(language(), style)];
  });
  const choice = select(months, months[0][0]);
  choice.setAttribute("aria-label", t("board.month"));
  return choice;
}
