/** 128 random bits in hex, for keys and entropy. */
export function randomText() {
  const bytes = new Uint8Array(16);
  // Bare React Native has no `crypto`, and some of its polyfills supply only a part.
  if (typeof globalThis.crypto?.getRandomValues === "function") crypto.getRandomValues(bytes);
  else bytes.forEach((_, index) => (bytes[index] = Math.random() * 256));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
