// The player's tournaments, the public ones, and the way to make one.

/** @import { Tournament } from "../../js/src/protocol.js" */
/** @import { Route } from "../routes.js" */
import { icon } from "../parts/art.js";
import { button, link } from "../parts/controls.js";
import { h } from "../parts/dom.js";
import { about, pagedList } from "../parts/lists.js";
import { tournamentRoute } from "../routes.js";
import { panel } from "../screens/screen.js";
import { t as common } from "../text/text.js";
import { dotted } from "../text/words.js";
import { viewerOf } from "../viewer.js";
import { askForTournament } from "./directing.js";
import { t } from "./text.js";
import { stateOf, titleOf } from "./words.js";

/**
 * @param {Route} route
 * @param {AbortSignal} signal
 */
export function tournamentsScreen(route, signal) {
  const viewer = viewerOf(route, signal);
  const { client } = viewer;

  /** @param {Tournament} event */
  function row(event) {
    const notes = dotted(stateOf(event), event.directing && t("cup.yours"));
    const open = link(t("cups.open"), viewer.route(tournamentRoute(event.tournament)));
    return h("li", {}, about(h("bdi", {}, titleOf(event)), notes), open);
  }

  /** @type {(what: "mine" | "public", source: typeof client | typeof client.me) => HTMLElement} */
  const listed = (what, source) =>
    panel(
      t(`cups.${what}`),
      pagedList(t(`cups.${what}`), t(`cups.${what}.none`), async (query) => {
        await client.ready(query);
        const page = await source.tournaments({ ...query, limit: 10 });
        return { rows: page.tournaments.map(row), next: page.next };
      }),
    );

  viewer.show(common("tournaments"), [
    h(
      "div",
      { class: "parchment" },
      h("p", {}, t("cups.text")),
      link(t("cup.today"), viewer.route(tournamentRoute("daily")), "primary large"),
      button([icon("plus"), t("cup.make")], () => askForTournament(viewer)),
    ),
    listed("mine", client.me),
    listed("public", client),
  ]);
}
