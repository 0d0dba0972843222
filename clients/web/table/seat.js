/** @import { Scene } from "./scenes.js" */
import { avatar } from "../parts/avatar.js";
import { cardFace, printedCost } from "../parts/card.js";
import { h, refill } from "../parts/dom.js";
import { counted, nameOf } from "../words.js";
import { phraseOf } from "./commentary.js";

const BUBBLE_MS = 3000;

/** One player at the table: who they are, their score, and the costly cards that they took. */
export class SeatPlate {
  #number;
  #backs = h("span", { class: "backs" });
  #face = h("span", { class: "face" });
  #total = h("span", { class: "total" });
  #points = h("span");
  #portrait = h("div", { class: "portrait" }, this.#backs, this.#face, this.#total, this.#points);
  #label = h("p", { class: "label" });
  #pile = h("div", { class: "pile" });
  element = h("div", { class: "seat", role: "group" }, this.#portrait, this.#label, this.#pile);

  /** @param {number} number */
  constructor(number) {
    this.#number = number;
  }

  /** Where this seat's cards fly from and to. */
  get box() {
    return this.#portrait.getBoundingClientRect();
  }

  /** @param {Scene} scene */
  show({ view, taken, events }) {
    const number = this.#number;
    const seat = view.seats[number];
    const [cards, total, points] = [
      view.cards_left[number],
      view.totals[number],
      view.points[number],
    ];
    const absence = !seat.connected ? "Away" : seat.autopilot ? "Autopilot" : null;
    const pile = [...view.taken[number]].sort((a, b) => printedCost(a) - printedCost(b));

    this.element.setAttribute("aria-label", `${nameOf(seat)}, ${counted(cards, "card")}`);
    this.element.classList.toggle("to-play", view.turn?.seat === number);
    this.element.classList.toggle("taker", taken?.taker === number);
    for (const event of events) {
      if (event.type === "emoted" && event.seat === number) this.#say(phraseOf(event.emote));
    }
    refill(this.#backs, cards, () =>
      Array.from({ length: cards }, (_, index) => h("i", { "--place": index - (cards - 1) / 2 })),
    );
    refill(this.#face, seat, () => [
      avatar(seat, number),
      absence && h("span", { class: "absence" }, absence),
    ]);
    refill(this.#label, seat.player, () =>
      h("span", { class: "name", title: nameOf(seat) }, nameOf(seat)),
    );
    refill(this.#total, total, () => [
      total,
      h("span", { class: "unseen" }, " points before this round"),
    ]);
    refill(
      this.#points,
      points,
      () => points > 0 && h("strong", { class: "points" }, `+${points}`),
    );
    refill(this.#pile, pile, () =>
      pile.map((card) => h("span", {}, cardFace(card, { small: true }))),
    );
  }

  /** @param {number} fraction How much of the turn's time is left. */
  showTime(fraction) {
    this.#face.style.setProperty("--left", String(fraction));
  }

  /** @param {string} [phrase] */
  #say(phrase) {
    if (!phrase) return;
    this.element.querySelector(".bubble")?.remove();
    const bubble = this.element.appendChild(h("span", { class: "bubble" }, phrase));
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }
}
