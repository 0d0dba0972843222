/** @import { Scene } from "./scenes.js" */
import { drawing, icon } from "../parts/art.js";
import { nameTag } from "../parts/avatar.js";
import { cardFace } from "../parts/card.js";
import { h, refill } from "../parts/dom.js";
import { animate, onto } from "../parts/motion.js";
import { nameOf } from "../text/names.js";
import { t } from "../text/text.js";
import { SeatPlate } from "./seat.js";

/**
 * For each size of table, clockwise from the viewer: where a seat is, from -1 to 1 across the
 * board, and where its card lies, in cards from the centre.
 * @type {Record<number, [seatX: number, seatY: number, cardX: number, cardY: number][]>}
 */
// prettier-ignore
const SPOTS = {
  3: [[0, 1, 0, 0.5], [-0.9, -0.8, -0.6, -0.56], [0.9, -0.8, 0.6, -0.56]],
  4: [[0, 1, 0, 0.55], [-1, 0.25, -1.1, 0], [0, -1, 0, -0.55], [1, 0.25, 1.1, 0]],
  5: [[0, 1, 0, 0.6], [-1, 0.55, -1.1, 0.45], [-0.5, -1, -0.56, -0.6], [0.5, -1, 0.56, -0.6], [1, 0.55, 1.1, 0.45]],
  6: [[0, 1, 0, 0.68], [-1, 0.8, -1.1, 0.53], [-1, -0.45, -1.1, -0.53], [0, -1, 0, -0.68], [1, -0.45, 1.1, -0.53], [1, 0.8, 1.1, 0.53]],
};

/** The other seats, and the trick between them. */
export class Board {
  #spots;
  #trick = h("div", { class: "trick", role: "group", "aria-label": t("game.trick") });
  #summary = h("div", { class: "summary" });
  /** @type {Map<string, HTMLElement>} */
  #cards = new Map();
  /** @type {number | undefined} */
  #taker;
  element = h("div", { class: "board" }, drawing("rose", "rose"), this.#trick, this.#summary);

  /**
   * @param {number} seats
   * @param {number} near The viewer's seat, whose plate is left for the caller to place.
   * @param {(seat: number) => void} inspect
   */
  constructor(seats, near, inspect) {
    this.#spots = SPOTS[seats].map((_, seat) => SPOTS[seats][(seat - near + seats) % seats]);
    this.plates = this.#spots.map(([x, y], seat) => {
      const plate = new SeatPlate(seat, () => inspect(seat));
      if (seat !== near)
        this.element.append(h("div", { class: "spot", "--x": x, "--y": y }, plate.element));
      return plate;
    });
  }

  /**
   * @param {Scene} scene
   * @param {(card: string) => DOMRect | undefined} inHand Where the viewer holds that card.
   */
  show(scene, inHand) {
    const { view, taken, events } = scene;
    const { leader = 0, cards = [] } = taken ?? view.trick ?? {};
    for (const plate of this.plates) plate.show(scene);
    for (const card of this.#cards.keys()) if (!cards.includes(card)) this.#sweep(card);
    cards.forEach((card, index) => {
      const seat = (leader + index) % this.plates.length;
      const fresh = events.some((event) => event.type === "card_played" && event.card === card);
      const from = fresh ? (inHand(card) ?? this.plates[seat].box) : undefined;
      const element =
        this.#cards.get(card) ?? this.#lay(card, seat, nameOf(view.seats, seat), from);
      element.classList.toggle("takes", seat === taken?.taker);
    });
    this.#taker = taken?.taker;
    this.#trick.classList.toggle("taken", Boolean(taken));

    const firing = Boolean(view.trick?.cannon_fire);
    if (firing && !this.element.classList.contains("cannon-fire")) this.#fire();
    this.element.classList.toggle("cannon-fire", firing);
    refill(this.#summary, scene.scored, () => scene.scored && roundSummary(scene));
  }

  /**
   * @param {string} card
   * @param {number} seat
   * @param {string} name
   * @param {DOMRect} [from]
   */
  #lay(card, seat, name, from) {
    const [, , x, y] = this.#spots[seat];
    const element = h("div", { "--x": x, "--y": y, "--tilt": `${Math.random() * 6 - 3}deg` });
    element.append(h("span", { class: "unseen" }, `${name}: `), cardFace(card));
    this.#cards.set(card, this.#trick.appendChild(element));
    if (from)
      animate(
        element,
        [
          { transform: onto(element, from), zIndex: 5 },
          { transform: "none", zIndex: 5 },
        ],
        { duration: 340 },
      );
    return element;
  }

  /** @param {string} card */
  #sweep(card) {
    const element = /** @type {HTMLElement} */ (this.#cards.get(card));
    this.#cards.delete(card);
    element.setAttribute("aria-hidden", "true");
    if (this.#taker !== undefined) {
      const transform = onto(element, this.plates[this.#taker].box);
      const keyframes = [
        { transform: "none" },
        { opacity: 1, offset: 0.7 },
        { transform, opacity: 0 },
      ];
      animate(element, keyframes, { duration: 420, easing: "ease-in-out", fill: "forwards" });
    }
    Promise.allSettled(element.getAnimations().map(({ finished }) => finished)).then(() =>
      element.remove(),
    );
  }

  #fire() {
    const shout = h(
      "p",
      { class: "shout", "aria-hidden": "true" },
      icon("cannon"),
      `${t("cannonFire")}!`,
    );
    this.element.append(shout);
    setTimeout(() => shout.remove(), 1300);
    const jolts = [0, -5, 4, -3, 1, 0].map((x) => ({ transform: `translateX(${x}px)` }));
    animate(this.#trick, jolts, { duration: 400, delay: 250 });
  }
}

/** @param {Scene} scene */
function roundSummary({ view }) {
  const after = view.totals.map((total, seat) => total + view.points[seat]);
  const order = [...view.seats.keys()].sort((a, b) => after[a] - after[b]);
  const rows = order.map((seat) =>
    h(
      "li",
      {},
      nameTag(view.seats, seat),
      h("span", { class: "muted" }, `+${view.points[seat]}`),
      h("strong", {}, after[seat]),
    ),
  );
  return h(
    "div",
    { class: "parchment" },
    h("h2", {}, t("game.afterRound", { round: view.round })),
    h("ol", {}, rows),
  );
}
