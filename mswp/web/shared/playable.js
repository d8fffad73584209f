// The page of the `playable` output: the list of levels, the buttons and keys, and the progress.

import { element, one, recall, remember, write } from "./dom.js";
import { Field } from "./field.js";
import { Game } from "./game.js";
import { Hints } from "./hints.js";
import { showLegend } from "./legend.js";
import { listen } from "./pointing.js";

const HINT_LABELS = ["Hint", "Tell me more", "Show the move"];
const MESSAGE_PIXELS = 130; // kept free under the board on a narrow screen

function boardHeight() {
  const [stage, field] = ["#stage", "#field"].map((part) => one(part).getBoundingClientRect());
  const narrow = matchMedia("(max-width: 899px)").matches;
  const around = field.top + scrollY + stage.bottom - field.bottom + (narrow ? MESSAGE_PIXELS : 16);
  return Math.max(innerHeight - around, 240);
}

// A line must not break within the name of a cell, such as (3 2).
function withWholeNames(text) {
  return text.split(/(\([\d ]+\))/).map((part, i) => (i % 2 ? element("span", { className: "whole" }, part) : part));
}

// A level's data, with the progress that the browser has kept of it.
function loadLevel(template) {
  const level = JSON.parse(one("script", template.content).textContent);
  const kept = recall(`level.${level.key}`);
  const moves = Array.isArray(kept?.moves) ? kept.moves.filter(Array.isArray) : [];
  return { ...level, content: template.content, moves, solved: kept?.solved === true };
}

export class PlayablePage {
  field = new Field(boardHeight);
  level = null;
  #flagging = false;
  #stages = []; // of the hint that is shown
  #stage = 0;

  constructor(templates) {
    this.levels = templates.map(loadLevel);
    this.actions = {
      undo: () => this.#undo(),
      restart: () => this.#play("restart"),
      hint: () => this.#hint(),
      revealing: () => this.#tapFlags(false),
      flagging: () => this.#tapFlags(true),
      next: () => this.game.won && this.#go(this.number + 1),
      list: () => this.#go(0),
    };
    for (const [id, action] of Object.entries(this.actions)) one(`#${id}`).onclick = action;
    // After a click with the mouse, Space and Enter still belong to the board.
    document.addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
    document.addEventListener("keydown", (event) => this.level && this.#key(event) && event.preventDefault());
    addEventListener("hashchange", () => this.#followAddress());
    listen(this.field, () => this);
    this.#followAddress();
  }

  // Go to a level by its number, or to the list if there is no such level.
  #go(number) {
    if (this.levels.length > 1) location.hash = this.levels[number - 1] ? `level=${number}` : "levels";
  }

  #followAddress() {
    this.number = this.levels.length > 1 ? Number(/level=(\d+)/.exec(location.hash)?.[1]) : 1;
    this.level = this.levels[this.number - 1] ?? null;
    one("#pack").hidden = Boolean(this.level);
    one("#level").hidden = !this.level;
    if (this.level) return this.#open();
    this.levels.forEach(({ solved, moves }, index) => {
      const link = one("#pack ol").children[index].firstElementChild;
      link.classList.toggle("safe", solved);
      write(one(".progress", link), solved ? "✓ Solved" : moves.length ? "Begun" : "");
    });
  }

  #open() {
    const { level, field } = this;
    const copy = (selector) => document.importNode(one(selector, level.content), true);
    const numbered = this.levels.length > 1 ? `Level ${this.number} of ${this.levels.length}` : "";
    write(one("#title"), [numbered, level.title].filter(Boolean).join(": ") || "Minesweeper");
    one("#about").replaceChildren(...copy(".about").children);
    const svg = copy("svg.mswp");
    showLegend(one(".legend", svg), (count) => field.picture.point(count));
    scrollTo(0, 0);
    field.neighbours = level.neighbours;
    field.replace(svg, true);
    this.styles = [...copy("#styles").children];
    this.painted = level.cells.map(({ start }) => start);
    this.hints = new Hints(level);
    this.game = new Game(level, level.moves);
    this.#tapFlags(false);
    this.#draw();
    // A zoomed board opens where there is something to read.
    const given = level.cells.findIndex((cell) => cell.given);
    field.moveTo(given < 0 ? null : given);
    field.moveTo(null);
  }

  press(cell) {
    this.field.moveTo(null);
    this.#play(this.#flagging && !this.game.isCertain(cell) ? "flag" : "reveal", cell);
  }

  flag(cell) {
    this.field.moveTo(null);
    this.#play("flag", cell);
  }

  // A restart is a move too, so that it can be undone.
  #play(action, cell) {
    if (!this.game.play(action, cell)) return;
    this.level.moves.push([action, cell]);
    this.#saveAndDraw();
  }

  #undo() {
    this.level.moves.pop();
    this.game = new Game(this.level, this.level.moves);
    this.#saveAndDraw();
  }

  #saveAndDraw() {
    const { level } = this;
    level.solved ||= this.game.won;
    remember(`level.${level.key}`, { moves: level.moves, solved: level.solved });
    this.#draw();
  }

  #tapFlags(on) {
    this.#flagging = on;
    one("#flagging").ariaPressed = on;
    one("#revealing").ariaPressed = !on;
  }

  #hint() {
    if (this.game.over) return;
    if (!this.#stage) this.#stages = this.hints.stages(this.game);
    this.#stage = Math.min(this.#stage + 1, this.#stages.length);
    this.field.picture.point(null); // its outlines would be taken for the hint's
    this.#showMessage();
    this.field.reveal("counted", "behind", "moved");
    one("#message").scrollIntoView({ block: "nearest" });
  }

  #draw() {
    const { level, game, field, painted, styles } = this;
    painted.forEach((was, cell) => {
      painted[cell] = game.style(cell);
      if (painted[cell] !== was) field.picture.paint(cell, styles[painted[cell]], styles[was]);
    });
    field.refresh();
    field.light("hit", game.mistake === null ? [] : [game.mistake]);
    const flags = game.flags.size;
    write(one("#counter"), level.total === null ? `Flags: ${flags}` : `Mines left: ${level.total - flags}`);
    one("#undo").disabled = !level.moves.length;
    one("#restart").disabled = game.untouched;
    one("#hint").disabled = game.over;
    one("#next").hidden = !game.won || this.levels.length === 1;
    write(one("#next"), this.number < this.levels.length ? "Next level" : "All levels");
    this.#stage = 0;
    this.#showMessage();
  }

  #showMessage() {
    const hint = this.#stage ? this.#stages[this.#stage - 1] : null;
    const [kind, title, text] = hint ? ["guess", `Hint ${this.#stage} of ${this.#stages.length}`, hint.text] : this.#status();
    one("#message").className = `card ${kind}`;
    write(one("#message h2"), title);
    if (one("#message p").textContent !== text) one("#message p").replaceChildren(...withWholeNames(text));
    write(one("#hint"), HINT_LABELS[Math.min(this.#stage, HINT_LABELS.length - 1)]);
    this.field.showReason(hint ?? {});
  }

  #status() {
    const { won, mistake } = this.game;
    if (won) return ["safe", "You won!", "Every mine is found."];
    if (mistake === null) return ["", "Your move", "Find the mines by the rules below. If you are stuck, ask for a hint."];
    const cause = this.level.cells[mistake].mine ? "That was a mine." : "That cell is safe, and a wrong flag loses.";
    return ["conflict", "You lost", `${cause} Undo the move, or restart.`];
  }

  // Whether the key meant something.
  #key({ key, ctrlKey, metaKey, altKey, target }) {
    const { field } = this;
    const plain = key.length === 1 ? key.toLowerCase() : key;
    if (altKey || ((ctrlKey || metaKey) && plain !== "z")) return false;
    if (target.matches("button") && [" ", "Enter"].includes(key)) return false;
    const onCell = { " ": "reveal", Enter: "reveal", f: "flag" }[plain];
    const action = ctrlKey || metaKey ? "undo" : { h: "hint", u: "undo", r: "restart", n: "next", l: "list" }[plain];
    if (action) this.actions[action]();
    else if (plain === "z") field.zoom();
    else if (onCell && field.cursor === null) field.moveTo(0);
    else if (onCell) this.#play(onCell, field.cursor);
    else if (field.steer(key)) field.box.focus({ preventScroll: true });
    else return false;
    return true;
  }
}
