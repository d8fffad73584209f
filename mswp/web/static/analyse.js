// The tab Analyse: the keys that edit a cell, and the cards beside the board.

import { all, element, icon, one, toast, write } from "./dom.js";
import { CellCard } from "./cell.js";
import { showBeside } from "./reason.js";

const EDITS = { h: "hidden", Delete: "hidden", Backspace: "hidden", k: "mine", o: "safe" };
const WORDS = ["hidden", "flag", "mine", "safe"];

export class Analyse {
  painting = false;
  #brush = "0";
  #typing = "";

  constructor(link, board) {
    Object.assign(this, { link, board, card: new CellCard(link, board) });
    for (let n = 0; n <= 8; n++) {
      const key = one("#digits").appendChild(element("button", { className: `n${n}` }, String(n)));
      key.dataset.what = n;
    }
    for (const key of all("[data-what]")) key.onclick = () => this.#enter(key.dataset.what);
    one("#paint").onclick = () => this.paint(!this.painting);
    one("#redo").onclick = () => link.command("redo");
    one("#show-advice").onclick = () => this.#goToAdvice();
    one("#usual").onclick = () => link.command("total", { mines: link.view.screenshot.total });
    one("#whole").onclick = () => link.command("cut", { sides: "" });
    for (const button of all("[data-side]")) button.onclick = () => this.#toggleCut(button.dataset.side);
    // All that is typed during one visit to the field is one step for Undo.
    one("#total").onfocus = () => (this.#typing = String(Math.random()));
    one("#total").oninput = ({ target }) => {
      if (target.validity.badInput) toast("the number of mines must be a whole number from 0 up");
      else link.command("total", { mines: target.value, stroke: this.#typing });
    };
    one("#total").onblur = () => link.state !== "waiting" && this.show();
    one("#other").onkeydown = ({ key, target }) => {
      if (key === "Enter" && target.value.trim()) this.#enter(target.value.trim());
      if (key === "Enter" || key === "Escape") {
        target.value = "";
        board.box.focus();
      }
    };
  }

  #toggleCut(side) {
    const { cut } = this.link.view;
    const sides = cut.includes(side) ? cut.filter((other) => other !== side) : [...cut, side];
    this.link.command("cut", { sides: sides.join(" ") });
  }

  press(cell) {
    this.board.moveTo(cell);
  }

  flag(cell) {
    this.board.moveTo(cell);
    this.link.command("flag", { cell });
  }

  sweep(cell, stroke) {
    this.board.moveTo(cell);
    this.#edit(this.#brush, stroke);
  }

  // Whether the key meant something.
  key(key) {
    const actions = {
      f: () => (this.painting ? this.#enter("flag") : this.#hasCell() && this.flag(this.board.cursor)),
      s: () => this.#hasCell() && this.card.assume("safe"),
      m: () => this.#hasCell() && this.card.assume("mine"),
      w: () => this.#hasCell() && this.card.race(),
      b: () => this.#goToAdvice(),
      p: () => this.paint(!this.painting),
      y: () => this.link.command("redo"),
      "=": () => one("#other").focus(),
      " ": () => this.painting && this.#hasCell() && this.#edit(this.#brush),
    };
    if (/^\d$/.test(key) || key in EDITS) this.#enter(EDITS[key] ?? key);
    else if (key in actions) actions[key]();
    else return false;
    return true;
  }

  #hasCell() {
    if (this.board.cursor === null) toast("choose a cell first", 2500);
    return this.board.cursor !== null;
  }

  #enter(what) {
    this.#brush = what;
    if (this.painting) this.paint(true);
    else if (!this.#hasCell()) return;
    else if (what === "flag") this.link.command("flag", { cell: this.board.cursor, over: "clue" });
    else this.#edit(what);
  }

  #edit(what, stroke = "") {
    const kind = one("#kind");
    const named = kind.hidden || WORDS.includes(what) || what.includes(":") ? what : `${kind.value}:${what}`;
    this.link.command("edit", { cell: this.board.cursor, what: named, stroke });
  }

  paint(on) {
    this.painting = on;
    one("#paint").ariaPressed = on;
    one("#desk").classList.toggle("painting", on);
    for (const key of all("[data-what]")) key.ariaPressed = on ? key.dataset.what === this.#brush : null;
  }

  #goToAdvice() {
    const { advice } = this.link.parts;
    if (!advice) return;
    this.#goTo(advice.cell);
  }

  async #goTo(cell) {
    this.board.moveTo(cell);
    await this.card.answered;
    if (this.board.cursor === cell) showBeside(this.board, one("#advice"));
  }

  show() {
    const { view, findings } = this.link.parts;
    this.#showTools(view);
    one("#welcome").hidden = !view.fresh;
    one("#has-mines").hidden = !view.has_mines;
    const card = one("#findings");
    card.hidden = view.fresh;
    card.className = `card ${findings?.kind ?? "stale"}`;
    write(one("h2", card), findings?.title ?? "Analysing…");
    write(one(".text", card), findings?.text ?? "");
    this.#showAssumed(view.assumed);
    this.#showAdvice();
    this.card.show();
  }

  #showTools(view) {
    if (document.activeElement !== one("#total")) one("#total").value = view.total ?? "";
    const left = view.total - view.marks;
    write(one("#unflagged"), view.total === null || !view.marks ? "" : `${left} left`);
    one("#redo").disabled = !view.redo;
    const usual = view.total === null && view.screenshot?.total;
    Object.assign(one("#usual"), { hidden: !usual, textContent: `Use the usual total, ${usual}` });
    this.#showCut(view);
    const kind = one("#kind");
    if (String([...kind.options].map((option) => option.value)) === String(view.kinds)) return;
    kind.replaceChildren(...view.kinds.map((name) => new Option(name, name, false, name === "number")));
    kind.hidden = view.kinds.length < 2;
    this.board.fit();
  }

  #showCut({ cut, screenshot }) {
    one("#cut").hidden = !cut.length && !screenshot;
    one("#whole").hidden = !cut.length;
    const part = "This is a part of a board, which goes on beyond the chosen sides.";
    write(one("#cut .text"), cut.length ? part : "This is the whole board. If it goes on beyond a side, choose that side.");
    for (const button of all("[data-side]")) button.ariaPressed = cut.includes(button.dataset.side);
  }

  #showAssumed(assumed) {
    const chips = assumed.map(([cell, name, what]) => {
      const words = `If ${name} is ${what === "mine" ? "a mine" : what}`;
      const onclick = () => this.link.command("assume", { cell, what: "" });
      return element("li", {}, element("button", { className: "chip", title: "Stop assuming this", onclick }, words, icon("close")));
    });
    const list = one("#assumed");
    if (chips.map((chip) => chip.textContent).join("") === list.textContent) return;
    const focused = all("button", list).indexOf(document.activeElement);
    list.replaceChildren(...chips);
    if (focused >= 0) (all("button", list)[Math.min(focused, chips.length - 1)] ?? this.board.box).focus({ preventScroll: true });
  }

  // Until the new advice comes, the old stays in its place, faded, so that nothing jumps.
  #showAdvice() {
    const { view, advice, guesses, working } = this.link.parts;
    const card = one("#advice");
    card.hidden = view.fresh || (!advice && (card.hidden || !working));
    card.inert = !advice;
    if (!advice) return;
    write(one("h3", card), advice.guess ? "Best guess" : "Easiest move");
    write(one(".text", card), advice.text);
    write(one("#basis"), guesses?.basis ?? "");
    one("#guesses").hidden = !guesses;
    one("#show-advice").hidden = Boolean(guesses);
    const focused = document.activeElement.closest("#guesses tr")?.sectionRowIndex;
    const rows = (guesses?.rows ?? []).map((guess) => this.#row(guess));
    one("#guesses tbody").replaceChildren(...rows);
    if (rows[focused]) one("button", rows[focused]).focus();
  }

  #row({ cell, name, safe, chance, win, error }) {
    const go = () => this.#goTo(cell);
    // Rows are replaced as the chances sharpen, which would swallow a click.
    const button = element("button", { className: "link", onclick: go, onmousedown: go }, name);
    const bar = chance === null ? [] : [element("progress", { value: chance, ariaHidden: true })];
    const columns = [[button], [safe], bar, [win, element("small", {}, ` ${error}`)]];
    return element("tr", {}, ...columns.map((content) => element("td", {}, ...content)));
  }
}
