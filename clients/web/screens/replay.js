/** @import { GameRecord } from "../../js/src/protocol.js" */
import { load } from "../loading.js";
import { avatar, nameTag } from "../parts/avatar.js";
import { cardFace } from "../parts/card.js";
import { backLink, button, select, tool } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { classes, fill, h } from "../parts/dom.js";
import { setTitle } from "../parts/notices.js";
import { scoreSheet } from "../parts/score-sheet.js";
import { sharePanel } from "../parts/sharing.js";
import { standings, verdict } from "../parts/standings.js";
import { guest, seatClient } from "../player.js";
import { currentRoute, replayRoute, spectatorRoute, tableRoute } from "../routes.js";
import { offers } from "../server.js";
import { reword } from "../text/errors.js";
import { inSentence } from "../text/names.js";
import { t } from "../text/text.js";
import { cardName, points as pointsOf, whyTaken } from "../text/words.js";
import { showProof } from "./proof.js";
import { show } from "./screen.js";

/** Safari allows a page only so many changes of its address in a row. */
const ADDRESS_MS = 350;

/**
 * Steps through an ended game with every hand open. A step is a deal or a card.
 * @param {string} id
 * @param {number} at The step to open at.
 * @param {AbortSignal} signal
 */
export async function replayScreen(id, at, signal) {
  const member = seatClient(id, signal);
  const client = member ?? guest();
  const record = await client
    .record(id, { signal })
    // A seat may read its own game while a tournament keeps it from others.
    .catch((error) =>
      error.code === "forbidden"
        ? client.me.record(id, { signal }).catch(() => Promise.reject(error))
        : Promise.reject(error),
    )
    .catch(reword({ table_not_found: "replay.gone", wrong_status: "replay.early" }));
  if (signal.aborted) return;
  if (!record.rounds.length) return location.replace(tableRoute(id));
  const seats = record.seats.length;
  const steps = record.rounds.flatMap(({ plays }, round) =>
    Array.from({ length: plays.length + 1 }, (_, played) => ({ round, played })),
  );
  const hands = h("ol", {
    class: "open-hands",
    "aria-label": t("replay.hands"),
    "--seats": seats,
    tabindex: 0,
  });
  const caption = h("p", { role: "status" });
  const coachsWord = h("div", { class: "row" });
  /** @type {((round: number, played: number) => void) | undefined} */
  let coach;
  const slider = h("input", {
    type: "range",
    max: steps.length - 1,
    value: 0,
    "aria-label": t("replay.position"),
  });
  const rounds = select(
    record.rounds.map((_, round) => [round, t("round", { round: round + 1 })]),
    0,
  );
  rounds.setAttribute("aria-label", t("scores.round"));
  const here = () => replayRoute(id, slider.valueAsNumber);
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  signal.addEventListener("abort", () => clearTimeout(timer));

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
    const last = slider.valueAsNumber === steps.length - 1;
    fill(caption, describe(record, moment), last && h("strong", {}, verdict(record).title));
    coach?.(round, played);
    clearTimeout(timer);
    timer = setTimeout(writeAddress, ADDRESS_MS);
  }

  /** The address may have moved on before `hashchange` has ended this screen. */
  function writeAddress() {
    if (currentRoute().replay === id) history.replaceState(null, "", here());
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
      if (target === slider || target === rounds || document.querySelector("dialog[open]")) return;
      if (key === "ArrowLeft" || key === "ArrowRight") stepCard(key === "ArrowLeft" ? -1 : 1);
    },
    { signal },
  );

  const share = () =>
    openDialog(t("replay.share"), sharePanel(here(), t("replay.link"), t("replay.shareTitle")));
  const more = [
    button(t("replay.result"), () => showResult(record)),
    button(t("share"), share),
    button(t("proof"), () => showProof(record)),
  ];
  const controls = [
    tool("rewind", t("replay.previousTrick"), () => stepTrick(-1)),
    tool("back", t("replay.previousCard"), () => stepCard(-1)),
    slider,
    tool("forward", t("replay.nextCard"), () => stepCard(1)),
    tool("skip", t("replay.nextTrick"), () => stepTrick(1)),
  ];
  const back = backLink(t("replay.back"), tableRoute(id));
  goTo(at);
  setTitle(t("replay"));
  show(
    h(
      "div",
      { class: "replay" },
      h("header", { class: "bar" }, back, h("h1", {}, t("replay")), rounds),
      hands,
      h(
        "footer",
        {},
        caption,
        coachsWord,
        h("div", { class: "controls" }, controls),
        h("div", { class: "row" }, more),
      ),
    ),
  );

  async function addOwnParts() {
    const { player } = await client.ready({ signal });
    const seated = record.seats.some((seat) => seat.player?.id === player.id);
    if (member && !seated) back.href = spectatorRoute(id);
    if (!seated || !offers(client, "coach")) return;
    const { coachInReplay } = await load(import("../coach/in-replay.js"), "coach/styles.css");
    coach = coachInReplay(client, id, record, coachsWord, signal);
    if (!signal.aborted) stepCard(0);
  }
  // The replay needs no player, and is whole without the coach.
  addOwnParts().catch(() => {});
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
  // As in the result, a round's points join the total only once it is over.
  const over = round < scores.length && plays.length === rounds[round].plays.length;
  const total = scores.slice(0, round + Number(over)).reduce((sum, row) => sum + row[seat], 0);
  const points = over ? 0 : pointsIn(tricks, seat);
  return h(
    "li",
    { class: classes(taken?.taker === seat && "taker", play && play === plays.at(-1) && "newest") },
    h(
      "p",
      { class: "who" },
      avatar(seats[seat], seat),
      h("strong", {}, nameTag(seats, seat)),
      h("span", { class: "muted" }, pointsOf(total), points > 0 && h("b", {}, ` +${points}`)),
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
  if (!play) return t("replay.dealt", { round: round + 1 });
  const values = { name: inSentence(seats, play.seat), card: cardName(play.card) };
  const key =
    play.by === "timeout" ? "say.timeout" : play.by === "autopilot" ? "say.autopilot" : "say.plays";
  return t(key, values) + (taken ? ` ${whyTaken(taken)}` : "");
}

/**
 * @param {GameRecord["rounds"][number]["tricks"]} tricks
 * @param {number} seat
 */
const pointsIn = (tricks, seat) =>
  tricks.reduce((sum, { taker, points }) => sum + (taker === seat ? points : 0), 0);

/** @param {GameRecord} record */
function showResult(record) {
  const { title, detail } = verdict(record);
  const broken = record.rounds[record.scores.length];
  const unfinished = broken ? record.seats.map((_, seat) => pointsIn(broken.tricks, seat)) : null;
  openDialog(
    title,
    h("p", {}, detail),
    standings(record, { record }),
    scoreSheet(record, unfinished),
  );
}
