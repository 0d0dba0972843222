/** @import { Client } from "../../js/src/index.js" */
import { device } from "../device/storage.js";
import { button } from "../parts/controls.js";
import { fill, h } from "../parts/dom.js";
import { t } from "../text/text.js";
import { offerCode } from "./recovery.js";
import { providers, signInButton } from "./sign-in.js";

/**
 * After a game, offers a way back to a guest who has none, until they decline.
 * @param {Client} client
 */
export function safekeepingOffer(client) {
  const title = t("keep.title");
  const element = h("section", { class: "parchment keep", "aria-label": title, hidden: true });
  const player = client.welcome?.player.id ?? null;

  async function offer() {
    const { guest, has_recovery_code, sign_ins } = await client.me.profile();
    if (!guest || has_recovery_code || sign_ins?.length) return;
    const ways = (await providers(client)).map((provider) => signInButton(client, provider));
    const code = button(t("recovery.make"), async (call) => {
      await offerCode(client, call);
      element.hidden = true;
    });
    const decline = button(t("decline"), () => {
      device.set("keepDeclined", player);
      element.hidden = true;
    });
    fill(
      element,
      h("h2", {}, title),
      h("p", {}, t(ways.length ? "keep.signIn" : "keep.code")),
      h("div", { class: "fields wide" }, ways.length ? ways : code, decline),
    ).hidden = false;
  }

  if (device.get("keepDeclined") !== player) offer().catch(() => {});
  return element;
}
