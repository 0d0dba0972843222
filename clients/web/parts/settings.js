/** @import { Client } from "../../js/src/index.js" */
import {
  canNotify,
  keepPushing,
  mustInstall,
  notifying,
  pushKey,
  setNotifying,
} from "../device/notifications.js";
import { setSounding, sound, sounding } from "../device/sounds.js";
import { device } from "../device/storage.js";
import { redraw } from "../routes.js";
import { Worded } from "../text/errors.js";
import { CATALOGUE, language, setLanguage, t } from "../text/text.js";
import { attempt, checkbox, field, select } from "./controls.js";
import { openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";

export const playsForcedCards = () => device.get("forced") === "on";

/**
 * @param {boolean} on
 * @param {Client | null} client
 */
export async function turnNotifications(on, client) {
  try {
    await setNotifying(on, client);
  } catch {
    // The setting must not promise pushes that will not come.
    await setNotifying(false, client).catch(() => {});
    if (on) throw new Worded(t("settings.pushFailed"));
  }
  if (on && !notifying()) throw new Worded(t("settings.notifyDenied"));
}

/** @param {Client | null} client The guest's. A lobby's seat has no pushes. */
export function showSettings(client) {
  const languages = select(
    Object.entries(CATALOGUE).map(([code, texts]) => [code, String(texts.language)]),
    language(),
  );
  languages.addEventListener("change", () => {
    setLanguage(languages.value);
    if (client) keepPushing(client).catch(() => {});
    redraw();
  });

  const sounds = checkbox(t("settings.sounds"), sounding());
  sounds.input.addEventListener("change", () => {
    setSounding(sounds.input.checked);
    sound("turn");
  });

  const forced = checkbox(t("settings.forced"), playsForcedCards());
  forced.input.addEventListener("change", () =>
    device.set("forced", forced.input.checked ? "on" : null),
  );

  const notify = checkbox(t("settings.notify"), notifying());
  notify.input.disabled = !canNotify;
  notify.input.addEventListener("change", () =>
    attempt(null, () =>
      turnNotifications(notify.input.checked, client).finally(
        () => (notify.input.checked = notifying()),
      ),
    ),
  );
  const reach = h("p", { class: "muted" });
  /** @param {string | null} key */
  function showReach(key) {
    if (!canNotify) fill(reach, t(key && mustInstall ? "remind.install" : "settings.cannotNotify"));
    else fill(reach, t(key && "PushManager" in window ? "settings.pushes" : "settings.whileOpen"));
  }
  Promise.resolve(client && pushKey(client)).then(showReach, () => {});

  openDialog(
    t("settings"),
    field(t("settings.language"), languages),
    h("div", {}, sounds.element, forced.element, notify.element),
    reach,
  );
}
