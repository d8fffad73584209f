// Mouse and touch on the board, as three gestures on a cell: press, flag and sweep.

const LONG_PRESS = 400;
const SLIP_PIXELS = 10;

// `tab()` gives the tab that takes them. It is swept over, not pressed, while it is `painting`.
export function listen(board, tab) {
  const { box } = board;
  const cellAt = (event) => board.picture?.cellOf(document.elementFromPoint(event.clientX, event.clientY)) ?? null;
  let down = null;

  const release = () => {
    clearTimeout(down?.timer);
    down = null;
  };
  const flag = (cell) => {
    release();
    tab().flag(cell);
  };

  box.addEventListener("pointerdown", (event) => {
    release();
    const cell = cellAt(event);
    if (cell === null || !event.isPrimary) return;
    if (event.button === 2 || event.ctrlKey) return flag(cell);
    down = { cell, x: event.clientX, y: event.clientY, stroke: String(Math.random()) };
    if (tab().painting) tab().sweep(cell, down.stroke);
    else if (event.pointerType !== "mouse") down.timer = setTimeout(() => flag(cell), LONG_PRESS);
  });
  box.addEventListener("pointermove", (event) => {
    if (!down) return;
    if (tab().painting) {
      const cell = cellAt(event);
      if (cell !== null && cell !== down.cell) tab().sweep((down.cell = cell), down.stroke);
    } else if (down.timer && Math.hypot(event.clientX - down.x, event.clientY - down.y) > SLIP_PIXELS) {
      release();
    }
  });
  addEventListener("pointerup", (event) => {
    // A mouse that was dragged off its cell has thought better of it. A finger only wobbles.
    if (down && !tab().painting && (down.timer || cellAt(event) === down.cell)) tab().press(down.cell);
    release();
  });
  addEventListener("pointercancel", release);
  box.addEventListener("contextmenu", (event) => event.preventDefault());
}
