// Whose eyes a screen is seen through: this browser's guest, or a lobby's user.
//
// A lobby's link has `&token=`, which gives way at once to `&as=`: the name under which this tab
// keeps that token. From a lobby's table, it is that table's id.

/** @import { Child } from "./parts/dom.js" */
/** @import { Route } from "./routes.js" */
import { lendSeatToken, seatToken } from "./device/tables.js";
import { backLink, link } from "./parts/controls.js";
import { h } from "./parts/dom.js";
import { setTitle } from "./parts/notices.js";
import { guest, seatClient } from "./player.js";
import { HOME, ME, routeAs, tableRoute } from "./routes.js";
import { show, showFailure } from "./screens/screen.js";
import { t } from "./text/text.js";

const BY_LINK = "lobby";

/** @typedef {ReturnType<typeof viewerOf>} Viewer */

/**
 * Fails the screen if the server turns them away.
 * @param {Route} route
 * @param {AbortSignal} signal
 */
export function viewerOf({ page, fields, token: given }, signal) {
  if (given) {
    lendSeatToken(BY_LINK, given);
    const rest = location.hash.replace(/&(token|as)=[^&]*/g, "");
    history.replaceState(null, "", routeAs(rest, BY_LINK));
  }
  const name = given ? BY_LINK : fields.as;
  const token = name ? seatToken(name) : undefined;
  const as = token ? name : undefined;
  const client = (as && seatClient(as, signal)) || guest();
  /** @param {unknown} error */
  const fail = (error) => signal.aborted || showFailure(error);
  signal.addEventListener("abort", client.on("error", fail));
  if (client.status === "closed") client.ready().catch(fail);

  /** @param {string} route */
  const here = (route) => routeAs(route, as);

  function wayOut() {
    if (!as) return backLink(t("home"), HOME);
    if (as !== BY_LINK) return backLink(t("replay.back"), tableRoute(as));
    return page !== "me" && backLink(t("me"), here(ME));
  }

  return {
    client,
    signal,
    /** That of a lobby's user. A guest's is the library's business. */
    token,
    /** A route that is seen through the same eyes. */
    route: here,
    /**
     * A link to a screen of that table.
     * @param {string} label
     * @param {string} table
     * @param {string} route
     * @param {string} [look]
     */
    tableLink(label, table, route, look) {
      const anchor = link(label, route, look);
      if (token) anchor.addEventListener("click", () => lendSeatToken(table, token));
      return anchor;
    },
    /**
     * @param {string} title
     * @param {(Child | Child[])[]} content
     * @param {{ label: string, route: string }} [back] Where its arrow leads, if not out.
     */
    show(title, content, back) {
      if (signal.aborted) return;
      setTitle(title);
      const arrow = back ? backLink(back.label, here(back.route)) : wayOut();
      const heading = h("h1", {}, h("bdi", {}, title));
      const bar = h("header", { class: "bar" }, arrow || h("span", { class: "tool" }), heading);
      show(h("div", { class: "subpage" }, bar, ...content));
    },
  };
}
