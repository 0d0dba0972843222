/** @import { Table } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
/** @import { Visit } from "./table.js" */
import { keepEvidence } from "../device/tables.js";
import { button, link } from "../parts/controls.js";
import { h, refill } from "../parts/dom.js";
import { currentRoute, go, spectatorRoute, tableRoute } from "../routes.js";
import { inSentence } from "../text/names.js";
import { duration, list, t } from "../text/text.js";

/** The buttons that take Rematch's place rest this long, so that a double tap presses none. */
const REST_MS = 900;

/** @type {{ next: Table, release: () => void } | null} The rematch whose start is awaited. */
let awaited = null;

/**
 * Keeps the player at a rematch while they look at its game's result, replay or coach, and takes
 * them there when it starts. Anywhere else they keep the seat, but are not there.
 * @param {Table} next
 * @param {string} of
 */
export function awaitStart(next, of) {
  if (awaited?.next === next) return;
  awaited?.release();
  const stop = next.on("update", () => {
    if (next.you && next.view.status === "waiting") return;
    release();
    if (next.you && next.view.status === "playing") go(tableRoute(next.id));
  });
  function moved() {
    const { table, replay, fields } = currentRoute();
    if ([table, replay, fields.coach].includes(of)) return;
    release();
    if (table !== next.id) next.unwatch().catch(() => {});
  }
  function release() {
    stop();
    removeEventListener("hashchange", moved);
    awaited = null;
  }
  addEventListener("hashchange", moved);
  awaited = { next, release };
}

/**
 * Offers a rematch, and says how one stands.
 * @param {Visit} visit
 */
export function rematchPanel({ client, table, signal }) {
  const news = h("p", { class: "notice offer", role: "status" });
  const countdown = h("p", { class: "notice muted", hidden: true });
  const actions = h("div", { class: "stack" });
  /** @type {Table | null} The successor, while it is watched. */
  let next = null;
  let stopListening = () => {};
  /** @type {string | null} */
  let offered = null;
  let hadOffer = false;
  let wasIn = false;
  let restUntil = 0;

  /** @param {Table | null} successor */
  function watch(successor) {
    stopListening();
    if (next && next !== successor) next.unwatch().catch(() => {});
    next = successor;
    const stops = [
      next?.on("update", draw),
      // It has begun without this player, and takes no spectators.
      next?.on("error", ({ code }) => code === "forbidden" && watch(null)),
    ];
    stopListening = () => stops.forEach((stop) => stop?.());
    draw();
  }

  async function follow() {
    if (table.view.rematch === offered) return draw();
    const id = (offered = table.view.rematch);
    const successor = id ? await client.watch(id, { signal }).catch(() => null) : null;
    if (id === offered && !signal.aborted) watch(successor);
  }

  /** @param {Call} call */
  async function join(call) {
    const successor = await table.rematch(call);
    keepEvidence(successor);
    if (successor.view.status === "playing") return go(tableRoute(successor.id));
    restUntil = performance.now() + REST_MS;
    offered = successor.id;
    watch(successor);
  }

  /** @param {Call} call */
  async function withdraw(call) {
    await next?.leave(call);
    awaited?.release();
    wasIn = hadOffer = false;
    next = offered = null;
    watch(null);
    await follow();
  }

  function draw() {
    const status = next?.view.status ?? table.view.rematch_status;
    const open = status === "waiting" ? next : null;
    const seated = Boolean(next?.you);
    if (open && seated) awaitStart(open, table.id);
    const cancelled = next?.view.result?.reason === "cancelled";
    const id = cancelled ? null : offered;

    let text = hadOffer ? t("rematch.gone") : "";
    if (open) text = whoIsIn(open);
    else if (id && status === "playing") text = t(seated ? "rematch.on" : "rematch.begun");
    else if (id && status === "ended") text = t("rematch.played");
    if (wasIn && !seated) text = `${t("rematch.lost")} ${text}`;
    hadOffer ||= Boolean(open);
    wasIn ||= Boolean(open && seated);
    refill(news, text, () => text);

    const passes = seated && open?.view.waiting?.host_passes_at;
    const soon = passes ? t("rematch.passes", { time: duration(passes - client.now()) }) : "";
    countdown.hidden = !soon;
    refill(countdown, soon, () => soon);

    const hosting = open && open.you?.seat === open.view.host;
    refill(actions, [id, status, seated, hosting], () => {
      if (open && seated) {
        const start = button(t("waiting.start"), (call) => open.start("normal", call), "primary");
        return h(
          "div",
          { class: "row" },
          button(t("rematch.withdraw"), withdraw),
          hosting && start,
        );
      }
      if (!id || !status || status === "waiting")
        return button(t("rematch"), join, "primary large");
      if (status === "playing" && seated)
        return link(t("rematch.resume"), tableRoute(id), "primary large");
      const see =
        next && link(t(status === "ended" ? "rematch.result" : "watch"), spectatorRoute(id));
      return h("div", { class: "row" }, see, button(t("rematch.again"), join, "primary"));
    });
    for (const each of actions.querySelectorAll("button"))
      each.disabled = performance.now() < restUntil;
  }

  /** @param {Table} successor */
  function whoIsIn({ view: { seats, host, waiting }, you }) {
    const old = table.view.seats;
    const me = table.you?.seat;
    /** @param {number} seat At the old table, whose names the player knows. */
    const idOf = (seat) => old[seat].player?.id;
    /** @param {number} seat */
    function stateOf(seat) {
      const now = seats.find(({ player }) => player?.id === idOf(seat));
      if (now) return now.connected ? "joined" : "away";
      const { answer } = waiting?.rematch?.people.find(({ id }) => id === idOf(seat)) ?? {};
      return answer === "gone" || !old[seat].connected ? "left" : "missing";
    }
    const people = [...old.keys()].filter((seat) => !old[seat].bot);
    const starter = people.find((seat) => host !== null && idOf(seat) === seats[host].player?.id);
    const offerer = people.find((seat) => idOf(seat) === waiting?.rematch?.offered_by) ?? starter;
    /** @param {number[]} some */
    const names = (some) => list(some.map((seat) => inSentence(old, seat)));
    const standing = offerer !== undefined && stateOf(offerer) === "joined";
    const groups = /** @type {const} */ (["joined", "missing", "away", "left"]).map((state) => {
      const some = people.filter(
        (seat) =>
          stateOf(seat) === state && (seat !== me || you) && !(standing && seat === offerer),
      );
      return some.length > 0 && t(`rematch.${state}`, { names: names(some) });
    });
    const mayStart = starter !== undefined && stateOf(starter) === "joined";
    const lines = [
      offerer === me
        ? t(you ? "rematch.yours" : "rematch.withdrawn")
        : offerer !== undefined &&
          t(standing ? "rematch.offered" : "rematch.wasOffered", { name: names([offerer]) }),
      ...groups,
      mayStart &&
        people.some((seat) => stateOf(seat) !== "joined" && seat !== me) &&
        (starter === me ? t("rematch.youStart") : t("rematch.starts", { name: names([starter]) })),
    ];
    return lines.filter(Boolean).join(" ");
  }

  signal.addEventListener("abort", () => {
    stopListening();
    if (!next || awaited?.next === next) return;
    if (![next.id, table.id].includes(currentRoute().table)) next.unwatch().catch(() => {});
  });
  draw();
  return { element: h("div", { class: "stack" }, news, countdown, actions), follow, tick: draw };
}
