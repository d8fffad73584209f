// A picture that takes input, in the element `#field`: its cursor, its outlines and its zoom.

import { all, drawing, one, write } from "./dom.js";
import { Picture } from "./picture.js";
import { Viewport } from "./viewport.js";

const OWN_LAYERS = ["doubt", "wrong", "hit", "cursor"];
const MARGIN = 12;
const CELL = 32;
const MANY_CELLS = 1500;
const SPARE = 6 * CELL;
const TINY_PIXELS = 11; // a board with smaller cells starts zoomed
const FINGER_PIXELS = 20; // and so does a game that a slip of the finger would lose
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Sends "moved" when the cursor moves. `room()` gives the height in pixels that it may take.
export class Field extends EventTarget {
  box = one("#field");
  picture = null;
  cursor = null;
  neighbours = [];
  #room;
  #lit = new Map();

  constructor(room) {
    super();
    this.#room = room;
    addEventListener("resize", () => this.fit());
    this.box.addEventListener("scroll", () => this.#cull());
    one("#magnify").onclick = () => this.zoom();
  }

  // Show another picture, without its legend. In a `game`, a slip of the finger can lose.
  replace(svg, game) {
    one(".legend", svg).remove();
    one(".layers", svg).append(...OWN_LAYERS.map((name) => drawing("g", { "data-layer": name })));
    this.box.replaceChildren(svg);
    this.#crop(svg);
    this.picture = new Picture(svg, (cell) => this.neighbours[cell] ?? []);
    this.viewport = new Viewport(this.box, svg);
    this.centres = this.picture.cells.map((cell) => cell.getAttribute("transform").match(/-?[\d.]+/g).map(Number));
    this.#lit.clear();
    this.cursor = null;
    this.fit();
    const risky = game && matchMedia("(pointer: coarse)").matches;
    const pixels = (CELL * svg.clientWidth) / svg.viewBox.baseVal.width;
    if (pixels < (risky ? FINGER_PIXELS : TINY_PIXELS)) this.zoom();
  }

  // To be called after cells of the picture were changed.
  refresh() {
    for (const [layer, lit] of this.#lit) if (lit.length) this.picture.light(layer, lit);
    this.#cull();
    this.#speak();
  }

  // A browser goes over every cell to draw any, so on a large board those far from view are left out.
  #cull() {
    if (this.centres.length <= MANY_CELLS) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.box;
    const origin = this.picture.svg.viewBox.baseVal;
    const { scale } = this.viewport;
    const within = (at, from, size) => Math.abs(at * scale - size / 2 - from) < size / 2 + SPARE;
    this.centres.forEach(([x, y], cell) => {
      const near = within(x - origin.x, scrollLeft, clientWidth) && within(y - origin.y, scrollTop, clientHeight);
      this.picture.cells[cell].classList.toggle("offstage", this.viewport.zoomed && !near);
    });
  }

  // Scroll a zoomed board to the cells that are outlined in these layers.
  reveal(...layers) {
    const outlines = layers.flatMap((layer) => all(`[data-layer="${layer}"] > *`, this.box));
    if (!outlines.length || !this.viewport.zoomed) return;
    this.viewport.reveal(...outlines);
    this.#cull();
  }

  // The legend is set beside the board, which would otherwise change its size with each edit.
  #crop(svg) {
    const ground = one(".ground", svg);
    ground.remove();
    const drawn = svg.getBBox();
    const { x, y } = svg.viewBox.baseVal;
    const [width, height] = [drawn.x + drawn.width + MARGIN - x, drawn.y + drawn.height + MARGIN - y];
    svg.setAttribute("viewBox", [x, y, width, height].join(" "));
    svg.prepend(ground);
  }

  fit() {
    if (!this.picture || !this.box.offsetParent) return;
    this.viewport.fit(this.#room());
    one("#magnify").hidden = !this.viewport.small;
    write(one("#magnify"), this.viewport.zoomed ? "Fit" : "Zoom");
    this.#cull();
  }

  zoom() {
    this.viewport.zoom();
    this.fit();
    this.reveal("cursor");
  }

  light(layer, cells) {
    if (String(cells) === String(this.#lit.get(layer) ?? [])) return;
    this.#lit.set(layer, cells);
    this.picture.light(layer, cells);
  }

  // Light the clues behind something, and the cells that it is about.
  showReason({ clues = [], cells = [], groups = [] }) {
    this.light("behind", clues);
    this.light("moved", cells);
    this.picture.lightGroups(groups);
    for (const count of all("#legend [data-group]")) {
      count.classList.toggle("behind", groups.includes(Number(count.dataset.group)));
    }
  }

  // A cell's name and what it shows, as its tooltip says.
  describe(cell) {
    return one("title", this.picture.cells[cell]).textContent;
  }

  #speak() {
    write(one("#spoken"), this.cursor === null ? "" : this.describe(this.cursor));
  }

  moveTo(cell) {
    this.cursor = cell !== null && this.picture.cells[cell] ? cell : null;
    this.light("cursor", this.cursor === null ? [] : [cell]);
    this.reveal("cursor");
    this.#speak();
    this.dispatchEvent(new Event("moved"));
  }

  // Move the cursor if this key does that. Going in order reaches every cell of any graph.
  steer(key) {
    const { cursor } = this;
    const last = this.centres.length - 1;
    const inOrder = { "[": Math.max(cursor - 1, 0), "]": Math.min(cursor + 1, last), Home: 0, End: last };
    if (key === "Escape") this.moveTo(null);
    else if (!(key in WAYS || key in inOrder)) return false;
    else if (cursor === null) this.moveTo(key === "End" ? last : 0);
    else this.moveTo(inOrder[key] ?? this.#towards(...WAYS[key]));
    if (this.cursor !== null) this.picture.point(this.picture.cells[this.cursor]);
    return true;
  }

  #towards(dx, dy) {
    const [x0, y0] = this.centres[this.cursor];
    let [best, least] = [this.cursor, Infinity];
    this.centres.forEach(([x, y], cell) => {
      const ahead = (x - x0) * dx + (y - y0) * dy;
      const aside = Math.abs((x - x0) * dy - (y - y0) * dx);
      const cost = ahead + 1.5 * aside;
      if (ahead > aside / 2 && cost < least) [best, least] = [cell, cost];
    });
    return best;
  }
}
