// What is printed on a card.

export const BLACKBEARD = "B13";

/** @type {Record<string, "british" | "french" | "spanish" | "pirate" | undefined>} */
const NATIONS = { B: "british", F: "french", S: "spanish", P: "pirate" };

/** @param {string} card */
export const nationOf = (card) => NATIONS[card[0]] ?? "joker";

/** @param {string} card */
export const rankOf = (card) => (card[0] === "J" ? 0 : Number(card.slice(1)));

/**
 * The server does the scoring.
 * @param {string} card
 */
export const printedCost = (card) => (card === BLACKBEARD ? 10 : Number(card[0] === "P"));
