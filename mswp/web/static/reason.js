// On a narrow screen the cards lie under the board. This brings a reason and its cells together.

import { all, one } from "./dom.js";

const MARGIN = 8;

// Put the cards back in their usual order.
export function resetCards() {
  for (const card of all("#panel .leading")) card.classList.remove("leading");
}

export function showBeside(board, card) {
  board.reveal("moved", "behind", "counted");
  if (!matchMedia("(max-width: 899px)").matches) return card.scrollIntoView({ block: "nearest" });
  resetCards();
  card.classList.add("leading");
  const below = card.getBoundingClientRect().bottom + MARGIN - innerHeight;
  scrollBy(0, Math.min(Math.max(below, 0), board.box.getBoundingClientRect().top));
}
