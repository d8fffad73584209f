"use strict";
const byId = (id) => document.getElementById(id);
const game = JSON.parse(byId("game").textContent);
const cells = [...document.querySelector(".cells").children];
const last = game.moves.length;
const shown = [...game.start];
const undo = [];
const MILLISECONDS_A_MOVE = 450;
const SMALLEST_SCALE = 0.55;
let timer = null;

function add(parent, tag, attributes) {
  const child = parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  for (const [key, value] of Object.entries(attributes)) child.setAttribute(key, value);
  return child;
}

function paint(cell) {
  const face = game.faces[shown[cell]];
  const [title, tile, ...signs] = cells[cell].children;
  title.textContent = `${game.names[cell]}: ${face.meaning}`;
  tile.setAttribute("fill", face.fill);
  for (const sign of signs) sign.remove();
  if (face.icon) add(cells[cell], "use", { href: `#mswp-${face.icon}`, color: face.ink });
  if (face.text) {
    const look = { dy: ".35em", "font-size": face.size, fill: face.ink };
    add(cells[cell], "text", look).textContent = face.text;
  }
}

function highlight(kind, chosen) {
  for (const cell of document.querySelectorAll(`.cells .${kind}`)) cell.classList.remove(kind);
  for (const cell of chosen) cells[cell].classList.add(kind);
}

function nextGuess() {
  return game.moves.findIndex((move, i) => move.guess && i >= undo.length) + 1;
}

// Show the position after `step` moves.
function show(step) {
  step = Math.max(0, Math.min(last, step));
  const changed = new Set();
  while (undo.length !== step) {
    const forwards = undo.length < step;
    const changes = forwards ? game.moves[undo.length].changes : undo.pop();
    if (forwards) undo.push(changes.map(([cell]) => [cell, shown[cell]]));
    for (const [cell, face] of changes) {
      shown[cell] = face;
      changed.add(cell);
    }
  }
  changed.forEach(paint);
  describe(step, game.moves[step - 1]);
}

function describe(step, move) {
  highlight("moved", move ? [move.cell] : []);
  highlight("behind", move ? move.numbers : []);
  if (move) cells[move.cell].scrollIntoView({ block: "nearest", inline: "nearest" });
  byId("line").textContent = move ? move.line : "start";
  byId("why").textContent = move ? move.why : "The board before the first move.";
  byId("step").textContent = `${step} / ${last}`;
  byId("slider").value = step;
  const flags = shown.filter((face) => game.faces[face].icon === "flag").length;
  byId("counter").textContent = `Mines left: ${game.total - flags}`;
  byId("first").disabled = byId("back").disabled = step === 0;
  byId("last").disabled = byId("next").disabled = step === last;
  byId("guess").disabled = !nextGuess();
  if (step === last) pause();
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function go(step) {
  pause();
  show(step);
}

function play() {
  if (timer !== null || last === 0) return pause();
  if (undo.length === last) show(0);
  timer = setInterval(() => show(undo.length + 1), MILLISECONDS_A_MOVE);
  byId("play").textContent = "Pause";
}

// Fit the board to the window. One that would become too small to read scrolls instead.
function fit() {
  const svg = document.querySelector("svg");
  const { width, height } = svg.viewBox.baseVal;
  const bars = document.querySelector("header").offsetHeight + document.querySelector("footer").offsetHeight;
  const fitting = Math.min(byId("board").offsetWidth / width, (innerHeight - bars - 60) / height);
  const scale = Math.max(SMALLEST_SCALE, Math.min(1.5, fitting));
  svg.style.width = `${Math.floor(width * scale)}px`;
  svg.style.height = `${Math.floor(height * scale)}px`;
}

const actions = {
  first: () => go(0),
  back: () => go(undo.length - 1),
  play,
  next: () => go(undo.length + 1),
  guess: () => go(nextGuess() || undo.length),
  last: () => go(last),
};
const keys = { Home: "first", ArrowLeft: "back", " ": "play", ArrowRight: "next", g: "guess", G: "guess", End: "last" };

for (const [id, action] of Object.entries(actions)) {
  byId(id).addEventListener("click", (event) => {
    if (event.detail) event.target.blur(); // after a mouse click, Space still plays
    action();
  });
}
byId("slider").addEventListener("input", (event) => go(Number(event.target.value)));
addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.tagName === "BUTTON";
  if (!keys[event.key] || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
});
byId("board").addEventListener("pointerover", (event) => {
  highlight("beside", game.neighbours[cells.indexOf(event.target.closest(".cells > g"))] ?? []);
});
byId("board").addEventListener("pointerleave", () => highlight("beside", []));
addEventListener("resize", fit);
show(0);
fit();
