import re
import subprocess
import sys
from importlib.resources import files

import esprima
import pytest
from playwright.sync_api import expect, sync_playwright

from aftermath.engine import limits
from aftermath.reports import players
from aftermath.sharing.links import LinkFile
from tests import browser as chromium
from tests.served import locked, rewritten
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

    def visit(link, size=PHONE, scheme="dark", paused=False):
        """The clock of a `paused` page moves only when it is told to."""
        pages.append(page := browser.new_page(viewport=size, color_scheme=scheme, has_touch=True))
        if paused:
            page.clock.install(time=0)
            page.clock.pause_at(60)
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


def enter(page, *dice):
    for box, die in zip(page.locator("#roll input").all(), dice, strict=True):
        box.fill(die)


def test_a_player_joins_sees_a_blow_answers_and_the_gm_undoes_it(duo, serve, visit):
    server = serve(duo)
    oda, tam = visit(server.players["Oda"]), visit(server.players["Tam"])
    expect(oda.locator("#self")).to_contain_text("10/10")
    duo.play("order 5 9", "hit Oda 11")
    expect(oda.locator("#roll")).to_contain_text("It can kill")
    expect(tam.locator("#turn")).to_contain_text("Your turn")
    expect(tam.locator("#roll")).to_be_hidden()
    enter(oda, "9", "9")
    oda.click("text=Enter")
    expect(oda.locator("#said")).to_contain_text("can't show 9")
    enter(oda, "2", "4")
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


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def answers_from(page):
    """Counts them as the script sends them, so that none is still on its way when the test looks."""
    page.evaluate("""() => {
        const plain = fetch;
        window.answers = 0;
        window.fetch = (path, options) => ((answers += path.endsWith("answer")), plain(path, options));
    }""")
    return lambda: page.evaluate("answers")


def test_a_new_roll_takes_no_tap_or_enter_until_it_can_have_been_read(duo, serve, visit):
    duo.play("hit Oda 11", "hit Oda 1")
    page = visit(serve(duo).players["Oda"], paused=True)
    answers = answers_from(page)
    # The tracker's own dice might kill her, and leave no second roll.
    page.route("**/answer", lambda route: route.continue_(post_data=route.request.post_data.replace("roll", "3")))
    expect(page.locator("#throw")).to_be_disabled()
    page.clock.run_for(1000)
    page.touchscreen.tap(*middle(page, "#throw"))
    expect(page.locator("#result")).to_be_visible()
    enter(page, "2", "2")
    for gap in (60, 240, 600):
        page.clock.run_for(gap)
        page.touchscreen.tap(*middle(page, "#throw"))
        page.touchscreen.tap(*middle(page, "text=Enter"))
        page.press("#dice", "Enter")
    assert answers() == 1
    page.clock.run_for(100)
    page.press("#dice", "Enter")
    expect(page.locator("#result")).to_contain_text("You rolled 2 + 2 = 4,")


def test_a_press_begun_too_soon_or_on_waking_answers_nothing(fallen, serve, visit):
    page = visit(serve(fallen).players["Oda"], paused=True)
    answers = answers_from(page)
    page.mouse.move(*middle(page, "#throw"))
    page.mouse.down()
    page.clock.run_for(1000)
    page.mouse.up()
    page.evaluate(SLEEP, True)
    page.clock.run_for(5000)
    page.evaluate(SLEEP, False)
    page.touchscreen.tap(*middle(page, "#throw"))
    assert answers() == 0
    page.clock.run_for(1000)
    page.touchscreen.tap(*middle(page, "#throw"))
    assert answers() == 1


def test_new_odds_leave_the_form_as_it_is(fallen, serve, visit):
    page = visit(serve(fallen).players["Oda"], paused=True)
    page.clock.run_for(1000)
    page.type("#dice", "2")
    fallen.play("set Oda toughness=9")
    expect(page.locator("#roll .odds")).to_contain_text("8 or less")
    page.keyboard.type("4\n")
    expect(page.locator("#result")).to_contain_text("You rolled 2 + 4")


def test_a_double_press_on_join_ends_on_the_tvs_page(duo, serve, visit):
    server = serve(duo)
    tv, other = (visit(f"http://127.0.0.1:{server.port}/", TV) for _ in range(2))
    tv.fill("#code", server.code)
    # The first press, whose reply the browser drops for the second's.
    tv.evaluate("""fetch("/", {method: "POST", body: new URLSearchParams(new FormData(document.forms[0]))})""")
    tv.click("text=Join")
    expect(tv).to_have_url(server.table)
    other.fill("#code", server.code)
    other.click("text=Join")
    expect(other.locator("main")).to_contain_text("has been used")


def test_a_result_and_a_refusal_go_with_their_rolls(fallen, serve, visit):
    server = serve(fallen)
    server.answer("Oda", "3")
    fallen.play("hit Oda 1")
    page = visit(server.players["Oda"], paused=True)
    page.clock.run_for(1000)
    enter(page, "9", "9")
    page.press("#dice", "Enter")
    expect(page.locator("#said")).to_contain_text("can't show 9")
    expect(page.locator("#result")).to_be_hidden()
    fallen.play("12")
    expect(page.locator("#self")).to_contain_text("Died")
    expect(page.locator("#said")).to_be_hidden()


def test_an_answer_that_hangs_unlocks_the_form_and_counts_once(duo, serve, visit):
    duo.play("hit Oda 11", "hit Oda 1")
    server, held = serve(duo), []
    page = visit(server.players["Oda"], paused=True)
    page.route("**/answer", lambda route: route.continue_() if held else held.append(route))
    page.clock.run_for(1000)
    enter(page, "1", "2")
    page.press("#dice", "Enter")
    expect(page.locator("#throw")).to_be_disabled()
    page.clock.run_for(8000)
    expect(page.locator("#said")).to_contain_text("may not have reached")
    page.click("text=Enter")
    expect(page.locator("#result")).to_contain_text("A pass.")
    expect(page.locator("#said")).to_be_hidden()
    assert server.fetch(held[0].request.url, held[0].request.post_data)[0] == 409
    held[0].abort()


def test_a_page_carries_on_through_a_rewrite_and_a_lock(fallen, serve, visit):
    server = serve(fallen)
    page = visit(server.players["Oda"], paused=True)
    with rewritten(fallen.path, 0.5):
        page.reload()
    with locked(fallen.path):
        page.clock.run_for(1000)
        page.click("#throw")
        expect(page.locator("#said")).to_contain_text("The table is busy")
        expect(page.locator("#stale")).to_be_visible()
    page.clock.run_for(10_000)
    expect(page.locator("#said")).to_be_hidden()
    fallen.play("3")
    expect(page.locator("#self")).to_contain_text("BLEEDING")
    expect(page.locator("#stale")).to_be_hidden()


def test_a_page_notices_when_its_dead_link_works_again(fallen, serve, visit):
    link = serve(fallen).players["Oda"]
    live = visit(link)
    fallen.play("set Oda hidden=yes")
    expect(live.locator("main")).to_contain_text("Ask the GM for a new one")
    loaded_dead = visit(link)
    fallen.play("undo")
    for page in (live, loaded_dead):
        expect(page.locator("body.player #throw")).to_be_enabled()
    fallen.play("3")
    for page in (live, loaded_dead):
        expect(page.locator("#self")).to_contain_text("BLEEDING")


def test_the_script_is_es2017_and_the_style_suits_a_tv_of_2021():
    folder = files("aftermath.sharing") / "templates"
    kinds = set()
    esprima.parseModule((folder / "page.js").read_text(), delegate=lambda node, _: kinds.update(later_syntax(node)))
    assert kinds == set()
    with pytest.raises(esprima.Error):
        esprima.parseModule("a?.b")
    newer = r"[ ;{](gap|inset|aspect-ratio):|:(has|is|where)\(|\b(min|max|clamp)\(|anywhere|[dsl]v[hw]\b"
    assert re.findall(newer, (folder / "page.css").read_text()) == []


def later_syntax(node):
    """The one thing past ES2017 that esprima 4 reads is `...` in an object."""
    return {each.type for each in node.properties or () if each.type != "Property"}


# What runs off a TV, or out of its own box.
SPILLED = """() => [...document.querySelectorAll(".fitted, #party li, #party strong")]
    .filter((part) => part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1
        || part.getBoundingClientRect().bottom > innerHeight || part.getBoundingClientRect().right > innerWidth)
    .map((part) => part.innerText)"""


def test_every_game_fits_a_phone_and_a_tv_and_marks_who_is_up(demo, serve, visit):
    server = serve(demo)
    tv, phone = visit(server.table, TV), visit(server.table)
    for name, link in server.players.items():
        expect(tv.locator("#party")).to_contain_text(name)
        phone.goto(link)
        expect(phone.locator("h1")).to_have_text(name)
        assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        if phone.locator("form").count():
            expect(phone.locator("#roll")).to_be_in_viewport(ratio=1)
    assert tv.evaluate(SPILLED) == []
    assert tv.locator("#party strong").first.evaluate("name => parseFloat(getComputedStyle(name).fontSize)") >= 30
    assert tv.locator(".up").count() == len(players.look(demo.table).up)


def test_a_tv_shows_names_and_a_long_tell_whole_at_one_size_through_a_fight(start, serve, visit):
    names = [f"Brother {name}" for name in ("Anselm", "Ansgar", "Aldous", "Alban", "Amand", "Arnulf", "Asser")]
    session = start("steel-age", *(f'add "{name}" health=10 toughness=8' for name in names), "fight")
    tv = visit(serve(session).table, TV)
    size = "getComputedStyle(document.querySelector('#party strong')).fontSize"
    before, words = tv.evaluate(size), ("The bell tolls on. " * 200)[: limits.LINE_LENGTH - 10] + "End."
    session.play("initiative party 5", 'hit "Brother Ansgar" 11', 'hit "Brother Alban" 11', f"tell {words}")
    expect(tv.locator("#news li").first).to_have_text(words)
    assert (tv.evaluate(size), tv.evaluate(SPILLED)) == (before, [])


def test_a_long_tell_stays_on_a_tv_through_the_next_blows(duo, serve, visit):
    tv, words = visit(serve(duo).table, TV), "The bell tolls on. " * 30 + "End."
    duo.play("fight", f"tell {words}", "hit Oda 1", "hit Tam 1")
    expect(tv.locator("#news li").first).to_have_text("Tam is hurt")
    expect(tv.get_by_text(words)).to_be_visible()
    assert tv.evaluate(SPILLED) == []


def test_each_die_has_a_box_so_two_ones_are_not_eleven(fallen, serve, visit):
    page = visit(serve(fallen).players["Oda"], paused=True)
    page.clock.run_for(1000)
    page.type("#dice", "11\n")
    expect(page.locator("#result")).to_contain_text("You rolled 1 + 1 = 2")


def test_a_choice_comes_into_view_and_is_made_there(start, serve, visit):
    session = start("iron-and-myth", "add Wren str=d10 agi=d8 con=d10 lor=d8 pre=d12 stamina=1")
    page = visit(serve(session).players["Wren"])
    page.locator("#news").scroll_into_view_if_needed()
    session.play("hit Wren 20")
    expect(page.locator("#roll")).to_be_in_viewport(ratio=0.99)
    page.click("text=a Boon: 85%")
    page.click("text=Choose")
    expect(page.locator("#roll input[data-sides]")).to_have_count(3)


def test_a_page_polls_when_its_stream_is_held_back(duo, serve, visit):
    link, held = serve(duo).players["Oda"], []
    page = visit(link, paused=True)
    page.route("**/events", lambda route: held.append(route))
    page.reload()
    for health, wait in ((7, 5000), (4, 1500)):
        duo.play("hit Oda 3")
        page.clock.run_for(wait)
        expect(page.locator("#self")).to_contain_text(f"{health}/10")
    expect(page.locator("#line")).to_be_hidden()
    held[0].abort()


def test_a_tv_whose_link_is_shut_out_goes_to_the_join_page(duo, serve, visit):
    server = serve(duo)
    tv = visit(server.table, TV)
    with LinkFile(duo.path).changing() as links:
        links.revoke(None)
    expect(tv.locator("#code")).to_be_focused()
    assert tv.locator("#code").bounding_box()["height"] >= TV["height"] / 10
