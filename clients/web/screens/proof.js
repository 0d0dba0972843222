/** @import { GameRecord } from "../../js/src/protocol.js" */
import { noteOn } from "../device/tables.js";
import { link } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { copyButton } from "../parts/sharing.js";
import { linkTo } from "../routes.js";
import { t } from "../text/text.js";

/**
 * How to check a game's deals against what this device saw and sent, and what that would prove.
 * @param {GameRecord} record
 */
export function showProof({ table, rigged, entropy: mixedIn }) {
  if (rigged) return openDialog(t("proof.title"), h("p", {}, t("proof.rigged")));
  const url = linkTo(`v1/tables/${encodeURIComponent(table)}/record`);
  const { seedHash = "", seenInRound, entropy } = noteOn(table);
  // The server chose it, and it is bound for a shell.
  const seen = /^[\da-f]{64}$/.test(seedHash);
  const mixed = entropy && mixedIn.includes(entropy);
  const words = [
    `blackbeard verify ${url}`,
    seen && `--seed-hash ${seedHash}`,
    mixed && `--entropy ${entropy}`,
  ];
  const command = words.filter(Boolean).join(" ");
  const shown = h("code", {}, command);
  const when = seenInRound ? t("proof.inRound", { round: seenInRound }) : t("proof.beforeDeal");
  const claims = [
    t("proof.agrees"),
    seen ? t("proof.seen", { when }) : t("proof.unseen"),
    entropy && t(mixed ? "proof.mixed" : "proof.unmixed"),
    t("proof.limits"),
  ];
  const download = link(t("proof.download"), url);
  download.download = `blackbeard-${table}.json`;
  openDialog(
    t("proof.title"),
    h("p", {}, t("proof.text")),
    h("p", { class: "hint" }, shown),
    h("div", { class: "row" }, copyButton(command, shown), download),
    h("p", { class: "muted" }, t("proof.program")),
    h(
      "ul",
      { class: "claims" },
      claims.map((claim) => claim && h("li", {}, claim)),
    ),
  );
}
