"""The workbench in a browser. It is one file, so that one server and one browser serve it all."""

import json
import os
import re
import shutil
import subprocess
import threading

import chess.pgn
import pytest
from playwright.sync_api import expect

from specs.vocabulary import entries
from tests.agent_tools.web.pages import KEY, MARKUP, PHONE, control, drop, held_back, is_drawn, press, shows, unfold
from tests.samples import ROOT

FIX = re.compile("Apply the fix")


def test_a_fix_names_its_change_and_the_request_can_be_repeated(visit):
    page = visit("substation")
    shows(page, "FAIL")
    press(page, re.compile("Apply the fix: .*400 → 630"))
    shows(page, "PASS")
    expect(control(page, "transformer_kva")).to_have_value("630")
    press(page, "Time-current chart")
    is_drawn(page, "curves.svg")
    press(page, "Copy as curl")
    if shutil.which("curl"):
        command = page.locator("pre").text_content()
        done = subprocess.run(command, shell=True, capture_output=True, env=os.environ | {"CALCGATE_KEY": KEY})
        assert (KEY in command, json.loads(done.stdout)["status"]) == (False, "PASS")


def test_a_lock_is_restored_amended_and_kept_in_the_address(visit):
    page = visit("substation")
    press(page, "Lock as spec")
    press(page, FIX)  # The example's rating was not locked, so the spec need not be amended.
    shows(page, "PASS")
    control(page, "loads[1].current_a").fill("385")
    expect(page.locator(".differences td")).to_have_text(["Workshop 2 › Current, A", "600", "385"])
    expect(page.locator(".verdict")).to_have_count(0)
    press(page, "Restore")
    expect(control(page, "loads[1].current_a")).to_have_value("600")
    control(page, "loads[0].current_a").fill("")
    expect(page.locator(".differences td")).to_have_text(["Workshop 1 › Current, A", "600", "—"])
    press(page, "Restore")
    control(page, "category").select_option("")
    expect(page.locator(".differences td")).to_have_text(["Category", "II", "—"])
    control(page, "category").select_option("1")
    expect(page.locator(".differences td")).to_have_text(["Category", "II", "I"])
    press(page, "Amend the spec")
    shows(page, "PASS")
    page.go_back()
    expect(page.locator(".differences td")).to_have_text(["Category", "II", "I"])
    page.go_forward()
    shows(page, "PASS")

    colleague = visit(page.url, "ru")
    shows(colleague, "PASS")
    unfold(colleague, "Изменения задания: 1")
    expect(colleague.locator(".lock li")).to_contain_text("Категория: II → I")
    page.get_by_label("Language").select_option("fr")
    expect(page.locator("[aria-current]")).to_have_text(entries("web")["view.substation"]["fr"])
    expect(page.locator(".lock .badge")).to_be_visible()
    expect(control(page, "transformer_kva")).to_have_value("630")


def test_all_that_a_file_states_stays_in_the_request(visit):
    page = visit("substation")
    drop(page, "loads.csv", f"КТП-630/10/0,4, категория I\nName;Power\n{MARKUP};100\nPump;50\n")
    expect(page.locator(".seen td", has_text="Pump")).to_be_visible()
    control(page, "transformers").select_option("1")
    page.reload()
    page.locator(".question [name=unit]").select_option("kVA")
    press(page, "Read again")
    shows(page, "FAIL")
    expect(control(page, "loads[0].name")).to_have_value(MARKUP)
    expect(control(page, "category")).to_have_value("1")
    expect(page.locator(".edited")).to_have_count(0)
    control(page, "loads[0].name").fill("Press")
    shows(page, "FAIL")
    page.reload()
    shows(page, "FAIL")
    expect(page.locator(".edited")).to_contain_text("not on the file")
    expect(page.get_by_text("Read: 2")).to_be_visible()
    is_drawn(page, "diagram.svg")


@pytest.mark.parametrize("wait_ms", [0, 2])
def test_a_reload_keeps_a_change_that_the_address_does_not_have_yet(visit, wait_ms):
    page = visit("substation")
    shows(page, "FAIL")
    change = """(field, wait) => {
        field.value = "123";
        field.dispatchEvent(new Event("input"));
        setTimeout(() => location.reload(), wait);
    }"""
    with page.expect_event("load"):
        control(page, "loads[0].current_a").evaluate(change, wait_ms)
    expect(page.get_by_text("The total load is 723 A")).to_be_visible()
    expect(control(visit(page.url), "loads[0].current_a")).to_have_value("123")


def test_ones_own_and_locked_fields_outlast_a_file(visit):
    page = visit("substation")
    press(page, "Lock as spec")
    drop(page, "first.csv", "КТП-630/6/0,4\nName;kVA\nPump;50\n")
    expect(control(page, "transformer_kva")).to_have_value("630")
    expect(control(page, "category")).to_have_value("2")
    press(page, "Unlock")
    control(page, "transformer_kva").fill("250")
    drop(page, "second.csv", "Name;kVA\nMill;70\n")
    expect(control(page, "loads[0].name")).to_have_value("Mill")
    expect(control(page, "transformer_kva")).to_have_value("250")
    expect(control(page, "hv_kv")).to_have_value("")


def test_a_question_is_answered_in_its_table(visit):
    page = visit("substation")
    drop(page, "notes.csv", "Dear colleague")
    expect(page.locator(".question")).to_be_visible()
    expect(control(page, "loads[1].current_a")).to_have_value("600")
    expect(page.get_by_role("button", name="Lock as spec")).to_have_count(0)
    drop(page, "loads.csv", "Name;kVA each;Lines\nPump;45;2\nGate;4;1\nDiesel generator;200;1\n")
    page.get_by_label("Column 3").select_option("quantity")
    page.reload()
    page.get_by_label("Row 4").select_option("skip_rows")
    press(page, "Read again")
    expect(control(page, "loads[0].count")).to_have_value("2")
    expect(page.locator(".cells")).to_have_count(2)
    press(page, "Remove 2")
    page.go_back()
    expect(control(page, "loads[1].name")).to_have_value("Gate")


def test_an_error_is_at_its_field_in_russian_but_not_while_a_row_is_typed(visit):
    page = visit("substation", "ru")
    press(page, entries("web")["loads.add"]["ru"])
    page.keyboard.type("Насос")
    expect(page.get_by_text("Закончите ввод").first).to_be_visible()
    expect(page.locator(".error")).to_have_count(0)
    control(page, "loads[2].current_a").fill("-3")
    control(page, "category").focus()
    expect(page.locator(".item .at-field")).to_contain_text("допустимо")
    control(page, "loads[2].current_a").fill("30")
    control(page, "loads[2].motor.start").select_option("soft")
    control(page, "loads[2].role").select_option("fire")
    unfold(page, "Другие параметры")
    control(page, "air_temp_c").fill("900")
    expect(control(page, "air_temp_c")).to_have_attribute("aria-invalid", "true")
    page.reload()
    expect(control(page, "air_temp_c")).to_have_attribute("aria-invalid", "true")
    expect(control(page, "loads[2].motor.start")).to_have_value("soft")
    assert not re.search(
        r"[a-z]{4}|_", page.locator(".part-brief").inner_text().replace("Excel", "").replace("Word", "")
    )


def test_a_building_is_edited_compared_and_found_again(visit):
    page = visit("building")
    control(page, "people").fill("12")
    expect(page.get_by_text("houses 12 people")).to_be_visible()
    shows(page, "PASS")
    press(page, re.compile(r"\d+ Kitchen"))
    page.get_by_label("Area, m²").fill("21")
    press(page, "Resize")
    press(page, re.compile("Undo the last change"))
    expect(page.locator(".schemes figure:has(svg)")).to_have_count(3)
    blocks = page.locator(".schemes strong").nth(1).text_content()
    press(page, "Take this one")
    expect(page.locator(".schemes strong, .figures dd").first).to_have_text(re.search(r"\d+", blocks)[0])
    press(page, "Album")
    is_drawn(page, "album.svg")
    press(page, "Sheet 3")
    assert page.locator(".pane").evaluate("pane => pane.scrollTop") > 0
    press(page, "Zoom in")
    assert page.locator(".pane img").bounding_box()["width"] > page.locator(".pane").bounding_box()["width"]
    with page.expect_download() as download:
        press(page, "↓ plan.json")
    assert json.loads(download.value.path().read_bytes())["rooms"]

    other = visit("building")
    unfold(other, "Earlier work")
    press(other, re.compile("houses 12 people"))
    expect(control(other, "people")).to_have_value("12")
    other.go_back()
    expect(control(other, "people")).to_have_value("42")


def test_rooms_are_swapped_and_removed(visit):
    page = visit("building")
    control(page, "people").fill("12")
    expect(page.get_by_text("houses 12 people")).to_be_visible()
    shows(page, "PASS")
    for action, op in (("Swap with…", "swap"), ("Remove", "remove")):
        with page.expect_request(lambda sent, op=op: f'"op":"{op}"' in (sent.post_data or "")):
            press(page, re.compile(r"\d+ Laundry"))
            press(page, action)
            if action != "Remove":
                press(page, re.compile(r"\d+ Kitchen"))
        shows(page, "PASS")
    expect(page.get_by_role("button", name=re.compile(r"\d+ Laundry"))).to_have_count(0)
    control(page, "people").fill("24")
    expect(page.locator(".error")).to_contain_text("is another room than the one that you changed")

    other = visit("building")
    shows(other, "PASS")
    unfold(other, "Earlier work")
    press(other, re.compile("houses 12 people"))
    expect(other.get_by_role("button", name=re.compile("Undo the last change"))).to_be_visible()
    shows(other, "PASS")
    control(other, "people").fill("24")
    expect(other.locator(".error")).to_contain_text("is another room than the one that you changed")


def test_the_old_plan_takes_no_click_while_the_new_one_is_fetched(visit):
    page = visit("building")
    control(page, "people").fill("12")
    expect(page.get_by_text("houses 12 people")).to_be_visible()
    page.get_by_role("button", name=re.compile(r"\d+ Kitchen")).click(trial=True)
    with held_back(page, "**/plan.json"):
        control(page, "people").fill("6")
        expect(page.get_by_text("houses 6 people")).to_be_visible()
        expect(page.locator("[inert] .room[role=button]").first).to_be_attached()
    expect(page.locator("[inert] .room")).to_have_count(0)


def test_a_catalogue_gives_a_price_that_says_what_it_lacks(visit):
    page = visit("building")
    control(page, "people").fill("6")
    lines = (ROOT / "fixtures/catalogue/example.yaml").read_text(encoding="utf-8").splitlines()
    drop(page, "maker.yaml", "\n".join(line for line in lines if "porch" not in line))
    expect(page.locator(".figures")).to_contain_text("plus unpriced items")


def test_a_plot_is_drawn_or_typed(visit):
    page = visit("building")
    unfold(page, "Plot")
    box = page.locator(".plot").bounding_box()
    for x, y in ((0.35, 0.8), (0.45, 0.8), (0.45, 0.7)):
        page.locator(".plot").click(position={"x": x * box["width"], "y": y * box["height"]})
    expect(control(page, "plot.polygon_m")).to_have_value(re.compile(r"^(-?\d+ -?\d+\n?){3}$"))
    expect(page.locator(".error, .verdict.FAIL").first).to_be_visible()
    control(page, "plot.polygon_m").fill("0 0\n70 0\n70,5 40\n0 30")
    shows(page, "PASS")
    expect(page.locator(".plot circle")).to_have_count(4)


def test_an_audit_opens_on_its_marked_plan(visit):
    page = visit("audit")
    page.locator("[type=file]").set_input_files(ROOT / "fixtures/files/walls_20_rooms.dxf")
    expect(page.locator(".checks li").first).to_contain_text(re.compile(r"FAIL.*113"))
    is_drawn(page, "plan.svg")
    assert page.locator(".pane").evaluate("pane => pane.scrollTop") == 0
    expect(page.locator(".checks .PASS")).to_have_count(0)


def play(page, move):
    control(page, "move").fill(move)
    page.keyboard.press("Enter")


def test_a_game_is_played_browsed_exported_and_reviewed(visit):
    page = visit("chess")
    page.get_by_label("Partner").select_option("")
    play(page, "Qa8")
    expect(page.locator("label + .error")).to_contain_text("illegal")
    for count, move in enumerate(("e4", "e5", "Bc4", "Nc6", "Qh5"), 1):
        play(page, move)
        expect(page.locator(".moves button")).to_have_count(count)
    press(page, "What is threatened?")
    expect(page.locator(".hint")).to_contain_text("Qxf7#")
    press(page, "Hint")
    expect(page.locator(".hint")).to_have_count(2)
    play(page, "Nf6")
    expect(page.locator(".badge")).to_have_text("Blunder")
    unfold(page, "All the reasons")
    expect(page.locator(".reasons")).to_contain_text("Qxf7#")
    press(page, "Previous move")
    expect(page.locator("[aria-current=step]")).to_have_text("3.Qh5")
    press(page, "Next move")
    press(page, "Review this game")
    page.locator(".moments li", has_text="Nf6").get_by_role("button").click()
    expect(page.get_by_role("button", name="Back to my game")).to_be_visible()
    page.reload()
    press(page, "Back to my game")
    expect(page.locator(".moves button")).to_have_count(6)
    expect(page.get_by_alt_text("graph.svg")).to_be_visible()
    with page.expect_download() as download:
        press(page, "↓ game.pgn")
    with download.value.path().open() as file:
        assert str(chess.pgn.read_game(file).mainline_moves()) == "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6"


def test_the_partner_opens_for_black_and_a_puzzle_leaves_the_game(visit):
    page = visit("chess")
    page.get_by_label("I play").select_option("b")
    expect(page.locator(".moves button")).to_have_count(1)
    page.locator("[data-square=e7]").focus()
    for key in ("Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".partner")).to_be_visible()
    expect(page.locator(".moves button").nth(1)).to_have_text("e6")
    press(page, "Previous move")
    press(page, "Previous move")
    play(page, "Nf6")
    expect(page.locator(".moves button")).to_have_text([re.compile("1."), "Nf6", re.compile("2.")])
    press(page, "Puzzle")
    press(page, "Solution")
    expect(page.locator(".badge")).to_have_text("Best move")
    press(page, "Back to my game")
    expect(page.locator(".moves button")).to_have_count(3)
    press(page, "Take back")
    expect(page.locator(".moves button")).to_have_count(1)
    drop(page, "games.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n\n1. e4 *")
    page.get_by_label("Game no.").fill("1")
    press(page, "Read again")
    page.locator(".moments li", has_text="2.g4").get_by_role("button").click()
    expect(page.locator("[aria-current=step]")).to_have_text("2.g4")
    press(page, "Next move")
    expect(page.locator("[aria-current=step]")).to_have_text("Qh4#")
    press(page, "Go through the game")
    expect(page.locator("[aria-current=step]")).to_have_count(0)
    expect(page.locator(".moves button")).to_have_count(4)


def test_each_tab_keeps_its_own_game_in_its_own_letters(visit):
    page = visit("chess", "ru")
    play(page, "Nf3")
    expect(page.locator(".partner")).to_be_visible()
    page.evaluate("localStorage.setItem('view.chess', 'null')")  # As another tab does.
    for view in ("audit", "chess"):
        page.locator(f"[href='#{view}']").click()
        expect(page.locator(f"[data-view={view}]")).to_be_visible()
    expect(page.locator(".moves button").first).to_have_text("1.Кf3")


def say(page, text):
    page.get_by_label("Message").fill(text)
    press(page, "Send")


def test_a_chat_reads_back_in_a_table_and_outlasts_a_change_of_agent(visit):
    page = visit("chat")
    page.get_by_label("Agent").select_option("power")
    drop(page, "wrong.csv", "a")
    press(page, "wrong.csv ×")
    say(page, f"Two lines of 600 A, category II, {MARKUP} frobnicated")
    expect(page.locator(".read-back tr").first).to_be_visible()
    expect(page.locator(".message.own")).to_have_text(re.compile(re.escape(MARKUP) + " frobnicated$"))
    press(page, "Yes")
    page.get_by_alt_text("diagram.svg").click()
    expect(page.get_by_role("dialog").get_by_alt_text("diagram.svg")).to_be_visible()
    press(page, "Close")
    expect(page.locator(".message").last).to_be_in_viewport()
    for agent, messages in (("family", 0), ("power", 4)):
        page.get_by_label("Agent").select_option(agent)
        expect(page.locator(".message")).to_have_count(messages)
    press(page, "New conversation")
    unfold(page, "Earlier work")
    press(page, re.compile("Two lines of 600 A"))
    expect(page.get_by_alt_text("diagram.svg")).to_be_visible()
    expect(visit(page.url).locator(".message")).to_have_count(4)


def test_a_model_that_answers_lies_fails_and_hangs(visit, model):
    page, release = visit("chat"), threading.Event()
    page.get_by_label("Agent").select_option("worded")
    give = ("add_points", {"account": "Anya", "amount": 5, "reason": "dishes"})
    last = page.locator(".message:not(.own)")
    for at, (steps, words) in enumerate(
        (
            ([give, "Anya has 5 stars."], "Worded by the model"),
            ([give, "Anya has 900 stars."], "did not pass the guard"),
            ([500], "The model did not answer"),
        )
    ):
        model.play(*steps)
        say(page, "Give Anya 5 stars for the dishes")
        expect(last.nth(at)).to_contain_text(words)
    expect(page.get_by_role("log")).not_to_contain_text("900")

    model.play(lambda _: release.wait(60) and give, "Anya has 20 stars.")
    say(page, "Give Anya 5 stars for the dishes")
    page.get_by_label("Message").fill("Typed meanwhile")
    press(page, "Stop waiting")
    with held_back(page, "**/conversations/*"):
        page.reload()
        press(page, "Send again")
    release.set()
    expect(last.nth(3)).to_contain_text("Anya has 20 stars.")
    expect(page.locator(".message.own").last).to_have_text("Give Anya 5 stars for the dishes")
    expect(page.get_by_label("Message")).to_have_value("Typed meanwhile")
    assert len(model.requests) == 2


def test_the_guard_cites_the_persons_own_result_in_both_modes(visit):
    page = visit("substation")
    control(page, "loads[0].current_a").fill("100")
    expect(page.get_by_text("The total load is 700 A")).to_be_visible()
    page.get_by_role("link", name="Guard").click()
    page.get_by_label("A model's reply").fill("🙂 The total load is 999 A. The total load is 700 A. It is blue.")
    for mode in ("lenient", "strict"):
        page.get_by_label("Mode", exact=False).last.select_option(mode)
        expect(page.locator(":not(.stale) > .checked .verified")).to_have_text("The total load is 700 A.")
        expect(page.locator(".checked .false mark")).to_have_text("999 A")
        expect(page.locator(".checked .unverified").last).to_contain_text("blue")


def test_a_key_is_typed_again_changed_and_forgotten(visit):
    page = visit("substation", has_key=False)
    for key, answer in (("ключ", "only Latin letters"), ("wrong", "not accepted"), (KEY, "FAIL: the design")):
        page.get_by_role("dialog").locator("input").fill(key)
        press(page, "Continue")
        expect(page.get_by_text(answer).first).to_be_visible()
    press(page, "Key")
    press(page, "Forget the key")
    expect(page.get_by_role("button", name="Forget the key")).to_have_count(0)
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.evaluate("sessionStorage.getItem('key')") is None


def test_a_damaged_address_says_so(visit):
    page = visit("substation")
    shows(page, "FAIL")
    page.goto(page.url.split("#")[0] + "#substation/abc")
    expect(page.get_by_role("button", name="Start afresh")).to_be_visible()
    page.reload()  # The tab's earlier design must not pass for that of the address.
    press(page, "Start afresh")
    shows(page, "FAIL")


@pytest.mark.parametrize("view", ["chess", "building", "audit", "substation", "chat", "guard"])
def test_phone(visit, view):
    page = visit(view, "ru", PHONE)
    expect(page.locator("[aria-current=page]")).to_have_text(entries("web")[f"view.{view}"]["ru"])
    expect(page.locator(".curl .progress:not(.on)")).to_be_attached()
    if view in ("building", "substation"):
        expect(page.locator(".viewer:not(.stale) img")).to_be_attached()
        expect(page.locator(".bar.PASS, .bar.FAIL")).to_be_in_viewport()
        page.locator(".bar").click()
        expect(page.get_by_role("button", name=re.compile("↓")).first).to_be_in_viewport()
    assert page.locator("html").evaluate("node => node.scrollWidth") <= PHONE[0]


def test_the_api_docs_load_nothing_from_elsewhere(browser, address):
    page, fetched = browser.new_page(extra_http_headers={"Authorization": f"Bearer {KEY}"}), []
    page.route("**", lambda route: route.continue_() if route.request.url.startswith(address) else route.abort())
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(f"{address}/docs")
    expect(page.get_by_text("/v1/chat/completions")).to_be_visible()
    assert all(url.startswith(address) for url in fetched)
