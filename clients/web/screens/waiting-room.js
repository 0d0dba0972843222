/** @import { Table } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
/** @import { Phase, Visit } from "./table.js" */
import { keepEvidence, noteEndSeen } from "../device/tables.js";
import { load } from "../loading.js";
import { icon } from "../parts/art.js";
import { avatar, nameTag } from "../parts/avatar.js";
import { levelChoice, nameChoice } from "../parts/choices.js";
import { button, form, submit, tool } from "../parts/controls.js";
import { confirm, thenClose } from "../parts/dialog.js";
import { h, refill } from "../parts/dom.js";
import { about } from "../parts/lists.js";
import { announce } from "../parts/notices.js";
import { showRules } from "../parts/rules.js";
import { invitation } from "../parts/sharing.js";
import { tableRoute } from "../routes.js";
import { offers } from "../server.js";
import { reword } from "../text/errors.js";
import { inSentence } from "../text/names.js";
import { duration, known, pieces, t } from "../text/text.js";
import { botLevel, dotted, terms } from "../text/words.js";
import { panel } from "./screen.js";

/**
 * @param {Visit} visit
 * @returns {Phase}
 */
export function waitingRoom({ client, table, exit, lobbySeat }) {
  const seats = h("ul", { class: "list", "aria-label": t("create.seats") });
  const actions = h("div", { class: "stack" });
  const time = h("strong", { role: "timer" });
  const hostTime = h("strong", { role: "timer" });
  const free = () => table.view.seats.filter(({ player }) => !player).length;
  const allHere = () => table.view.seats.every(({ connected }) => connected);
  const reserved = free() === 0;
  const quick = !reserved && table.view.host === null;
  const rematch = table.view.waiting?.rematch;
  let wasSeated = false;
  /** @type {boolean | undefined} Whether it was the host who took the player's seat, once known. */
  let removed;
  let leaving = false;

  /** @param {Call} call */
  async function leave(call) {
    leaving = true;
    if (table.you) await table.leave(call).finally(() => (leaving = false));
    noteEndSeen(table.id);
    await exit.take();
  }

  function takeSeatForm() {
    // That name is the guest's. A lobby names its users itself.
    const name = lobbySeat ? null : nameChoice();
    /** @param {Call} call */
    async function sit(call) {
      await name?.apply(call);
      await client.joinTable(table.id, call).catch(reword({ forbidden: "waiting.barred" }));
      keepEvidence(table);
    }
    return form(sit, "stack", name?.element, submit(t("waiting.sit")));
  }

  function hostsChoices() {
    const level = levelChoice();
    const start = submit(t("waiting.start"), "primary snug");
    const search = table.view.waiting?.search;
    /** @param {boolean} on */
    const find = (on) => (/** @type {Call} */ call) => table.findPlayers({ ...call, on });
    const whyNot = offers(client, "find_players") && known(`search.${search}`);
    return [
      form((call) => table.start(level.chosen(), call), "row start", level.element, start),
      search === "on" && button([icon("close"), t("waiting.stop")], find(false)),
      search === "possible" && button([icon("people"), t("waiting.find")], find(true)),
      search === "possible" && h("p", { class: "muted notice" }, t("waiting.findText")),
      whyNot ? h("p", { class: "muted notice" }, whyNot) : null,
    ];
  }

  /** @param {(Node | string)[]} words */
  const notice = (...words) => h("p", { class: "notice" }, words);

  /** No update says why a seat was lost. Asking for the host's own takes none, and is told why. */
  async function askWhy() {
    removed = false;
    const refusal = await client
      .joinTable(table.id, { seat: table.view.host ?? 0 })
      .catch((e) => e);
    removed = refusal.reason === "removed";
    if (removed) announce(t("reason.removed"));
    showActions();
  }

  function nextStep() {
    const { view, you } = table;
    if (!you && removed) return [notice(t("reason.removed")), exit.next()];
    if (!you && wasSeated) {
      const why = t(quick ? "waiting.dropped" : "waiting.removed");
      announce(why);
      if (!quick && !reserved && removed === undefined) askWhy();
      return [notice(why), exit.next()];
    }
    if (!you) return reserved ? notice(t("waiting.reserved")) : takeSeatForm();
    const hosting = you.seat === view.host;
    if (view.starts_at) {
      const key = !reserved ? "waiting.bots" : allHere() ? "waiting.begins" : "waiting.arrive";
      return [
        !reserved && !quick && notice(t("waiting.searching")),
        notice(...pieces(key, { time })),
        ...(hosting ? hostsChoices() : []),
      ];
    }
    if (hosting) return hostsChoices();
    if (view.host === null || !view.waiting?.host_passes_at) return notice(t("waiting.forHost"));
    const name = inSentence(view.seats, view.host);
    return notice(
      ...pieces("waiting.hostAway", { name, time: /** @type {Node | string} */ (hostTime) }),
    );
  }

  function showActions() {
    const { view, you } = table;
    const state = [you?.seat === view.host, Boolean(you), view.starts_at, view.waiting?.search];
    // The host's own choices must not be reset by who comes and goes.
    const passes = you?.seat !== view.host && view.waiting?.host_passes_at;
    refill(actions, [state, passes, reserved && allHere(), removed], nextStep);
  }

  const invite = button([icon("people"), t("invite.friend")], async (call) => {
    const { askWhomToInvite } = await load(import("../people/inviting.js"), "people/styles.css");
    await askWhomToInvite(client, table, call);
  });
  const panels = [
    h("div", { class: "parchment" }, seats, actions),
    !reserved &&
      !quick &&
      !rematch &&
      panel(t("invite"), invitation(table.id, tableRoute(table.id)), invite),
  ];
  const element = h(
    "div",
    { class: "page waiting-room" },
    h(
      "header",
      {},
      h("h1", {}, t(rematch ? "rematch" : quick ? "waiting.quick" : "waiting")),
      h("p", {}, terms(table.view)),
    ),
    // A host's first job is to send the link, which a phone would show only after scrolling.
    table.you?.seat === table.view.host ? panels.reverse() : panels,
    h(
      "footer",
      { class: "row" },
      button([icon("back"), t("leave")], leave),
      button([icon("help"), t("rules.title")], () => showRules(table.view.options)),
    ),
  );
  return {
    element,
    show({ view, you }) {
      if (leaving) return;
      refill(seats, [view.seats, view.host, you], () => {
        announce(t("waiting.free", { count: free() }));
        return view.seats.map((_, seat) => seatRow(table, seat));
      });
      showActions();
      invite.hidden = !you || !offers(client, "friends");
      wasSeated ||= Boolean(you);
    },
    tick() {
      const left = duration((table.view.starts_at ?? 0) - client.now());
      refill(time, left, () => left);
      const passing = duration((table.view.waiting?.host_passes_at ?? 0) - client.now());
      refill(hostTime, passing, () => passing);
    },
  };
}

/**
 * @param {Table} table
 * @param {number} number
 */
function seatRow(table, number) {
  const { view, you } = table;
  const seat = view.seats[number];
  const { player, bot } = seat;
  const mine = number === you?.seat;
  const notes = dotted(
    mine && t("seat.you"),
    number === view.host && t("seat.host"),
    bot && botLevel(bot),
    player && !seat.connected && t("seat.away"),
  );
  const name = inSentence(view.seats, number);
  const remove = t("waiting.remove", { name });
  /** @param {Call} call */
  const vacate = async (call) => player && table.removePlayer(player.id, call);
  const warning = {
    title: remove,
    text: t("waiting.removeText", { name }),
    yes: t("waiting.removeYes"),
  };
  return h(
    "li",
    {},
    avatar(seat, number),
    player
      ? about(nameTag(view.seats, number), notes)
      : h("span", { class: "muted" }, t("seat.empty")),
    player &&
      you?.seat === view.host &&
      !mine &&
      tool("close", remove, bot ? vacate : () => confirm(warning, thenClose(vacate))),
  );
}
