// Word of the player's turn: by Web Push where the server has it, and from a hidden tab anywhere.

/** @import { Client } from "../../js/src/index.js" */
import { randomText } from "../../js/src/random.js";
import { tableRoute } from "../routes.js";
import { offers, serverInfo } from "../server.js";
import { language, t } from "../text/text.js";
import { framed } from "./frame.js";
import { device } from "./storage.js";

/** Phones show one only through a service worker. */
export const canNotify = !framed && "Notification" in window && "serviceWorker" in navigator;

/** An iPhone gives notifications only to an app on its home screen. */
export const mustInstall =
  !framed && !canNotify && isSecureContext && Reflect.get(navigator, "standalone") === false;

export const notifying = () =>
  canNotify && device.get("notify") === "on" && Notification.permission === "granted";

/**
 * Null if the server has no Web Push.
 * @param {Client} client
 */
export async function pushKey(client) {
  await client.ready();
  return offers(client, "push") ? (await serverInfo(client)).push.vapid_public_key : null;
}

/**
 * @param {boolean} on Turning it on asks the browser for leave, and so must follow a tap.
 * @param {Client | null} client The guest's, whose pushes these are.
 */
export async function setNotifying(on, client) {
  device.set("notify", on ? "on" : null);
  if (on) await Notification.requestPermission();
  if (client) await keepPushing(client);
}

/**
 * Brings the subscription, and the server's copy of it, into line with the setting.
 * @param {Client} client
 */
export async function keepPushing(client) {
  const before = device.get("pushing");
  if (!canNotify || !("PushManager" in window) || !(before || notifying())) return;
  const key = notifying() ? await pushKey(client) : null;
  const wanted = key && `${client.welcome?.player.id} ${key}`;
  const id = device.get("device") ?? randomText();
  device.set("device", id);
  const { pushManager } = await navigator.serviceWorker.ready;
  if (before && before !== wanted) {
    // That also ends the pushes of a player whom this browser no longer is.
    await (await pushManager.getSubscription())?.unsubscribe();
    if (!key) await client.me.removeDevice(id);
  }
  device.set("pushing", wanted);
  if (!key) return;
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const subscription = /** @type {any} */ (made.toJSON());
  await client.me.addDevice(id, { service: "webpush", subscription, locale: language() });
}

/** @param {string} table A push for it has the same tag, so that only one shows. */
export async function notifyOfTurn(table) {
  if (!document.hidden || !notifying()) return;
  const worker = await navigator.serviceWorker.ready;
  await worker.showNotification(t("turn.yours"), {
    body: t("notification.turn", { table }),
    icon: "static/web/art/icon-192.png",
    tag: table,
    data: tableRoute(table),
  });
}

/** @param {string} table One that the player is looking at. */
export async function clearNotifications(table) {
  if (document.hidden || !notifying()) return;
  const worker = await navigator.serviceWorker.ready;
  for (const notification of await worker.getNotifications({ tag: table })) notification.close();
}
