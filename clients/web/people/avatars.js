/** @import { Client } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
import { keepCookie } from "../device/session.js";
import { COLOURS, PICTURES } from "../parts/avatar.js";
import { button, form, submit } from "../parts/controls.js";
import { openDialog, thenClose } from "../parts/dialog.js";
import { fill, h } from "../parts/dom.js";
import { toast } from "../parts/notices.js";
import { face } from "./faces.js";
import { known, t } from "./text.js";

/**
 * A guest's avatar, which they press to choose another.
 * @param {Client} client Once it is ready.
 */
export function avatarButton(client) {
  const label = () => [client.welcome && face(client.welcome.player), t("avatar.choose")];
  const element = button(label(), () => askForAvatar(client, () => fill(element, label())), "own");
  return element;
}

/**
 * @param {Client} client
 * @param {() => void} saved
 */
function askForAvatar(client, saved) {
  const present = client.welcome?.player.avatar ?? 0;
  const chosen = {
    picture: present % PICTURES.length,
    colour: Math.floor(present / PICTURES.length) % COLOURS,
  };
  /** @param {Partial<typeof chosen>} [change] */
  function numberWith(change) {
    const { picture, colour } = { ...chosen, ...change };
    return colour * PICTURES.length + picture;
  }
  /** @type {(() => void)[]} */
  const painters = [];

  /** @type {(part: "picture" | "colour", names: string[]) => HTMLElement} */
  function choices(part, names) {
    const options = names.map((name, index) => {
      const sample = h("span");
      const onchange = () => {
        chosen[part] = index;
        for (const paint of painters) paint();
      };
      const player = () => ({ id: name, name, avatar: numberWith({ [part]: index }) });
      painters.push(() => fill(sample, face(player())));
      const input = { type: "radio", name: part, checked: index === chosen[part], onchange };
      return h(
        "label",
        {},
        h("input", { ...input, "aria-label": known(`avatar.${part}.${name}`) }),
        sample,
      );
    });
    const legend = h("legend", { class: "caption" }, t(`avatar.${part}`));
    return h("fieldset", { class: "avatars" }, legend, options);
  }

  /** @param {Call} call */
  async function save(call) {
    await client.setAvatar(numberWith(), call);
    // Until the server has stored a guest, their avatar is only in the token and the cookie.
    keepCookie(client).catch(() => {});
    saved();
  }

  const colours = Array.from({ length: COLOURS }, (_, colour) => `${colour}`);
  const element = form(
    (call) => Promise.resolve(thenClose(save)(call)).then(() => toast(t("avatar.saved"))),
    "",
    choices("picture", PICTURES),
    choices("colour", colours),
    submit(t("avatar.save"), "primary"),
  );
  for (const paint of painters) paint();
  openDialog(t("avatar.choose"), element);
}
