import os
import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        sync_playwright = None
    if not (chromium and sync_playwright):
        required = os.environ.get("MSWP_REQUIRE_BROWSER") == "1"
        missing = "Playwright is not installed" if chromium else "there is no chromium on PATH"
        (pytest.fail if required else pytest.skip)(f"the page needs a browser, and {missing}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Open a value's page, on a desktop or a phone. It must load nothing else, and log no error."""
    import mswp

    file, requests, errors, pages = tmp_path / "game.html", [], [], []
    small = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}

    def visit(value, phone=False, format=None, script=""):
        mswp.save(value, file, format)
        pages.append(page := browser.new_page(offline=True, **small if phone else {}))
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: errors.append(message.text))
        page.add_init_script(script)
        page.goto(file.as_uri())
        return page

    yield visit
    for page in pages:
        page.close()
    assert (set(requests), errors) == ({file.as_uri()}, [])


@pytest.fixture
def graphviz():
    """The path of `dot`."""
    return shutil.which("dot") or pytest.skip("Graphviz is not installed")
