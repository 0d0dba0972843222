// A screen is drawn after its request, too late for the browser to bring back the place in it.

/** @type {Map<number, number>} How far each entry of the tab's history was scrolled. */
const scrolled = new Map();
/** @type {number | undefined} */
let drawn;

export function keepScroll() {
  history.scrollRestoration = "manual";
  const keep = () => drawn && drawn === history.state && scrolled.set(drawn, scrollY);
  addEventListener("scroll", keep);
  addEventListener("click", keep);
}

export function restoreScroll() {
  if (!history.state) history.replaceState(Math.random(), "");
  drawn = history.state;
  scrollTo(0, scrolled.get(history.state) ?? 0);
}
