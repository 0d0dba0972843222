// Everyone's points, trick by trick.

/** @import { GameRecord } from "../../js/src/protocol.js" */
/** @import { Verdict } from "./review.js" */
import { nameTag } from "../parts/avatar.js";
import { h } from "../parts/dom.js";
import { t as common } from "../text/text.js";
import { t } from "./text.js";

const [WIDTH, HEIGHT] = [300, 130];
const [LEFT, RIGHT, TOP, BOTTOM] = [24, 294, 8, 112];

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Element | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {GameRecord} record
 * @param {number} mySeat
 * @param {Verdict[]} marked Each gets a dot, at the end of its trick.
 */
export function plot({ rounds, seats, totals }, mySeat, marked) {
  const tricks = rounds.flatMap(({ tricks }) => tricks);
  const each = tricks.length / rounds.length;
  const lines = seats.map((_, seat) => {
    let sum = 0;
    return [0, ...tricks.map(({ taker, points }) => (sum += taker === seat ? points : 0))];
  });
  const most = Math.ceil(Math.max(1, ...totals) / 10) * 10;
  /** @param {number} trick */
  const x = (trick) => LEFT + ((RIGHT - LEFT) * trick) / tricks.length;
  /** @param {number} points */
  const y = (points) => BOTTOM - ((BOTTOM - TOP) * points) / most;
  /** @param {number} seat */
  const look = (seat) => (seat === mySeat ? "line mine" : `line dash-${seat} colour-${seat}`);
  /** @param {number} seat */
  const line = (seat) =>
    svg("polyline", { class: look(seat), points: lines[seat].map((v, at) => [x(at), y(v)]) + "" });

  const levels = [0, most / 2, most].flatMap((points) => [
    svg("path", { class: "rule", d: `M${LEFT} ${y(points)}H${RIGHT}` }),
    svg("text", { x: LEFT - 4, y: y(points) + 4, "text-anchor": "end" }, `${points}`),
  ]);
  const deals = rounds.flatMap((_, round) => [
    svg("path", { class: "rule", d: `M${x((round + 1) * each)} ${TOP}V${BOTTOM}` }),
    svg("text", { x: x((round + 0.5) * each), y: HEIGHT - 4 }, `${round + 1}`),
  ]);
  const dots = marked.map(({ round, played }) => {
    const trick = round * each + Math.floor(played / seats.length) + 1;
    return svg("circle", { class: "slip", cx: x(trick), cy: y(lines[mySeat][trick]), r: 3.5 });
  });
  const others = [...seats.keys()].filter((seat) => seat !== mySeat);
  /** @param {Element} sample */
  const key = (sample) => svg("svg", { viewBox: "0 0 22 10", "aria-hidden": "true" }, sample);
  const legend = [mySeat, ...others].map((seat) =>
    h(
      "li",
      {},
      key(svg("path", { class: look(seat), d: "M1 5h20" })),
      seat === mySeat ? common("seat.you") : nameTag(seats, seat),
      h("b", {}, totals[seat]),
    ),
  );
  const dot = key(svg("circle", { class: "slip", cx: 11, cy: 5, r: 3.5 }));
  const picture = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("coach.plot") };
  return h(
    "div",
    { class: "plot" },
    svg("svg", picture, ...levels, ...deals, ...others.map(line), line(mySeat), ...dots),
    h("ul", {}, legend, dots.length > 0 && h("li", {}, dot, t("coach.verdict.mistake"))),
  );
}
