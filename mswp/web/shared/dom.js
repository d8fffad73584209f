// Small tools for the page. Whatever a user's file says goes in as text, never as markup.

export const SVG = "http://www.w3.org/2000/svg";

export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function drawing(tag, attributes = {}, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const icon = (name) =>
  drawing("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true }, drawing("use", { href: `#i-${name}` }));

// Text that is set again would be read out again.
export function write(target, text) {
  if (target.textContent !== text) target.replaceChildren(...unbroken(text));
}

// A text as nodes, in which a cell's name such as `(3 4)` stays on one line.
export function unbroken(text) {
  return text.split(/(\(-?\d+(?: -?\d+)+\))/).map((part, i) => {
    if (i % 2 === 0) return part;
    const name = element("span", {}, part);
    name.style.whiteSpace = "nowrap";
    return name;
  });
}

// Make an element equal to another, touching as little as can be: a new one must be laid out anew.
export function morph(node, goal) {
  for (const name of node.getAttributeNames()) if (!goal.hasAttribute(name)) node.removeAttribute(name);
  for (const name of goal.getAttributeNames()) {
    if (node.getAttribute(name) !== goal.getAttribute(name)) node.setAttribute(name, goal.getAttribute(name));
  }
  let own = node.firstChild;
  for (let child = goal.firstChild; child; child = child.nextSibling) {
    if (own?.nodeName !== child.nodeName) own = node.insertBefore(child.cloneNode(true), own);
    if (!own.isEqualNode(child)) {
      if (own.nodeType === Node.TEXT_NODE) own.data = child.data;
      else morph(own, child);
    }
    own = own.nextSibling;
  }
  while (own) {
    const surplus = own;
    own = own.nextSibling;
    surplus.remove();
  }
}

// A file's name at the start stays as it is.
export const capital = (text) => (/^\S+\.\w+:/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1));

let fading;
export function toast(text, milliseconds = 6000) {
  const box = one("#toast");
  Object.assign(box, { textContent: capital(text), hidden: !text });
  clearTimeout(fading);
  fading = setTimeout(() => (box.hidden = true), milliseconds);
}

export function download(content, name) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A browser may refuse storage, or have no room left. Nothing here depends on it.
export function remember(name, value) {
  try {
    localStorage.setItem(`mswp.${name}`, JSON.stringify(value));
  } catch {}
}

export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`mswp.${name}`));
  } catch {
    return null;
  }
}
