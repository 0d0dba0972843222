import { keepForOffline } from "./device/offline.js";
import { keepSeatToken } from "./device/tables.js";
import { loadArt } from "./parts/art.js";
import { closeDialog } from "./parts/dialog.js";
import { currentRoute, tableRoute } from "./routes.js";
import { exitFrom } from "./screens/exit.js";
import { screenFor } from "./screens/index.js";
import { showFailure, showLoading } from "./screens/screen.js";
import { language } from "./text/text.js";

const art = loadArt();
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
  try {
    const [screen] = await Promise.all([screenFor(route), art]);
    if (!signal.aborted) await screen(route, signal);
  } catch (error) {
    const table = route.table || route.replay;
    if (!signal.aborted) showFailure(error, table ? exitFrom(table).link("primary") : undefined);
  }
}

addEventListener("hashchange", navigate);
await navigate();
keepForOffline();
