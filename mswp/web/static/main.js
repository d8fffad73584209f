// Puts the page together: the tabs, the keys, pasting and dropping, and the state of the server.

import { Analyse } from "./analyse.js";
import { Board } from "./board.js";
import { dialogs } from "./dialogs.js";
import { all, capital, download, element, icon, one, recall, remember, unbroken, write } from "./dom.js";
import { Link } from "./link.js";
import { Play } from "./play.js";
import { listen } from "./pointing.js";
import { resetCards } from "./reason.js";
import { Recent } from "./recent.js";
import { Screenshot } from "./screenshot.js";
import { Steps } from "./steps.js";

for (const target of all("[data-icon]")) target.prepend(icon(target.dataset.icon));

const link = new Link();
const board = new Board();
const screenshot = new Screenshot(board);
const steps = new Steps(link);
const desks = { analyse: new Analyse(link, board), play: new Play(link, board) };
const desk = () => desks[link.view?.tab];
const recent = new Recent(link, board);
const dialog = dialogs(link, recent, () => board.box.focus({ preventScroll: true }));
let offered = false;
let opened = "";
let laidOut = "";

function show() {
  const { view, catalogue, picture, neighbours, fault, unkept } = link.parts;
  if (!offered) for (const name of ["new", "open"]) dialog[name].offer(catalogue);
  if (!offered) recent.refresh();
  offered = true;
  Object.assign(one("#unkept"), { hidden: !unkept, textContent: unkept ?? "" });
  if (!view) return;
  document.body.dataset.tab = view.tab;
  for (const tab of all("#tabs button")) tab.ariaCurrent = tab.dataset.tab === view.tab ? "page" : null;
  one("#desk").hidden = !desk();
  one("#steps").hidden = Boolean(desk());
  const offerPlace = one(desk() ? "#panel" : "#steps");
  if (one("#offer").parentNode !== offerPlace) offerPlace.prepend(one("#offer"));
  steps.show();
  if (`${view.tab} ${view.document}` !== opened) {
    desks.analyse.paint(false);
    resetCards();
  }
  opened = `${view.tab} ${view.document}`;
  if (!desk()) return;
  Object.assign(one("#fault"), { hidden: !fault, textContent: capital(fault ?? "") });
  one("#notes").hidden = !view.notes.length;
  one("#notes ul").replaceChildren(...view.notes.map((note) => element("li", {}, ...unbroken(capital(note)))));
  one("#undo").disabled = !view.undo;
  if (!picture) return;
  board.neighbours = neighbours;
  board.show(picture, view.sheet);
  board.light("hit", view.hit ?? []);
  board.light("wrong", view.wrong ?? []);
  screenshot.show(view.screenshot);
  desk().show();
  const now = `${view.tab} ${view.sheet} ${view.fresh}`;
  if (now !== laidOut) {
    board.fit();
    scrollTo(0, 0);
  }
  laidOut = now;
}

link.addEventListener("news", show);
link.addEventListener("state", () => {
  document.body.dataset.state = link.state;
  write(one("#working"), link.state === "working" ? `${link.parts.working}…` : "");
  one("#gone").hidden = !link.gone;
  one("#rescue").hidden = !link.parts.kept;
});
link.watch();
listen(board, desk);

for (const tab of all("#tabs button")) tab.onclick = () => link.command("show", { tab: tab.dataset.tab });
for (const button of all("[data-do]")) button.onclick = () => link.command(button.dataset.do);
one("#undo").onclick = () => link.command("undo");
one("#rescue").onclick = () => download(link.parts.kept, "position.txt");

const { style } = document.documentElement;
style.colorScheme = recall("theme") ?? "";
one("#theme").onclick = () => {
  const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  remember("theme", (style.colorScheme = style.colorScheme ? "" : usual));
};

// Cards move and dialogs close after a click, so the second half of a double click may land on
// something else. It counts only on the same button, and only if that is meant to be repeated.
let clicked = null;
function ignoreSecondClick(event) {
  const button = event.target.closest("button");
  if (event.detail <= 1) clicked = button;
  else if (clicked && (button !== clicked || button.matches("[data-do], [data-assume], [data-side]"))) {
    event.preventDefault();
    event.stopPropagation();
    dispatchEvent(new Event("pointercancel")); // the board forgets the press
  }
}
for (const type of ["mousedown", "click"]) document.addEventListener(type, ignoreSecondClick, { capture: true });

// After a click with the mouse, Space and Enter still belong to the board.
document.addEventListener("click", (event) => {
  if (event.detail && !one("dialog[open]")) event.target.closest("button")?.blur();
});

// Whether the key meant something.
function press({ key, ctrlKey, metaKey, shiftKey, target }) {
  const plain = key.length === 1 ? key.toLowerCase() : key;
  if (ctrlKey || metaKey) {
    const file = { o: "open", s: "save" }[plain];
    const step = desk() && { z: shiftKey ? "y" : "u", y: "y" }[plain];
    if (file) dialog[file].open();
    return Boolean(file) || (Boolean(step) && press({ key: step, target }));
  }
  if (key === "?") dialog.help.open();
  else if (plain === "n" && link.view.tab === "analyse") dialog.new.open();
  else if (!desk() || !board.picture || (target.matches("button") && [" ", "Enter"].includes(key))) return false;
  else if (plain === "u") link.command("undo");
  else if (plain === "z") board.zoom();
  else if (board.steer(key)) board.box.focus({ preventScroll: true });
  else return desk().key(plain);
  return true;
}

const isTyping = (target) => target.matches?.("input, textarea, select");

document.addEventListener("keydown", (event) => {
  if (link.view && !event.altKey && !isTyping(event.target) && !one("dialog[open]") && press(event)) event.preventDefault();
});

function take(event, data) {
  const given = data.files[0] ?? (isTyping(event.target) ? "" : data.getData("text/plain"));
  if (!given || !link.view) return;
  event.preventDefault();
  for (const other of all("dialog[open]:not(#open-dialog)")) other.close();
  dialog.open.take(given);
}

document.addEventListener("paste", (event) => take(event, event.clipboardData));
document.addEventListener("drop", (event) => take(event, event.dataTransfer));
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (type === "dragover") event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
  });
}
