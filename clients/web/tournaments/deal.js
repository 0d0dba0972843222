// One deal of an ended tournament: its hands, and what each table made of them.

/** @import { Client } from "../../js/src/index.js" */
/** @import { DealResult, Tournament } from "../../js/src/protocol.js" */
/** @import { Viewer } from "../viewer.js" */
import { cardFace } from "../parts/card.js";
import { field, link, select } from "../parts/controls.js";
import { classes, fill, h } from "../parts/dom.js";
import { about, pagedList } from "../parts/lists.js";
import { nameOf } from "../people/faces.js";
import { replayRoute, tournamentRoute } from "../routes.js";
import { panel } from "../screens/screen.js";
import { t as common } from "../text/text.js";
import { dotted, points } from "../text/words.js";
import { t } from "./text.js";
import { titleOf } from "./words.js";

const MOST_TABLES = 1000;
const ROWS = 10;
/** A replay has a step for each deal and each card. */
const STEPS_A_ROUND = 61;

/** @type {(id: string, deal: number) => string} */
export const dealRoute = (id, deal) => `${tournamentRoute(id)}&deal=${deal}`;

/**
 * The player's last table in that tournament, if it is among their newest.
 * @param {Client} client
 * @param {string} id
 */
export async function ownTable(client, id) {
  const { tables } = await client.me.tables({ status: "ended" });
  return tables.find(({ tournament }) => tournament === id)?.table;
}

/**
 * @param {Viewer} viewer
 * @param {string} id
 * @param {number} deal
 */
export async function dealScreen(viewer, id, deal) {
  const { client, signal } = viewer;
  const me = client.welcome?.player.id ?? "";
  const event = await client.tournament(id, { signal });
  const pages = client.deal(event.tournament, deal, { limit: 500, signal });
  const { hands, leader } = await pages;
  /** @type {DealResult[]} */
  const results = [];
  for await (const result of pages) if (results.push(result) === MOST_TABLES) break;
  const cut = results.length === MOST_TABLES;
  if (cut && event.you && !results.some(({ players }) => players.includes(me)))
    results.push(...(await ownSoloResult(viewer, event, deal)));
  const mine = results.find(({ players }) => players.includes(me));
  const mySeat = mine?.players.indexOf(me);
  const step = ((deal - 1) % event.options.rounds) * STEPS_A_ROUND;

  /** @param {number} seat */
  const seatName = (seat) =>
    dotted(
      t("cup.seat", { seat: seat + 1 }),
      seat === mySeat && common("seat.you"),
      seat === leader && t("cup.led"),
    );

  /** @type {(result: DealResult, seat: number) => Promise<HTMLElement>} */
  async function row(result, seat) {
    const { table, players, forfeits } = result;
    const id = players[seat];
    const profile = id && (await client.profile(id, { signal }).catch(() => null));
    const name = profile ? nameOf(profile.player) : id ? t("cup.someone") : common("seat.bot");
    const notes = dotted(
      points(result.points[seat]),
      id === me && common("seat.you"),
      forfeits.includes(seat) && t("cup.forfeit"),
    );
    return h(
      "li",
      { class: classes(id === me && "mine") },
      about(h("bdi", {}, name), notes),
      table && viewer.tableLink(common("replay"), table, replayRoute(table, step)),
    );
  }

  const seats = select(
    hands.map((_, seat) => [seat, seatName(seat)]),
    mySeat ?? 0,
  );
  const outcomes = h("div", { class: "stack" });
  function compare() {
    const seat = seats.selectedIndex;
    const rivals = results
      .filter(({ disqualified }) => !disqualified.includes(seat))
      .sort((a, b) => a.points[seat] - b.points[seat]);
    const tables = rivals.filter(({ table }) => table);
    fill(
      outcomes,
      spread(rivals, seat, seat === mySeat ? mine : undefined),
      h("p", { class: "muted" }, t(cut ? "cup.field.cut" : "cup.field", { count: MOST_TABLES })),
      pagedList(t("cup.tables"), t("cup.tables.none"), async ({ after }) => {
        const [start, end] = [Number(after ?? 0), Number(after ?? 0) + ROWS];
        const rows = await Promise.all(tables.slice(start, end).map((each) => row(each, seat)));
        return { rows, next: end < tables.length ? String(end) : null };
      }),
    );
  }
  seats.addEventListener("change", compare);
  compare();

  const dealt = hands.map((hand, seat) =>
    h(
      "div",
      { class: "dealt", role: "group", "aria-label": seatName(seat) },
      h("span", { class: "caption" }, seatName(seat)),
      hand.map((card) => cardFace(card, { small: true })),
    ),
  );
  const at = event.deals.indexOf(deal);
  const neighbours = [event.deals[at - 1], event.deals[at + 1]]
    .filter(Boolean)
    .map((deal) => link(t("cup.deal", { deal }), viewer.route(dealRoute(id, deal))));
  viewer.show(
    t("cup.deal", { deal }),
    [
      h("div", { class: "parchment ranking outcomes" }, field(t("cup.compare"), seats), outcomes),
      panel(t("cup.hands"), dealt),
      h("div", { class: "row" }, neighbours),
    ],
    { label: titleOf(event), route: tournamentRoute(event.tournament) },
  );
}

/**
 * Only a solo has more tables than are read.
 * @param {Viewer} viewer
 * @param {Tournament} event
 * @param {number} deal
 * @returns {Promise<DealResult[]>}
 */
async function ownSoloResult({ client, signal }, event, deal) {
  const table = await ownTable(client, event.tournament);
  const record = table ? await client.me.record(table, { signal }) : null;
  const points = record?.scores[deal - 1];
  if (!table || !points) return [];
  const players = record.seats.map(({ player, bot }) => (bot ? null : (player?.id ?? null)));
  return [{ table, points, players, forfeits: [], disqualified: [] }];
}

/**
 * A bar for each number of points, as long as that is common.
 * @param {DealResult[]} results Fewest points first.
 * @param {number} seat
 * @param {DealResult} [mine]
 */
function spread(results, seat, mine) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const { points } of results) counts.set(points[seat], (counts.get(points[seat]) ?? 0) + 1);
  const most = Math.max(...counts.values());
  const bars = [...counts].map(([taken, count]) => {
    const own = taken === mine?.points[seat];
    return h(
      "li",
      { class: classes(own && "own") },
      h("span", {}, points(taken)),
      h("span", { class: "length", "--share": count / most }),
      h("span", {}, dotted(`${count}×`, own && common("seat.you"))),
    );
  });
  return h("ol", { class: "spread", "aria-label": t("cup.spread") }, bars);
}
