const HEIGHT = 1.4;
/** How much of a card's width must show for its rank and symbol, sideways and downwards. */
const ACROSS = 0.38;
const DOWN = 0.8;

/**
 * Lays a hand out in the rows that give the largest cards, each with room for a finger.
 * @param {number} count
 * @param {{ width: number, height: number, largest: number, target: number }} room
 *   `largest` is the widest that a card may be, and `target` the least of it that may show.
 */
export function layOut(count, { width, height, largest, target }) {
  // Where the room is too low for that, the hand asks for more rather than shrink its cards.
  const fewestRows = Math.ceil(count / Math.max(1, Math.floor(width / target)));
  const leastHeight = Math.ceil(target * (HEIGHT + fewestRows - 1));
  height = Math.max(height, leastHeight);
  const choices = [1, 2, 3, 4, 5].map((rows) => {
    const gaps = Math.ceil(count / rows) - 1;
    const fitsAcross = Math.min(width / (1 + ACROSS * gaps), width - target * gaps);
    const fitsDown = Math.min(
      height / (HEIGHT + DOWN * (rows - 1)),
      (height - target * (rows - 1)) / HEIGHT,
    );
    return { rows, gaps, card: Math.min(largest, fitsAcross, fitsDown) };
  });
  const { rows, gaps, card } = choices.reduce((best, next) =>
    next.card > best.card ? next : best,
  );
  const stride = Math.min((width - card) / gaps, Math.max(card * (rows > 1 ? 1.05 : 0.72), target));
  const drop = Math.max(card * DOWN, target);
  const top = (height - card * HEIGHT - drop * (rows - 1)) / 2;

  const places = [];
  for (let row = 0; row < rows; row++) {
    const length = Math.floor((count - places.length) / (rows - row));
    for (let index = 0; index < length; index++) {
      const offset = (index - (length - 1) / 2) * stride;
      // A single row is fanned, as it would be held.
      const bend = rows === 1 ? offset / width : 0;
      places.push({
        x: (width - card) / 2 + offset,
        y: top + row * drop + bend ** 2 * card * 0.7,
        turn: bend * 12,
      });
    }
  }
  return { card, rows, places, leastHeight };
}
