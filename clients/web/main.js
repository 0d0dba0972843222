import { keepForOffline } from "./device/offline.js";
import { keepSeatToken } from "./device/tables.js";
import { loadArt } from "./parts/art.js";
import { closeDialog } from "./parts/dialog.js";
import { guest } from "./player.js";
import { currentRoute, tableRoute } from "./routes.js";
import { exitFrom } from "./screens/exit.js";
import { homeScreen } from "./screens/home.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { meScreen } from "./screens/me.js";
import { replayScreen } from "./screens/replay.js";
import { showFailure, showFarewell, showLoading } from "./screens/screen.js";
import { tableScreen } from "./screens/table.js";
import { watchScreen } from "./screens/watch.js";
import { language } from "./text/text.js";

const PAGES = new Map([
  ["me", meScreen],
  ["leaderboard", leaderboardScreen],
  ["watch", watchScreen],
]);

let visit = new AbortController();

async function navigate() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const route = currentRoute();
  if (route.table && route.token) {
    // Whoever sees the token has the seat, so it must not be copied with the address.
    keepSeatToken(route.table, route.token);
    history.replaceState(null, "", tableRoute(route.table));
  }
  document.documentElement.lang = language();
  closeDialog();
  showLoading();
  /** @param {unknown} error */
  const fail = (error) => {
    const table = route.table || route.replay;
    if (!signal.aborted) showFailure(error, table ? exitFrom(table).link("primary") : undefined);
  };
  if (route.table) return tableScreen(route, signal).catch(fail);
  if (route.replay) return replayScreen(route.replay, route.at, signal).catch(fail);
  if (route.page === "left") return showFarewell();

  const client = guest();
  (PAGES.get(route.page) ?? homeScreen)(client, signal);
  signal.addEventListener("abort", client.on("error", fail));
  if (client.status === "closed") client.ready().catch(fail);
}

await loadArt();
addEventListener("hashchange", navigate);
navigate();
keepForOffline();
