// A notification of the player's turn, while the tab is hidden.

import { tableRoute } from "../routes.js";
import { t } from "../text/text.js";
import { framed } from "./frame.js";
import { device } from "./storage.js";

/** Phones show one only through a service worker. */
export const canNotify = !framed && "Notification" in window && "serviceWorker" in navigator;

export const notifying = () =>
  canNotify && device.get("notify") === "on" && Notification.permission === "granted";

/** @param {boolean} on Turning it on asks the browser for leave. */
export async function setNotifying(on) {
  device.set("notify", on ? "on" : null);
  if (on) await Notification.requestPermission();
}

/** @param {string} table */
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

addEventListener("visibilitychange", async () => {
  if (document.hidden || !notifying()) return;
  const worker = await navigator.serviceWorker.ready;
  for (const notification of await worker.getNotifications()) notification.close();
});
