// Make elements. Text always goes in as textContent, so a student's "<b>" stays text.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {ParentNode} parent
 * @param {Tag} tag
 * @param {string | number} text
 * @param {Attributes} attributes
 */
export function add(parent, tag, className = "", text = "", attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  fill(element, text, { class: className, ...attributes });
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {ParentNode} parent
 * @param {Tag} tag
 * @param {Attributes} attributes
 */
export function addSvg(parent, tag, className = "", attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  fill(element, text, { class: className, ...attributes });
  return element;
}

/**
 * @param {Element} element
 * @param {string | number} text
 * @param {Attributes} attributes
 */
function fill(element, text, attributes) {
  element.textContent = String(text);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * The element that an event began at, also inside a shadow root.
 * @param {Event} event
 */
export function targetOf(event) {
  const [target] = event.composedPath();
  return target instanceof HTMLElement || target instanceof SVGElement ? target : null;
}

/**
 * The notebook's cell that an element is in, also from inside a shadow root.
 * @param {Element} element
 * @returns {HTMLElement | null}
 */
export function cellOf(element) {
  const root = element.getRootNode();
  return (root instanceof ShadowRoot ? root.host : element).closest(".jp-Cell");
}
