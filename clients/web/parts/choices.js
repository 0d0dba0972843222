// The inputs that several screens share.

/** @import { Call } from "./controls.js" */
import { chooseName, chosenName, guest } from "../player.js";
import { t } from "../text/text.js";
import { field, select, textInput } from "./controls.js";

export function nameChoice({ required = false } = {}) {
  const input = textInput({
    value: chosenName(),
    required,
    maxlength: 32,
    autocomplete: "nickname",
    dir: "auto",
  });
  guest()
    .ready()
    .then(({ player }) => {
      input.placeholder = player.name;
      // It may have been changed on another device. What is being typed stays.
      input.defaultValue = chosenName();
    })
    .catch(() => {});
  return {
    element: field(t("name.label"), input),
    /** @param {Call} call */
    apply: (call) => chooseName(input.value.trim(), call),
  };
}

export function levelChoice() {
  const levels = /** @type {const} */ (["easy", "normal", "hard"]);
  const input = select(
    levels.map((level) => [level, t(`level.${level}`)]),
    "normal",
  );
  return { element: field(t("create.level"), input), chosen: () => levels[input.selectedIndex] };
}
