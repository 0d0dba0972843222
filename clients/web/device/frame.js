// What a site that frames the page is told.

export const framed = window.parent !== window;

/** @type {Promise<{ origins: string[] }> | undefined} */
let embedding;

/**
 * @param {"ready" | "started" | "ended" | "left"} type
 * @param {string} table
 */
export async function tellParent(type, table) {
  if (!framed) return;
  embedding ??= fetch("static/embedding.json").then((response) => response.json());
  try {
    // The browser delivers a message only if the parent has the origin that it is addressed to.
    for (const origin of (await embedding).origins)
      parent.postMessage({ source: "blackbeard", type, table }, origin);
  } catch {
    embedding = undefined;
  }
}
