/** Kept for every tab and later visit. */
export const device = tolerant(() => localStorage);
/** Kept for this tab alone. */
export const tab = tolerant(() => sessionStorage);

/**
 * Storage that falls back on memory where the browser forbids it, or it is full.
 * @param {() => Storage} storage
 */
function tolerant(storage) {
  /** @type {Map<string, string | null>} */
  const memory = new Map();
  return {
    /** @param {string} key */
    get(key) {
      try {
        return memory.get(key) ?? storage().getItem(`blackbeard.${key}`);
      } catch {
        return null;
      }
    },
    /** @type {(key: string, value: string | null) => void} Null removes it. */
    set(key, value) {
      try {
        if (value === null) storage().removeItem(`blackbeard.${key}`);
        else storage().setItem(`blackbeard.${key}`, value);
        memory.delete(key);
      } catch {
        memory.set(key, value);
      }
    },
  };
}
