// The tab Step through: the step-through page of the output `html`, run by its own scripts.

import { capital, one, recall, remember, write } from "./dom.js";
import { Picture } from "./picture.js";
import { Stepper } from "./stepper.js";
import { Viewport } from "./viewport.js";

export class Steps {
  #page = null;
  #stepper = null;
  #place = "";

  constructor(link) {
    this.link = link;
    addEventListener("pagehide", () => this.#remember());
    // Its keys are heard on the window, and are not meant for it while a dialog is open.
    document.addEventListener("keydown", (event) => one("dialog[open]") && event.stopPropagation());
  }

  // It is called under any tab, and so closes the story when that is left.
  show() {
    const { view, page, working, fault } = this.link.parts;
    one("#no-story").hidden = Boolean(view.subject) && !fault;
    const state = fault ?? (working ? `${working}…` : view.notes.map(capital).join(". "));
    write(one("#story-state"), state);
    if (page === this.#page && (!page || view.document === this.#place)) return;
    this.#remember();
    this.#stepper?.close();
    [this.#page, this.#stepper] = [page, null];
    one("#story-page").innerHTML = page ?? ""; // the output has escaped every name
    if (page) this.#start(one(".stepper"), view.document);
  }

  #start(root, place) {
    const story = JSON.parse(one("#game", root).textContent);
    const picture = new Picture(one("svg.mswp", root), (cell) => story.neighbours[cell]);
    this.#stepper = new Stepper(root, story, picture, new Viewport(one("#board", root), picture.svg));
    this.#place = place;
    const kept = recall("step");
    if (kept?.place === place) this.#stepper.go(kept.step);
    document.activeElement.blur(); // so that Space plays
  }

  #remember() {
    if (this.#stepper) remember("step", { place: this.#place, step: this.#stepper.step });
  }
}
