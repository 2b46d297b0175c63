"""Fahrenheit and feet, on a line and at a prompt."""

import pytest


@pytest.mark.parametrize(
    ("typed", "celsius"),
    [
        ("104F", 40),
        ("105°F", 41),
        ("32 f", 0),
        ("31 °F", -1),
        ("-22 degrees Fahrenheit", -30),
        ("-23F", -31),
        ("100 + 40 F", 60),
        ("-12°C", -12),
        ("20°", 20),
        ("30 half", 15),
    ],
)
def test_a_temperature_is_converted_to_the_nearest_degree(ila, typed, celsius):
    on_a_line, at_a_prompt = ila("", f"weather {typed}"), ila()
    at_a_prompt.press("Ila", "weather", typed)
    for session in (on_a_line, at_a_prompt):
        view = session.table.view
        assert view.rules.display.surroundings(view).text == f"{celsius}°C"


@pytest.mark.parametrize(("typed", "metres"), [("26ft", 8), ("26 feet", 8), ("30'", 9), ("20+30 ft", 15), ("8 m", 8)])
def test_a_height_is_converted_to_the_nearest_metre(ila, typed, metres):
    on_a_line, at_a_prompt = ila("", f"fall Ila {typed} surface=hard"), ila()
    at_a_prompt.press("Ila", "fall", typed, "")
    assert on_a_line["Ila"]["health"] == at_a_prompt["Ila"]["health"] == 100 - (metres - 2)


def test_dice_are_thrown_before_they_are_converted(ila):
    session = ila()
    assert "ft in metres" in session.play("fall Ila 2d6*10 ft")
    assert 100 - 35 <= session["Ila"]["health"] <= 100 - 4


@pytest.mark.parametrize(
    "line", ["weather 20K", "weather F", "weather -500F", "weather 9ft", "fall Ila 9F", "fall Ila -9ft", "fall Ila 9°"]
)
def test_a_wrong_unit_or_amount_is_refused(ila, line):
    assert "Type whole" in ila().refused(line)


def test_no_temperature_is_shown_until_one_is_set(ila):
    view = ila().table.view
    assert view.rules.display.surroundings(view) is None
