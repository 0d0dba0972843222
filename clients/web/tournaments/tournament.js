// One tournament: what the player can do in it, and how it stands.

/** @import { Tournament } from "../../js/src/protocol.js" */
/** @import { Action, Call } from "../parts/controls.js" */
/** @import { Route } from "../routes.js" */
/** @import { Viewer } from "../viewer.js" */
/** @import { News } from "./following.js" */
import { keepSeatToken } from "../device/tables.js";
import { nameChoice } from "../parts/choices.js";
import { button, form, link, submit } from "../parts/controls.js";
import { confirm, thenClose } from "../parts/dialog.js";
import { h, refill } from "../parts/dom.js";
import { sharePanel } from "../parts/sharing.js";
import { chosenName } from "../player.js";
import { go, tableRoute, tournamentRoute, TOURNAMENTS } from "../routes.js";
import { panel } from "../screens/screen.js";
import { t as common } from "../text/text.js";
import { viewerOf } from "../viewer.js";
import { bigScreen } from "./big-screen.js";
import { dealRoute, dealScreen, ownTable } from "./deal.js";
import { directorsPowers, disqualifier } from "./directing.js";
import { follow, readNews } from "./following.js";
import { shareButton } from "./sharing.js";
import { ownScore, standingsList } from "./standings.js";
import { known, t } from "./text.js";
import { takeToTable, usher } from "./usher.js";
import { dailyAt, isDaily, isOver, refused, stateOf, termsOf, titleOf } from "./words.js";

const FIRST_SHOWN = 10;
const PAGE = 100;
const DAY = 86_400_000;

/**
 * @param {Route} route
 * @param {AbortSignal} signal
 */
export async function tournamentScreen(route, signal) {
  // A link at the end of a sentence may have taken the full stop along.
  const id = route.fields.tournament.replace(/[^\w-]/g, "") || "daily";
  if ("standings" in route.fields) return bigScreen(id, signal);
  const viewer = viewerOf(route, signal);
  await viewer.client.ready({ signal });
  const deal = parseInt(route.fields.deal);
  await (deal ? dealScreen(viewer, id, deal) : overview(viewer, id)).catch(refused);
}

/**
 * @param {Viewer} viewer
 * @param {string} id
 */
async function overview(viewer, id) {
  const { client, signal, token } = viewer;
  const state = h("p", { class: "state", role: "status" });
  const [score, step, standings, powers] = [0, 1, 2, 3].map(() => h("div", { class: "stack" }));
  const deals = h("div", { class: "deal-links" });
  const directing = panel(t("cup.direct"), powers);
  const played = panel(t("cup.others"), deals);
  const inviting = panel(common("invite"));
  let shown = FIRST_SHOWN;
  /** @type {Tournament | undefined} */
  let first;

  async function read() {
    const news = await readNews(client, id, Math.min(shown, PAGE), signal);
    id = news.event.tournament; // `daily` is another one after midnight.
    if (shown <= PAGE || !news.more) return news;
    const top = [];
    for await (const line of client.standings(id, { limit: PAGE, signal }))
      if (top.push(line) > shown) break;
    const mine = top.slice(0, shown).find(({ player }) => player.id === news.mine?.player.id);
    const rest = mine ? { mine, near: [] } : {};
    return { ...news, ...rest, top: top.slice(0, shown), more: top.length > shown };
  }

  /** @type {(request: Action) => Action} */
  const act = (request) => async (call) => {
    await Promise.resolve(request(call)).catch(refused);
    await look();
  };

  /** @param {News} news */
  function draw(news) {
    const { event, mine, more } = news;
    const { status, entry, you, entrants } = event;
    first ??= event;
    refill(state, stateOf(event), () => stateOf(event));
    refill(score, [mine, status, mine && entrants], () => [ownScore(news), shareButton(news)]);
    refill(step, [status, entry, you, event.game], () => nextStep(viewer, event, act));
    refill(standings, [news.top, news.near, more, status], () => [
      standingsList(news, disqualifier(viewer, event, act)),
      more && button(common("list.more"), () => ((shown += PAGE - (shown % PAGE)), look())),
    ]);
    refill(powers, [status, entrants > 0], () => directorsPowers(viewer, event, act));
    refill(deals, event.deals, () =>
      event.deals.map((deal) => link(t("cup.deal", { deal }), viewer.route(dealRoute(id, deal)))),
    );
    directing.hidden = !event.directing || isOver(event);
    played.hidden = !event.deals.length;
    inviting.hidden = isDaily(event) || !takesEntries(event);
    takeToTable(event, token);
    usher(event, token);
  }

  const look = await follow(read, draw, signal);
  if (!first) return;
  inviting.append(sharePanel(tournamentRoute(id), t("cup.link"), titleOf(first)));
  const how = isDaily(first) ? t("cup.how.daily") : known(`cup.how.${first.format}`);
  const about = [state, h("p", { class: "muted" }, termsOf(first)), score, step];
  const bigScreenLink = link(t("cup.bigScreen"), `${tournamentRoute(id)}&standings`);
  bigScreenLink.target = "_blank";
  viewer.show(
    titleOf(first),
    [
      h("div", { class: "parchment cup" }, about, h("p", { class: "muted" }, how)),
      first.directing && [inviting, directing],
      played,
      panel(t("cup.standings"), standings, bigScreenLink),
      !first.directing && inviting,
      isDaily(first) && (await otherDay(viewer, first)),
    ],
    { label: common("tournaments"), route: TOURNAMENTS },
  );
}

/** @param {Tournament} event */
const takesEntries = ({ status, format }) =>
  status === "open" || (status === "playing" && format === "solo");

/**
 * From today's deal to yesterday's, if anyone asked for that; from an earlier one to today's.
 * @param {Viewer} viewer
 * @param {Tournament} event
 */
async function otherDay({ client, signal, route }, event) {
  if (event.tournament !== dailyAt(client.now()))
    return link(t("cup.today"), route(tournamentRoute("daily")));
  const before = await client.tournament(dailyAt(client.now() - DAY), { signal }).catch(() => null);
  return before && link(t("cup.yesterday"), route(tournamentRoute(before.tournament)));
}

/**
 * @param {Viewer} viewer
 * @param {Tournament} event
 * @param {(request: Action) => Action} act
 */
function nextStep(viewer, event, act) {
  const { client, token } = viewer;
  const { tournament: id, entry, status, you } = event;
  const live = event.format === "live";
  /** @param {string} text */
  const notice = (text) => h("p", { class: "notice" }, text);

  /** @param {string} label */
  function entryForm(label) {
    const name = token || chosenName() ? null : nameChoice();
    /** @param {Call} call */
    async function enter(call) {
      await name?.apply(call);
      const table = (await client.enterTournament(id, call)).you?.table;
      if (table && token) keepSeatToken(table, token);
      if (table) go(tableRoute(table));
    }
    return form(act(enter), "stack", name?.element, submit(label));
  }

  function ownGame() {
    const place = h("div", { class: "stack" });
    ownTable(client, id).then(
      (table) => table && place.append(viewer.tableLink(t("cup.myGame"), table, tableRoute(table))),
      () => {},
    );
    return place;
  }

  if (entry === "disqualified") return notice(common("reason.disqualified"));
  if (isOver(event)) return you && ownGame();
  if (entry === "withdrawn") return [notice(t("cup.withdrawn")), entryForm(t("cup.return"))];
  if (!entry) {
    if (status !== (live ? "open" : "playing")) return notice(t(live ? "cup.late" : "cup.early"));
    return entryForm(t(live ? "cup.enter" : "cup.play"));
  }
  const leave = act((call) => client.withdrawFromTournament(id, call));
  const words = { title: t("cup.withdraw"), text: t("cup.withdraw.text"), yes: t("cup.withdraw") };
  const withdraw = button(
    t("cup.withdraw"),
    status === "open" ? leave : () => confirm(words, thenClose(leave)),
  );
  if (you?.table) {
    const resume = viewer.tableLink(t("cup.resume"), you.table, tableRoute(you.table), "primary");
    return [resume, live && withdraw];
  }
  if (status === "open") return [notice(t(live ? "cup.entered" : "cup.early")), withdraw];
  if (!live) return [notice(t("cup.sealed")), ownGame()];
  return event.game < event.games ? [notice(t("cup.between")), withdraw] : notice(t("cup.last"));
}
