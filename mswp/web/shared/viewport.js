// A picture in a box: whole, or zoomed and scrolling with its row and column numbers in view.

const LARGEST = 1.6;
const COMFORTABLE = 0.8;
const RULER_FONT = 11;
const LEAST_RULER_PIXELS = 9;
const RULER_PIXELS = 24;
const AROUND = 16; // what is kept in view around revealed cells, in the picture's units

function extent(elements) {
  const boxes = elements.map((one) => one.getBoundingClientRect());
  const [left, top] = ["left", "top"].map((side) => Math.min(...boxes.map((box) => box[side])));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...boxes.map((box) => box[side])));
  return new DOMRect(left, top, right - left, bottom - top);
}

export class Viewport {
  zoomed = false;
  scale = 1;
  #height = innerHeight;

  // `box` scrolls, and holds nothing but `svg`.
  constructor(box, svg) {
    this.box = box;
    this.svg = svg;
    // Each ruler gets a band, which hides the cells that pass under it.
    this.rulers = [...svg.querySelectorAll(".ruler")].map((group) => {
      const labels = [...group.querySelectorAll("text")];
      const band = svg.querySelector(".ground").cloneNode();
      const across = group.matches(".columns");
      const [along, side, thickness] = across ? ["x", "y", "height"] : ["y", "x", "width"];
      const at = (label, axis) => Number(label.getAttribute(axis));
      const spare = at(labels[0], side) - at(band, side) - 11;
      band.setAttribute(thickness, spare + 20);
      band.removeAttribute("rx");
      group.prepend(band);
      const pitch = Math.abs(at(labels.at(-1), along) - at(labels[0], along)) / (labels.length - 1);
      return { group, labels, across, spare, pitch: pitch || Infinity };
    });
    box.addEventListener("scroll", () => this.#pinRulers());
  }

  // Whether the whole picture is too small to be read with ease.
  get small() {
    return this.#whole() < COMFORTABLE;
  }

  #whole() {
    const { width, height } = this.svg.viewBox.baseVal;
    return Math.min(LARGEST, this.box.offsetWidth / width, this.#height / height);
  }

  // Use the box's width, and at most this height in pixels.
  fit(room = this.#height) {
    this.#height = room;
    this.zoomed &&= this.small;
    this.#resize(this.zoomed ? 1 : this.#whole());
  }

  #resize(scale) {
    this.scale = scale;
    const { width, height } = this.svg.viewBox.baseVal;
    this.svg.style.width = `${Math.floor(width * this.scale)}px`;
    this.svg.style.height = `${Math.floor(height * this.scale)}px`;
    this.box.style.maxHeight = `${this.#height}px`;
    // Numbers that would be too small grow, and every second or fifth stands for the rest.
    const size = Math.max(RULER_FONT, Math.min(LEAST_RULER_PIXELS / this.scale, 26));
    for (const { group, labels, pitch, across } of this.rulers) {
      const needed = (size * (across ? 1.5 : 1.15)) / pitch;
      const every = [1, 2, 5].find((n) => n >= needed) ?? 10;
      group.setAttribute("font-size", size);
      for (const label of labels) label.style.display = label.textContent % every ? "none" : "";
    }
    this.#pinRulers();
  }

  zoom(zoomed = !this.zoomed) {
    this.zoomed = zoomed;
    this.fit();
  }

  // Scroll the box, and never the page, so that these elements are within it. If they lie too far
  // apart for that, zoom out as far as needed.
  reveal(...elements) {
    if (!this.zoomed || !elements.length) return;
    const spread = extent(elements);
    const room = (pixels, needed) => (pixels - RULER_PIXELS) / (needed / this.scale + 2 * AROUND);
    const fitting = Math.min(1, room(this.box.clientWidth, spread.width), room(this.#height, spread.height));
    const scale = Math.max(fitting, this.#whole());
    if (Math.abs(scale - this.scale) > 0.001) this.#resize(scale);
    const [box, cells] = [this.box.getBoundingClientRect(), extent(elements)];
    const margin = 4 * AROUND * this.scale;
    const way = (low, high, from, to) =>
      low - margin < from || high + margin > to ? (low + high - from - RULER_PIXELS - to) / 2 : 0;
    this.box.scrollBy(
      way(cells.left, cells.right, box.left, box.right),
      way(cells.top, cells.bottom, box.top, box.bottom),
    );
    this.#pinRulers();
  }

  #pinRulers() {
    for (const { group, across, spare } of this.rulers) {
      const scrolled = (across ? this.box.scrollTop : this.box.scrollLeft) / this.scale;
      const shift = Math.max(0, scrolled - spare);
      group.setAttribute("transform", across ? `translate(0 ${shift})` : `translate(${shift} 0)`);
    }
  }
}
