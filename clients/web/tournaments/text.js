import { wording } from "../text/text.js";
import { de } from "./de.js";
import { en } from "./en.js";

export const CATALOGUE = { en, de };
export const { t, known } = wording(CATALOGUE);
