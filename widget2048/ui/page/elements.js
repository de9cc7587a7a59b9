// Text always goes in as textContent, so a student's "<b>" stays text.
function add(parent, tag, className = "", text = "", attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  Object.assign(element, { className, textContent: text });
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function addSvg(parent, tag, className = "", attributes = {}, text = "") {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  element.textContent = text;
  for (const [name, value] of Object.entries({ class: className, ...attributes })) {
    element.setAttribute(name, value);
  }
  return element;
}
