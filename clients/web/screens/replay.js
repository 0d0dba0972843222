/** @import { Client } from "../../js/src/index.js" */
/** @import { GameRecord } from "../../js/src/protocol.js" */
import { icon } from "../parts/art.js";
import { avatar } from "../parts/avatar.js";
import { cardFace, cardName } from "../parts/card.js";
import { button, select, tool } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { classes, fill, h } from "../parts/dom.js";
import { setTitle } from "../parts/notices.js";
import { tableRoute } from "../routes.js";
import { counted, inSentence, nameOf } from "../words.js";
import { show } from "./screen.js";

/**
 * Steps through an ended game with every hand open. A step is a deal or a card.
 * @param {Client} client
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function replayScreen(client, id, signal) {
  const record = await client.record(id);
  if (signal.aborted) return;
  if (!record.rounds.length) return location.replace(tableRoute(id));
  const seats = record.seats.length;
  const steps = record.rounds.flatMap(({ plays }, round) =>
    Array.from({ length: plays.length + 1 }, (_, played) => ({ round, played })),
  );
  const hands = h("ol", {
    class: "open-hands",
    "aria-label": "Hands",
    "--seats": seats,
    tabindex: 0,
  });
  const caption = h("p", { role: "status" });
  const slider = h("input", {
    type: "range",
    max: steps.length - 1,
    value: 0,
    "aria-label": "Position in the game",
  });
  const rounds = select(
    record.rounds.map((_, round) => [round, `Round ${round + 1}`]),
    0,
  );
  rounds.setAttribute("aria-label", "Round");

  /** @param {number} step */
  function goTo(step) {
    slider.valueAsNumber = step;
    const { round, played } = steps[slider.valueAsNumber];
    const moment = momentOf(record, round, played);
    rounds.selectedIndex = round;
    fill(
      hands,
      record.seats.map((_, seat) => openHand(record, moment, seat)),
    );
    fill(caption, describe(record, moment));
  }

  /** @param {number} direction */
  const stepCard = (direction) => goTo(slider.valueAsNumber + direction);

  /** @param {number} direction */
  function stepTrick(direction) {
    let step = slider.valueAsNumber + direction;
    while (steps[step] && steps[step].played % seats) step += direction;
    goTo(step);
  }

  slider.addEventListener("input", () => stepCard(0));
  rounds.addEventListener("change", () =>
    goTo(steps.findIndex(({ round }) => round === rounds.selectedIndex)),
  );
  addEventListener(
    "keydown",
    ({ key, target }) => {
      if (target === slider || target === rounds) return;
      if (key === "ArrowLeft" || key === "ArrowRight") stepCard(key === "ArrowLeft" ? -1 : 1);
    },
    { signal },
  );

  const back = h(
    "a",
    { class: "tool", href: tableRoute(id), "aria-label": "Back to the result" },
    icon("back"),
  );
  const controls = [
    tool("rewind", "Previous trick", () => stepTrick(-1)),
    tool("back", "Previous card", () => stepCard(-1)),
    slider,
    tool("forward", "Next card", () => stepCard(1)),
    tool("skip", "Next trick", () => stepTrick(1)),
  ];
  goTo(0);
  setTitle("Replay");
  show(
    h(
      "div",
      { class: "replay" },
      h(
        "header",
        { class: "bar" },
        back,
        h("h1", {}, "Replay"),
        rounds,
        button("Fair deal?", () => showProof(id)),
      ),
      hands,
      h("footer", {}, caption, h("div", { class: "controls" }, controls)),
    ),
  );
}

/**
 * @param {GameRecord} record
 * @param {number} round
 * @param {number} played How many of that round's cards have been played.
 */
function momentOf({ rounds, seats }, round, played) {
  const plays = rounds[round].plays.slice(0, played);
  const tricks = rounds[round].tricks.slice(0, Math.floor(played / seats.length));
  const showing = plays.slice(-(played % seats.length || seats.length));
  const taken = showing.length === seats.length ? tricks.at(-1) : undefined;
  return { round, plays, tricks, showing, taken };
}

/**
 * @param {GameRecord} record
 * @param {ReturnType<typeof momentOf>} moment
 * @param {number} seat
 */
function openHand({ seats, rounds, scores }, { round, plays, tricks, showing, taken }, seat) {
  const gone = new Set(plays.map(({ card }) => card));
  const hand = rounds[round].hands[seat].map((card) =>
    h("span", { class: classes(gone.has(card) && "gone") }, cardFace(card, { small: true })),
  );
  const play = showing.find((play) => play.seat === seat);
  const total = scores.slice(0, round).reduce((sum, row) => sum + row[seat], 0);
  const points = tricks.reduce((sum, trick) => sum + (trick.taker === seat ? trick.points : 0), 0);
  return h(
    "li",
    { class: classes(taken?.taker === seat && "taker", play && play === plays.at(-1) && "newest") },
    h(
      "p",
      { class: "who" },
      avatar(seats[seat], seat),
      h("strong", { class: "name" }, nameOf(seats[seat])),
      h("span", { class: "muted" }, counted(total + points, "point")),
    ),
    h("div", { class: "cards" }, hand),
    h("div", { class: "slot" }, play && cardFace(play.card)),
  );
}

/**
 * @param {GameRecord} record
 * @param {ReturnType<typeof momentOf>} moment
 */
function describe({ seats }, { round, plays, taken }) {
  const play = plays.at(-1);
  if (!play) return `Round ${round + 1}, as dealt.`;
  const by = play.by === "timeout" || play.by === "autopilot" ? ` (${play.by})` : "";
  const card = `${inSentence(seats[play.seat])} plays ${cardName(play.card)}${by}.`;
  return taken ? `${card} ${inSentence(seats[taken.taker])} takes the trick.` : card;
}

/** @param {string} id */
function showProof(id) {
  const url = new URL(`v1/tables/${encodeURIComponent(id)}/record`, location.href).href;
  openDialog(
    "Was the deal fair?",
    h(
      "p",
      {},
      "The server showed a fingerprint of its secret seed before the game, and each player’s browser added randomness of its own. The record reveals both, so anyone can repeat the shuffle:",
    ),
    h("p", { class: "hint" }, h("code", {}, `blackbeard verify ${url}`)),
    h(
      "a",
      { class: "button primary", href: url, download: `blackbeard-${id}.json` },
      "Download the record",
    ),
  );
}
