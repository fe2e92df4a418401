"""The main path of each view, in Debian's Chromium against the real server. CALCGATE_SHOTS=DIR keeps pictures."""

import json
import os
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from specs.vocabulary import entries
from tests.samples import ROOT
from tests.servers import serving

CHROMIUM = shutil.which("chromium")
KEY = "the-operators-key"
MARKUP = "<img src=x onerror=alert(1)>"

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed; .ci/run installs it")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    home = tmp_path_factory.mktemp("web")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CALCGATE_MODEL")}
    with serving(environment | {"CALCGATE_HOME": str(home), "CALCGATE_OPERATOR_KEY": KEY}, home / "log") as api:
        yield str(api.base_url).rstrip("/")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, address, request):
    """Every visit also holds that nothing is thrown, blocked by the policy, or fetched from elsewhere."""
    faults, pages = [], []

    def visit(view, locale="en", size=(1440, 900), has_key=True):
        page = browser.new_page(locale=locale, viewport={"width": size[0], "height": size[1]})
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda sent: address not in sent.url and faults.append(sent.url))
        if has_key:
            page.add_init_script(f"sessionStorage.setItem('key', '{KEY}')")
        page.goto(f"{address}/#{view}")
        pages.append(page)
        return page

    yield visit
    for number, page in enumerate(pages):
        if folder := os.environ.get("CALCGATE_SHOTS"):
            page.screenshot(path=f"{folder}/{request.node.name[5:40]}{number}.png", full_page=True)
        page.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_chess_judges_hints_spars_and_reviews(visit):
    page = visit("chess")
    expect(page.locator(".badge")).to_have_text("Blunder")
    expect(page.locator(".board path")).to_have_count(3)
    press(page, "Hint")
    expect(page.locator(".hint")).to_have_count(1)
    page.get_by_label("Move", exact=True).fill("Qa8")
    page.keyboard.press("Enter")
    expect(page.locator("label + .error")).to_contain_text("illegal")

    press(page, "New game")
    page.get_by_label("Sparring partner").select_option("2")
    page.locator("[data-square=e2]").focus()
    for key in ("Enter", "ArrowUp", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".partner")).to_be_visible()
    expect(page.locator("[name=fen]")).to_have_value(re.compile(r" w .* 2$"))

    page.locator("[type=file]").set_input_files(ROOT / "fixtures/season.pgn")
    page.get_by_label("Game no.").fill("1")
    press(page, "Read again")
    expect(page.get_by_alt_text("graph.svg")).to_be_visible()
    page.locator(".moments li", has_text="Qg4").get_by_role("button").click()
    expect(page.locator("[data-square=g4]")).to_have_accessible_name("g4, Queen, White")


def test_building_redraws_zooms_downloads_and_audits(visit):
    page = visit("building")
    expect(page.locator(".verdict")).to_contain_text("PASS")
    page.get_by_label("People").fill("-3")
    expect(page.get_by_label("People")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".verdict")).to_have_count(0)
    page.get_by_label("People").fill("12")
    expect(page.get_by_text("houses 12 people")).to_be_visible()
    expect(page.locator(".viewer:not(.stale) img")).to_be_visible()
    press(page, "Zoom in")
    assert page.locator(".pane img").bounding_box()["width"] > page.locator(".pane").bounding_box()["width"]
    press(page, "Fit")
    with page.expect_download() as download:
        press(page, "↓ plan.pdf")
    assert download.value.path().read_bytes().startswith(b"%PDF")

    page.locator("[type=file]").set_input_files(ROOT / "fixtures/files/walls_20_rooms.dxf")
    expect(page.locator(".checks li").first).to_contain_text(re.compile(r"FAIL.*113"))
    expect(page.locator(".viewer:not(.stale) img")).to_be_visible()
    page.get_by_label("Storeys").select_option("2")
    expect(page.get_by_text("houses 12 people")).to_be_visible()
    expect(page.locator(".viewer:not(.stale) img")).to_be_visible()
    expect(page.get_by_text("walls_20_rooms.dxf")).to_have_count(0)
    press(page, "Sheet 2")
    assert page.locator(".pane").evaluate("pane => pane.scrollTop") > 0


def test_substation_fixes_locks_and_refuses_a_bent_value(visit):
    page = visit("substation")
    expect(page.locator(".verdict")).to_contain_text("FAIL")
    press(page, "Apply the fix")
    expect(page.locator(".verdict")).to_contain_text("PASS")
    expect(page.get_by_label("Rating, kVA")).to_have_value("630")

    press(page, "Copy as curl")
    if shutil.which("curl"):
        command = page.locator("pre").text_content()
        done = subprocess.run(command, shell=True, capture_output=True, env=os.environ | {"CALCGATE_KEY": KEY})
        assert (KEY in command, json.loads(done.stdout)["status"]) == (False, "PASS")

    press(page, "Lock as spec")
    expect(page.get_by_text("Locked", exact=True)).to_be_visible()
    page.get_by_label("Load 2").fill("385")
    assert not page.locator(".verdict").is_visible()
    expect(page.get_by_text("The spec has 600, not 385.")).to_be_visible()
    expect(page.get_by_label("Load 2")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Load 2").fill("600")
    page.get_by_label("Rating, kVA").fill("")
    expect(page.get_by_label("Rating, kVA")).to_have_value("630")


def test_substation_takes_a_file_and_its_text_stays_text(visit):
    page = visit("substation")
    loads = {"name": "loads.csv", "mimeType": "text/csv", "buffer": f"Name;Power\n{MARKUP};100\nPump;50\n".encode()}
    page.locator("[type=file]").set_input_files(loads)
    page.locator("form [name=unit]").select_option("kVA")
    press(page, "Read again")
    expect(page.get_by_label("Name 1")).to_have_value(MARKUP)
    expect(page.locator(".viewer:not(.stale) img")).to_be_visible()
    assert not page.locator("img[src=x]").count()


def test_chat_shows_results_and_who_worded_them(visit):
    page = visit("chat")
    expect(page.get_by_label("Message")).to_have_value(re.compile("dormitory"))
    press(page, "Send")
    expect(page.get_by_text("Worded by code")).to_be_visible()
    expect(page.get_by_alt_text("plan.svg")).to_be_visible()
    page.get_by_label("Message").fill(MARKUP)
    press(page, "Send")
    expect(page.locator(".message.own").last).to_have_text(MARKUP)


def test_guard_asks_for_the_key_and_underlines(visit):
    page = visit("guard", has_key=False)
    for key in ("wrong", KEY):
        page.get_by_role("dialog").locator("input").fill(key)
        press(page, "Continue")
        if key == "wrong":
            expect(page.get_by_text("That key was not accepted.")).to_be_visible()
    expect(page.locator("mark").first).to_have_text("770 A")
    page.get_by_label("A model's reply").fill("🙂🙂 The transformers are overloaded, at 999 A.")
    expect(page.locator("mark")).to_have_text(["999 A"])


@pytest.mark.parametrize(("view", "lang"), [("chess", "ru"), ("building", "fr"), ("substation", "ru"), ("guard", "fr")])
def test_phone(visit, view, lang):
    page = visit(view, lang, (375, 740))
    expect(page.locator("[aria-current]")).to_have_text(entries("web")[f"view.{view}"][lang])
    expect(page.locator(".board path, .viewer img, mark").first).to_be_attached()
    assert page.locator("html").evaluate("node => node.scrollWidth") <= 375


def test_a_refusal_is_shown_at_its_field_in_the_pages_language(visit):
    page = visit("building", "ru")
    expect(page.locator(".verdict")).to_be_visible()
    page.locator("[name=people]").fill("-3")
    expect(page.locator(".error.at-field")).to_contain_text("-3 — допустимо не меньше 1.")


def test_the_api_docs_load_nothing_from_elsewhere(browser, address):
    page, fetched = browser.new_page(extra_http_headers={"Authorization": f"Bearer {KEY}"}), []
    page.route("**", lambda route: route.continue_() if route.request.url.startswith(address) else route.abort())
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{address}/docs")
    expect(page.get_by_text("/v1/chat/completions")).to_be_visible()
    assert all(url.startswith(address) for url in fetched)
