// Notifications are asked for when they would help: on leaving a slow game.

/** @import { Client, Table } from "../../js/src/index.js" */
import { canNotify, mustInstall, notifying, pushKey } from "../device/notifications.js";
import { device } from "../device/storage.js";
import { noteOn } from "../device/tables.js";
import { button } from "../parts/controls.js";
import { closeDialog, confirm, openDialog, thenClose } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { turnNotifications } from "../parts/settings.js";
import { currentRoute } from "../routes.js";
import { t } from "../text/text.js";
import { isSlow } from "../text/words.js";

const AGAIN_MS = 30 * 86_400_000;

/**
 * @param {Client} client
 * @param {Table} table The one that was just left for Home.
 */
export async function offerReminders(client, { id, view, you }) {
  if (!you || view.status === "ended" || noteOn(id).endSeen) return;
  const alone = view.seats.every(({ bot }, seat) => bot || seat === you.seat);
  if (alone || !(isSlow(view.options) || view.options.turn_seconds === 0)) return;
  const possible = canNotify && "PushManager" in window && Notification.permission !== "denied";
  const lately = Date.now() - Number(device.get("notifyAsked")) < AGAIN_MS;
  if (notifying() || lately || !(possible || mustInstall)) return;
  if (!(await pushKey(client)) || currentRoute().page) return;

  device.set("notifyAsked", String(Date.now()));
  const title = t("remind.title");
  if (mustInstall)
    return openDialog(title, h("p", {}, t("remind.install")), button(t("remind.ok"), closeDialog));
  confirm(
    { title, text: t("remind.text"), yes: t("remind.yes"), no: t("remind.no") },
    thenClose(() => turnNotifications(true, client)),
  );
}
