// Scale a stepper so that all of it fits the full screen.

import { isFullScreen } from "../../../../ui/page/fullscreen.js";

// The smallest stepper that is worth showing, in its own pixels.
const SMALLEST = { width: 640, height: 320 };
const LEAST_ZOOM = 0.6; // what is larger still scrolls

/**
 * Begin with the largest size, or go back to the notebook's.
 * @param {HTMLElement} root
 */
export function fillTheScreen(root) {
  const largest = Math.min(innerWidth / SMALLEST.width, innerHeight / SMALLEST.height);
  root.style.zoom = isFullScreen(root) ? String(largest) : "";
}

/**
 * It never grows again by itself, so it does not jump about from step to step.
 * @param {HTMLElement} root
 */
export function shrinkToFit(root) {
  const overflows = () => root.scrollHeight > root.clientHeight + 1 || root.scrollWidth > root.clientWidth + 1;
  while (overflows() && Number(root.style.zoom) > LEAST_ZOOM) {
    root.style.zoom = String(0.96 * Number(root.style.zoom));
  }
}
