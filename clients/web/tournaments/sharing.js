// A result as a few lines of text. It tells nothing of any one deal, not even its points.

/** @import { News } from "./following.js" */
import { icon } from "../parts/art.js";
import { button } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { copyButton } from "../parts/sharing.js";
import { linkTo, tournamentRoute } from "../routes.js";
import { t as common } from "../text/text.js";
import { dotted } from "../text/words.js";
import { t } from "./text.js";
import { isOver, percent, rankOf, titleOf } from "./words.js";

/** @param {News} news */
export function shareButton({ event, mine }) {
  if (!mine?.deals || event.status === "cancelled") return null;
  const tenths = Math.round(mine.percent / 10);
  const text = [
    dotted("Blackbeard", titleOf(event)),
    "█".repeat(tenths) + "░".repeat(10 - tenths),
    dotted(percent(mine.percent), rankOf(event, mine), !isOver(event) && t("cup.soFar")),
    linkTo(tournamentRoute(event.tournament)),
  ].join("\n");
  // Sharing rejects when the player changes their mind.
  const share = () => navigator.share({ text }).catch(() => {});
  return button([icon("share"), t("cup.share")], () => {
    const shown = h("p", { class: "hint shared-result" }, text);
    openDialog(
      t("cup.share"),
      shown,
      h("p", { class: "muted" }, t("cup.share.text")),
      h(
        "div",
        { class: "row" },
        copyButton(text, shown),
        "share" in navigator && button([icon("share"), common("share")], share),
      ),
    );
  });
}
