import pytest

RATES = "rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1"
NAMES = ("Ash", "Bea", "Cor", "Dov")


@pytest.fixture
def four(start):
    return start("steel-age", RATES, *(f"add {name} health=1/30 toughness=8" for name in NAMES))


def row_of(screen, name):
    return next(row for row in screen.rows if name in row)


def test_a_week_with_watches_takes_twelve_keys_and_the_next_four(four, show):
    screen = show(four)
    screen.type("cptc1<enter><enter>td7<enter><enter>")
    assert (screen.ui.view.clock.day, [screen[name].health for name in NAMES]) == (8, [5, 5, 4, 4])
    screen.type("td<enter><enter>")
    assert screen.ui.view.clock.day == 15


def test_the_camp_menu_shows_what_stands_and_turns_it_over(four, show):
    four.play("camp Ash watch=yes food=6d")
    screen = show(four)
    assert "watch, food 6d" in " ".join(screen.text.split())
    assert "1 watch (yes)  2 food (6d)" in screen.type("tc")
    screen.type("1<enter><enter>")
    assert screen["Ash"].camp == {}


def test_one_n_too_many_after_the_fight_runs_no_night(four, show):
    four.play("expose Ash wound-rot onset=22h", "days 20", "fight", "pass")
    screen = show(four)
    screen.type("n<pause>ff<enter><pause>n")
    assert ("until Day 21 06:00" in screen.text, screen.ui.view.clock.day) == (True, 2)
    screen.type("n<escape>")
    assert screen.ui.view.clock.day == 2
    screen.type("n<enter>")
    assert screen.ui.view.clock.day == 21


def test_a_pause_selects_whom_it_is_for_and_names_the_key(four, show):
    four.play("camp Cor food=2d")
    screen = show(four)
    assert "camp (t c)" in screen.type("td5<enter><enter>")
    assert screen.selected == "Cor"


def test_the_key_that_a_pause_offers_is_for_all_whom_it_names(four, show):
    four.play("camp Bea,Cor food=2d")
    screen = show(four)
    assert "camp Bea and Cor" in screen.type("td5<enter><enter><pause>tc")


def test_a_day_with_two_marks_widens_the_road(four, show):
    four.play("expose Cor wound-rot onset=now", "fail", "camp Cor treat=1d")
    assert "2 T+" in show(four).type("<tab>")


def test_a_long_skip_ends_with_a_card_that_gives_way_to_any_key(four, show):
    screen = show(four)
    screen.type("td3<enter><enter>")
    assert screen.ui.popup and "Dov: Health 1/30 → 4/30; fit on day 23" in screen.text
    screen.type("j")
    assert (screen.ui.popup, screen.selected) == (None, "Bea")


def test_the_road_marks_the_fit_each_tick_and_the_end_of_the_food(four, show):
    four.play("set Ash health=26", "camp Bea food=3d", "expose Cor wound-rot onset=now tick=2d", "fail")
    screen = show(four)
    screen.type("<tab>")
    days = row_of(screen, "Needs next")

    def day_under(name, sign):
        at = row_of(screen, name).rindex(sign)
        return int(days[at - 3 : at + 1])

    assert (day_under("Ash", "✓"), day_under("Bea", "F")) == (3, 4)
    assert row_of(screen, "Cor").count("T") == 4
    assert row_of(screen, "Dov").rstrip("│ ").endswith("✓")


def test_those_elsewhere_are_one_line_in_a_fight(four, show):
    four.play("send Cor,Dov waystation", "fight")
    screen = show(four)
    screen.type("jjj")
    assert (screen.selected, "At waystation: Cor and Dov" in screen.text) == ("Bea", True)


def test_a_slow_skip_shows_progress_and_esc_pauses_it(four, show):
    screen = show(four)
    flashed = []

    def slowly():
        screen.seconds += 0.01
        return screen.seconds

    screen.type("td100<enter>")
    screen.app.now, screen.app.flash = slowly, flashed.append
    screen.app.escaped_since = lambda _: len(flashed) == 2
    screen.type("<enter>")
    assert "Esc pauses" in flashed[0]
    assert 1 < screen.ui.view.clock.day < 100
    screen.type("n<enter>")
    assert screen.ui.view.clock.day == 101
