// Each lesson is one trick at a table whose cards the server has laid out.

/** @import { Client, Table } from "../../js/src/index.js" */
/** @import { Call } from "../parts/controls.js" */
/** @import { Scene } from "../table/scenes.js" */
import { device } from "../device/storage.js";
import { playBots } from "../home/new-table.js";
import { lessonOf, LESSONS } from "../lessons.js";
import { icon } from "../parts/art.js";
import { cardPair } from "../parts/card.js";
import { button } from "../parts/controls.js";
import { closeDialog, openDialog } from "../parts/dialog.js";
import { h } from "../parts/dom.js";
import { about } from "../parts/lists.js";
import { takenTrick } from "../parts/taken-trick.js";
import { go, tableRoute } from "../routes.js";
import { t } from "../text/text.js";

/** @typedef {(typeof LESSONS)[number]} Lesson */

/** @param {Client} client */
export function showLessons(client) {
  const rows = LESSONS.map((lesson) => {
    const title = t(`lesson.${lesson.name}`);
    const done = device.get(`lesson.${lesson.name}`) && [icon("check"), t("lesson.done")];
    const start = button(t("lesson.start"), (call) => resume(client, lesson, call).then(go));
    start.setAttribute("aria-label", `${t("lesson.start")}: ${title}`);
    return h("li", {}, cardPair(lesson.cards), about(title, done), start);
  });
  openDialog(t("lessons"), h("p", {}, t("lessons.text")), h("ol", { class: "list lessons" }, rows));
}

/**
 * The route to the player's unfinished table for that lesson, or else to a new one.
 * @param {Client} client
 * @param {Lesson} lesson
 * @param {Call} call
 */
async function resume(client, lesson, call) {
  const { tables } = await client.me.tables({ ...call, status: "playing" });
  const begun = tables.find((table) => lessonOf(table) === lesson);
  return begun ? tableRoute(begun.table) : begin(client, lesson, call);
}

/**
 * Opens a lesson's table, and gives its route.
 * @param {Client} client
 * @param {Lesson} lesson
 * @param {Call} call
 */
async function begin(client, { preset }, call) {
  const options = { rounds: 1, turn_seconds: 0 };
  const wish = { seats: 4, bots: Array(3).fill("easy"), options, preset };
  return tableRoute((await client.createTable(wish, call)).id);
}

/**
 * Sets the task at a lesson's table, and goes over the trick afterwards.
 * @param {Client} client
 * @param {Table} table
 */
export function lessonAt(client, table) {
  const lesson = lessonOf(table.view);
  if (!lesson || !table.you) return null;
  const next = LESSONS[LESSONS.indexOf(lesson) + 1];
  const title = t(`lesson.${lesson.name}`);
  /** @type {"new" | "set" | "done"} */
  let stage = "new";
  /** @param {Promise<string>} route The table of a lesson is not one to come back to. */
  const moveOn = async (route) => location.replace(await route);

  const setTask = () =>
    openDialog(
      title,
      h(
        "div",
        { class: "task" },
        cardPair(lesson.cards),
        h("p", {}, t(`lesson.${lesson.name}.task`)),
      ),
      button(t("lesson.try"), closeDialog, "primary large"),
    );

  /** @param {Scene["view"]} view */
  const review = ({ tricks, seats }) =>
    openDialog(
      title,
      takenTrick(tricks[0], seats),
      h("p", { class: "hint" }, t(`lesson.${lesson.name}.moral`)),
      next
        ? button(t("lesson.next"), (call) => moveOn(begin(client, next, call)), "primary large")
        : button(
            t("home.bots"),
            (call) => moveOn(playBots(client, call).then(({ id }) => tableRoute(id))),
            "primary large",
          ),
      h(
        "div",
        { class: "row" },
        button(t("retry"), (call) => moveOn(begin(client, lesson, call))),
        button(t("lesson.playOn"), closeDialog),
      ),
    );

  return {
    title,
    /** @param {Scene} scene */
    follow({ view, taken }) {
      if (stage === "new" && !view.tricks.length) {
        stage = "set";
        setTask();
      } else if (stage !== "done" && view.tricks.length && !taken) {
        stage = "done";
        device.set(`lesson.${lesson.name}`, "done");
        review(view);
      }
    },
  };
}
