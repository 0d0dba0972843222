// Another player: their record, and what can be done about them.

/** @import { Client } from "../../js/src/index.js" */
/** @import { Player, Profile } from "../../js/src/protocol.js" */
import { load } from "../loading.js";
import { offers } from "../server.js";
import { t } from "../text/text.js";
import { dotted } from "../text/words.js";
import { button } from "./controls.js";
import { closeDialog, confirm, openDialog } from "./dialog.js";
import { fill, h } from "./dom.js";
import { toast } from "./notices.js";

const REASONS = /** @type {const} */ (["name", "stalling", "cheating"]);

/** @param {Profile["rating"]} rating */
export const ratingText = (rating) =>
  rating ? `${rating.value}${rating.provisional ? "?" : ""}` : "–";

/**
 * @param {Client} client
 * @param {Player} player
 * @param {string} name As the table shows it.
 * @param {string} [table] One that the viewer shares with them, which allows a report.
 */
export function personPanel(client, player, name, table) {
  const record = h("p", { class: "muted" }, t("loading"));
  client.profile(player.id).then(
    ({ stats, rating }) =>
      fill(
        record,
        dotted(
          rating && t("person.rating", { rating: ratingText(rating) }),
          t("person.games", { count: stats.games }),
          t("person.wins", { count: stats.final_wins ?? stats.wins }),
        ),
      ),
    () => record.remove(),
  );
  if (!table || player.id === client.welcome?.player.id) return [record];

  const block = () =>
    confirm(
      { title: t("block.title", { name }), text: t("block.text"), yes: t("block") },
      async (call) => {
        await client.me.block(player.id, call);
        closeDialog();
        toast(t("block.done", { name }));
      },
    );
  const report = () =>
    openDialog(
      t("report.title", { name }),
      h("p", {}, t("report.text")),
      REASONS.map((reason) =>
        button(t(`report.${reason}`), async (call) => {
          await client.me.report({ player: player.id, table, reason }, call);
          closeDialog();
          toast(t("report.done"));
        }),
      ),
    );
  const actions = [button(t("block"), block), button(t("report"), report)];
  const friendship = offers(client, "friends") && h("div", { class: "row" });
  if (friendship) {
    load(import("../people/friends.js"))
      .then(({ offerFriendship }) => offerFriendship(client, player, friendship))
      .catch(() => friendship.remove());
  }
  return [record, friendship, h("div", { class: "row" }, actions)];
}
