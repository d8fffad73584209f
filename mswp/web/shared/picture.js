// An `svg` picture in a page: its cells by index, their styles, and what is lit.
// A page joins the modules of this folder into one, so their top-level names must all differ.

const CELL_ATTRIBUTES = ["class", "color", "data-cells"];
const TILE_ATTRIBUTES = ["fill", "stroke", "stroke-width"];

function copyAttributes(names, from, to) {
  for (const name of names) {
    if (from.hasAttribute(name)) to.setAttribute(name, from.getAttribute(name));
    else to.removeAttribute(name);
  }
}

export class Picture {
  #lit = new Map();

  // `neighbours(cell)` gives the indices of a cell's neighbours.
  constructor(svg, neighbours) {
    this.svg = svg;
    this.neighbours = neighbours;
    this.cells = [...svg.querySelector(".cells").children];
    svg.addEventListener("pointerover", (event) => this.point(event.target));
    svg.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.point(null); // a finger leaves whenever it lifts
    });
  }

  // The index of the cell that an element is part of, or null.
  cellOf(element) {
    const cell = element?.closest("[data-cell]");
    return cell ? Number(cell.dataset.cell) : null;
  }

  // Give a cell a `style`: a group with a title, a tile and its content, as a cell has.
  // `was` is the style that it had, by which its name is told from its meaning.
  paint(index, style, was) {
    const cell = this.cells[index];
    const [title, tile, ...content] = cell.children;
    const [meaning, sample, ...newContent] = style.cloneNode(true).children;
    const name = title.textContent.slice(0, -was.firstChild.textContent.length);
    title.textContent = name + meaning.textContent;
    copyAttributes(CELL_ATTRIBUTES, style, cell);
    copyAttributes(TILE_ATTRIBUTES, sample, tile);
    for (const part of content) if (!part.matches(".name")) part.remove();
    tile.after(...newContent);
    for (const [layer, cells] of this.#lit) if (cells.has(index)) cell.classList.add(layer);
  }

  // Outline these cells, and no others, in a layer: counted, behind, moved or beside.
  // Layers lie over the cells, so one never takes another's outline away.
  light(layer, indices) {
    for (const index of this.#lit.get(layer) ?? []) this.cells[index].classList.remove(layer);
    this.#lit.set(layer, new Set(indices));
    const outlines = document.createDocumentFragment();
    for (const index of this.#lit.get(layer)) {
      const cell = this.cells[index];
      const outline = outlines.appendChild(cell.children[1].cloneNode());
      for (const name of TILE_ATTRIBUTES) outline.removeAttribute(name);
      const within = layer === "beside" ? " scale(.8)" : "";
      outline.setAttribute("transform", cell.getAttribute("transform") + within);
      cell.classList.add(layer);
    }
    this.svg.querySelector(`[data-layer="${layer}"]`).replaceChildren(outlines);
  }

  // Light the counts of these groups, and outline their cells.
  lightGroups(indices) {
    const counts = [...this.svg.querySelectorAll("[data-group]")];
    const lit = counts.filter((count) => indices.includes(Number(count.dataset.group)));
    for (const count of counts) count.classList.toggle("behind", lit.includes(count));
    this.light("counted", lit.flatMap((count) => this.about(count)));
  }

  // The cells that a cell or a count is about: those of its clue or group, or else its neighbours.
  about(element) {
    const listed = element.dataset.cells;
    if (listed === undefined) return this.neighbours(this.cellOf(element));
    return listed ? listed.split(" ").map(Number) : [];
  }

  // Outline those cells, and send `pointed` with the words of the tooltip, which a finger lacks.
  point(element) {
    const target = element?.closest("[data-cell], [data-group]");
    this.light("beside", target ? this.about(target) : []);
    const detail = target?.querySelector("title").textContent ?? "";
    this.svg.dispatchEvent(new CustomEvent("pointed", { detail }));
  }
}
