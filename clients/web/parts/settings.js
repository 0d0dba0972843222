import { canNotify, notifying, setNotifying } from "../device/notifications.js";
import { setSounding, sound, sounding } from "../device/sounds.js";
import { redraw } from "../routes.js";
import { CATALOGUE, language, setLanguage, t } from "../text/text.js";
import { checkbox, field, select } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";

export function showSettings() {
  const languages = select(
    Object.entries(CATALOGUE).map(([code, texts]) => [code, String(texts.language)]),
    language(),
  );
  languages.addEventListener("change", () => {
    setLanguage(languages.value);
    redraw();
  });

  const sounds = checkbox(t("settings.sounds"), sounding());
  sounds.input.addEventListener("change", () => {
    setSounding(sounds.input.checked);
    sound("turn");
  });

  const notify = checkbox(t("settings.notify"), notifying());
  notify.input.disabled = !canNotify;
  notify.input.addEventListener("change", async () => {
    const wanted = notify.input.checked;
    await setNotifying(wanted);
    notify.input.checked = notifying();
    if (wanted && !notifying()) toast(t("settings.notifyDenied"));
  });

  openDialog(
    t("settings"),
    field(t("settings.language"), languages),
    h("div", {}, sounds.element, notify.element),
    !canNotify && h("p", { class: "muted" }, t("settings.cannotNotify")),
  );
}
