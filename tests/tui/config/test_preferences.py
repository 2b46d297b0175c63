import pytest
from textual.color import Color

from aftermath.tui.config import themes


def write(home, name, text):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / name).write_text(text, encoding="utf-8")


def flat(screen):
    return "".join(screen.text.replace("│", "").split())


def luminance(colour):
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in Color.parse(colour).normalized]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", ["ember", "frost", "parchment", "high-contrast", "colour-blind"])
def test_every_tone_can_be_read_on_both_grounds(name):
    colours = themes.load(name).colours
    for ground in ("background", "selection"):
        for tone in ("text", "dim", "accent", "good", "warn", "danger"):
            darker, lighter = sorted(luminance(colours[each]) for each in (tone, ground))
            assert (lighter + 0.05) / (darker + 0.05) >= (7 if name == "high-contrast" else 4.5), (tone, ground)


def test_a_theme_is_switched_live_and_remembered(duo, show, home):
    write(home, "themes/mine.toml", 'Accent = "Teal"')
    screen = show(duo)
    assert "Theme: colour-blind" in screen.type("lk<enter>")
    screen.type(":theme mine<enter>")
    assert show(duo).app.palette.colours == themes.load("ember").colours | {"accent": "#008080"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('acent = "red"', "Didyoumeanaccent?"),
        ('accent = "gren"', "Didyoumeangreen?"),
        ("accent = #fff", "Itreads:accent"),
    ],
)
def test_a_mistake_in_a_theme_is_named_and_the_app_opens(duo, show, home, text, said):
    write(home, "themes/mine.toml", text)
    write(home, "theme.txt", "mine")
    screen = show(duo)
    assert ("mine.toml" in flat(screen), said in flat(screen), screen.app.palette.name) == (True, True, "ember")


def test_keys_are_remapped_and_the_footer_follows(duo, show, home):
    write(home, "keys.toml", 'hit = ["h", "Ctrl+D"]\nheal = "d"\nbandage = "B"')
    screen = show(duo)
    assert "h damage" in screen.type("h3<enter><ctrl+d>1<enter>d2<enter>")
    assert screen["Oda"].health == 8


def test_a_message_names_the_remapped_key(duo, show, home):
    write(home, "keys.toml", 'fight = "f6"')
    assert "fight (f6)" in show(duo).type("n")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('hitt = "D"', "Didyoumeanhit?"),
        ('hit = "ctl+d"', "Didyoumeanctrl+d?"),
        ("hit = 7", "answersrolls"),
        ('heal = "D"\nhit = "D"', "alreadygiven"),
    ],
)
def test_a_mistake_in_the_keys_is_named_and_the_usual_key_works(duo, show, home, text, said):
    write(home, "keys.toml", text)
    screen = show(duo)
    assert ("keys.toml" in flat(screen), said in flat(screen)) == (True, True)
    screen.type("d1<enter>")
    assert screen["Oda"].health == 9
