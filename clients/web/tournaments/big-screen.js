// The standings alone, for a wall or a lobby's frame. It needs no player, and makes no guest.

import { h, refill } from "../parts/dom.js";
import { setTitle } from "../parts/notices.js";
import { linkTo, redraw, tournamentRoute } from "../routes.js";
import { every, show } from "../screens/screen.js";
import { follow, reader, readNews } from "./following.js";
import { standingsList } from "./standings.js";
import { t } from "./text.js";
import { isOver, refused, stateOf, titleOf } from "./words.js";

const SHOWN = 30;
const ROWS = 10;

/**
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function bigScreen(id, signal) {
  const client = reader();
  const title = h("h1", { dir: "auto" });
  const state = h("p", { role: "status" });
  const standings = h("div", { class: "parchment" });
  const footer = h("footer");
  let over = false;

  await follow(
    () => readNews(client, id, SHOWN, signal),
    (news) => {
      const { event, top } = news;
      const columns = Math.ceil(top.length / ROWS) || 1;
      over = isOver(event);
      setTitle(titleOf(event));
      refill(title, titleOf(event), () => titleOf(event));
      refill(state, stateOf(event), () => stateOf(event));
      standings.style.setProperty("--columns", String(columns));
      standings.style.setProperty("--rows", String(Math.ceil(top.length / columns) || 1));
      refill(standings, [top, event.status], () => standingsList(news));
      refill(footer, event.status, () =>
        event.status === "open"
          ? t("cup.enterAt", { link: linkTo(tournamentRoute(id)) })
          : t("cup.percent.all"),
      );
    },
    signal,
  ).catch(refused);
  if (signal.aborted) return;
  // A wall that shows the deal of the day goes on to the next one.
  if (id === "daily") every(60_000, signal, () => over && redraw());
  show(h("div", { class: "big-screen" }, h("header", {}, title, state), standings, footer));
}
