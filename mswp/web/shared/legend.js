// A picture's caption, counts, legend and notes, set in the page's own type.

import { all, drawing, element, one, unbroken } from "./dom.js";

const LINE = 20;

let shown = null;

// `point` is called with the count of a group when a pointer or the focus is on it.
export function showLegend(legend, point) {
  if (shown?.isEqualNode(legend)) return;
  shown = legend;
  const [headings, ...entries] = all(":scope > g", legend);
  const items = entries.map((entry) => {
    const copy = document.importNode(entry, true);
    const label = one(":scope > text", copy);
    label.remove();
    copy.removeAttribute("transform");
    const item = element("li", {}, drawing("svg", { class: "mswp", viewBox: "-14 -14 28 28" }, copy), label.textContent);
    if (copy.matches("[data-group]")) {
      item.tabIndex = 0;
      item.onpointerenter = item.onfocus = () => point(copy);
    }
    return item;
  });
  one("#legend").replaceChildren(
    element("h3", {}, ...all("text", headings).map((line) => element("div", {}, line.textContent))),
    element("ul", {}, ...items),
    ...paragraphs(all(":scope > text", legend)),
  );
}

// The picture wraps its notes by hand, and leaves a gap before each.
function paragraphs(lines) {
  const found = [];
  lines.forEach((line, i) => {
    if (!i || line.getAttribute("y") - lines[i - 1].getAttribute("y") > LINE) found.push([]);
    found.at(-1).push(line.textContent);
  });
  return found.map((words) => element("p", {}, ...unbroken(words.join(" "))));
}
