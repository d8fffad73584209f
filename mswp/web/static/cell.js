// The card of the chosen cell: its steps, with their clues lit, and what may be assumed of it.

import { all, element, one, unbroken, write } from "./dom.js";

export class CellCard {
  answered = null; // a promise that the steps of the chosen cell are shown
  #card = one("#cell");
  #asked = "";
  #reply = {};
  #step = null;

  constructor(link, board) {
    Object.assign(this, { link, board });
    board.addEventListener("moved", () => link.view.tab === "analyse" && this.show());
    for (const button of all("[data-assume]")) button.onclick = () => this.assume(button.dataset.assume);
    one("#candidate").onclick = () => this.race();
  }

  get #assumed() {
    return this.link.view.assumed.find(([cell]) => cell === this.board.cursor)?.[2];
  }

  // The same again takes the assumption back.
  assume(what) {
    this.link.command("assume", { cell: this.board.cursor, what: this.#assumed === what ? "" : what });
  }

  race() {
    this.link.command("candidate", { cell: this.board.cursor });
  }

  show() {
    const { view, findings, guesses } = this.link.parts;
    const cell = this.board.cursor;
    this.#card.hidden = cell === null;
    const question = cell === null || !findings ? "" : `${view.revision} ${cell}`;
    if (question !== this.#asked) this.answered = this.#ask(question, cell);
    this.#light();
    if (cell === null) return;
    write(one("h3", this.#card), this.board.describe(cell));
    for (const button of all("[data-assume]")) button.ariaPressed = button.dataset.assume === this.#assumed;
    one("#candidate").hidden = !guesses?.raced || guesses.rows.some((row) => row.cell === cell);
  }

  async #ask(question, cell) {
    this.#asked = question;
    this.#list({ hidden: this.#reply.hidden });
    this.#card.ariaBusy = Boolean(question);
    const reply = question && (await this.link.ask("explain", { cell }));
    if (!reply || question !== this.#asked) return;
    this.#card.ariaBusy = false;
    this.#list(reply);
    this.#light();
  }

  #list(reply) {
    this.#reply = reply;
    this.#step = null;
    const items = (reply.steps ?? []).map((step) => {
      const choose = (chosen) => () => {
        this.#step = chosen;
        this.#light();
      };
      const [on, off] = [choose(step), choose(null)];
      const handlers = { onpointerenter: on, onfocus: on, onblur: off, onmouseleave: off };
      return element("li", { tabIndex: 0, ...handlers }, ...unbroken(step.text));
    });
    one("#proof").replaceChildren(...items);
    one("#what-if").hidden = !reply.hidden;
    write(one(".text", this.#card), reply.stopped ?? "");
  }

  // One step if it is pointed at, or else all of them, or else the conflict or the best guess.
  #light() {
    const { view, findings, advice } = this.link.parts;
    if (view.tab !== "analyse") return;
    const steps = this.#step ? [this.#step] : (this.#reply.steps ?? []);
    const gathered = (name) => steps.flatMap((step) => step[name]);
    if (steps.length) {
      this.board.showReason({ clues: gathered("clues"), groups: gathered("groups"), cells: this.#step?.cells });
    } else {
      this.board.showReason({ cells: advice?.guess && !view.fresh ? [advice.cell] : [], ...findings });
    }
  }
}
