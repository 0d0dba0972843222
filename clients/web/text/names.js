// What the players at a table are called.

/** @typedef {{ player: { id: string, name: string } | null }[]} Seats */
import { known, t } from "./text.js";

const LONGEST_IN_SENTENCE = 18;

/**
 * Whether a guest still has the name that the server gave.
 * @param {{ id: string, name: string }} player
 */
export const isUnnamed = ({ id, name }) => id.startsWith("g_") && /^Guest \d{4}$/.test(name);

/**
 * The names that the server gives are English, and are translated here.
 * @param {{ id: string, name: string }} player
 */
export function playerName(player) {
  const { id, name } = player;
  if (isUnnamed(player)) return t("name.guest", { number: name.slice(-4) });
  if (id.startsWith("bot_")) return known(`bot.${name}`) ?? name;
  if (name === "Hidden player") return t("name.hidden");
  return name === "Deleted player" ? t("seat.deleted") : name;
}

/**
 * A seat's name, and the number that tells it from a namesake.
 * @param {Seats} seats
 * @param {number} seat
 */
export function nameAndMark(seats, seat) {
  const { player } = seats[seat];
  if (!player) return { name: t("seat.empty"), mark: "" };
  const alike = seats.filter((other) => other.player && look(other.player) === look(player));
  const name = playerName(player);
  return { name, mark: alike.length > 1 ? ` (${alike.indexOf(seats[seat]) + 1})` : "" };
}

/**
 * As much of a name as meets the eye, without anything that could pass for a mark.
 * @param {{ id: string, name: string }} player
 */
const look = (player) =>
  shortened(
    playerName(player)
      .normalize("NFKC")
      .replace(/[\s\p{Cf}]|\(\d\)/gu, "")
      .toLowerCase(),
    10,
  );

/**
 * @param {Seats} seats
 * @param {number} seat
 */
export function nameOf(seats, seat) {
  const { name, mark } = nameAndMark(seats, seat);
  return name + mark;
}

/**
 * A name kept short, and isolated so that right-to-left script cannot reorder the rest.
 * @param {Seats} seats
 * @param {number} seat
 */
export function inSentence(seats, seat) {
  const { name, mark } = nameAndMark(seats, seat);
  const short = shortened(name, LONGEST_IN_SENTENCE);
  return (/[\u0590-\u08ff\ufb1d-\ufdff]/.test(short) ? `\u2068${short}\u2069` : short) + mark;
}

/**
 * @param {string} text
 * @param {number} length
 */
function shortened(text, length) {
  const letters = [...text];
  return letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : text;
}
