/** @import { Phase, Visit } from "../screens/table.js" */
/** @import { Live } from "./dialogs.js" */
/** @import { Scene } from "./scenes.js" */
import { button, tool } from "../parts/controls.js";
import { classes, h, refill } from "../parts/dom.js";
import { scoreSheet, unfinishedRound } from "../parts/score-sheet.js";
import { takenTrick } from "../parts/taken-trick.js";
import { t } from "../text/text.js";
import { onAutopilot } from "./advice.js";
import { Board } from "./board.js";
import { commentate } from "./commentary.js";
import * as dialogs from "./dialogs.js";
import { Turn } from "./turn.js";

/**
 * The table in play.
 * @param {Visit} visit
 * @param {() => void} skip Moves on from a lingering trick or score.
 * @returns {Phase}
 */
export function gameScreen(visit, skip) {
  const { client, table, exit } = visit;
  const seats = table.view.seats.length;
  const mySeat = table.you?.seat;
  const board = new Board(seats, mySeat ?? 0, (seat) => keepUp(dialogs.showSeat(visit, seat)));
  const turn = new Turn(visit);
  const heading = h("h1");
  const actions = h("div", { class: "actions" });
  const log = h("section", { class: "log parchment", "aria-label": t("game.log") });
  const amongBots = table.view.seats.every(({ bot }, seat) => bot || seat === mySeat);
  const hints = amongBots && !table.view.rated && client.welcome?.features.includes("hint");
  /** @type {Scene} */
  let scene;
  /** @type {Live | undefined} */
  let live;

  /** @param {Live} dialog */
  function keepUp(dialog) {
    live = dialog;
    dialog(scene.view);
  }

  /** @param {number | null} absent A seat that the table is waiting for in vain. */
  function myActions(absent) {
    if (mySeat === undefined) {
      if (visit.watching) return h("span", { class: "muted" }, t("game.watching"));
      return [h("span", { class: "muted" }, t("game.full")), exit.next()];
    }
    if (onAutopilot(scene))
      return button(t("game.back"), (call) => table.autopilot(false, call), "primary");
    return [
      absent !== null && dialogs.handOverButton(visit, absent),
      hints && tool("hint", t("game.hint"), (call) => turn.askForHint(call)),
      tool("speak", t("game.say"), () => dialogs.showEmotes(visit)),
    ];
  }

  const bar = h(
    "header",
    { class: "bar" },
    exit.arrow(),
    heading,
    tool("tricks", t("trick.last"), () => keepUp(dialogs.showTricks())),
    tool("scores", t("scores"), () => keepUp(dialogs.showScores(mySeat))),
    tool("menu", t("menu"), () => dialogs.showMenu(visit)),
  );
  const dock = h("div", { class: "dock" }, board.plates[mySeat ?? 0].element, actions);
  const element = h(
    "div",
    { class: classes("game", mySeat === undefined && "watching"), "data-seats": seats },
    [bar, board.element, turn.prompt.element, dock, mySeat !== undefined && turn.hand.element, log],
  );
  board.element.addEventListener("click", skip);

  return {
    element,
    show(next) {
      const before = scene;
      scene = next;
      const { view } = scene;
      // The board goes first, to see where a played card lay in the hand.
      board.show(scene, (card) => turn.hand.boxOf(card));
      turn.show(scene);
      refill(heading, view.round, () =>
        visit.lesson
          ? visit.lesson.title
          : [
              t("game.round", { round: view.round, rounds: view.options.rounds }),
              view.rigged && h("small", {}, t("game.rigged")),
            ],
      );
      refill(log, [view.scores, view.points, view.last_trick], () => [
        h("h2", {}, t("scores")),
        scoreSheet(view, unfinishedRound(view), mySeat),
        view.last_trick && h("h2", {}, t("trick.last")),
        view.last_trick && takenTrick(view.last_trick, view.seats),
      ]);
      visit.lesson?.follow(scene);
      commentate(scene, before);
    },
    tick() {
      const { view } = scene;
      const absent =
        view.turn && dialogs.mayHandOver(visit, view.turn.seat) ? view.turn.seat : null;
      refill(actions, [onAutopilot(scene), absent], () => myActions(absent));
      live?.(view);
      const left = turn.tick();
      const share = left === null ? 1 : left / (view.options.turn_seconds * 1000);
      if (view.turn) board.plates[view.turn.seat].showTime(share);
    },
    press: (event) => (event.key === "Escape" ? skip() : turn.hand.press(event)),
  };
}
