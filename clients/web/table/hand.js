import { cardFace, cardName } from "../parts/card.js";
import { h } from "../parts/dom.js";
import { animate } from "../parts/motion.js";
import { layOut } from "./hand-layout.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The player's cards, as buttons. */
export class Hand {
  #play;
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** A disabled button loses the focus, so it is given back each turn to those who rely on it. */
  #wantsFocus = false;
  element = h("div", { class: "hand", role: "group", "aria-label": "Your hand" });

  /** @param {(card: string) => void} play */
  constructor(play) {
    this.#play = play;
    new ResizeObserver(() => this.#arrange()).observe(this.element);
  }

  /** @param {string} card */
  boxOf(card) {
    return this.#buttons.get(card)?.getBoundingClientRect();
  }

  /**
   * @param {string[]} cards
   * @param {string[]} legal
   * @param {string | null} sent A card that is on its way to the server.
   */
  show(cards, legal, sent) {
    const dealt = cards.some((card) => !this.#buttons.has(card));
    for (const [card, button] of this.#buttons) {
      if (!dealt && cards.includes(card)) continue;
      button.remove();
      this.#buttons.delete(card);
    }
    if (dealt) cards.forEach((card, index) => this.#deal(card, index));
    for (const [card, button] of this.#buttons) {
      button.disabled = sent !== null || !legal.includes(card);
      button.classList.toggle("sent", card === sent);
    }
    this.element.classList.toggle("choosing", legal.length > 0 && sent === null);
    this.#arrange();
    if (this.#wantsFocus && this.#focusIsAdrift()) this.#enabled()[0]?.focus();
  }

  /**
   * Arrow keys go round the legal cards.
   * @param {KeyboardEvent} event
   */
  press(event) {
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    const step = STEPS[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#wantsFocus = true;
    const enabled = this.#enabled();
    const at = enabled.findIndex((button) => button === document.activeElement);
    enabled.at(at < 0 ? Math.min(step, 0) : (at + step) % enabled.length)?.focus();
  }

  /**
   * @param {string} card
   * @param {number} index
   */
  #deal(card, index) {
    const button = h("button", { type: "button", "aria-label": cardName(card) }, cardFace(card));
    button.addEventListener("click", ({ detail }) => {
      this.#wantsFocus = detail === 0;
      // The second half of a double click would play whichever card slid under the pointer.
      if (detail < 2) this.#play(card);
    });
    this.#buttons.set(card, this.element.appendChild(button));
    const keyframes = [
      { transform: "translateY(-30vh) scale(.4)", opacity: 0 },
      { transform: "none" },
    ];
    animate(button, keyframes, { duration: 380, delay: index * 28, fill: "backwards" });
  }

  #arrange() {
    const style = getComputedStyle(this.element);
    const { card, rows, places } = layOut(this.#buttons.size, {
      width: this.element.clientWidth,
      height: this.element.clientHeight,
      largest: parseFloat(style.getPropertyValue("--largest")),
      target: parseFloat(style.getPropertyValue("--target")),
    });
    this.element.style.setProperty("--card", `${card}px`);
    this.element.classList.toggle("fanned", rows === 1);
    [...this.#buttons.values()].forEach(({ style }, index) => {
      const { x, y, turn } = places[index];
      style.translate = `${x}px ${y}px`;
      style.rotate = `${turn}deg`;
    });
  }

  #enabled() {
    return [...this.#buttons.values()].filter((button) => !button.disabled);
  }

  #focusIsAdrift() {
    return document.activeElement?.matches("body, :disabled");
  }
}
