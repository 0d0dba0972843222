import { loadArt } from "./parts/art.js";
import { closeDialog } from "./parts/dialog.js";
import { guest, keepSeatToken } from "./player.js";
import { currentRoute, tableRoute } from "./routes.js";
import { homeScreen } from "./screens/home.js";
import { replayScreen } from "./screens/replay.js";
import { showFailure, showLoading } from "./screens/screen.js";
import { tableScreen } from "./screens/table.js";

let visit = new AbortController();

async function navigate() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { table, token, replay } = currentRoute();
  if (table && token) {
    // Whoever sees the token has the seat, so it must not be copied with the address.
    keepSeatToken(table, token);
    history.replaceState(null, "", tableRoute(table));
  }
  closeDialog();
  showLoading();
  try {
    if (table) await tableScreen(table, signal);
    else if (replay) await replayScreen(guest, replay, signal);
    else homeScreen(guest, signal);
  } catch (error) {
    if (!signal.aborted) showFailure(error);
  }
}

await loadArt();
addEventListener("hashchange", navigate);
navigate();
