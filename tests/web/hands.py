"""Three users of the page: one with a mouse, one with a phone, and one with only a keyboard."""

import base64

_SEND = """([type, name, data]) => {
  const given = new DataTransfer();
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  if (name) given.items.add(new File([bytes], name));
  else given.setData("text/plain", new TextDecoder().decode(bytes));
  const options = { bubbles: true, cancelable: true, clipboardData: given, dataTransfer: given };
  document.body.dispatchEvent(new (type === "drop" ? DragEvent : ClipboardEvent)(type, options));
}"""

_IN_VIEW = """(selector) => {
  const found = [...document.querySelectorAll(selector)];
  const within = (box, outer) =>
    box.top > outer.top - 2 && box.bottom < outer.bottom + 2 &&
    box.left > outer.left - 2 && box.right < outer.right + 2;
  return found.length && found.every((one) => {
    const box = one.getBoundingClientRect();
    const scroller = one.closest("#field, #board, dialog") ?? one;
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    return box.height && within(box, screen) && within(box, scroller.getBoundingClientRect());
  });
}"""


class Mouse:
    screen = (("viewport", {"width": 1366, "height": 650}),)

    def __init__(self, page):
        self.page = page

    def wait(self):
        """Until the page has every answer."""
        self.page.wait_for_selector("body[data-state=ready]:not(:has([aria-busy=true]))")

    def text(self, selector):
        self.wait()
        return self.page.inner_text(selector)

    def cells(self, kind):
        """The indices of the cells with a class."""
        self.wait()
        cells = self.page.locator(f"main:not([hidden]) .cells > .{kind}")
        return cells.evaluate_all("(cells) => cells.map((cell) => Number(cell.dataset.cell))")

    def paste(self, data, name=None, way="paste"):
        self.page.evaluate(_SEND, [way, name, base64.b64encode(data).decode()])
        self.wait()

    def push(self, selector):
        self._hit(selector)
        self.wait()

    def _hit(self, selector):
        self.page.click(selector)

    def fill(self, selector, text):
        self.page.fill(selector, text)

    def choose(self, selector, value):
        self.page.select_option(selector, value)

    def select(self, cell):
        self.push(f'#field [data-cell="{cell}"]')

    def dig(self, cell):
        self.select(cell)

    def flag(self, cell):
        self.page.click(f'#field [data-cell="{cell}"]', button="right")
        self.wait()

    def do(self, selector, key):
        """Something that has both a button and a key."""
        self.push(selector)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.wait()

    def tab(self, name):
        self.push(f"button[data-tab={name}]")

    def saved(self, subject, format):
        self.push("#files [data-dialog=save]")
        self.page.wait_for_selector("#save-dialog[open]")
        self.choose("[name=subject]", subject)
        self.choose("[name=format]", format)
        with self.page.expect_download() as download:
            self.push("#save-dialog .primary")
        return download.value.path().read_bytes()

    def sees(self, selector):
        """Wait until there are such elements, and all are in view and not scrolled out of a box."""
        self.wait()
        self.page.wait_for_function(_IN_VIEW, arg=selector)


class Touch(Mouse):
    screen = (("viewport", {"width": 390, "height": 720}), ("has_touch", True), ("is_mobile", True))

    def _hit(self, selector):
        self.page.tap(selector)

    def flag(self, cell):
        """A long press."""
        target = self.page.locator(f'#field [data-cell="{cell}"]')
        target.scroll_into_view_if_needed()
        box, session = target.bounding_box(), self.page.context.new_cdp_session(self.page)
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
        self.page.wait_for_selector(f'[data-cell="{cell}"] [href$="flag"]', state="attached")
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.wait()


class Keyboard(Mouse):
    def _reach(self, selector):
        target = self.page.locator(selector).first.element_handle()
        way = "(to) => to.compareDocumentPosition(document.activeElement)"
        for _ in range(60):
            if not (place := target.evaluate(way)):
                return
            self.page.keyboard.press("Shift+Tab" if place & 4 else "Tab")  # 4: the focus follows
        raise AssertionError(f"Tab does not lead to {selector}")

    def _hit(self, selector):
        self._reach(selector)
        self.page.keyboard.press("Space")

    def fill(self, selector, text):
        self._reach(selector)
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(text)

    def choose(self, selector, value):
        self._reach(selector)
        self.page.keyboard.press("Home")
        options = self.page.locator(f"{selector} option")
        for _ in range(options.evaluate_all("(all) => all.map((one) => one.value)").index(value)):
            self.page.keyboard.press("ArrowDown")

    def select(self, cell):
        self._reach("#field")
        for key in ["Home", *"]" * cell]:
            self.page.keyboard.press(key)
        self.wait()

    def dig(self, cell):
        self.select(cell)
        self.do(None, "Space")

    def flag(self, cell):
        self.select(cell)
        self.do(None, "f")

    def do(self, selector, key):
        self.page.keyboard.press(key)
        self.wait()
