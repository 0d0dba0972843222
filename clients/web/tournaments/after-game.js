// The tournament's part of a table's result.

/** @import { Visit } from "../screens/table.js" */
/** @import { News } from "./following.js" */
import { seatToken } from "../device/tables.js";
import { link } from "../parts/controls.js";
import { h, refill } from "../parts/dom.js";
import { routeAs, tournamentRoute } from "../routes.js";
import { follow, readNews } from "./following.js";
import { shareButton } from "./sharing.js";
import { ownScore, standingsList } from "./standings.js";
import { t } from "./text.js";
import { usher } from "./usher.js";
import { isOver, stateOf, titleOf } from "./words.js";

const SHOWN = 5;

/**
 * @param {Visit} visit
 * @param {string} id
 */
export function tournamentPanel({ client, table, lobbySeat, signal }, id) {
  const standing = h("div", { class: "stack" });
  const route = routeAs(tournamentRoute(id), lobbySeat ? table.id : undefined);

  /** @param {News} news */
  function draw(news) {
    const { event } = news;
    const live = event.format === "live";
    const goesOn = event.game < event.games || event.you?.table;
    const next = !live ? "cup.sealed" : goesOn ? "cup.between" : "cup.last";
    refill(standing, news, () => [
      h("h2", { dir: "auto" }, titleOf(event)),
      h("p", { class: "muted" }, stateOf(event)),
      (!live || isOver(event)) && ownScore(news),
      event.entry === "entered" && !isOver(event) && h("p", { class: "notice" }, t(next)),
      live && standingsList(news),
      (!live || isOver(event)) && shareButton(news),
    ]);
    usher(event, lobbySeat ? seatToken(table.id) : undefined);
  }

  // Should the first look fail, the link below still leads there.
  follow(() => readNews(client, id, SHOWN, signal), draw, signal).catch(() => {});
  return [standing, link(t("cup.open"), route, "primary")];
}
