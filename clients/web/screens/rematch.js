/** @import { Table } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
/** @import { Visit } from "./table.js" */
import { keepEvidence } from "../device/tables.js";
import { button, link } from "../parts/controls.js";
import { h, refill } from "../parts/dom.js";
import { currentRoute, go, tableRoute } from "../routes.js";
import { inSentence } from "../text/names.js";
import { list, t } from "../text/text.js";

/**
 * Offers a rematch, and shows who has joined one. The player stays at the result until it starts,
 * and going anywhere else withdraws them.
 * @param {Visit} visit
 */
export function rematchPanel({ client, table, signal }) {
  const news = h("p", { class: "notice offer", role: "status" });
  const actions = h("div", { class: "stack" });
  /** @type {Table | null} The successor, while it is watched. */
  let next = null;
  let stopListening = () => {};
  /** @type {string | null} */
  let offered = null;
  /** Whether the player has been waiting here for the start. */
  let waiting = false;
  let hadOffer = false;

  /** @param {Table | null} successor */
  function watch(successor) {
    stopListening();
    if (next && next !== successor) next.unwatch().catch(() => {});
    next = successor;
    stopListening = next?.on("update", draw) ?? (() => {});
    draw();
  }

  async function follow() {
    if (table.view.rematch === offered) return;
    const id = (offered = table.view.rematch);
    const successor = id ? await client.watch(id, { signal }).catch(() => null) : null;
    if (id === offered && !signal.aborted) watch(successor);
  }

  /** @param {Call} call */
  async function join(call) {
    const successor = await table.rematch(call);
    keepEvidence(successor);
    waiting = true;
    offered = successor.id;
    watch(successor);
  }

  /** @param {Call} call */
  async function withdraw(call) {
    await next?.leave(call);
    waiting = hadOffer = false;
    next = offered = null;
    watch(null);
    await follow();
  }

  function draw() {
    const status = next?.view.status;
    if (next?.you && status === "playing" && waiting) return go(tableRoute(next.id));
    const open = status === "waiting" ? next : null;
    const mine = status === "playing" && next?.you ? next.id : null;
    waiting = Boolean(open?.you);
    const text = open ? whoIsIn(open) : hadOffer && !mine && t("rematch.gone");
    hadOffer ||= Boolean(open && !open.you);
    const hosting = open?.you && open.you.seat === open.view.host;
    refill(news, text, () => text);
    refill(actions, [open?.id, waiting, hosting, mine], () => {
      if (mine) return link(t("rematch.resume"), tableRoute(mine), "primary large");
      if (!open || !waiting) return button(t("rematch"), join, "primary large");
      return h(
        "div",
        { class: "row" },
        button(t("rematch.withdraw"), withdraw),
        hosting && button(t("waiting.start"), (call) => open.start("normal", call), "primary"),
      );
    });
  }

  /** @param {Table} successor */
  function whoIsIn({ view: { seats, host }, you }) {
    const old = table.view.seats;
    /** @param {number} seat At the old table, whose names the player knows. */
    const seatNow = (seat) => seats.findIndex(({ player }) => player?.id === old[seat].player?.id);
    const people = [...old.keys()].filter((seat) => !old[seat].bot);
    const offerer = people.find((seat) => seatNow(seat) === host);
    const others = people.filter((seat) => seat !== offerer);
    /** @param {number[]} some */
    const names = (some) => list(some.map((seat) => inSentence(old, seat)));
    const joined = others.filter((seat) => seatNow(seat) >= 0);
    const missing = others.filter((seat) => seatNow(seat) < 0 && seat !== table.you?.seat);
    const lines = [
      you?.seat === host || offerer === undefined
        ? t("rematch.yours")
        : t("rematch.offered", { name: names([offerer]) }),
      joined.length > 0 && t("rematch.joined", { names: names(joined) }),
      missing.length > 0 && t("rematch.missing", { names: names(missing) }),
    ];
    return lines.filter(Boolean).join(" ");
  }

  signal.addEventListener("abort", () => {
    stopListening();
    if (!next || [next.id, table.id].includes(currentRoute().table)) return;
    (waiting && next.view.status === "waiting" ? next.leave() : next.unwatch()).catch(() => {});
  });
  draw();
  return { element: h("div", { class: "stack" }, news, actions), follow };
}
