// Text always goes in as textContent, so a student's "<b>" stays text.
function add(parent, tag, className = "", text = "", attributes = {}) {
  const element = parent.appendChild(document.createElement(tag));
  Object.assign(element, { className, textContent: text });
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}
