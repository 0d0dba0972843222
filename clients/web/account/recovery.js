/** @import { Call } from "../parts/controls.js" */
import { Client } from "../../js/src/index.js";
import { tokenStorage } from "../device/session.js";
import { field, form, submit, textInput } from "../parts/controls.js";
import { confirm, openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { copyButton } from "../parts/sharing.js";
import { startAfresh } from "../player.js";
import { SERVER } from "../routes.js";
import { reword } from "../text/errors.js";
import { t } from "../text/text.js";

/**
 * @param {Client} client
 * @param {string} [why] Said above the code.
 */
export async function makeCode(client, why) {
  // It cannot be given up: the old code may be gone already.
  const code = await client.me.recoveryCode();
  const shown = h("strong", { class: "recovery-code" }, code);
  const advice = h("p", {}, t("recovery.text"));
  openDialog(t("recovery"), why && h("p", {}, why), shown, copyButton(code, shown), advice);
}

/**
 * @param {Client} client
 * @param {Call} call
 */
export async function offerCode(client, call) {
  const make = () => makeCode(client);
  if (!(await client.me.profile(call)).has_recovery_code) return make();
  confirm({ title: t("recovery"), text: t("recovery.again"), yes: t("recovery.replace") }, make);
}

export function askForCode() {
  const code = textInput({ required: true, autocapitalize: "characters", maxlength: 256 });
  /** @param {Call} call */
  async function recover(call) {
    const { player } = await Client.recover(SERVER, code.value, {
      ...call,
      storage: tokenStorage,
    }).catch(reword({ invalid_token: "recovery.wrong" }));
    startAfresh(player, t("recovery.done"));
  }
  openDialog(
    t("recovery.use"),
    h("p", {}, t("recovery.useText")),
    form(recover, "", field(t("recovery"), code), submit(t("recovery.recover"))),
  );
}
