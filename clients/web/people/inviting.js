// Asking friends and recent players to a waiting table.

/** @import { Client, Table } from "../../js/src/index.js" */
/** @import { Player } from "../../js/src/protocol.js" */
/** @import { Call } from "../parts/controls.js" */
import { openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { announce } from "../parts/notices.js";
import { Worded } from "../text/errors.js";
import { nameOf } from "./faces.js";
import { buttonFor, invite, isInvited, personRow, refusal } from "./friends.js";
import { t } from "./text.js";

/**
 * @param {Client} client
 * @param {Table} table
 * @param {Call} call
 */
export async function askWhomToInvite(client, table, call) {
  const [{ friends }, recent] = await Promise.all([
    client.me.friends(call),
    client.me.recent(call),
  ]);
  const others = recent.filter(({ id }) => !friends.some((friend) => friend.id === id));

  /** @type {(player: Player, note: string) => HTMLElement} */
  function row(player, note) {
    const seated = table.view.seats.some((seat) => seat.player?.id === player.id);
    const state = t(seated ? "friends.seated" : "friends.invited");
    const done = h("span", { class: "muted", tabindex: -1 }, state);
    const ask = buttonFor("invite", player, async (call) => {
      await invite(table, player, call).catch((error) => {
        throw error.code === "rate_limited" ? new Worded(t("friends.tooMany")) : refusal(error);
      });
      ask.replaceWith(done);
      done.focus();
      announce(t("friends.invitedOne", { name: nameOf(player) }));
    });
    return personRow(player, note, seated || isInvited(table, player) ? done : ask);
  }

  const rows = [
    ...friends.map((player) => row(player, t("friends.one"))),
    ...others.map((player) => row(player, t("friends.recent.one"))),
  ];
  openDialog(
    t("friends.whom"),
    rows.length ? h("ul", { class: "list people" }, rows) : h("p", {}, t("friends.whom.none")),
  );
}
