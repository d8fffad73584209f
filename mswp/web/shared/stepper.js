// Steps through the frames of a walkthrough, with the controls of the `html` output.

import { write } from "./dom.js";

const MILLISECONDS_A_FRAME = 450;
const KEYS = {
  home: "first", arrowleft: "back", " ": "play", arrowright: "next", end: "last",
  g: "guess", p: "previous-guess", z: "zoom", n: "neighbours",
  "+": "faster", "=": "faster", "-": "slower",
};

export class Stepper {
  #undo = [];
  #timer = null;
  #listening = new AbortController();
  #inAddress = false;

  // `root` is the output's element `.stepper`, and `data` is the JSON in its `#game`.
  constructor(root, data, picture, viewport) {
    Object.assign(this, { root, picture, viewport, frames: data.frames });
    this.styles = [...this.#part("styles").children];
    this.shown = [...data.start];
    this.last = this.frames.length - 1;
    this.actions = {
      first: () => this.go(0),
      back: () => this.go(this.step - 1),
      play: () => this.play(),
      next: () => this.go(this.step + 1),
      last: () => this.go(this.last),
      guess: () => this.go(this.#stop(1) ?? this.step),
      "previous-guess": () => this.go(this.#stop(-1) ?? this.step),
      zoom: () => this.#zoom(),
      neighbours: () => picture.point(picture.cells[this.frames[this.step].moved[0]]),
      faster: () => this.#shiftSpeed(1),
      slower: () => this.#shiftSpeed(-1),
    };
    for (const button of root.querySelectorAll("nav button")) {
      this.#on(button, "click", (event) => {
        if (event.detail) button.blur(); // after a mouse click, Space still plays
        this.actions[button.id]();
      });
    }
    this.#on(this.#part("slider"), "input", (event) => this.go(Number(event.target.value)));
    this.#on(this.#part("speed"), "change", () => this.#shiftSpeed(0));
    this.#on(picture.svg, "pointed", (event) => (this.#part("pointed").textContent = event.detail));
    this.#on(window, "keydown", (event) => this.#press(event));
    this.#on(window, "resize", () => this.fit());
    this.show(0);
    this.fit();
  }

  get step() {
    return this.#undo.length - 1;
  }

  // Keep the step in the page's address, as in `#step=12`.
  followAddress() {
    const read = () => this.go(Number(/step=(\d+)/.exec(location.hash)?.[1] ?? 0));
    this.#on(window, "hashchange", read);
    read();
    this.#inAddress = true;
  }

  // Stop playing and listening.
  close() {
    this.pause();
    this.#listening.abort();
  }

  // The board gets the height that the longest words leave, so it never jumps and none are cut.
  fit() {
    const length = (frame) => frame.why.length + (frame.ending?.length ?? 0);
    this.#tell(this.frames.reduce((one, other) => (length(other) > length(one) ? other : one)));
    // Twice, since the button to zoom may need a line of its own.
    for (let pass = 0; pass < 2; pass++) {
      const top = this.viewport.box.getBoundingClientRect().top + scrollY;
      const room = innerHeight - top - this.root.querySelector("footer").offsetHeight - 40;
      this.viewport.fit(Math.max(room, innerHeight / 3));
      this.#part("zoom").hidden = !this.viewport.small;
    }
    this.#part("zoom").textContent = this.viewport.zoomed ? "Fit" : "Zoom";
    this.show(this.step);
  }

  show(step) {
    step = Math.max(0, Math.min(this.last, step));
    const before = new Map();
    while (this.step !== step) {
      const forwards = this.step < step;
      const changes = forwards ? this.frames[this.step + 1].changes : this.#undo.pop();
      if (forwards) this.#undo.push(changes.map(([cell]) => [cell, this.shown[cell]]));
      for (const [cell, style] of changes) {
        if (!before.has(cell)) before.set(cell, this.shown[cell]);
        this.shown[cell] = style;
      }
    }
    for (const [cell, was] of before) {
      this.picture.paint(cell, this.styles[this.shown[cell]], this.styles[was]);
    }
    this.#describe(this.frames[step]);
    if (step === this.last) this.pause();
  }

  go(step) {
    this.show(step);
    this.pause();
    if (this.step) this.#scrollToExplanation();
  }

  // On a small screen, the heading gives way so that the board and the words are seen together.
  #scrollToExplanation() {
    const below = this.#part("explanation").getBoundingClientRect().bottom - innerHeight;
    const above = this.viewport.box.getBoundingClientRect().top;
    if (below > 0 && above > 0) scrollBy(0, above);
  }

  play() {
    if (this.#timer !== null || this.last === 0) return this.pause();
    if (this.step === this.last) this.show(0);
    const pace = MILLISECONDS_A_FRAME / this.#part("speed").value;
    this.#timer = setInterval(() => this.show(this.step + 1), pace);
    this.#part("play").textContent = "Pause";
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = null;
    this.#part("play").textContent = "Play";
    try {
      if (this.#inAddress) history.replaceState(null, "", `#step=${this.step}`);
    } catch {
      // Browsers refuse this in a sandboxed frame, and when it is done very often.
    }
  }

  #part(id) {
    return this.root.querySelector(`#${id}`);
  }

  #on(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.#listening.signal });
  }

  #describe(frame) {
    const { picture, step, last } = this;
    picture.light("moved", frame.moved);
    picture.light("behind", frame.behind);
    picture.lightGroups(frame.groups);
    picture.point(null);
    this.viewport.reveal(...picture.svg.querySelectorAll(":is([data-layer=moved], [data-layer=behind], [data-layer=counted]) > *"));
    this.#tell(frame);
    this.#part("step").textContent = `${step} / ${last}`;
    this.#part("slider").value = step;
    this.#part("counter").textContent = frame.counter;
    this.#part("first").disabled = this.#part("back").disabled = step === 0;
    this.#part("last").disabled = this.#part("next").disabled = step === last;
    this.#part("guess").disabled = this.#stop(1) === null;
    this.#part("previous-guess").disabled = this.#stop(-1) === null;
  }

  #tell(frame) {
    for (const id of ["line", "why", "ending"]) write(this.#part(id), frame[id] ?? "");
  }

  // The nearest frame to stop at, forwards (1) or backwards (-1).
  #stop(way) {
    for (let i = this.step + way; this.frames[i]; i += way) if (this.frames[i].stop) return i;
    return null;
  }

  #zoom() {
    this.viewport.zoom();
    this.fit();
  }

  #shiftSpeed(by) {
    const speed = this.#part("speed");
    speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + by));
    if (this.#timer === null) return;
    this.pause();
    this.play();
  }

  #press(event) {
    const key = event.key.toLowerCase();
    const action = event.shiftKey && key === "g" ? "previous-guess" : KEYS[key];
    const own = key === " " ? "button, select, textarea, input:not(#slider)" : "textarea, input:not(#slider)";
    if (!action || event.target.matches?.(own) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.actions[action]();
  }
}
