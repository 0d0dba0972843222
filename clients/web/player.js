// Who this browser is: a guest, and at a lobby's table whoever its seat link names.

/** @import { Call } from "./parts/controls.js" */
import { Client } from "../js/src/index.js";
import { notifyOfTurn } from "./device/notifications.js";
import { device } from "./device/storage.js";
import { seatToken } from "./device/tables.js";
import { showLinkStatus, toast } from "./parts/notices.js";
import { redraw } from "./routes.js";
import { t } from "./text/text.js";

const SERVER = new URL(".", location.href).href;

/** The library is to see the failure where the browser forbids storage. */
const storage = {
  /** @type {Storage["getItem"]} */
  getItem: (key) => localStorage.getItem(key),
  /** @type {Storage["setItem"]} */
  setItem: (key, value) => localStorage.setItem(key, value),
};

/** @type {Client | undefined} */
let guestClient;

/** Connects at first use, so that a lobby's user is never made a guest as well. */
export function guest() {
  if (guestClient) return guestClient;
  const client = (guestClient = connect({ storage, inbox: true, refreshToken: beNewGuest }));
  client.on("inbox", ({ table, kind }) => kind === "your_turn" && notifyOfTurn(table));
  /** @type {string | undefined} */
  let known;
  client.on("status", (status) => {
    if (status !== "online") return;
    const { id } = client.welcome?.player ?? {};
    // All that is on the screen was another player's.
    if (known && known !== id) redraw();
    known = id;
    settleName(client);
  });
  return client;
}

/** @param {{ code: string }} refusal */
function beNewGuest({ code }) {
  // Whoever signed this device out, or erased the player, wants their name gone from it too.
  if (code === "invalid_token") rememberPlayer();
  toast(t("me.signedOut"));
  return null;
}

/** The name that the player chose, if they have. */
export const chosenName = () => device.get("name") ?? "";

/**
 * A new guest takes the name chosen on this device. A known one may have been renamed on another.
 * @param {Client} client
 */
function settleName(client) {
  const player = client.welcome?.player;
  if (!player || !chosenName()) return;
  if (device.get("player") === player.id) device.set("name", player.name);
  else chooseName(chosenName(), {}).catch(() => {});
}

/**
 * @param {string} name Empty keeps the name that the server gave.
 * @param {Partial<Call>} call
 */
export async function chooseName(name, call) {
  if (!name) return;
  const client = guest();
  if (name !== client.welcome?.player.name) await client.rename(name, call);
  rememberPlayer(client.welcome?.player);
}

/** @param {{ id: string, name: string }} [player] */
function rememberPlayer(player) {
  device.set("name", player?.name ?? null);
  device.set("player", player?.id ?? null);
}

/**
 * @param {string} code
 * @param {Call} call
 */
export async function recoverGuest(code, call) {
  const { player } = await Client.recover(SERVER, code, { ...call, storage });
  rememberPlayer(player);
  location.reload();
}

/** @param {Call} call */
export async function deleteGuest(call) {
  await guest().ready(call);
  await guest().me.delete();
  rememberPlayer();
  device.set("tables", null);
  location.replace(SERVER);
}

/**
 * A client for the seat that a lobby gave this browser at that table, if it gave one.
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
  client.on("status", (status) => showLinkStatus(client, status));
  addEventListener("online", () => client.resume(), { signal });
  addEventListener("visibilitychange", () => document.hidden || client.resume(), { signal });
  return client;
}
