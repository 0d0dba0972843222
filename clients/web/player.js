// Who this browser is: a guest, and at a lobby's table whoever its seat link names.

/** @import { Player } from "../js/src/protocol.js" */
/** @import { Call } from "./parts/controls.js" */
import { Client } from "../js/src/index.js";
import { guestStorage, keepCookie, tokenFromCookie } from "./device/session.js";
import { device, tab } from "./device/storage.js";
import { seatToken } from "./device/tables.js";
import { showLinkStatus, toast } from "./parts/notices.js";
import { redraw, SERVER } from "./routes.js";
import { isUnnamed } from "./text/names.js";
import { t } from "./text/text.js";

const notifications = () => import("./device/notifications.js");

/** @type {Client | undefined} */
let guestClient;

/** Connects at first use, so that a lobby's user is never made a guest as well. */
export function guest() {
  if (guestClient) return guestClient;
  const storage = guestStorage(() => guestClient?.welcome);
  const client = (guestClient = connect({ storage, inbox: true, refreshToken }));
  client.on("inbox", ({ table, kind }) => {
    if (kind === "your_turn")
      notifications().then(({ notifyOfTurn }) => notifyOfTurn(table), console.warn);
  });
  /** @type {string | undefined} */
  let known;
  client.on("status", (status) => {
    const player = client.welcome?.player;
    if (status !== "online" || !player) return;
    settleName(player);
    if (known === player.id) return;
    // All that is on the screen was another player's.
    if (known) redraw();
    known = player.id;
    // By then the token is stored, unless another tab was first with a different guest's.
    setTimeout(() => followOtherTabs() || keepReachable(client));
  });
  addEventListener("storage", followOtherTabs);
  addEventListener("visibilitychange", followOtherTabs);
  return client;
}

/**
 * Renews the cookie and the pushes, which a sign-out ends.
 * @param {Client} client
 */
export const keepReachable = (client) =>
  Promise.allSettled([
    keepCookie(client),
    notifications().then(({ keepPushing }) => keepPushing(client)),
  ]);

/** Starts afresh if the browser's guest is no longer this tab's. */
function followOtherTabs() {
  const [stored, own] = [device.get("guest"), guestClient?.welcome?.player.id];
  if (!stored || !own || stored === own) return false;
  guestClient?.close();
  location.reload();
  return true;
}

/** @param {{ code: string }} refusal */
async function refreshToken({ code }) {
  device.set("guest", null);
  // The cookie outlasts a token.
  const token = await tokenFromCookie();
  if (token) return token;
  // Whoever signed this device out, or erased the player, wants their name gone from it too.
  if (code === "invalid_token") rememberName();
  toast(t("me.signedOut"));
  return null;
}

/** The name that the player chose, if they have. */
export const chosenName = () => device.get("name") ?? "";

/**
 * A new guest takes the name chosen on this device. A known one may have been renamed on another.
 * @param {Player} player
 */
function settleName(player) {
  if (!isUnnamed(player)) rememberName(player);
  else if (device.get("player") === player.id) rememberName();
  else if (chosenName()) chooseName(chosenName(), {}).catch(() => {});
}

/**
 * @param {string} name
 * @param {Partial<Call>} call
 */
export async function chooseName(name, call) {
  const client = guest();
  await client.rename(name, call);
  rememberName(client.welcome?.player);
  // Until the server has stored a guest, their name is only in the token and the cookie.
  keepCookie(client).catch(() => {});
}

/** @param {Player} [player] */
function rememberName(player) {
  device.set("name", player?.name ?? null);
  device.set("player", player?.id ?? null);
}

/**
 * Starts afresh, in every tab, once the stored token is another player's or is gone.
 * @param {Player | null} player
 * @param {string} news What to say afterwards.
 */
export function startAfresh(player, news) {
  guestClient?.close();
  rememberName();
  tab.set("draft", null);
  tab.set("news", news);
  device.set("guest", player?.id ?? null);
  if (player) return location.reload();
  device.set("tables", null);
  location.replace(SERVER);
}

/**
 * A client for the token that a lobby gave this browser for that table, if it gave one.
 * @param {string} table
 * @param {AbortSignal} signal Closes the client.
 */
export function seatClient(table, signal) {
  const token = seatToken(table);
  if (!token) return null;
  const client = connect({ token, table }, signal);
  signal.addEventListener("abort", () => client.close());
  return client;
}

/**
 * @param {ConstructorParameters<typeof Client>[1]} options
 * @param {AbortSignal} [signal]
 */
function connect(options, signal) {
  const client = new Client(SERVER, options);
  const resume = () => client.resume();
  client.on("status", (status) => showLinkStatus(client, status));
  addEventListener("online", resume, { signal });
  addEventListener("visibilitychange", () => document.hidden || resume(), { signal });
  // A frozen page's socket would stay open, and the server would think its player was looking.
  document.addEventListener("freeze", () => client.suspend(), { signal });
  document.addEventListener("resume", resume, { signal });
  return client;
}
