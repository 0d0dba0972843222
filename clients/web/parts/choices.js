// The inputs that several screens share.

import { chooseName, chosenName, guest } from "../player.js";
import { field, select } from "./controls.js";
import { h } from "./dom.js";

export function nameChoice() {
  const input = h("input", {
    type: "text",
    value: chosenName(),
    maxlength: 32,
    autocomplete: "nickname",
    spellcheck: "false",
    dir: "auto",
  });
  guest.ready().then(
    ({ player }) => (input.placeholder = player.name),
    () => {},
  );
  return { element: field("Your name", input), apply: () => chooseName(input.value.trim()) };
}

export function levelChoice() {
  const levels = /** @type {const} */ (["easy", "normal", "hard"]);
  const input = select(
    levels.map((level) => [level, level[0].toUpperCase() + level.slice(1)]),
    "normal",
  );
  return { element: field("Bot level", input), chosen: () => levels[input.selectedIndex] };
}
