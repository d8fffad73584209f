// The server's picture in the page, kept up to date cell by cell.

import { SVG, all, morph, one, recall, remember } from "./dom.js";
import { Field } from "./field.js";
import { showLegend } from "./legend.js";

const isCell = (line) => line.startsWith("<g data-cell=");
const parsed = (text) => new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

// As much as the window allows, with the keys under the board still in view.
function room() {
  const stage = one("#stage").getBoundingClientRect();
  const boards = one("#boards").getBoundingClientRect();
  const narrow = matchMedia("(max-width: 899px)").matches;
  const around = boards.top + scrollY + stage.bottom - boards.bottom + (narrow ? 96 : 20);
  const stacked = !narrow && one("#boards").matches(".stacked");
  return Math.max(innerHeight - around, 240) * (stacked ? 0.62 : 1);
}

export class Board extends Field {
  #text = "";
  #sheet = null;
  #cells = []; // the picture as it came: a line for each cell, and all the rest
  #frame = null;

  constructor() {
    super(room);
    this.addEventListener("moved", () => remember("cursor", { place: this.#place, cell: this.cursor }));
  }

  show(text, sheet) {
    if (text === this.#text && sheet === this.#sheet) return;
    const lines = text.split("\n");
    const cells = lines.filter(isCell);
    const frame = parsed(lines.filter((line) => !isCell(line)).join("\n"));
    showLegend(one(".legend", frame), (target) => this.picture.point(target));
    if (sheet === this.#sheet && this.#sameFrame(frame)) this.#patch(cells);
    else this.#replace(parsed(text), sheet);
    [this.#text, this.#cells, this.#frame] = [text, cells, frame];
  }

  #sameFrame(svg) {
    const fixed = (frame) => all(":scope > :not(.legend, .ground, .layers)", frame).map((part) => part.outerHTML);
    return String(fixed(svg)) === String(fixed(this.#frame));
  }

  // A browser draws a few changed cells far sooner than a whole new picture.
  #patch(cells) {
    const changed = cells.filter((line, i) => line !== this.#cells[i]);
    for (const fresh of parsed(`<svg xmlns="${SVG}">${changed.join("")}</svg>`).children) {
      morph(this.picture.cells[fresh.getAttribute("data-cell")], fresh);
    }
    this.refresh();
  }

  #replace(svg, sheet) {
    this.replace(svg, document.body.dataset.tab === "play");
    this.#sheet = sheet;
    const kept = recall("cursor");
    this.moveTo(kept?.place === this.#place ? kept.cell : null);
  }

  get #place() {
    return `${location.pathname.slice(0, 6)} ${this.#sheet}`;
  }
}
