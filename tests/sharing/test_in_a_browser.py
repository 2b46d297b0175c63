import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import browser as chromium
from tests.tui.drawing.test_big_fight import BIG_FIGHT

PHONE, TV = {"width": 375, "height": 667}, {"width": 1920, "height": 1080}
SLEEP = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def visit(browser):
    """Every page must run with no error, break no rule of its own, and ask only its own server for anything."""
    pages, wrongs = [], []

    def visit(link, size=PHONE, scheme="dark"):
        pages.append(page := browser.new_page(viewport=size, color_scheme=scheme))
        origin = "/".join(link.split("/")[:3]) + "/"
        page.on("request", lambda request: request.url.startswith(origin) or wrongs.append(request.url))
        page.on("pageerror", wrongs.append)
        page.on("dialog", wrongs.append)
        page.on("console", lambda said: "Content Security Policy" in said.text and wrongs.append(said.text))
        page.goto(link)
        return page

    yield visit
    for page in pages:
        page.close()
    assert wrongs == []


def test_a_player_joins_sees_a_blow_answers_and_the_gm_undoes_it(duo, serve, visit):
    server = serve(duo)
    oda, tam = visit(server.players["Oda"]), visit(server.players["Tam"])
    expect(oda.locator("#self")).to_contain_text("10/10")
    duo.play("order 5 9", "hit Oda 11")
    expect(oda.locator("#roll")).to_contain_text("It can kill")
    expect(tam.locator("#turn")).to_contain_text("Your turn")
    expect(tam.locator("#roll")).to_be_hidden()
    oda.fill("#dice", "99")
    oda.press("#dice", "Enter")
    expect(oda.locator("#said")).to_contain_text("can't show 99")
    oda.fill("#dice", "2 4")
    duo.play("hit Tam 1", "set Oda toughness=9")
    expect(oda.locator("#roll")).to_contain_text("8 or less")
    oda.click("text=Enter")
    expect(oda.locator("#result")).to_contain_text("You rolled 2 + 4 = 6, and needed 8 or less. A pass.")
    expect(tam.locator("#party")).to_contain_text("BLEEDING")
    duo.table.refresh()
    duo.play("undo")
    expect(oda.locator("#result")).to_be_hidden()
    oda.click("#throw")
    expect(oda.locator("#result")).to_contain_text("You rolled")


def test_a_phone_that_sleeps_catches_up_as_it_wakes(duo, serve, visit):
    server = serve(duo)
    asleep, awake = visit(server.players["Oda"]), visit(server.players["Oda"])
    asleep.evaluate(SLEEP, True)
    duo.play("hit Oda 3")
    expect(awake.locator("#self")).to_contain_text("7/10")
    expect(asleep.locator("#self")).to_contain_text("10/10")
    asleep.evaluate(SLEEP, False)
    expect(asleep.locator("#self")).to_contain_text("7/10")


def test_a_page_says_when_the_server_is_gone_and_comes_back_with_it(duo, serve, visit):
    first = serve(duo)
    page = visit(first.players["Oda"])
    first.stop()
    expect(page.locator("#line")).to_be_visible()
    duo.play("hit Oda 3")
    serve(duo, port=first.port)
    expect(page.locator("#self")).to_contain_text("7/10")
    expect(page.locator("#line")).to_be_hidden()


def test_a_revoked_link_empties_its_page_awake_or_asleep(duo, serve, visit):
    server = serve(duo)
    awake, asleep = visit(server.players["Oda"]), visit(server.players["Oda"])
    asleep.evaluate(SLEEP, True)
    subprocess.run([sys.executable, "-m", "aftermath", "links", "--revoke", "Oda"], check=True, capture_output=True)
    asleep.evaluate(SLEEP, False)
    for page in (awake, asleep):
        expect(page.locator("main")).to_contain_text("Ask the GM for a new one")
        expect(page.locator("main")).not_to_contain_text("Oda")


def test_a_tv_joins_by_its_code_and_follows(duo, serve, visit):
    server = serve(duo)
    tv = visit(f"http://127.0.0.1:{server.port}/", TV)
    tv.fill("#code", server.code)
    tv.press("#code", "Enter")
    duo.play('add "<script>alert(1)</script>" health=5 toughness=5', "hit Oda 11")
    expect(tv.locator("#party")).to_contain_text("<script>alert(1)</script>")
    expect(tv.locator("#rolls")).to_contain_text("Oda: Trauma Check")
    expect(tv.locator("input, button")).to_have_count(0)


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_a_big_fight_fits_a_tv_whole_and_a_phone_across(start, serve, visit, scheme):
    server = serve(start("steel-age", *BIG_FIGHT, "next"))
    tv, phone = visit(server.table, TV, scheme), visit(server.players["Isaude"], PHONE, scheme)
    last = tv.locator("#party li").last.bounding_box()
    assert last["y"] + last["height"] <= TV["height"]
    assert tv.locator("#party strong").first.bounding_box()["height"] >= TV["height"] / 30
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    button = phone.locator("#throw").bounding_box()
    assert (button["height"] >= 44, button["y"] + button["height"] <= PHONE["height"]) == (True, True)
