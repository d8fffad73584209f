// Chooses among a level's stored steps. A step is offered only if all that it rests on is on the
// screen, or follows from the screen by earlier steps. A player's flag is never taken as evidence.

const OFF_THE_PATH = "This level needs a guess, and the stored hints do not fit the way that you went.";

export class Hints {
  constructor(level) {
    this.level = level;
    this.steps = level.hints;
    this.everyCell = [...level.cells.keys()];
    // The index of the step that decides each cell: -1 if it is given, and Infinity if none does.
    this.decidedBy = level.cells.map(({ given }) => (given ? -1 : Infinity));
    this.steps.forEach((step, index) => step.decided.forEach((cell) => (this.decidedBy[cell] = index)));
  }

  // The stages of the hint for a game that is not over. Each has a text, and what to outline.
  stages(game) {
    const usable = this.#usable(game);
    const find = (wanted) => this.steps.findIndex((step, index) => usable[index] && step.proved.some(wanted));
    // Where flags are checked, a flag may show a clue, so it is as good a move as a reveal.
    const move = find((cell) => !game.isCertain(cell) && (this.level.checked || !this.#isMine(cell)));
    if (move >= 0) return this.#explain(this.#unflaggedPremise(move, game), game);
    if (this.steps.some((step, index) => step.guess && this.#isScreenBefore(index, game))) {
      const text = "No cell is certain to be safe: you have to guess.";
      return [{ text }, { text: `${text} Ask again to be given a safe cell.` }, this.#giveAway(game)];
    }
    const mine = find((cell) => this.#isMine(cell) && !game.flags.has(cell));
    if (mine >= 0) return this.#explain(this.#unflaggedPremise(mine, game), game);
    if (!this.steps.some((step) => step.guess)) return [this.#giveAway(game)];
    return [{ text: OFF_THE_PATH }, { text: `${OFF_THE_PATH} Ask again to be given a safe cell.` }, this.#giveAway(game)];
  }

  #isMine(cell) {
    return this.level.cells[cell].mine;
  }

  #about(index) {
    return this.steps[index].about ?? this.everyCell;
  }

  // The cells that a step takes as known.
  #premises(index) {
    return this.#about(index).filter((cell) => this.decidedBy[cell] < index);
  }

  #usable(game) {
    const usable = [];
    const known = (cell) => game.isCertain(cell) || (this.#isMine(cell) && usable[this.decidedBy[cell]]);
    this.steps.forEach((step, index) => usable.push(!step.guess && this.#premises(index).every(known)));
    return usable;
  }

  // A step's sentence speaks of the mines that it takes as known, so those are flagged first.
  #unflaggedPremise(index, game) {
    for (;;) {
      const mine = this.#premises(index).find((cell) => this.#isMine(cell) && !game.flags.has(cell));
      if (mine === undefined) return index;
      index = this.decidedBy[mine];
    }
  }

  // Whether the screen tells the player just what was known before a step.
  #isScreenBefore(index, game) {
    const canShow = (cell) => this.level.checked || !this.#isMine(cell);
    return this.everyCell.filter(canShow).every((cell) => game.isCertain(cell) === (this.decidedBy[cell] < index));
  }

  #explain(index, game) {
    const { where, why, clues, groups, proved } = this.steps[index];
    const cells = proved.filter((cell) => !(this.#isMine(cell) ? game.flags : game.revealed).has(cell));
    const done = (cell) => game.flags.has(cell) || game.revealed.has(cell);
    const ahead = this.#about(index).some((cell) => this.decidedBy[cell] >= index && done(cell));
    const aside = ahead ? " This reasoning does not rely on all that you have flagged or revealed." : "";
    const safe = cells.some((cell) => !this.#isMine(cell));
    return [
      { text: safe ? "There is a cell that must be safe." : "There is a cell that must be a mine." },
      { text: where, clues, groups },
      { text: why + aside + this.#wrongFlags(cells, game), clues, groups, cells },
    ];
  }

  // The next safe cell of the stored way, or else one that has a wrong flag.
  #giveAway(game) {
    const order = [...this.steps.flatMap((step) => step.decided), ...game.flags, ...this.everyCell];
    const cell = order.find((one) => !this.#isMine(one) && !game.revealed.has(one));
    const text = `From the answer: ${this.level.cells[cell].name} is safe.`;
    return { text: text + this.#wrongFlags([cell], game), cells: [cell] };
  }

  #wrongFlags(cells, game) {
    const wrong = cells.filter((cell) => game.flags.has(cell));
    return wrong.map((cell) => ` Your flag at ${this.level.cells[cell].name} is wrong.`).join("");
  }
}
