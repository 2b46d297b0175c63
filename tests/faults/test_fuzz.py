"""Random keys and generated input give a result or a refusal, never a bug."""

from contextlib import suppress
from random import Random

import pytest

from aftermath import rules
from aftermath.creation import demo_campaign
from aftermath.engine.refusal import Refusal
from aftermath.language.completion import complete
from aftermath.tui.scenes.players import PlayersView
from tests.lines import SAMPLES, random_line
from tests.session import Session
from tests.soak import some_seeds

SEEDS = some_seeds(1, 30)
SIZES = [(20, 5), (21, 6), (30, 8), (49, 11), (60, 14), (80, 24), (80, 24), (120, 40), (160, 50)]
JUNK = [
    '"',
    "=",
    ",",
    "*",
    "@",
    " ",
    "\t",
    "\x1b",
    "\x00",
    "²",
    "٣",
    "-",
    "/",
    "[/]",
    "李",
    "👩‍🚒",
    "e\u0301",
    "\ud800",
    "9" * 40,
    "{x}",
    "%",
]
EVERY_GAME = pytest.mark.parametrize("system", rules.SYSTEMS)


def mangled(random, text):
    for _ in range(random.randint(0, 3)):
        at = random.randint(0, len(text))
        text = text[:at] + random.choice([*JUNK, *SAMPLES, ""]) + text[at + random.randint(0, 3) :]
    return text


@EVERY_GAME
@pytest.mark.parametrize("seed", SEEDS)
def test_random_keys_pastes_clicks_and_resizes(system, seed, show):
    random = Random(seed)
    screen = show(lambda app: app.play_demo(system))
    ui, scene = screen.ui, screen.app.scene
    ui.table.file.db.run("PRAGMA synchronous = OFF")
    hotkeys = sorted(key for name, keys in ui.keymap.keys.items() if name not in ("quit", "campaigns") for key in keys)
    typing = [*["enter"] * 14, *"1111222334568 ", "escape", "tab", "backspace", "up", "left", "ctrl+w", *"abh=-,李²"]
    for _ in range(900):
        x, y, luck = random.randrange(screen.size[0]), random.randrange(screen.size[1]), random.random()
        if luck < 0.04:
            screen.size = random.choice(SIZES)
            screen.act(lambda: None)
        elif luck < 0.08:
            screen.act(lambda: scene.paste(mangled(random, random_line(ui.view, random))))
        elif luck < 0.12:
            screen.act(lambda x=x, y=y: scene.click(x, y) if random.random() < 0.5 else scene.wheel(x, y, x % 2 == 0))
        else:
            key = random.choice(typing if ui.prompt else [*hotkeys, *["r", "1", "tab"] * 4])
            screen.act(lambda key=key: scene.press("space" if key == " " else key))
    assert ui.table.revision > 10
    audience = PlayersView(screen.app, ui.table)
    assert all(len(audience.frame(*size)) == size[1] for size in SIZES)


@EVERY_GAME
@pytest.mark.parametrize("seed", SEEDS)
def test_generated_lines(system, seed, tmp_path):
    random, session = Random(seed), Session(demo_campaign(tmp_path, system), seed)
    applied = 0
    for _ in range(500):
        line = mangled(random, random_line(session.table.view, random, never=()))
        with suppress(Refusal):
            complete(session.table.view, line[: random.randint(0, len(line))])
        applied += session.attempt(line)
    before = session.records
    session.reopen()
    with session.table:
        assert (session.records, 20 < applied < 500) == (before, True)


@pytest.mark.parametrize("seed", SEEDS)
def test_generated_key_and_theme_files(seed, duo, show, home):
    random = Random(seed)
    (home / "themes").mkdir()
    (home / "theme.txt").write_text("mine", encoding="utf-8")
    files = {
        "keys.toml": 'hit = "D"\nundo = ["ctrl+u", "f2"]\n',
        "themes/mine.toml": 'accent = "#ff8800"\ndim = "rgb(1,2,3)"\n',
    }
    for _ in range(25):
        for name, text in files.items():
            (home / name).write_bytes(mangled(random, text).encode(errors="surrogatepass"))
        screen = show(duo)
        assert "\x1b" not in screen.text
        assert "Oda" in screen.type("<escape>")
