/** @import { GameRecord } from "../../js/src/protocol.js" */
/** @import { Screen } from "./parts.js" */
import { loadArt } from "../parts/art.js";
import { cardFace } from "../parts/card.js";
import { h } from "../parts/dom.js";
import { ask } from "./api.js";
import { grid, link, note, panel, tableLink } from "./parts.js";
import { sitter } from "./tables.js";

/** @typedef {GameRecord["rounds"][number]} Round */

/** @type {Promise<void> | undefined} */
let art;

/**
 * A whole round at a glance, for whoever must judge how it was played.
 * @param {string} id
 * @param {URLSearchParams} place
 * @returns {Promise<Screen>}
 */
export async function replayScreen(id, place) {
  /** @type {Pick<GameRecord, "seats" | "rounds">} */
  const { seats, rounds } = await ask("GET", `admin/tables/${encodeURIComponent(id)}/replay`);
  const chosen = Number(place.get("round") ?? 1);
  const round = rounds[chosen - 1];
  if (!round) throw new Error("That round was never dealt.");
  await (art ??= loadArt());
  const links = rounds.map((_, index) => {
    const each = link({ replay: id, round: `${index + 1}` }, `Round ${index + 1}`);
    if (index + 1 === chosen) each.ariaCurrent = "true";
    return each;
  });
  const hands = seats.map((seat, number) => [
    number,
    sitter(seat),
    h("div", { class: "cards" }, round.hands[number].map(smallCard)),
    round.tricks.reduce((sum, { taker, points }) => sum + (taker === number ? points : 0), 0),
  ]);
  return {
    title: ["Replay of ", tableLink(id)],
    panels: [
      h("nav", { "aria-label": "Rounds" }, links),
      panel("As dealt", grid("Each hand", ["Seat", "Who", "Hand", "Points taken"], hands)),
      panel(
        "Tricks",
        note("A frame marks the card that took the trick, and “bot” one played for a person."),
        trickGrid(round),
      ),
    ],
  };
}

/** @param {string} card */
const smallCard = (card) => cardFace(card, { small: true });

/** @param {Round} round */
function trickGrid({ hands, plays, tricks }) {
  const seats = [...hands.keys()];
  const rows = Array.from({ length: Math.ceil(plays.length / seats.length) }, (_, index) => {
    const played = plays.slice(index * seats.length, (index + 1) * seats.length);
    const cells = seats.map((seat) => {
      const play = played.find((play) => play.seat === seat);
      const took = tricks[index]?.taker === seat;
      const marks = [
        play === played[0] && "led",
        took && `took ${tricks[index].points}`,
        (play?.by === "timeout" || play?.by === "autopilot") && "bot",
      ];
      const words = note(marks.filter(Boolean).join(", "));
      return play && h("div", { class: took && "taker" }, smallCard(play.card), words);
    });
    return [index + 1, ...cells];
  });
  const columns = ["No.", ...seats.map((seat) => `Seat ${seat}`)];
  const sheet = grid("Each trick", columns, rows, "No card was played.");
  sheet.querySelector("table")?.setAttribute("class", "tricks");
  return sheet;
}
