/** @import { Client } from "../../js/src/index.js" */
/** @import { TableSnapshot } from "../../js/src/protocol.js" */
import { link } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { about, pagedList } from "../parts/lists.js";
import { spectatorRoute } from "../routes.js";
import { inSentence } from "../text/names.js";
import { ago, list, t } from "../text/text.js";
import { dotted } from "../text/words.js";
import { showPage } from "./screen.js";

/**
 * The public games in play, newest first.
 * @param {Client} client
 */
export function watchScreen(client) {
  /** @param {TableSnapshot} game */
  function row({ table, view: { seats, round, options, rated }, started_at }) {
    const people = [...seats.keys()].filter((seat) => !seats[seat].bot);
    const bots = seats.length - people.length;
    const names = people.map((seat) => inSentence(seats, seat));
    const detail = dotted(
      t("game.round", { round, rounds: options.rounds }),
      rated && t("terms.rated"),
      started_at != null && ago(client.now() - started_at),
    );
    return h(
      "li",
      {},
      about(list(bots ? [...names, t("watch.bots", { count: bots })] : names), detail),
      link(t("watch"), spectatorRoute(table)),
    );
  }

  const games = pagedList(t("watch.title"), t("watch.none"), async (query) => {
    const page = await client.publicTables({ ...query, status: "playing", order: "newest" });
    return { rows: page.tables.map(row), next: page.next };
  });
  showPage(t("watch.title"), h("div", { class: "parchment" }, games));
}
