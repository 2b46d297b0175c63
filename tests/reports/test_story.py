"""The recap as a story: what it says, and what it never does."""

import json
import re

import pytest

from aftermath.engine.text import quote
from aftermath.reports import chat, players, recap
from aftermath.reports.lifeline import lifeline
from aftermath.reports.scars import scars_of
from aftermath.reports.wording import banded
from tests.session import Session

# Oda falls. Tam fails once, then saves Oda, who comes back with a scar.
RESCUE = ("stabilize Oda by=Tam", "next", "fail", "stabilize Oda by=Tam", "next", "pass")
FIGHT = ("npc Wolf x3 health=2 toughness=2", "fight", "hit wolf1,wolf2 9", 'hit Oda 11 "a fang"', "pass", *RESCUE)
SCARRING = ("end", "heal Oda 2", "fail", "1")
SHEETS = {
    "steel-age": "health=10 toughness=8",
    "praxis": "health=10 fortitude=2",
    "iron-and-myth": "str=8 agi=10 con=8 lor=10 pre=12",
    "heroes-bane": "vigor=10 morale=10",
}
NPCS = SHEETS | {"iron-and-myth": "health=10"}


def posted(session, evening=True):
    return recap.export(session.table, "chat", True, evening)


def sleep_on_it(session):
    later = session.table.now() + 20 * 3600
    session.table.now = lambda: later


def test_a_fight_is_one_paragraph_with_its_failed_rescue_and_its_minor_npcs_counted(duo):
    duo.play(*FIGHT, *SCARRING)
    assert (
        "\n\nThe company fought for three rounds against three foes: the Wolf band. Oda collapsed in round 1 and was"
        " stabilized by Tam (who failed once). Two of the Wolf band died.\n\n"
        "Afterwards, Oda came back from the brink and took a scar (-1 maximum Mind).\n\n"
    ) in posted(duo)


def test_a_memorial_says_how_long_they_travelled_and_who_tried_to_save_them(duo):
    duo.play(
        "set Oda age=34",
        "contact Oda Wick trusted",
        "wait 20h sleep=no",
        *FIGHT[:8],
        "kill Oda",
        "end",
        "cause Oda the wolves public=yes",
    )
    duo.play("succeed Oda Wick health=9 toughness=7")
    assert (
        "Oda, aged 34, travelled with the company for two days. Died on day 2 (the wolves), in their only fight,"
        " against three foes: the Wolf band. Tam tried to save Oda. Oda was succeeded by Wick."
    ) in posted(duo)


def test_a_cause_is_private_until_it_is_told_and_again_once_it_is_taken_back(duo):
    duo.play(*FIGHT, *SCARRING)
    before = posted(duo), players.look(duo.table)
    assert "fang" not in str(before)
    duo.play("cause Oda public=yes")
    assert "Oda collapsed in round 1 (a fang)" in posted(duo)
    assert players.look(duo.table).news[-1] == "What befell Oda: a fang"
    assert scars_of(duo.table, duo.character("Oda"), True) == [("-1 maximum Mind", "Day 1", "a fang", "Tam")]
    assert "still read: a fang" in duo.play("cause Oda the duke")
    assert "duke" not in posted(duo)
    duo.play("cause Oda public=no")
    assert (posted(duo), players.look(duo.table)) == before


def test_an_older_cause_can_be_told_and_follows_its_entry_through_a_fix(duo):
    duo.play("note first", 'hit Oda 10 "a fall"', "pass", "heal Oda 1", "pass")
    entry = duo.character("Oda").last_fall
    duo.play('hit Oda 1 "the duke"', "pass", f"cause Oda public=yes entry={entry}", "fix 3 note @Tam first")
    assert ("a fall" in posted(duo), "duke" in posted(duo)) == (True, False)
    assert "has no entry" in duo.refused("cause Oda public=yes entry=2")


def test_a_cause_needs_words(duo):
    duo.play("hit Oda 10", "pass")
    assert "No cause is on record" in duo.refused("cause Oda public=yes")
    assert "Say what the cause was" in duo.refused("cause Oda")


def test_what_is_added_the_next_day_joins_the_evening(duo):
    sleep_on_it(duo)
    duo.play(*FIGHT, *SCARRING)
    sleep_on_it(duo)
    duo.play("tell @Oda Keeps the fang.", "cause Oda public=yes")
    assert "joined" not in posted(duo)
    assert all(words in posted(duo) for words in ("round 1 (a fang)", "\n\nAbout Oda: Keeps the fang.\n\n"))
    assert "About Oda: Keeps the fang." in players.look(duo.table).news


def secrets(system):
    spy = f"npc Spy {NPCS[system]} hidden=yes"
    kinds = {
        "hidden NPCs": [spy, f"npc Rat x2 {NPCS[system]} hidden=yes", "hit Spy 1", "tell @Spy Waits.", "kill Spy"],
        "notes": ["note The duke did it.", "note @Oda Is the heir.", "tag Oda cursed"],
        "a private cause": ["cause Tam the duke"],
        "a cause taken back": ["cause Tam the duke public=yes", "cause Tam public=no"],
    }
    if system == "steel-age":
        kinds["a poison before onset"] = ["expose Oda wound-rot"]
    return kinds


@pytest.mark.parametrize(("system", "kind"), [(system, kind) for system in SHEETS for kind in secrets(system)])
def test_the_players_recap_is_the_same_with_and_without_a_secret(system, kind, tmp_path, monkeypatch):
    def recaps(secret):
        monkeypatch.setenv("AFTERMATH_HOME", str(tmp_path / str(len(secret))))
        session = Session.new("Same", system)
        session.play(f"add Oda {SHEETS[system]}", f"add Tam {SHEETS[system]}", "fight", "hit Oda 2", "kill Tam")
        session.play(*secret, "hit Oda 1", "next", "end", "tell It is over.")
        with session.table as table:
            forms = ("chat", "markdown", "html", "json")
            return [recap.export(table, form, True, evening) for form in forms for evening in (False, True)]

    assert recaps(secrets(system)[kind]) == recaps([])


def test_a_true_name_and_an_unseen_saviour_stay_secret(duo):
    duo.play("fix 2 add Tam health=9 toughness=7 healing=2 kits=physician hidden=yes")
    duo.play('npc Duke health=1 toughness=2 alias="The Stranger"', *FIGHT, "kill Duke", *SCARRING)
    assert "stabilized by someone" in posted(duo)
    assert "The Stranger died" in posted(duo)
    assert not re.search("Tam|Duke", recap.export(duo.table, "json", True))


def test_a_chat_holds_no_secret_even_if_not_asked_for_the_players(duo):
    duo.play("note The duke did it.")
    assert "duke" in recap.export(duo.table, "markdown")
    assert recap.export(duo.table, "chat") == recap.export(duo.table, "chat", players=True)


@pytest.mark.parametrize(
    "typed", ["@everyone", "@here", "<@123>", "<#123>", "<!channel>", "**b**", "_i_", "||s||", "`c`", "[a](b)", "&amp;"]
)
def test_nothing_typed_is_live_in_a_chat(duo, typed):
    duo.play(f"add {quote('A ' + typed)} health=5 toughness=5", f"tell So {typed}")
    assert typed not in posted(duo)


@pytest.mark.parametrize("link", ["https://x.org/~gm/_map_/@ford?a=1&b_=2#c", "www.x.org/a_b_", "gm_1@x.org"])
def test_a_link_stays_whole_in_a_chat_and_pings_nobody(duo, link):
    duo.play(f"tell See {link}, _now_. https://x.org/@everyone <{link}|this>")
    assert f"See {link}, ˍnowˍ. https://x.org/%40everyone ‹{link}∣this>" in posted(duo)


def test_a_chat_has_no_entities(duo):
    duo.play("tell Salt & <pepper>, Oda's", "tell # Loud")
    assert "\nSalt & <pepper>, Oda's\n" in posted(duo)
    assert "\n#" not in posted(duo)


def test_a_long_chat_is_cut_between_paragraphs(duo):
    lines = [f"Line {number} " + "😀 word " * 20 + "ends." for number in range(30)]
    duo.play(*(f"tell {line}" for line in lines))
    parts = chat.parts(recap.recap(duo.table, True, True))
    assert len(parts) > 2
    assert all(len(part.encode("utf-16-le")) <= 2 * chat.LONGEST for part in parts)
    assert all(any(line in part for part in parts) for line in lines)


def test_the_page_and_the_json_have_the_lifeline(duo):
    duo.play(*FIGHT, *SCARRING)
    assert recap.export(duo.table, "html", True).count('<circle class="collapse"') == 1
    oda = json.loads(recap.export(duo.table, "json", True))["chapters"][1]["parts"][0]
    assert [point["level"] for point in oda["lifeline"]["points"]] == [10, 0, 2]


@pytest.mark.parametrize("name", ["Wolf", "Goblins", "Ox", "Knight of Ash", "{count}"])
def test_a_group_is_counted_with_its_name_as_typed(name):
    band = [f"{name} {number}" for number in (1, 2, 4)]
    assert banded(["Grell", *band]) == f"Grell and the {name} band"
    assert banded(band, band) == f"all three of the {name} band"
    assert banded(band[:2], band) == f"two of the {name} band"
    assert banded(band[:2], band[:2]) == f"{name} 1 and {name} 2"


def test_the_lifeline_follows_undo_fix_and_strike(duo):
    def points():
        return [point[1:] for point in lifeline(duo.table, duo.character("Oda")).points]

    duo.play("hit Oda 3", "hit Oda 7", "pass")
    assert points() == [(10, 10, False), (7, 10, False), (0, 10, True)]
    duo.play(f"strike {duo.character('Oda').last_fall}")
    assert points()[-1] == (0, 10, False)
    duo.play("undo 3")
    assert points() == [(10, 10, False), (7, 10, False)]
    duo.play("fix 3 hit Oda 4")
    assert points() == [(10, 10, False), (6, 10, False)]
    duo.play("branch 1")
    warm = points()
    duo.reopen()
    assert points() == warm


def test_a_long_lifeline_keeps_its_collapse_its_low_and_its_change_of_cap(duo):
    scratches = ["hit Oda 1", "heal Oda 1"] * 50
    duo.table.run([*scratches, "hit Oda 10", "pass", "heal Oda 10", "fail", "5", *scratches])
    duo.table.run(["hit Oda 7", "heal Oda 7", *scratches])
    life = lifeline(duo.table, duo.character("Oda"))
    assert len(life.points) <= 120
    assert {(0, 10, True), (9, 9, False), (2, 9, False)} <= {point[1:] for point in life.points}
    assert life.caps == ["Health cap 10 → 9"]


def test_healing_is_one_point_however_the_days_were_split(start):
    lines = []
    for days in (["days 4"], ["days 1", "note Secret.", "days 3"]):
        rules = "rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1"
        session = start("steel-age", rules, "add Oda health=20 toughness=8", "hit Oda 9", *days)
        lines.append(lifeline(session.table, session.character("Oda")))
    assert lines[0] == lines[1]
    assert len(lines[0].points) == 3


def test_the_lifeline_of_the_dead_ends_on_the_day_they_died(start):
    rules = "rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1"
    session = start("steel-age", rules, "add Oda health=20 toughness=8", "hit Oda 9", "days 2", "kill Oda", "days 5")
    assert lifeline(session.table, session.character("Oda")).points[-1].when == "Day 3"


def test_a_tribute_that_opens_with_the_name_is_not_headed_by_it_again(duo):
    duo.play("add wick health=10 toughness=8", "kill wick")
    assert "memorial\nwick joined the company" in posted(duo).casefold()
