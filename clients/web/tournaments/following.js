// Keeps up with a tournament. No frame tells of one, so it is asked for again and again.

/** @import { Tournament, TournamentStanding } from "../../js/src/protocol.js" */
import { Client } from "../../js/src/index.js";
import { SERVER } from "../routes.js";
import { isOver } from "./words.js";

export const LIVE_MS = 3000;
const SOLO_MS = 60_000;
const AROUND_ME = 5;

/**
 * @typedef {object} News
 * @property {Tournament} event
 * @property {TournamentStanding[]} top
 * @property {boolean} more Whether others come after `top`.
 * @property {TournamentStanding[]} near Those round the player, if they are not in `top`.
 * @property {TournamentStanding} [mine]
 */

/**
 * A client for HTTP alone. It never says hello, and so makes no guest.
 * @param {string} [token]
 */
export function reader(token) {
  const client = new Client(SERVER, { token });
  client.close();
  return client;
}

/**
 * @param {Client} client
 * @param {string} id
 * @param {number} limit How many of the best.
 * @param {AbortSignal} signal
 * @returns {Promise<News>}
 */
export async function readNews(client, id, limit, signal) {
  // In this order, the standings of an ended tournament are its last.
  const event = await client.tournament(id, { signal });
  const { players: top, next } = await client.standings(event.tournament, { limit, signal });
  /** @param {TournamentStanding} line */
  const isMine = ({ player }) => player.id === client.welcome?.player.id;
  const query = { around: "me", limit: AROUND_ME, signal };
  const further = event.you && next && !top.some(isMine);
  const around = further ? (await client.standings(event.tournament, query)).players : [];
  const near = around.filter(({ player }) => !top.some((line) => line.player.id === player.id));
  return { event, top, more: Boolean(next), near, mine: [...top, ...near].find(isMine) };
}

/**
 * Draws the news now, and again while the page is in view, until the tournament is over.
 * @param {() => Promise<News>} read
 * @param {(news: News) => void} draw
 * @param {AbortSignal} signal
 * @returns {Promise<() => Promise<void>>} Looks again at once. A first look that fails rejects.
 */
export async function follow(read, draw, signal) {
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let pause = LIVE_MS / 4;
  let looks = 0;

  async function look() {
    const mine = ++looks;
    clearTimeout(timer);
    const news = await read().catch((error) => {
      later(2 * LIVE_MS);
      throw error;
    });
    if (signal.aborted || mine !== looks) return;
    draw(news);
    // A result takes a moment to be counted. After that, a solo changes slowly.
    pause = Math.min(2 * pause, news.event.format === "live" ? LIVE_MS : SOLO_MS);
    if (!isOver(news.event)) later(pause);
  }
  const lookQuietly = () => document.hidden || look().catch(() => {});
  /** @param {number} ms */
  function later(ms) {
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(lookQuietly, ms);
  }

  signal.addEventListener("abort", () => clearTimeout(timer));
  await look().catch((error) => {
    clearTimeout(timer);
    throw error;
  });
  addEventListener("visibilitychange", lookQuietly, { signal });
  addEventListener("online", lookQuietly, { signal });
  return () => {
    pause = LIVE_MS / 4;
    return look();
  };
}
