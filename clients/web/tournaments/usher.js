// Takes an entrant of a live tournament to each of their tables, from whatever screen they are on.

/** @import { Tournament } from "../../js/src/protocol.js" */
import { tab } from "../device/storage.js";
import { keepSeatToken } from "../device/tables.js";
import { toast } from "../parts/notices.js";
import { guest } from "../player.js";
import { currentRoute, go, tableRoute } from "../routes.js";
import { LIVE_MS, reader } from "./following.js";
import { t } from "./text.js";
import { isOver } from "./words.js";

/** @type {Set<string>} */
const followed = new Set();

/** Nobody is pulled out of a game. */
const isPlaying = () => Boolean(document.querySelector("main > .game:not(.watching)"));

/** @param {Tournament} event */
const isAwaited = (event) => event.format === "live" && event.entry === "entered" && !isOver(event);

/**
 * @param {Tournament} event
 * @param {string} [token] Of a lobby's user.
 */
export async function usher(event, token) {
  const id = event.tournament;
  if (!isAwaited(event) || followed.has(id)) return;
  followed.add(id);
  const client = token ? reader(token) : guest();
  let wasPlaying = true;
  /** @type {string | undefined} */
  let announced;
  while (isAwaited(event)) {
    await new Promise((resolve) => setTimeout(resolve, LIVE_MS));
    const { table: here } = currentRoute();
    // The result of their last game gets a moment.
    const busy = here === tab.get(`shown.${id}`) && (isPlaying() || wasPlaying);
    wasPlaying = isPlaying();
    if (busy || document.hidden) continue;
    try {
      event = await client.tournament(id);
      const table = event.you?.table;
      if (!isPlaying() || table === here) takeToTable(event, token);
      else if (table && table !== announced) {
        announced = table;
        toast(t("cup.waits"));
      }
    } catch (error) {
      if (["not_found", "invalid_token", "token_expired"].includes(Object(error).code)) break;
    }
  }
  followed.delete(id);
}

/**
 * Once for each table, so that a player who walks away from it is left in peace.
 * @param {Tournament} event
 * @param {string} [token]
 */
export function takeToTable(event, token) {
  const table = event.you?.table;
  if (!table || !isAwaited(event) || tab.get(`shown.${event.tournament}`) === table) return;
  tab.set(`shown.${event.tournament}`, table);
  if (token) keepSeatToken(table, token);
  if (currentRoute().table === table) return;
  go(tableRoute(table));
  toast(t("cup.begins", { game: event.game, games: event.games }));
}
