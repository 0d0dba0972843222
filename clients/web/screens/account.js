// A guest's keys and data.

/** @import { Client } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
import { button, field, form, submit, textInput } from "../parts/controls.js";
import { closeDialog, confirm, openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { about } from "../parts/lists.js";
import { toast } from "../parts/notices.js";
import { copyButton } from "../parts/sharing.js";
import { deleteGuest, recoverGuest } from "../player.js";
import { reword } from "../text/errors.js";
import { t } from "../text/text.js";
import { panel } from "./screen.js";

/** @param {Client} client */
export function accountPanel(client) {
  const signOut = () =>
    confirm(
      { title: t("signOut"), text: t("signOut.text"), yes: t("signOut.yes") },
      async (call) => {
        await client.ready(call);
        await client.me.signOut();
        closeDialog();
        toast(t("signOut.done"));
      },
    );
  const erase = () =>
    confirm({ title: t("delete"), text: t("delete.text"), yes: t("delete.yes") }, deleteGuest);
  return panel(
    t("account"),
    h("p", { class: "muted" }, t("account.text")),
    h(
      "div",
      { class: "fields wide" },
      button(t("recovery.make"), (call) => offerCode(client, call)),
      button(t("recovery.use"), askForCode),
      button(t("blocks"), (call) => showBlocks(client, call)),
      button(t("signOut"), signOut),
      button(t("export"), (call) => download(client, call)),
      button(t("delete"), erase, "danger"),
    ),
  );
}

/**
 * @param {Client} client
 * @param {Call} call
 */
async function offerCode(client, call) {
  /** @param {Call} call */
  async function make(call) {
    const code = await client.me.recoveryCode(call);
    const shown = h("strong", { class: "recovery-code" }, code);
    openDialog(t("recovery"), shown, copyButton(code, shown), h("p", {}, t("recovery.text")));
  }
  if (!(await client.me.profile(call)).has_recovery_code) return make(call);
  confirm({ title: t("recovery"), text: t("recovery.again"), yes: t("recovery.replace") }, make);
}

function askForCode() {
  const code = textInput({ required: true, autocapitalize: "characters", maxlength: 256 });
  /** @param {Call} call */
  const recover = (call) =>
    recoverGuest(code.value, call).catch(reword({ invalid_token: "recovery.wrong" }));
  openDialog(
    t("recovery.use"),
    h("p", {}, t("recovery.useText")),
    form(recover, "", field(t("recovery"), code), submit(t("recovery.recover"))),
  );
}

/**
 * @param {Client} client
 * @param {Call} call
 */
async function showBlocks(client, call) {
  const rows = (await client.me.blocks(call)).map(({ id, name }) => {
    /** @param {Call} call */
    const unblock = (call) => client.me.unblock(id, call).then(() => showBlocks(client, call));
    return h("li", {}, about(h("bdi", {}, name), null), button(t("unblock"), unblock));
  });
  openDialog(
    t("blocks"),
    rows.length ? h("ul", { class: "list" }, rows) : h("p", {}, t("blocks.none")),
  );
}

/**
 * @param {Client} client
 * @param {Call} call
 */
async function download(client, call) {
  const text = JSON.stringify(await client.me.export(call), null, 2);
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: "blackbeard-me.json" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
