// The full screen, for a board or a stepper in front of a class.

import { add, addSvg } from "./elements.js";

/** @param {Element} element */
export const isFullScreen = (element) => element.matches(":fullscreen");

/** @param {Element} element */
export function toggleFullScreen(element) {
  if (isFullScreen(element)) document.exitFullscreen();
  else if (document.fullscreenEnabled) element.requestFullscreen().catch(console.warn);
}

/**
 * A host that puts outputs in a frame may not allow the full screen. Then there is no button.
 * @param {HTMLElement} parent
 */
export function addFullScreenButton(parent) {
  const names = { type: "button", title: "Full screen: F", "aria-label": "Full screen", "data-key": "f" };
  const button = add(parent, "button", "w2048-full", "", names);
  button.hidden = !document.fullscreenEnabled;
  const icon = addSvg(button, "svg", "", { width: 14, height: 14, "aria-hidden": true });
  const corners = "M1 5V1H5M9 1H13V5M13 9V13H9M5 13H1V9";
  addSvg(icon, "path", "", { d: corners, fill: "none", stroke: "currentColor", "stroke-width": 2 });
  return button;
}
