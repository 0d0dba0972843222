/** @import { Client } from "../../js/src/index.js" */
/** @import { Standing } from "../../js/src/protocol.js" */
import { classes, h } from "../parts/dom.js";
import { about, pagedList } from "../parts/lists.js";
import { t } from "../text/text.js";
import { dotted } from "../text/words.js";
import { showPage } from "./screen.js";

/** @param {Client} client */
export function leaderboardScreen(client) {
  /** @param {Standing} standing */
  function row({ rank, player, rating }) {
    const mine = player.id === client.welcome?.player.id;
    const notes = dotted(mine && t("seat.you"), t("person.games", { count: rating.games }));
    return h(
      "li",
      { class: classes(mine && "mine") },
      h("span", { class: "place" }, rank),
      about(h("bdi", {}, player.name), notes),
      h("span", { class: "total" }, rating.value),
    );
  }

  const players = pagedList(t("leaderboard"), t("leaderboard.none"), async (query) => {
    await client.ready(query);
    const page = await client.leaderboard(query);
    return { rows: page.players.map(row), next: page.next };
  });
  const how = h("p", { class: "muted" }, t("leaderboard.text"));
  showPage(t("leaderboard"), h("div", { class: "parchment ranking" }, how, players));
}
