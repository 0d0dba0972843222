// Which screen a route opens. Only Home comes with the page.

/** @import { Client } from "../../js/src/index.js" */
/** @import { Route } from "../routes.js" */
import { homeScreen } from "../home/home.js";
import { load } from "../loading.js";
import { guest } from "../player.js";
import { showFailure, showFarewell } from "./screen.js";

/** @typedef {(route: Route, signal: AbortSignal) => unknown} Screen The signal says it was left. */

/** @param {string[]} names */
const styles = (...names) => names.map((name) => `styles/${name}.css`);

const CUPS = "tournaments/styles.css";
const PEOPLE = "people/styles.css";
const loadBoards = async () => (await load(import("../people/boards.js"), PEOPLE)).boardsScreen;

export const loadTable = () =>
  load(import("./table.js"), ...styles("hand", "prompt", "game", "board", "seat"));

/** @type {Record<string, () => Promise<Screen>>} By a route's first field. */
const SCREENS = {
  table: async () => (await loadTable()).tableScreen,
  replay: async () => {
    const { replayScreen } = await load(import("./replay.js"), ...styles("replay"));
    return (route, signal) => replayScreen(route.replay, route.at, signal);
  },
  coach: async () => (await load(import("../coach/coach.js"), "coach/styles.css")).coachScreen,
  tournament: async () =>
    (await load(import("../tournaments/tournament.js"), CUPS)).tournamentScreen,
  tournaments: async () => (await load(import("../tournaments/list.js"), CUPS)).tournamentsScreen,
  me: async () => (await load(import("./me.js"), PEOPLE)).meScreen,
  friends: async () => (await load(import("../people/friends.js"), PEOPLE)).friendsScreen,
  leaderboard: loadBoards,
  season: loadBoards,
  watch: async () => asGuest((await load(import("./watch.js"))).watchScreen),
  left: async () => showFarewell,
};

/**
 * @param {Route} route
 * @returns {Promise<Screen>}
 */
export async function screenFor({ page }) {
  return Object.hasOwn(SCREENS, page) ? SCREENS[page]() : asGuest(homeScreen);
}

/**
 * A screen of this browser's own guest, which fails if the server turns them away.
 * @param {(client: Client, signal: AbortSignal, route: Route) => unknown} screen
 * @returns {Screen}
 */
function asGuest(screen) {
  return (route, signal) => {
    const client = guest();
    /** @param {unknown} error */
    const fail = (error) => signal.aborted || showFailure(error);
    signal.addEventListener("abort", client.on("error", fail));
    if (client.status === "closed") client.ready().catch(fail);
    return screen(client, signal, route);
  };
}
