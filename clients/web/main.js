import { pause } from "../js/src/patience.js";
import { tab } from "./device/storage.js";
import { keepSeatToken } from "./device/tables.js";
import { load } from "./loading.js";
import { loadArt } from "./parts/art.js";
import { closeDialog } from "./parts/dialog.js";
import { toast } from "./parts/notices.js";
import { guest } from "./player.js";
import { currentRoute, ME, SERVER, spectatorRoute, tableRoute } from "./routes.js";
import { exitFrom } from "./screens/exit.js";
import { loadTable, screenFor } from "./screens/index.js";
import { showFailure, showLoading } from "./screens/screen.js";
import { explain } from "./text/errors.js";
import { language } from "./text/text.js";

const SETTLE_MS = 700;

let visit = new AbortController();

async function navigate() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const route = currentRoute();
  if (route.table && route.token) {
    // Whoever sees the token has the seat, so it must not be copied with the address.
    keepSeatToken(route.table, route.token, route.watch);
    history.replaceState(null, "", (route.watch ? spectatorRoute : tableRoute)(route.table));
  }
  document.documentElement.lang = language();
  closeDialog();
  showLoading();
  try {
    const screen = await screenFor(route);
    if (!signal.aborted) await screen(route, signal);
  } catch (error) {
    const table = route.table || route.replay;
    if (!signal.aborted) showFailure(error, table ? exitFrom(table).link("primary") : undefined);
  }
}

/** Finishes a sign-in, if a provider has just sent the browser back. */
async function returnFromProvider() {
  const answer = [location.search, location.hash]
    .map((fields) => new URLSearchParams(fields.slice(1)))
    .find((all) => all.has("state") && ["code", "id_token", "error"].some((name) => all.has(name)));
  if (!answer) return;
  history.replaceState(null, "", SERVER + ME);
  showLoading();
  await (await load(import("./account/sign-in.js"))).finishSignIn(guest(), answer);
}

const art = loadArt();
const news = tab.get("news");
tab.set("news", null);
if (news) toast(news);
await returnFromProvider().catch((error) => toast(explain(error)));
addEventListener("hashchange", navigate);
await navigate();

/** A game's code comes while the player reads the first screen. It brings Home's dialogs along. */
async function loadTheRest() {
  // On a slow link, it would hold up the server's welcome.
  await pause(SETTLE_MS);
  const { keepForOffline, startWorker } = await import("./device/offline.js");
  const [working] = await Promise.all([startWorker(), art, loadTable()]);
  if (working) await keepForOffline();
}

loadTheRest().catch(() => {});
