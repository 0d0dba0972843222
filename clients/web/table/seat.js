/** @import { Seat } from "../../js/src/protocol.js" */
/** @import { Scene } from "./scenes.js" */
import { BLACKBEARD } from "../cards.js";
import { drawing } from "../parts/art.js";
import { avatar, nameTag } from "../parts/avatar.js";
import { cardFace } from "../parts/card.js";
import { h, refill } from "../parts/dom.js";
import { nameOf } from "../text/names.js";
import { known, t } from "../text/text.js";

const BUBBLE_MS = 3000;
/** More taken cards than this would hide each other, so the Pirates are counted instead. */
const PILE_CARDS = 4;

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
  #inspect = h("button", { type: "button", class: "inspect" });
  element = h("div", { class: "seat", role: "group" }, [
    this.#portrait,
    this.#label,
    this.#pile,
    this.#inspect,
  ]);

  /**
   * @param {number} number
   * @param {() => void} inspect
   */
  constructor(number, inspect) {
    this.#number = number;
    this.#inspect.addEventListener("click", inspect);
  }

  /** Where this seat's cards fly from and to. */
  get box() {
    return this.#portrait.getBoundingClientRect();
  }

  /** @param {Scene} scene */
  show({ view, you, taken, events }) {
    const number = this.#number;
    const seat = view.seats[number];
    const name = nameOf(view.seats, number);
    const count = view.cards_left[number];
    const total = view.totals[number];
    const points = view.points[number];
    const absence = absenceOf(seat);
    const role = number === you?.seat ? t("seat.you") : seat.bot && t("seat.bot");
    const spoken = [name, role, absence, t("seat.cards", { count })];

    this.element.setAttribute("aria-label", spoken.filter(Boolean).join(", "));
    this.#inspect.setAttribute("aria-label", t("seat.about", { name }));
    this.element.classList.toggle("to-play", !taken && view.turn?.seat === number);
    this.element.classList.toggle("taker", taken?.taker === number);
    for (const event of events) {
      if (event.type === "emoted" && event.seat === number) this.#say(`emote.${event.emote}`);
    }
    refill(this.#backs, count, () =>
      Array.from({ length: count }, (_, index) => h("i", { "--place": index - (count - 1) / 2 })),
    );
    refill(this.#face, seat, () => [
      avatar(seat, number),
      absence && h("span", { class: "absence" }, absence),
    ]);
    refill(this.#label, name, () => nameTag(view.seats, number));
    refill(this.#total, total, () => [
      total,
      h("span", { class: "unseen" }, ` ${t("seat.earlier")}`),
    ]);
    refill(
      this.#points,
      points,
      () => points > 0 && h("strong", { class: "points" }, `+${points}`),
    );
    refill(this.#pile, view.taken[number], () => pile(view.taken[number]));
  }

  /** @param {number} fraction How much of the turn's time is left. */
  showTime(fraction) {
    this.#face.style.setProperty("--left", String(fraction));
  }

  /** @param {string} key */
  #say(key) {
    const phrase = known(key);
    if (!phrase) return;
    this.element.querySelector(".bubble")?.remove();
    const bubble = this.element.appendChild(h("span", { class: "bubble" }, phrase));
    setTimeout(() => bubble.remove(), BUBBLE_MS);
  }
}

/** @param {Seat} seat */
export function absenceOf({ left, connected, autopilot }) {
  if (left) return t("seat.left");
  if (!connected) return t("seat.away");
  return autopilot ? t("seat.autopilot") : null;
}

/** @param {string[]} taken */
function pile(taken) {
  /** @param {string} card */
  const small = (card) => cardFace(card, { small: true });
  const pirates = taken.filter((card) => card !== BLACKBEARD);
  const count = pirates.length;
  const tally = { class: "tally", role: "img", "aria-label": t("seat.pirates", { count }) };
  return [
    ...(taken.length > PILE_CARDS
      ? [h("span", tally, drawing("pirate"), `×${count}`)]
      : pirates.map(small)),
    taken.includes(BLACKBEARD) && small(BLACKBEARD),
  ];
}
