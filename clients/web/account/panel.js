// A guest's keys and data.

/** @import { Client } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
import { attempt, button } from "../parts/controls.js";
import { closeDialog, confirm, openDialog } from "../parts/dialog.js";
import { fill, h } from "../parts/dom.js";
import { about } from "../parts/lists.js";
import { toast } from "../parts/notices.js";
import { keepReachable, startAfresh } from "../player.js";
import { panel } from "../screens/screen.js";
import { playerName } from "../text/names.js";
import { t } from "../text/text.js";
import { askForCode, makeCode, offerCode } from "./recovery.js";
import { providerName, providers, signInButton } from "./sign-in.js";

/** @param {Client} client */
export function accountPanel(client) {
  const status = h("p", { class: "muted" }, t("account.text"));
  const signIns = h("div", { class: "fields wide", hidden: true });

  /** @param {Call} call */
  async function showSignIns(call) {
    await client.ready(call);
    const [own, offered] = await Promise.all([client.me.profile(call), providers(client)]);
    const linked = own.sign_ins ?? [];
    const others = own.guest ? offered.filter((provider) => !linked.includes(provider)) : [];
    const buttons = [
      ...linked.map(unlinkButton),
      ...others.map((each) => signInButton(client, each)),
    ];
    fill(status, t(linked.length ? "account.linked" : "account.text"));
    fill(signIns, buttons).hidden = buttons.length === 0;
  }

  /** @param {string} provider */
  function unlinkButton(provider) {
    const title = t("unlink", { provider: providerName(provider) });
    return button(title, () =>
      confirm({ title, text: t("unlink.text"), yes: t("unlink.yes") }, async (call) => {
        await client.me.unlink(provider, call);
        await showSignIns(call);
        closeDialog();
      }),
    );
  }

  /** Whoever has the lost device may have made a recovery code, which a sign-out leaves good. */
  async function replaceCode() {
    try {
      await makeCode(client, t("signOut.newCode"));
    } catch {
      const words = { title: t("recovery"), text: t("signOut.oldCode"), yes: t("retry") };
      confirm(words, replaceCode);
    }
  }

  const signOut = () =>
    confirm(
      { title: t("signOut"), text: t("signOut.text"), yes: t("signOut.yes") },
      async (call) => {
        await client.ready(call);
        const { guest } = await client.me.profile(call);
        await client.me.signOut();
        keepReachable(client);
        if (guest) await replaceCode();
        else closeDialog();
        toast(t("signOut.done"));
        attempt(null, showSignIns);
      },
    );

  const erase = () =>
    confirm({ title: t("delete"), text: t("delete.text"), yes: t("delete.yes") }, async (call) => {
      await client.ready(call);
      await client.me.delete();
      startAfresh(null, t("delete.done"));
    });

  attempt(null, showSignIns);
  return panel(
    t("account"),
    status,
    signIns,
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
async function showBlocks(client, call) {
  const rows = (await client.me.blocks(call)).map((player) => {
    /** @param {Call} call */
    const unblock = (call) =>
      client.me.unblock(player.id, call).then(() => showBlocks(client, call));
    return h(
      "li",
      {},
      about(h("bdi", {}, playerName(player)), null),
      button(t("unblock"), unblock),
    );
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
