"""Debian's Chromium against the real server, with a scripted model. CALCGATE_SHOTS=DIR keeps a picture of each page."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.agent_tools.web.pages import KEY
from tests.scripted_model import scripted_model
from tests.servers import serving

expect.set_options(timeout=int(os.environ.get("CALCGATE_PAGE_WAIT_MS", 60_000)))


@pytest.fixture(scope="module")
def model():
    with scripted_model() as model:
        yield model


@pytest.fixture(scope="module")
def address(tmp_path_factory, model):
    """The profile `worded` has the model, and the bundled ones have none."""
    (profile := (home := tmp_path_factory.mktemp("web")) / "profiles/worded").mkdir(parents=True)
    (profile / "SOUL.md").write_text("Keep the stars.")
    settings = f"model: {{name: scripted, url: '{model.url}', retries: 0}}"
    (profile / "config.yaml").write_text(f"tools: [add_points, read_points]\n{settings}\n")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CALCGATE_MODEL")}
    own = {"CALCGATE_HOME": str(home), "CALCGATE_OPERATOR_KEY": KEY, "no_proxy": "127.0.0.1"}
    with serving(environment | own, home / "log") as api:
        yield str(api.base_url).rstrip("/")


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not installed; .ci/run installs it")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, address, request):
    """Each visit is a new person's. It also holds that nothing is thrown, blocked or fetched from elsewhere."""
    faults, pages = [], []

    def visit(view, locale="en", size=(1440, 900), has_key=True):
        page = browser.new_page(locale=locale, viewport={"width": size[0], "height": size[1]})
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda sent: address not in sent.url and faults.append(sent.url))
        if has_key:
            page.add_init_script(f"sessionStorage.setItem('key', '{KEY}')")
        page.goto(view if view.startswith(address) else f"{address}/#{view}")
        pages.append(page)
        return page

    yield visit
    for number, page in enumerate(pages):
        if folder := os.environ.get("CALCGATE_SHOTS"):
            page.screenshot(path=f"{folder}/{request.node.name[5:40]}{number}.png", full_page=True)
        page.close()
    assert not faults
