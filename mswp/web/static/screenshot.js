// The board in a screenshot, beside its reading, with the doubtful cells and the cursor on both.

import { drawing, one } from "./dom.js";

export class Screenshot {
  #figure = one("#shot");
  #svg = one("#shot svg");
  #shot = null;

  constructor(board) {
    this.board = board;
    one("#compare").onclick = () => this.#compare(this.#figure.hidden);
    board.addEventListener("moved", () => this.#mark());
    this.#svg.addEventListener("click", (event) => {
      const { columns, rows } = this.#shot;
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.#svg.getScreenCTM().inverse());
      if (x >= 0 && y >= 0 && x < columns && y < rows) board.moveTo(Math.floor(y) * columns + Math.floor(x));
    });
  }

  show(shot) {
    const changed = shot?.id !== this.#shot?.id;
    this.#shot = shot;
    if (changed && shot) this.#draw(shot);
    if (changed) this.#compare(Boolean(shot));
    this.board.light("doubt", shot?.doubtful ?? []);
    this.#mark();
  }

  #compare(on) {
    this.#figure.hidden = !on;
    one("#boards").classList.toggle("stacked", on && this.#shot.columns > 1.5 * this.#shot.rows);
    Object.assign(one("#compare"), { hidden: !this.#shot, ariaPressed: on });
    this.board.fit();
  }

  // A cell is one unit wide.
  #draw({ id, box: [left, top, right, bottom], columns, rows }) {
    const transform = `scale(${columns / (right - left)} ${rows / (bottom - top)}) translate(${-left} ${-top})`;
    const image = drawing("image", { href: `ask/screenshot?id=${id}`, transform });
    this.#svg.setAttribute("viewBox", `0 0 ${columns} ${rows}`);
    this.#svg.replaceChildren(drawing("svg", { width: columns, height: rows }, image), drawing("g"));
  }

  #mark() {
    if (!this.#shot) return;
    const { columns, doubtful } = this.#shot;
    const frame = (cell, kind) =>
      drawing("rect", { class: kind, x: cell % columns, y: Math.floor(cell / columns), width: 1, height: 1 });
    const cursor = this.board.cursor === null ? [] : [frame(this.board.cursor, "cursor")];
    this.#svg.lastChild.replaceChildren(...doubtful.map((cell) => frame(cell, "doubt")), ...cursor);
  }
}
