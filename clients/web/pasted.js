import { plainId } from "../js/src/address.js";
import { replayRoute, tableRoute } from "./routes.js";

const LINK = /#((?:table|replay|tournament)=[\w-]*\w(?:&\w+(?:=[\w.~-]+)?)*)/;
const SHORT_LINK = /\/t\/(\w{5}\p{Pd}\w{5}|\w+)\/?(?:\?[^\s#]*)?(?:#(\w+(?:[=&][\w.~-]+)*))?/u;
const API_LINK = /\/v1\/tables\/(\w{5}\p{Pd}\w{5}|\w+)(\/record)?/u;
/** Ten of the characters that ids are made of, whole or in two halves. */
const CODE = /\b[2-9A-HJKMNP-TV-Z]{5}[\s\p{Pd}]*[2-9A-HJKMNP-TV-Z]{5}\b/giu;

/**
 * The route in what a player typed or pasted: a code, any link of ours, or a message around one.
 * @param {string} pasted
 */
export function routeIn(pasted) {
  const text = pasted
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    // Mail programs wrap a link in one of their own, or escape it.
    .replace(/%([2-7][\da-f])/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)))
    .replaceAll("&amp;", "&");
  const [, fragment] = LINK.exec(text) ?? [];
  if (fragment) return `#${fragment}`;
  const [, table, fields] = SHORT_LINK.exec(text) ?? [];
  if (table) return tableRoute(table) + (fields ? `&${fields}` : "");
  const [, id, record] = API_LINK.exec(text) ?? [];
  if (id) return record ? replayRoute(id) : tableRoute(id);
  // Some words could be codes too, but they have no digit, and are seldom in capitals.
  const codes = [...(text.match(CODE) ?? [])];
  const code =
    codes.find((code) => /\d/.test(code)) ?? codes.find((code) => code === code.toUpperCase());
  return tableRoute(plainId(code ?? codes[0] ?? text).slice(0, 64));
}
