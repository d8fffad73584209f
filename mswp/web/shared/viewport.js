// A picture in a box: whole, or zoomed and scrolling with its row and column numbers in view.

const LARGEST = 1.6;
const COMFORTABLE = 0.8;
const RULER_FONT = 11;
const LEAST_RULER_PIXELS = 9;

export class Viewport {
  zoomed = false;
  #height = innerHeight;
  #scale = 1;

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
    this.#scale = this.zoomed ? 1 : this.#whole();
    const { width, height } = this.svg.viewBox.baseVal;
    this.svg.style.width = `${Math.floor(width * this.#scale)}px`;
    this.svg.style.height = `${Math.floor(height * this.#scale)}px`;
    this.box.style.maxHeight = `${room}px`;
    // Numbers that would be too small grow, and every second or fifth stands for the rest.
    const size = Math.max(RULER_FONT, Math.min(LEAST_RULER_PIXELS / this.#scale, 26));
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

  // Scroll the box, and never the page, so that an element is well within it.
  reveal(element) {
    if (!this.zoomed) return;
    const [box, cell] = [this.box, element].map((one) => one.getBoundingClientRect());
    const margin = 2 * cell.width;
    const way = (low, high, from, to) =>
      low - margin < from || high + margin > to ? (low + high - from - to) / 2 : 0;
    this.box.scrollBy(
      way(cell.left, cell.right, box.left, box.right),
      way(cell.top, cell.bottom, box.top, box.bottom),
    );
    this.#pinRulers();
  }

  #pinRulers() {
    for (const { group, across, spare } of this.rulers) {
      const scrolled = (across ? this.box.scrollTop : this.box.scrollLeft) / this.#scale;
      const shift = Math.max(0, scrolled - spare);
      group.setAttribute("transform", across ? `translate(0 ${shift})` : `translate(${shift} 0)`);
    }
  }
}
