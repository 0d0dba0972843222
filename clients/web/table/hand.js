import { cardFace } from "../parts/card.js";
import { h } from "../parts/dom.js";
import { animate } from "../parts/motion.js";
import { t } from "../text/text.js";
import { cardName } from "../text/words.js";
import { layOut } from "./hand-layout.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** The player's cards, as buttons. */
export class Hand {
  #choose;
  /** @type {Map<string, { slot: HTMLElement, button: HTMLButtonElement }>} */
  #cards = new Map();
  #shown = "";
  /** A disabled button loses the focus, so it is given back each turn to those who rely on it. */
  #wantsFocus = false;
  element = h("div", { class: "hand", role: "group", "aria-label": t("game.hand") });

  /** @param {(card: string) => void} choose Called for a barred card too. */
  constructor(choose) {
    this.#choose = choose;
    // Arranging may change the size, which an observer must not do within its own frame.
    new ResizeObserver(() => requestAnimationFrame(() => this.#arrange())).observe(this.element);
  }

  /** @param {string} card */
  boxOf(card) {
    return this.#cards.get(card)?.slot.getBoundingClientRect();
  }

  /**
   * @param {string[]} cards
   * @param {string[]} legal
   * @param {string | null} raised A card that is on its way to the server, or hinted at.
   */
  show(cards, legal, raised) {
    const shown = JSON.stringify([cards, legal, raised]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    const dealt = cards.some((card) => !this.#cards.has(card));
    for (const [card, { slot }] of this.#cards) {
      if (!dealt && cards.includes(card)) continue;
      slot.remove();
      this.#cards.delete(card);
    }
    if (dealt) cards.forEach((card, index) => this.#deal(card, index));
    for (const [card, { button }] of this.#cards) {
      button.disabled = !legal.includes(card);
      button.classList.toggle("raised", card === raised);
    }
    this.element.classList.toggle("choosing", legal.length > 0);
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
    // The slot listens, since a disabled button would swallow the tap.
    const slot = this.element.appendChild(h("span", {}, button));
    slot.addEventListener("click", ({ detail }) => {
      this.#wantsFocus = detail === 0;
      this.#choose(card);
    });
    this.#cards.set(card, { slot, button });
    const keyframes = [
      { transform: "translateY(-30vh) scale(.4)", opacity: 0 },
      { transform: "none" },
    ];
    animate(slot, keyframes, { duration: 380, delay: index * 28, fill: "backwards" });
  }

  #arrange() {
    if (!this.element.isConnected) return;
    const style = getComputedStyle(this.element);
    const { card, rows, places, leastHeight } = layOut(this.#cards.size, {
      width: this.element.clientWidth,
      height: this.element.clientHeight,
      largest: parseFloat(style.getPropertyValue("--largest")),
      target: parseFloat(style.getPropertyValue("--target")),
    });
    this.element.style.minHeight = `${leastHeight}px`;
    this.element.style.setProperty("--card", `${card}px`);
    this.element.classList.toggle("fanned", rows === 1);
    [...this.#cards.values()].forEach(({ slot: { style } }, index) => {
      const { x, y, turn } = places[index];
      style.translate = `${x}px ${y}px`;
      style.rotate = `${turn}deg`;
    });
  }

  #enabled() {
    return [...this.#cards.values()].map(({ button }) => button).filter((card) => !card.disabled);
  }

  #focusIsAdrift() {
    return document.activeElement?.matches("body, :disabled");
  }
}
