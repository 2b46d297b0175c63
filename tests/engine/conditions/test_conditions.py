import re
from fractions import Fraction
from random import Random

import pytest

from aftermath import rules
from aftermath.engine.conditions import damage_to_come
from aftermath.engine.conditions.condition import Condition
from aftermath.engine.conditions.definitions import OwnConditions
from aftermath.engine.declare.pieces import plain
from aftermath.engine.time import forecasts
from aftermath.language.recorded import Line
from aftermath.reports import card, overview, players, road
from aftermath.rules.steel_age import rescue
from aftermath.store import paths
from tests.sheets import typed_fields

EVERY_GAME = pytest.mark.parametrize("system", rules.SYSTEMS)


def write(text, system="steel-age"):
    paths.prepared_folder(system).mkdir(parents=True, exist_ok=True)
    (paths.prepared_folder(system) / "conditions.toml").write_text(text, encoding="utf-8")


def seen(session):
    return "\n".join(players.as_text(players.look(session.table)))


def sheet(session, name):
    return session.table.view.rules.sheet(session.character(name))


@EVERY_GAME
@pytest.mark.parametrize("amount", [1, 60])
def test_a_tick_is_the_games_own_hit(start, system, amount):
    lines = f"add Oda {typed_fields(system)}", f"condition Burning damage={amount} for=1r", "fight"
    ticked, typed = start(system, *lines), start(system, *lines)
    ticked.play("tag Oda BURNING", "next")
    typed.play("next", f"hit Oda {amount} Burning")
    assert sheet(ticked, "Oda") == sheet(typed, "Oda")
    assert ticked["Oda"] == typed["Oda"]
    assert [item["text"] for item in ticked.owed] == [item["text"] for item in typed.owed]


@pytest.mark.parametrize("seed", range(8))
def test_each_tick_falls_once_a_round_by_turn_or_by_next(start, seed):
    random, names = Random(seed), ["Oda", "Tam", "Wren"]
    session = start("steel-age", *(f"add {name} health=900 toughness=90" for name in names), "condition acid damage=1")
    session.play("fight", "tag all acid", *(f"initiative {name} {random.randint(1, 3)}" for name in names))
    for _ in range(40):
        who = random.choice(names)
        session.attempt(
            random.choice(["turn", "turn", "next", "next 2", "delay", f"turn {who}", f"tag {who} ACID", "npc Rat"])
        )
        assert {session[name]["health"] for name in names} == {901 - session.status["round"]}


@pytest.mark.parametrize(
    ("system", "more"), [("praxis", ""), ("heroes-bane", ""), ("iron-and-myth", "armor=5")], ids=str
)
def test_it_does_not_hold_the_table_on_someone_it_cannot_harm(start, system, more):
    acid = "condition acid damage=5" + " armor=yes" * bool(more)
    session = start(system, f"add Oda {typed_fields(system)} {more}", acid)
    session.play("tag Oda acid")
    session.attempt("next 50")
    assert (session.status["mode"], session["Oda"]["tags"]) == ("free", ["acid"])
    session.play("wait 1h")
    assert session["Oda"]["tags"] == []


def test_it_holds_the_table_until_its_last_tick(duo):
    duo.play("condition acid damage=1 for=5r save=2d6 need=12", "tag Oda acid 2r")
    assert "acid" in duo.refused("wait 1h")
    duo.play("next", "11", "next")
    assert (duo["Oda"]["health"], duo.status["mode"], duo.owed) == (8, "free", [])


def test_by_the_hour_it_is_a_timer_that_freezes_out_of_play(duo):
    duo.play("condition rot damage=1 every=1h for=3h", "tag Oda rot", "wait 90m", "tag Oda rot 90m")
    assert "Oda, rot 1" in [due.what for due in overview.due_later(duo.table.view, 5)]
    assert "!" in [sign.letter for sign in road.ahead(duo.table.view, duo.character("Oda"), 3).days[0].signs]
    duo.play("remove Oda", "wait 2h", "recall Oda")
    assert duo["Oda"]["health"] == 9
    duo.play("send Oda Mill", "wait 3h")
    assert (duo["Oda"]["health"], duo["Oda"]["tags"]) == (7, [])


def test_time_pauses_when_it_brings_someone_to_zero(start):
    session = start("praxis", f"add Oda {typed_fields('praxis')}", "condition rot damage=99 every=hour", "tag Oda rot")
    session.play("wait 5h")
    assert session.status["paused"]


def test_it_ends_with_death_and_with_time_away(duo):
    duo.play("condition acid damage=1", "tag party acid", "kill Tam", "spare Tam", "remove Oda", "wait 1h")
    assert "acid ended while they were away" in duo.play("recall Oda")
    assert (duo["Oda"]["tags"], duo["Tam"]["tags"], duo.status["mode"]) == ([], [], "free")


def test_the_tracker_saves_for_npcs_and_they_can_be_left(duo):
    duo.play("npc Rat health=50 toughness=5", "condition acid damage=1d4 save=9d6 need=54", "fight", "tag Rat acid")
    assert "It goes on" in duo.play("next")
    duo.play("end npcs=leave")
    assert (duo["Rat"]["status"], duo.status["mode"]) == ("removed", "free")


def test_a_running_one_keeps_its_definition(duo):
    write("[Acid]\ndamage = 2\n")
    duo.play("tag Oda acid")
    write("[Acid\n")
    duo.reopen()
    duo.play("next")
    assert duo["Oda"]["health"] == 8
    assert "only a label" in duo.play("tag Tam acid")


def test_a_kept_one_is_in_the_next_campaign(duo, start):
    duo.play('condition "marsh rot" damage=1d4+1 every=90m for="1d4+2 hours" save=d20 need=15 public=yes keep=yes')
    listed = start().play("prepared")
    assert "marsh rot: 1d4+1 damage every 1h30m, for 1d4+2 hours, ended by 15 or more on 1d20, seen" in listed


def test_each_mistake_in_the_file_is_named(duo):
    write('[acid]\ndamge = 2\nevery = "often"\n')
    for told in (duo.play("prepared"), duo.refused("tag Oda acid")):
        assert "Did you mean damage?" in told
        assert "often won't do" in told


@pytest.mark.parametrize(
    "parts", ["save=2d6", "need=8", "save=2d6 need=13", "damage=1 for=1h", "damage=1 every=1h for=3r", "damage=-1"]
)
def test_one_that_could_not_run_is_refused(duo, parts):
    assert duo.refused(f"condition acid {parts}")


def test_a_save_that_no_roll_can_pass_is_refused_in_the_file_too(duo):
    write('[acid]\nsave = "1d6"\nneed = 7\n')
    for told in (duo.play("prepared"), duo.refused("tag Oda acid")):
        assert "No roll of 1d6 can make 7" in told


def test_a_campaign_that_holds_such_a_save_plays_on(duo):
    def save_as_it_was(play):
        play.shared(OwnConditions).defined["acid"] = Condition(name="acid", damage="1", save="1d6", need=7)

    duo.table.act("As it was saved", save_as_it_was, Line(do="import"))
    duo.reopen()
    duo.play("tag Oda acid", "next")
    assert "It goes on" in duo.play("6")


@pytest.mark.parametrize(("part", "health"), [("", 10), ("armor=no", 10), ("armor=yes", 16)])
@pytest.mark.parametrize("system", ["iron-and-myth", "praxis"])
def test_armor_comes_off_a_tick_only_if_the_condition_says_so(start, system, part, health):
    fields = "health=20 fortitude=6" if system == "praxis" else "str=10 agi=10 con=10 lor=10 pre=10"
    session = start(system, f"add Oda {fields} armor=3")
    session.play(f"condition acid damage=5 for=2r keep=yes {part}", "tag Oda acid")
    [acid] = damage_to_come.by_the_round(session.table.view, session.character("Oda"))
    assert acid.ticks * acid.least == 20 - health
    session.play("next 2")
    assert session["Oda"]["health"] == health
    assert ("less armor" in start(system).play("prepared")) is (health == 16)


def test_the_players_see_only_a_public_one(duo):
    before = seen(duo)
    duo.play("condition curse damage=1 save=2d6 need=8", "tag Oda curse")
    assert seen(duo) == before
    duo.play("next")
    assert not any(word in seen(duo) for word in ("curse", "Round", "Roll now"))
    duo.play("pass", "condition acid damage=1 save=2d6 need=8 public=yes", "tag Oda acid", "next")
    assert all(words in seen(duo) for words in ("Hazard Round", "Roll now: Oda: Save to end acid", "  Oda: acid"))
    duo.play("pass")
    assert "Oda: acid ends" in seen(duo)


def test_the_round_clock_warns_of_a_tick_that_may_drop_someone(duo):
    duo.play("condition acid damage=1d8+1", "tag party acid")
    spans = [overview.upcoming(duo.table.view, duo.character(name)) for name in ("Oda", "Tam")]
    assert spans == [[("acid 1d8+1", "warn")], [("acid 1d8+1", "danger")]]


def test_the_odds_of_a_formula_are_exact():
    assert dict(damage_to_come.odds("1d4-2")) == {0: Fraction(1, 2), 1: Fraction(1, 4), 2: Fraction(1, 4)}


def test_the_chance_to_save_counts_each_trauma_check_and_the_lost_attempts(duo):
    duo.play("set Oda health=0 fatigue=4")
    unburnt = rescue.chance_to_save(duo.table.view, duo.character("Oda"))
    duo.play("set Oda fatigue=2", "condition acid damage=1", "tag Oda acid 2r")
    assert rescue.chance_to_save(duo.table.view, duo.character("Oda")) == unburnt * Fraction(21, 36) ** 2
    duo.play("tag Oda acid")
    assert rescue.chance_to_save(duo.table.view, duo.character("Oda")) == 0


def test_a_tick_that_must_kill_leaves_one_round(duo):
    duo.play("set Oda health=0", "condition acid damage=7", "tag Oda acid")
    assert duo["Oda"]["rounds_left"] == 1
    assert "BLEEDING 8 rounds" in seen(duo)


@pytest.mark.parametrize("every", ["every=12h for=3d", "for=2r"])
def test_the_recovery_forecast_counts_the_ticks_to_come(duo, every):
    duo.play(f"condition rot damage=1 {every}", "hit Oda 2", "tag Oda rot")
    duo.attempt("next 2")
    levels = forecasts.of(duo.table.view, duo.character("Oda")).levels
    duo.play("wait 959m")
    for day in range(1, 15):
        assert (duo.status["day"], duo["Oda"]["health"]) == (day, levels[day])
        duo.play("wait 1d")
    assert duo["Oda"]["health"] == 10


def test_no_day_of_recovery_is_promised_while_one_has_no_end(duo):
    duo.play("condition rot damage=1 every=1d", "hit Oda 2", "tag party rot")
    assert forecasts.of(duo.table.view, duo.character("Oda")).full is None
    assert overview.needs(duo.table.view, duo.character("Tam")).text == "an end to rot"


def test_by_keys(duo):
    duo.press("Oda", "condition", "acid", "1d4", "", "3r", "2d6", "8", "", "")
    duo.press("Oda", "tag", "1", "")
    assert duo.character("Oda").tags[0].rounds == 3


@pytest.mark.parametrize("damage", ["30", "1d4+30"])
@pytest.mark.parametrize("key", ["n", "."])
def test_a_key_whose_tick_must_kill_waits_for_enter(duo, show, key, damage):
    duo.play(f"condition acid damage={damage}", "fight", "initiative Oda 5", "tag Oda acid")
    if key == ".":
        duo.play("remove Tam")
    screen = show(duo)
    screen.type(key)
    assert screen["Oda"].status == "active"
    screen.type("<enter>")
    assert screen["Oda"].status == "dead"


def test_a_fix_keeps_the_dice_of_each_tick(duo):
    duo.play("set Oda health=90/90", "condition acid damage=3d6", "hit Oda 1")
    step = duo.status["step"]
    duo.play("tag Oda acid", "next 3")
    health = duo["Oda"]["health"]
    duo.play(f"fix {step} hit Oda 2")
    assert duo["Oda"]["health"] == health - 1


def test_praxis_counts_it_in_the_rounds_until_they_are_down(start):
    session = start("praxis", f"add Oda {typed_fields('praxis')}", "set Oda health=7/10", "condition acid damage=2")
    session.play("tag Oda acid")
    assert "Down within 4 rounds" in session.details("Oda")
    assert "down in" not in seen(session)


@pytest.mark.parametrize(
    ("mending", "rounds"), [("heal=1", 6), ("2r heal=2", 5), ("heal=9 for=1r", 4), ("heal=2", None), ("heal=5", None)]
)
def test_praxis_counts_healing_and_they_go_down_in_the_round_foretold(start, mending, rounds):
    session = start("praxis", f"add Oda {typed_fields('praxis')}", "set Oda health=6/8", "fight")
    session.play("tag Oda acid damage=2", f"tag Oda mending {mending}")
    details = session.details("Oda")
    assert f"Down within {rounds} rounds" in details if rounds else "Down within" not in details
    for count in range(1, (rounds or 9) + 1):
        session.play("next")
        assert (session["Oda"]["health"] == 0) == (count == rounds)


@pytest.mark.parametrize(
    ("lines", "left", "chance", "status"),
    [
        (["tag Oda mending heal=2"], None, 1, "active"),
        (["tag Oda mending heal=2", "set Oda fatigue=7"], 1, 0, "dead"),
        (["tag Oda mending heal=9", "tag Oda acid damage=7"], None, None, "active"),
        (["tag Oda mending heal=1", "tag Oda acid damage=9"], 1, None, "dead"),
    ],
)
def test_the_outlook_of_someone_bleeding_out_counts_healing(duo, lines, left, chance, status):
    duo.play("set Oda health=0", *lines)
    assert (duo["Oda"]["rounds_left"], rescue.chance_to_save(duo.table.view, duo.character("Oda"))) == (left, chance)
    assert "Bleeding Out: " in duo.details("Oda")
    assert re.search(r"BLEEDING \d round", seen(duo))
    duo.play("next")
    assert duo.character("Oda").status == status


def test_a_tick_is_not_grave_if_healing_comes_first(duo):
    duo.play("set Oda health=2", "tag Oda acid damage=3", "tag Oda mending heal=2")
    assert ("acid 3", "warn") in overview.upcoming(duo.table.view, duo.character("Oda"))


def test_armor_in_a_game_with_none_and_a_pace_among_the_dice_are_refused(duo):
    assert "has no armor" in duo.refused("tag Oda burning damage=2 armor=yes")
    write("[acid]\ndamage = 2\narmor = true")
    assert "has no armor" in duo.refused("tag Oda acid")
    assert "dice such as 1d6. It comes each round" in duo.refused("tag Oda burning damage=1d6/round")
    assert "or only dice" in duo.refused("hit Oda 1d6/round")


@EVERY_GAME
@pytest.mark.parametrize("blow", [1, 5])
def test_a_healing_tick_is_the_games_own_heal(start, system, blow):
    lines = f"add Oda {typed_fields(system)}", "condition mending heal=2 for=1r", "fight", f"hit Oda {blow}"
    ticked, typed = start(system, *lines), start(system, *lines)
    assert "(mending)" in ticked.play("tag Oda mending", "next")
    typed.play("next", "heal Oda 2")
    assert sheet(ticked, "Oda") == sheet(typed, "Oda")
    assert "mending" not in seen(ticked)


def test_healing_by_the_clock_is_foreseen_and_stops_at_the_maximum(duo):
    duo.play("condition salve heal=2 every=1h for=3h keep=yes", "hit Oda 5", "tag Oda salve", "wait 2h")
    assert duo["Oda"]["health"] == 9
    assert forecasts.of(duo.table.view, duo.character("Oda")).full == 1
    assert "Oda heals 1: Health 9 → 10 (salve)" in duo.play("wait 2h")
    assert "heals 2 every 1h" in duo.play("prepared")


def test_healing_by_the_round_keeps_nobody_in_rounds_and_is_done_once_the_clock_moves(duo):
    duo.play("condition regeneration heal=1", "tag Oda regeneration", "fight", "hit Oda 8", "next", "end")
    assert (duo["Oda"]["health"], duo.table.view.mode) == (3, "free")
    duo.play("wait 1m")
    assert (duo["Oda"]["health"], [tag.text for tag in duo.character("Oda").tags]) == (10, ["regeneration"])


def test_putting_on_a_label_offers_to_define_it_and_asks_nothing_more_otherwise(duo):
    assert duo.press("Oda", "tag", "prone", "") == "tag Oda prone"
    duo.press("Oda", "tag", "on fire", "1", "2", "", "3r", "", "", "")
    assert duo.press("Tam", "tag", "on fire", "") == 'tag Tam "on fire"'
    duo.play("tag Tam acid 1r damage=1", "tag Tam Acid 1r public=yes", "next")
    assert (duo["Oda"]["health"], duo["Tam"]["health"], duo["Tam"]["tags"]) == (8, 6, ["on fire"])


def test_a_game_can_supply_conditions_with_reminders(duo, monkeypatch):
    monkeypatch.setattr(duo.table.game.rules, "conditions", (Condition(name="Prone", reminder="Crawls."),))
    assert duo.press("Oda", "tag", "1", "") == "tag Oda Prone"
    assert "Prone: Crawls" in duo.log[-1]
    assert "Prone: Crawls." in [plain(line.pieces) for line in card.of(duo.table.view, duo.character("Oda"))]
    duo.play("condition prone damage=1", "tag Tam prone", "next")
    assert duo["Tam"]["health"] == 8


@pytest.mark.parametrize("lines", [("wait 1h",), ("fight", "next", "end", "wait 1h"), ("fight", "next 5")])
def test_healing_for_some_rounds_has_every_tick_however_time_passes(duo, lines):
    duo.play("set Oda health=20/30", "tag Oda potion heal=2 for=3r", *lines)
    assert (duo["Oda"]["health"], duo["Oda"]["tags"]) == (26, [])
