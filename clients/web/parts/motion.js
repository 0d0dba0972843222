const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Animates, unless the player has asked for less motion.
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {KeyframeAnimationOptions} options
 */
export function animate(element, keyframes, options) {
  if (stillness.matches) return;
  element.animate(keyframes, { easing: "cubic-bezier(.2,.7,.3,1)", ...options });
}

/**
 * The transform that would lay an element over `target`.
 * @param {Element} element
 * @param {DOMRect} target
 */
export function onto(element, target) {
  const box = element.getBoundingClientRect();
  const x = target.x + target.width / 2 - (box.x + box.width / 2);
  const y = target.y + target.height / 2 - (box.y + box.height / 2);
  return `translate(${x}px, ${y}px) scale(${target.width / box.width})`;
}
