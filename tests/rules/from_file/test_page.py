"""The games of docs/writing-a-game.md, played."""

import re
from fractions import Fraction
from pathlib import Path
from random import Random

import icepool
import pytest

from aftermath.cli.games import game
from aftermath.reports import players, recap
from aftermath.rules.from_file import format
from aftermath.rules.from_file.parts import Part, keys_of
from tests.lines import random_line

PAGE = (Path(__file__).parents[3] / "docs" / "writing-a-game.md").read_text(encoding="utf-8")
BLOCKS = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
LEVELLED, SLOTS, POOL = BLOCKS[4:]


def test_the_first_ten_lines_are_a_game(start, written):
    session = start(written(BLOCKS[0]), "add Ada health=8", "hit Ada 9")
    assert (session["Ada"]["state"], session.status["system"]) == ("down", "lantern")
    session.play("heal Ada 3")
    assert (session["Ada"]["health"], session["Ada"]["state"]) == (3, None)


def test_the_small_game_passes_its_own_example(written, capsys):
    game(written("\n".join(BLOCKS[:4])), check=True)
    assert "no mistakes. 1 example" in capsys.readouterr().out


def test_it_names_every_key_of_the_format():
    parts = [each for each in vars(format).values() if isinstance(each, type) and issubclass(each, Part)]
    keys = {key for part in parts for key in keys_of(part)}
    assert [key for key in keys if not re.search(rf"[`\[]{key}[`\]. ]", PAGE)] == []


@pytest.mark.parametrize(("blow", "level"), [("5", 1), ("5 crit=yes", 2)])
def test_levelled_dying_has_the_odds_that_icepool_finds(start, written, blow, level):
    def check(dying, roll):
        margin = roll - 10 - dying
        degree = (margin >= 10) + (margin >= 0) + (margin > -10) + (roll == 20) - (roll == 1)
        return dying if dying in (0, 4) else max(0, min(4, dying + (2, 1, -1, -2)[max(0, min(degree, 3))]))

    session = start(written(LEVELLED), "add Ada health=5", "fight", f"hit Ada {blow}")
    expected = icepool.map(check, level, icepool.d20, repeat="inf").probability(4)
    assert (session["Ada"]["dying"], session["Ada"]["death_chance"]) == (level, float(expected))
    session.play("next", "20")
    assert (session["Ada"]["dying"], session["Ada"]["wounded"], session["Ada"]["death_chance"]) == (0, 1, None)


def test_a_game_with_no_hit_points(start, written, show):
    session = start(written(SLOTS), "add Arlo prowess=0 stress=5", "resist Arlo", "6 2")
    assert (session["Arlo"]["stress"], [mark.what for mark in session.character("Arlo").scars]) == (0, ["Trauma"])
    session.play("harm Arlo a cut hand", "harm Arlo a broken leg", "set Arlo stress=3")
    assert "no command hit" in session.refused("hit Arlo 3")
    assert session["Arlo"]["state"] == "severe"
    assert "leg" not in "".join(players.as_text(players.look(session.table)))
    assert re.search(r"Arlo +3/9 +.*a broken leg", show(session).type(""))
    session.play("harm Arlo a fall")
    assert session["Arlo"]["cause"] == "fatal harm"


def test_a_pool_counts_its_successes_and_can_be_pushed(start, written):
    session = start(written(POOL), "add Eyra strength=30", "strain Eyra")
    assert session.owed[0]["chance"] == round(float(1 - Fraction(5, 6) ** 30), 4)
    session.play("fail", "no", "set Eyra strength=4", "strain Eyra")
    assert "each face matters" in session.refused("9")
    session.play("1 2 3 4", "yes", "1 6 3")
    assert (session["Eyra"]["strength"], session.owed) == (2, [])


@pytest.mark.parametrize("text", ["".join(BLOCKS[:4]), *BLOCKS[4:]], ids=["small", "levelled", "slots", "pool"])
def test_each_stands_random_play_on_every_screen(start, written, show, text):
    sheet = next((f"{pool}=6" for pool in ("health", "strength") if f"pools.{pool}" in text), "")
    session, random = start(written(text), f"add Ash {sheet}", f"add Birch {sheet}", f"npc Cob {sheet}"), Random(1)
    screen = show(session)
    for _ in range(6):
        for _ in range(15):
            session.attempt(random_line(session.table.view, random))
        assert "bug in Aftermath" not in screen.type("<escape><tab>")
    assert recap.export(session.table, "html", True, False)
