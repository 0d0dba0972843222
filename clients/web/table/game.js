/** @import { Table } from "../../js/src/index.js" */
/** @import { Phase } from "../screens/table.js" */
/** @import { Scene } from "./director.js" */
import { icon } from "../parts/art.js";
import { attempt, button, tool } from "../parts/controls.js";
import { openDialog } from "../parts/dialog.js";
import { classes, h, refill } from "../parts/dom.js";
import { announce } from "../parts/notices.js";
import { scoreSheet } from "../parts/score-sheet.js";
import { takenTrick } from "../parts/taken-trick.js";
import { HOME } from "../routes.js";
import { Board } from "./board.js";
import { demand, narrate, phraseOf } from "./commentary.js";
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
  /** @type {{ card: string, turn: number } | null} */
  let sent = null;
  let announcedTurn = -1;
  let firing = false;

  /** Whether the turn on show is the one that the server is waiting for. */
  const isCurrent = () =>
    Boolean(scene.view.turn) && scene.view.turn?.number === table.view.turn?.number;

  /** @param {string} card */
  async function play(card) {
    if (!isCurrent() || !scene.view.turn) return;
    sent = { card, turn: scene.view.turn.number };
    showHand();
    skip();
    await attempt(null, () =>
      table.play(card).catch((error) => {
        sent = null;
        showHand();
        throw error;
      }),
    );
  }

  function showHand() {
    const { you, view } = scene;
    if (sent?.turn !== view.turn?.number) sent = null;
    if (you) hand.show(you.hand, isCurrent() ? you.legal : [], sent?.card ?? null);
  }

  function tell() {
    for (const event of scene.events) {
      const words = narrate(scene, event);
      if (words) announce(words);
      const phrase = event.type === "emoted" && phraseOf(event.emote);
      if (phrase) board.plates[event.seat].say(phrase);
    }
    const { you, view } = scene;
    if (view.trick?.cannon_fire && !firing) announce("Cannon Fire!");
    firing = Boolean(view.trick?.cannon_fire);
    if (you?.legal.length && view.turn && view.turn.number !== announcedTurn) {
      announcedTurn = view.turn.number;
      announce(`Your turn. ${demand(scene)?.text ?? "Play any card"}.`);
    }
  }

  /** @param {boolean} away */
  function myActions(away) {
    if (mySeat === undefined) return h("span", { class: "muted" }, "You are watching");
    if (!away) return tool("speak", "Say something", () => showEmotes(table));
    announce("A bot is playing for you.");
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
      scene = next;
      const { view, you } = scene;
      // The board goes first, to see where a played card lay in the hand.
      board.show(scene, (card) => hand.boxOf(card));
      showHand();
      prompt.show(scene);
      refill(heading, view.round, () => [
        `Round ${view.round} of ${view.options.rounds}`,
        view.rigged && h("small", {}, "Rigged deal"),
      ]);
      const away = Boolean(you && view.seats[you.seat].autopilot);
      refill(actions, away, () => myActions(away));
      refill(log, [view.scores, view.points, view.last_trick], () => [
        h("h2", {}, "Scores"),
        scoreSheet(view, mySeat),
        view.last_trick && h("h2", {}, "Last trick"),
        view.last_trick && takenTrick(view.last_trick, view.seats),
      ]);
      tell();
    },
    tick() {
      const { turn, seats, options } = scene.view;
      if (!turn) return prompt.showTime(null);
      const thinking = isCurrent() && !seats[turn.seat].bot && !seats[turn.seat].autopilot;
      const left = thinking ? table.timeLeft() : null;
      prompt.showTime(scene.taken ? null : left);
      board.plates[turn.seat].showTime(left === null ? 1 : left / (options.turn_seconds * 1000));
    },
    press: (event) => hand.press(event),
  };
}
