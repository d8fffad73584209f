// The tab Play.

import { one, recall, remember, write } from "./dom.js";
import { showBeside } from "./reason.js";

const HOW = "Click to dig, or on a number to chord. Right-click or hold to flag.";
const HINTS = ["Hint", "Tell me more", "Show the move"];

export class Play {
  #flagging = false;
  #view = null;
  #advice = null;

  constructor(link, board) {
    Object.assign(this, { link, board });
    one("#digging").onclick = () => this.#tapFlags(false);
    one("#flagging").onclick = () => this.#tapFlags(true);
    one("#hint").onclick = () => link.command("hint");
    one("#chances").onclick = () => link.command("chances");
    this.#tapFlags(Boolean(recall("flagging")));
    setInterval(() => this.#tick(), 250);
  }

  #tapFlags(on) {
    this.#flagging = on;
    remember("flagging", on);
    one("#flagging").ariaPressed = on;
    one("#digging").ariaPressed = !on;
  }

  press(cell) {
    this.board.moveTo(null);
    const chord = this.board.picture.cells[cell].matches(".open");
    this.link.command(this.#flagging && !chord ? "flag" : "dig", { cell });
  }

  flag(cell) {
    this.board.moveTo(null);
    this.link.command("flag", { cell });
  }

  key(key) {
    const cell = this.board.cursor;
    const onCell = { " ": "dig", Enter: "dig", f: "flag" }[key];
    const atEnd = { n: "next", r: "retry", v: "to-review" };
    const command = { h: "hint", c: "chances", ...(this.link.view.outcome ? atEnd : {}) }[key];
    if (onCell && cell === null) this.board.moveTo(0);
    else if (onCell) this.link.command(onCell, { cell });
    else if (command) this.link.command(command);
    return Boolean(onCell || command);
  }

  show() {
    const { view, advice } = this.link.parts;
    const { outcome, stage } = view;
    this.#view = view;
    this.#tick();
    write(one("#left"), String(view.left ?? "?"));
    write(one("#hint"), HINTS[Math.min(stage, HINTS.length - 1)]);
    one("#hint").disabled = one("#chances").disabled = Boolean(outcome);
    one("#chances").ariaPressed = view.chances;
    one("#review").hidden = one("#watch").hidden = !outcome;
    one("#again").hidden = !view.dealing;
    one("#retry").hidden = !view.played;

    const card = one("#game-card");
    card.className = `card ${{ won: "safe", lost: "conflict" }[outcome] ?? (stage ? "guess" : "")}`;
    const title = { won: "You won!", lost: "You lost" }[outcome] ?? (stage ? `Hint ${stage} of ${view.stages}` : "Your move");
    const seed = view.seed ? ` The seed was ${view.seed}.` : "";
    const plain = outcome === "won" ? `It took ${(view.seconds ?? 0).toFixed(1)} seconds.` : outcome || stage ? "" : `${view.promise} ${HOW}`;
    write(one("h2", card), title);
    write(one(".text", card), (advice?.text ?? plain) + seed);
    this.board.showReason(advice ?? {});
    if (advice && advice !== this.#advice) showBeside(this.board, card);
    this.#advice = advice;
  }

  #tick() {
    const running = this.#view?.began ? Date.now() / 1000 - this.#view.began : 0;
    const seconds = Math.max(0, Math.floor(this.#view?.seconds ?? running));
    write(one("#clock"), `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }
}
