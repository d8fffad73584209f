"""The main jobs in Firefox. This needs Selenium, and `geckodriver` and Firefox on PATH."""

import shutil

import pytest

import mswp
import skins

webdriver = pytest.importorskip("selenium.webdriver")
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
pytestmark = pytest.mark.skipif(not (FIREFOX and DRIVER), reason="no Firefox or no geckodriver")
LEVEL = b"HHHH\nHHHH\nMHMH\n"


class User:
    def __init__(self, driver, folder):
        self.driver, self.folder = driver, folder

    def find(self, selector):
        """It waits until the page has every answer, and then for the element."""
        self.driver.find_element("css selector", "[data-state=ready]:not(:has([aria-busy=true]))")
        return self.driver.find_element("css selector", selector)

    def click(self, *selectors):
        for selector in selectors:
            webdriver.ActionChains(self.driver, duration=0).click(self.find(selector)).perform()

    def press(self, keys):
        self.find("body")
        webdriver.ActionChains(self.driver).send_keys(keys).perform()

    def open(self, name, data):
        (self.folder / name).write_bytes(data)
        self.find("#file").send_keys(str(self.folder / name))

    def cells(self, kind):
        found = self.find("main:not([hidden]) .cells").find_elements("css selector", f".{kind}")
        return [int(cell.get_attribute("data-cell")) for cell in found]


@pytest.fixture
def user(tmp_path):
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("-headless")
    options.add_argument("--width=1366")
    options.add_argument("--height=1000")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(tmp_path))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    service = webdriver.FirefoxService(DRIVER, env={"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"})
    with webdriver.Firefox(options, service) as driver:
        driver.implicitly_wait(60)
        yield User(driver, tmp_path)


def test_the_main_jobs(user, serve):
    server = serve()
    user.driver.get(server.address)
    user.open("shot.png", skins.encoded(skins.window(skins.played("9x9/10", seed=2, clicks=6))))
    assert user.find("#shot image").is_displayed()
    user.open("rows.txt", b"mines: 2\n12H\nHHH\n")
    user.click('[data-cell="2"]')
    user.press("1")
    assert (user.cells("safe"), user.cells("mine")) == ([4], [3, 5])
    user.click('[data-cell="4"]', "[data-assume=mine]")
    assert "You assumed" in user.find("#findings").text

    user.click("button[data-tab=play]")
    user.open("level.txt", LEVEL)
    user.click('[data-cell="0"]', "#hint")
    webdriver.ActionChains(user.driver).context_click(user.find('[data-cell="10"]')).perform()
    assert user.cells("flag") == [10]
    user.click("#files [data-dialog=save]", "#save-dialog[open] .primary")
    wait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait(user.driver, 60)
    game = user.folder / "game.mswp"
    wait.until(lambda _: game.exists() and game.stat().st_size)
    assert mswp.load(game) == mswp.load(LEVEL)

    server.stop()
    user.driver.get(serve().address)
    user.click("#offer [data-restores=play]", '[data-cell="6"]')
    assert user.find("#game-card h2").text == "You won!"
    user.click("#review", "#last")
    assert user.find("#ending").text.startswith("Won")
