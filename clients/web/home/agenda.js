// What waits for the player, the deal of the day, and their other games.

/** @import { Client } from "../../js/src/index.js" */
/** @import { Invitation, OwnTable, Tournament } from "../../js/src/protocol.js" */
/** @import { Call } from "../parts/controls.js" */
import { noteEndSeen, noteOn } from "../device/tables.js";
import { lessonOf } from "../lessons.js";
import { button, link, tool } from "../parts/controls.js";
import { h, refill } from "../parts/dom.js";
import { about } from "../parts/lists.js";
import { setTitle } from "../parts/notices.js";
import { tableRoute, tournamentRoute } from "../routes.js";
import { offers } from "../server.js";
import { inSentence } from "../text/names.js";
import { duration, t } from "../text/text.js";
import { company, cutShort, dotted, worthListing } from "../text/words.js";
import { keepFresh, listPanel } from "./live-list.js";

/**
 * @typedef {object} Row
 * @property {"turn" | "game" | "invitation" | "ended"} kind
 * @property {string} route
 * @property {string} title
 * @property {string} detail
 * @property {string} [table] Set if the row can be dismissed.
 */

const NEWS_MS = 7 * 86_400_000;
const LONG_MS = 600_000;

/** @param {{ tournament: string | null }} game */
const isDaily = ({ tournament }) => tournament?.startsWith("daily-");

/**
 * @param {Client} client
 * @param {AbortSignal} signal
 * @param {(route: string, call: Call) => Promise<void>} join
 * @param {boolean} hasDaily If that is known, its row is there from the start, and nothing jumps.
 */
export function agenda(client, signal, join, hasDaily) {
  const waiting = listPanel(t("home.forYou"), draw);
  const others = listPanel(t("home.unfinished"), draw);
  const dailyRow = h("li");
  const daily = h("section", { class: "parchment daily", "aria-label": t("home.daily") });
  daily.append(h("ul", { class: "list" }, dailyRow));
  /** @type {{ key: string, ended: OwnTable[], entered: Tournament[] } | undefined} */
  let seldom;

  async function load() {
    const [{ tables }, invitations] = await Promise.all([
      client.me.tables({ status: "unended", signal }),
      offers(client, "friends") ? client.me.invitations({ signal }) : [],
    ]);
    // These change only when a table comes or goes.
    const key = tables.map(({ table }) => table).join();
    let rest = seldom;
    if (rest?.key !== key) {
      const [ended, entered] = await Promise.all([
        client.me.tables({ status: "ended", limit: 10, signal }),
        offers(client, "tournaments") ? client.me.tournaments({ signal }) : { tournaments: [] },
      ]);
      rest = seldom = { key, ended: ended.tables, entered: entered.tournaments };
    }
    return { tables, invitations, ...rest };
  }

  /** @param {Awaited<ReturnType<typeof load>>} all */
  function show({ tables, invitations, ended, entered }) {
    const now = client.now();
    const games = tables.filter((game) => !isDaily(game));
    const turns = games.filter(({ your_turn }) => your_turn);
    const running = entered.filter(({ status }) => status === "open" || status === "playing");
    /** @param {Tournament} each */
    const needsRow = (each) =>
      !isDaily(each) && !games.some(({ tournament }) => tournament === each.tournament);
    turns.sort((a, b) => (a.deadline ?? Infinity) - (b.deadline ?? Infinity) || 0);
    setTitle(turns.length ? `● ${t("turn.yours")}` : undefined);
    waiting.show([
      ...turns.map((game) => gameRow(game, now)),
      ...invitations.map(invitationRow),
      ...ended.filter((game) => isNews(game, now)).map(endedRow),
    ]);
    others.show([
      ...games.filter(({ your_turn }) => !your_turn).map((game) => gameRow(game, now)),
      ...running.filter(needsRow).map(tournamentRow),
    ]);
    for (const each of running.filter(({ format, you }) => format === "live" && you))
      import("../tournaments/usher.js").then(({ usher }) => usher(each), console.warn);
    const stage = tables.some(isDaily) ? "begun" : running.some(isDaily) ? "played" : "new";
    showDaily(offers(client, "tournaments"), stage);
  }

  /**
   * @param {boolean} offered
   * @param {"new" | "begun" | "played"} stage
   */
  function showDaily(offered, stage) {
    daily.hidden = !offered;
    refill(dailyRow, stage, () => [
      about(t("home.daily"), t(`daily.${stage}`)),
      link(t(`daily.${stage}.go`), tournamentRoute("daily")),
    ]);
  }

  /** @param {Row} row */
  function draw({ kind, route, title, detail, table }) {
    /** @param {Call} call */
    async function dismiss(call) {
      if (table && kind === "invitation") await client.me.dismissInvitation(table, call);
      else if (table) noteEndSeen(table);
      await refresh();
    }
    return [
      about(title, detail),
      kind === "invitation"
        ? button(t("home.accept"), (call) => join(route, call), "primary")
        : link(
            t(kind === "ended" ? "home.see" : "home.resume"),
            route,
            kind === "turn" ? "primary" : "",
          ),
      table ? tool("close", t("home.dismiss", { title }), dismiss) : null,
    ];
  }

  showDaily(hasDaily, "new");
  const refresh = keepFresh(client, signal, load, show);
  signal.addEventListener("abort", client.on("inbox", refresh));
  return [waiting.element, daily, others.element];
}

/**
 * @param {OwnTable} game
 * @param {number} now
 * @returns {Row}
 */
function gameRow(game, now) {
  const { table, seats, your_turn, to_play, round, deadline } = game;
  const lesson = lessonOf(game);
  let title = t(game.waiting?.rematch ? "home.rematch" : "home.waiting");
  if (lesson) title = t("home.lesson", { title: t(`lesson.${lesson.name}`) });
  else if (your_turn) title = t("turn.yours");
  else if (to_play === game.seat) title = t("turn.autopilot");
  else if (to_play != null) title = t("turn.toPlay", { name: inSentence(seats, to_play) });
  const left = your_turn && deadline ? deadline - now : 0;
  const detail = dotted(
    left > LONG_MS && t("home.left", { time: duration(left) }),
    game.tournament && t("home.tournament"),
    round > 0 && !lesson && t("round", { round }),
    company(game),
  );
  return { kind: your_turn ? "turn" : "game", route: tableRoute(table), title, detail };
}

/**
 * @param {Invitation} invitation
 * @returns {Row}
 */
function invitationRow({ table, from, kind }) {
  const name = inSentence([{ player: from }], 0);
  const title = t(kind === "rematch" ? "rematch" : "home.invitation");
  const detail = t(kind === "rematch" ? "home.offered" : "home.invited", { name });
  return { kind: "invitation", route: tableRoute(table), title, detail, table };
}

/**
 * Whether it was cut short lately, and this device has not shown that.
 * @param {OwnTable} game
 * @param {number} now
 */
const isNews = (game, now) =>
  game.result?.reason !== "finished" &&
  worthListing(game) &&
  now - (game.ended_at ?? 0) < NEWS_MS &&
  !noteOn(game.table).endSeen;

/**
 * @param {OwnTable} game
 * @returns {Row}
 */
function endedRow(game) {
  const { table } = game;
  const { title, detail } = cutShort(game.result);
  const route = tableRoute(table);
  return { kind: "ended", route, title, detail: `${detail} ${company(game)}`, table };
}

/**
 * @param {Tournament} tournament
 * @returns {Row}
 */
const tournamentRow = ({ tournament, name, status }) => ({
  kind: "game",
  route: tournamentRoute(tournament),
  title: name ?? t("home.tournament"),
  detail: t(status === "open" ? "home.tournamentOpen" : "home.tournamentOn"),
});
