// Blackbeard for four seats, shared by both peers. A game that ends is followed by a new one.

const SEATS = 4;
const ROUNDS = 12;
const BLACKBEARD = "B13";

const RANK = { J1: 0, J2: 0 };
for (const nation of "BFSP") {
  for (let rank = 1; rank <= 15; rank++) {
    if (rank !== 7 || "BP".includes(nation)) RANK[nation + rank] = rank;
  }
}
const DECK = Object.keys(RANK);

const isJoker = (card) => card[0] === "J";
const nationLed = (trick) => trick.find((card) => !isJoker(card))?.[0];
const pointsOf = (card) => (card === BLACKBEARD ? 10 : card[0] === "P" ? 1 : 0);
const zeros = () => Array(SEATS).fill(0);

function deal() {
  const deck = [...DECK];
  for (let last = deck.length - 1; last > 0; last--) {
    const pick = Math.floor(Math.random() * (last + 1));
    [deck[last], deck[pick]] = [deck[pick], deck[last]];
  }
  return zeros().map(() => deck.splice(0, DECK.length / SEATS));
}

export function newGame() {
  const leader = Math.floor(Math.random() * SEATS);
  return { hands: deal(), round: 1, leader, opener: 0, trick: [], points: zeros(), totals: zeros() };
}

export const seatToPlay = (game) => (game.leader + game.trick.length) % SEATS;

export function legalCards(game) {
  const hand = game.hands[seatToPlay(game)];
  const nation = nationLed(game.trick);
  if (nation === "P" || !hand.some((card) => card[0] === nation)) return hand;
  return hand.filter((card) => card[0] === nation || isJoker(card));
}

export const mayPlay = (game, seat, card) =>
  seat === seatToPlay(game) && legalCards(game).includes(card);

/** The game after a legal card. It copies only what changes. */
export function play(game, card) {
  const seat = seatToPlay(game);
  const hands = game.hands.with(seat, game.hands[seat].filter((held) => held !== card));
  const played = { ...game, hands, trick: [...game.trick, card] };
  return played.trick.length < SEATS ? played : endTrick(played);
}

function endTrick(game) {
  const { trick } = game;
  const nation = nationLed(trick);
  const best = trick
    .filter((card) => nation === "P" || card[0] === nation)
    .reduce((high, card) => (RANK[card] >= RANK[high] ? card : high));
  const taker = (game.leader + trick.indexOf(best)) % SEATS;
  const taken = trick.reduce((sum, card) => sum + pointsOf(card), game.points[taker]);
  const opener = trick.includes(BLACKBEARD) ? taker : game.opener;
  const next = { ...game, leader: taker, opener, trick: [], points: game.points.with(taker, taken) };
  return next.hands[0].length ? next : endRound(next);
}

function endRound(game) {
  if (game.round === ROUNDS) return newGame();
  const totals = game.totals.map((total, seat) => total + game.points[seat]);
  const round = game.round + 1;
  return { ...game, hands: deal(), round, leader: game.opener, points: zeros(), totals };
}
