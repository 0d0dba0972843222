// The inputs that several screens share.

/** @import { Call } from "./controls.js" */
import { tab } from "../device/storage.js";
import { chooseName, chosenName, guest } from "../player.js";
import { explain } from "../text/errors.js";
import { playerName } from "../text/names.js";
import { t } from "../text/text.js";
import { field, select, textInput } from "./controls.js";
import { fill, h } from "./dom.js";

/**
 * The player's name. Only one that they typed is sent, so a stale field renames nobody.
 * @param {{ required?: boolean }} [options] If it is not, a blank keeps the name that they have,
 *   and leaving the field saves it.
 */
export function nameChoice({ required = false } = {}) {
  const client = guest();
  const input = textInput({
    required,
    maxlength: 32,
    autocomplete: "nickname",
    dir: "auto",
    "aria-describedby": "name-fault",
  });
  const fault = h("p", { id: "name-fault", class: "fault", role: "alert" });
  const draft = () => tab.get("draft");
  /** @type {{ name: string, done: Promise<void> } | undefined} */
  let saving;

  function show() {
    if (client.welcome) input.placeholder = playerName(client.welcome.player);
    const name = draft() ?? chosenName();
    if (input.value !== name) input.value = name;
  }

  /**
   * @param {string} typed
   * @param {Partial<Call>} call
   */
  async function save(typed, call) {
    try {
      await chooseName(typed.trim() || typed, call);
      if (draft() === typed) tab.set("draft", null);
    } catch (error) {
      if (/** @type {{ field?: string }} */ (error).field === "name") {
        fill(fault, explain(error));
        input.ariaInvalid = "true";
      }
      throw error;
    } finally {
      saving = undefined;
    }
  }

  /** @param {Partial<Call>} call */
  async function apply(call) {
    const name = draft();
    if (name === null || !(name.trim() || required)) return tab.set("draft", null);
    if (saving?.name !== name) saving = { name, done: save(name, call) };
    await saving.done;
  }

  input.addEventListener("input", () => {
    tab.set("draft", input.value);
    fill(fault);
    input.ariaInvalid = null;
  });
  if (!required)
    input.addEventListener("change", () => apply({ timeoutMs: 10_000 }).catch(() => {}));
  // It may have been changed on another device.
  const stop = client.on("status", () => (input.isConnected ? show() : stop()));
  show();
  return { element: h("div", { class: "field" }, field(t("name.label"), input), fault), apply };
}

export function levelChoice() {
  const levels = /** @type {const} */ (["easy", "normal", "hard"]);
  const input = select(
    levels.map((level) => [level, t(`level.${level}`)]),
    "normal",
  );
  return { element: field(t("create.level"), input), chosen: () => levels[input.selectedIndex] };
}
