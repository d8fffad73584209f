// The game of a playable page. It knows no rule: the level lists what each cell opens and chords.

export class Game {
  // `moves` are pairs of an action and a cell's index. Those that are not legal do nothing.
  constructor(level, moves) {
    this.level = level;
    this.cells = level.cells;
    this.#start();
    for (const [action, cell] of moves) this.play(action, cell);
  }

  #start() {
    const given = [...this.cells.keys()].filter((cell) => this.cells[cell].given);
    this.revealed = new Set(given.filter((cell) => !this.cells[cell].mine));
    this.flags = new Set(given.filter((cell) => this.cells[cell].mine));
    this.mistake = null; // the cell that lost the game
    this.untouched = true;
    this.#checkWin();
  }

  get over() {
    return this.won || this.mistake !== null;
  }

  // Whether a cell is revealed, or is a mine whose flag can never be wrong.
  isCertain(cell) {
    return this.revealed.has(cell) || (this.flags.has(cell) && (this.level.checked || this.cells[cell].given));
  }

  // The index of the style that a cell has now.
  style(cell) {
    const { given, start, revealed, flagged } = this.cells[cell];
    if (given) return start;
    return this.revealed.has(cell) ? revealed : this.flags.has(cell) ? flagged : start;
  }

  // Make a move: "reveal", which chords on a clue, "flag" or "restart". Says whether it did anything.
  play(action, cell) {
    if (action === "restart") {
      if (this.untouched) return false;
      this.#start();
      return true;
    }
    if (this.over || !this.cells[cell]) return false;
    if (!(action === "flag" ? this.#flag(cell) : this.#reveal(cell))) return false;
    this.untouched = false;
    this.#checkWin();
    return true;
  }

  #flag(cell) {
    if (this.isCertain(cell)) return false;
    if (!this.flags.delete(cell)) this.flags.add(cell);
    if (this.level.checked && !this.cells[cell].mine) this.mistake = cell;
    return true;
  }

  #reveal(cell) {
    const chosen = this.isCertain(cell) ? this.#chorded(cell) : [cell];
    const hidden = chosen.filter((one) => !this.revealed.has(one) && !this.flags.has(one));
    // A chord that loses reveals only its mine.
    this.mistake = hidden.find((one) => this.cells[one].mine) ?? null;
    const opened = new Set(this.mistake === null ? hidden : [this.mistake]);
    for (const one of opened) {
      this.revealed.add(one);
      this.flags.delete(one);
      for (const next of this.cells[one].opens) if (!this.revealed.has(next)) opened.add(next);
    }
    return opened.size > 0;
  }

  #chorded(cell) {
    const { chord } = this.cells[cell];
    const weigh = (has) => chord.reduce((sum, [one, weight]) => (has(one) ? sum + weight : sum), 0);
    const ready = weigh((one) => this.flags.has(one)) === weigh((one) => this.cells[one].mine);
    return ready ? chord.map(([one]) => one) : [];
  }

  #checkWin() {
    const cleared = this.cells.every(({ mine }, cell) => mine !== this.revealed.has(cell));
    if (cleared) this.cells.forEach(({ mine }, cell) => mine && this.flags.add(cell));
    this.won = this.mistake === null && this.cells.every(({ mine }, cell) => mine === this.flags.has(cell));
  }
}
