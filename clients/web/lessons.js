/** @import { OwnTable } from "../js/src/protocol.js" */

export const LESSONS = /** @type {const} */ ([
  { name: "follow", preset: "follow_nation", cards: ["F4", "F12"] },
  { name: "cannonFire", preset: "cannon_fire_tie", cards: ["P15", "F15"] },
  { name: "joker", preset: "joker_lead", cards: ["J1", "P8"] },
  { name: "blackbeard", preset: "forced_blackbeard", cards: ["B5", "B13"] },
]);

/**
 * The lesson that a table was opened for. A preset also serves for longer games, in the sandbox.
 * @param {Pick<OwnTable, "lesson" | "options">} table
 */
export const lessonOf = ({ lesson, options }) =>
  options?.rounds === 1 ? LESSONS.find(({ preset }) => preset === lesson) : undefined;
