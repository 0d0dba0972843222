// Prints src/protocol.ts, made from the published schema.

import { readFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

/** @type {Record<string, string>} These two would hide TypeScript's own. */
const RENAMED = { Error: "ErrorMessage", Record: "GameRecord" };

/**
 * @param {string} key
 * @param {any} node
 */
function forTypeScript(key, node) {
  if (key === "title") return RENAMED[node] ?? node;
  // A member whose `type` is any string would stop a union from narrowing by `type`.
  if (key === "anyOf") return node.filter((/** @type {any} */ { $ref }) => !/Unknown/.test($ref));
  // An array's bounds would become a union of tuples.
  if (key === "minItems" || key === "maxItems") return undefined;
  if (node?.$ref && node.description) {
    const name = node.$ref.split("/").at(-1);
    return { tsType: RENAMED[name] ?? name, description: node.description };
  }
  const known = node?.["x-known-values"]?.map((/** @type {string} */ value) => `"${value}"`);
  return known ? { ...node, tsType: `(${known.join(" | ")} | (string & {}))` } : node;
}

const text = readFileSync(new URL("../../../protocol/schema.json", import.meta.url), "utf8");
const { $defs } = JSON.parse(text, forTypeScript);
const types = await compile({ type: "object", $defs }, "Protocol", {
  bannerComment: "// Made from protocol/schema.json by `npm run types`. Do not edit.",
  additionalProperties: false,
  unreachableDefinitions: true,
  style: { printWidth: 100, bracketSpacing: true },
});
// The generator makes a type of the root, which only holds the rest, and says so at each of them.
const mentionsOfRoot = /^export interface Protocol {}\n|^ \*\n.*`Protocol`.*\n.*\n/gm;
process.stdout.write(types.replace(mentionsOfRoot, ""));
