/** @import { Table } from "../../js/src/index.js" */
/** @import { Phase } from "../screens/table.js" */
/** @import { Scene } from "./scenes.js" */
import { icon } from "../parts/art.js";
import { attempt, button, tool } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { classes, h, refill } from "../parts/dom.js";
import { announce } from "../parts/notices.js";
import { scoreSheet } from "../parts/score-sheet.js";
import { takenTrick } from "../parts/taken-trick.js";
import { HOME } from "../routes.js";
import { Board } from "./board.js";
import { commentary, onAutopilot } from "./commentary.js";
import { showEmotes, showMenu, showTricks } from "./dialogs.js";
import { Hand } from "./hand.js";
import { Prompt } from "./prompt.js";

/**
 * The table in play.
 * @param {Table} table
 * @param {() => void} skip Moves on from a lingering trick or score.
 * @returns {Phase}
 */
export function gameScreen(table, skip) {
  const seats = table.view.seats.length;
  const mySeat = table.you?.seat;
  const board = new Board(seats, mySeat ?? 0);
  const hand = new Hand(play);
  const prompt = new Prompt();
  const heading = h("h1");
  const actions = h("div", { class: "actions" });
  const log = h("aside", { class: "log parchment", "aria-label": "Ship’s log" });
  /** @type {Scene} */
  let scene;
  /** @type {string | null} A card that is on its way to the server. */
  let sent = null;

  /** Whether the turn on show is the one that the server is waiting for. */
  const isCurrent = () =>
    Boolean(scene.view.turn) && scene.view.turn?.number === table.view.turn?.number;

  /** @param {string} card */
  async function play(card) {
    if (!isCurrent()) return;
    sent = card;
    showHand();
    skip();
    await attempt(null, () => table.play(card));
    sent = null;
    showHand();
  }

  function showHand() {
    const { you } = scene;
    if (!you) return;
    hand.show(
      you.hand,
      isCurrent() ? you.legal : [],
      you.hand.find((card) => card === sent) ?? null,
    );
  }

  /** @param {boolean} away */
  function myActions(away) {
    if (mySeat === undefined) return h("span", { class: "muted" }, "You are watching");
    if (!away) return tool("speak", "Say something", () => showEmotes(table));
    return button("I'm back", () => table.autopilot(false), "primary");
  }

  const bar = h(
    "header",
    { class: "bar" },
    h("a", { class: "tool", href: HOME, "aria-label": "Home", title: "Home" }, icon("back")),
    heading,
    tool("tricks", "Last trick", () => showTricks(scene.view)),
    tool("scores", "Scores", () => openDialog("Scores", scoreSheet(scene.view, mySeat))),
    tool("menu", "Menu", () => showMenu(table)),
  );
  const dock = h("div", { class: "dock" }, board.plates[mySeat ?? 0].element, actions);
  const element = h(
    "div",
    { class: classes("game", mySeat === undefined && "watching"), "data-seats": seats },
    [bar, board.element, prompt.element, dock, mySeat !== undefined && hand.element, log],
  );
  board.element.addEventListener("click", skip);

  return {
    element,
    show(next) {
      const before = scene;
      scene = next;
      const { view } = scene;
      // The board goes first, to see where a played card lay in the hand.
      board.show(scene, (card) => hand.boxOf(card));
      showHand();
      prompt.show(scene);
      refill(heading, view.round, () => [
        `Round ${view.round} of ${view.options.rounds}`,
        view.rigged && h("small", {}, "Rigged deal"),
      ]);
      const away = onAutopilot(scene);
      refill(actions, away, () => myActions(away));
      refill(log, [view.scores, view.points, view.last_trick], () => [
        h("h2", {}, "Scores"),
        scoreSheet(view, mySeat),
        view.last_trick && h("h2", {}, "Last trick"),
        view.last_trick && takenTrick(view.last_trick, view.seats),
      ]);
      commentary(scene, before).forEach(announce);
    },
    tick() {
      const { turn, seats, options } = scene.view;
      if (!turn) return prompt.showTime(null);
      const thinking = isCurrent() && !seats[turn.seat].bot && !seats[turn.seat].autopilot;
      const left = thinking ? table.timeLeft() : null;
      prompt.showTime(scene.taken ? null : left);
      board.plates[turn.seat].showTime(left === null ? 1 : left / (options.turn_seconds * 1000));
    },
    press: (event) => (event.key === "Escape" ? skip() : hand.press(event)),
  };
}
