import { h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** Puts the drawings into the page, so that cards can be drawn while the server is away. */
export async function loadArt() {
  const sheets = await Promise.all(["cards", "icons"].map(loadSheet));
  document.body.append(h("div", { class: "unseen", "aria-hidden": "true" }, sheets));
}

/**
 * The page's policy forbids parsing a string as markup, so the browser is asked for a document.
 * @param {string} name
 * @returns {Promise<Element | undefined>}
 */
function loadSheet(name) {
  return new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(`../art/${name}.svg`, import.meta.url));
    request.onloadend = () => resolve(request.responseXML?.documentElement);
    request.send();
  });
}

/**
 * @param {string} name The id of a symbol under art/.
 * @param {string} [className]
 */
export function drawing(name, className = "") {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", className);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#${name}`);
  return svg;
}

/** @param {string} name */
export const icon = (name) => drawing(name, "icon");
