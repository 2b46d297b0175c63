"""What the engine keeps for every game: recurring timers, guards, kinds, holdings and helpers."""

from dataclasses import replace

import pytest

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import Arg, Option
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.time.timers import Recurring, Timer
from aftermath.language.recorded import Line
from aftermath.store.faults import Fault


class Ache(Recurring):
    """Costs 1 Health for every so many hours as they have Fatigue."""

    kind = "ache"

    @classmethod
    def wanted(cls, play, owner):
        return [cls.after(play, 60 * owner.fatigue)] if owner.fatigue else []

    def fire(self, play, owner):
        owner.health -= 1


@pytest.fixture
def aching(duo, monkeypatch):
    monkeypatch.setattr(duo.table.game, "recurring", [Ache])
    monkeypatch.setitem(duo.table.game.kinds, ("timer", "ache"), Ache)
    return duo


def test_a_recurring_timer_starts_repeats_and_stops_with_the_state(aching):
    aching.play("fatigue Oda 2", "wait 7h")
    assert (aching["Oda"]["health"], aching["Tam"]["health"]) == (7, 9)
    aching.play("set Oda fatigue=0")
    assert aching.character("Oda").timers == []


@pytest.mark.parametrize(("hours", "due"), [(5, 300), (1, 120)])
def test_time_already_run_counts_toward_a_changed_period(aching, hours, due):
    aching.play("fatigue Oda 3", "wait 2h")
    health = aching["Oda"]["health"]
    aching.play(f"set Oda fatigue={hours}")
    overdue = health - aching["Oda"]["health"]
    assert aching.character("Oda").timers[0].due - 60 * hours * overdue == due


def test_a_recurring_timer_comes_back_with_the_spared(aching):
    aching.play("fatigue Oda 1", "kill Oda", "spare Oda", "wait 1h")
    assert aching["Oda"]["health"] == 9


def test_a_kind_that_could_never_be_loaded_is_not_saved(duo):
    class Stray(Timer):
        kind = "stray"

    with pytest.raises(Fault):
        duo.table.act("stray", lambda play: play[1].timers.append(Stray(due=5)), Line(do="note"))
    duo.reopen()
    assert duo.character("Oda").timers == []


def test_a_guard_runs_before_its_command(duo, monkeypatch):
    def guard(play, given):
        raise Refusal(f"Not {given['amount']}.")

    commands = duo.table.game.commands
    monkeypatch.setitem(commands, "heal", replace(commands["heal"], guard=guard))
    assert duo.refused("heal Oda 2 + 1") == "Not 3."


TAGS = Holdings("tag", lambda play, owner: owner.tags, lambda tag: tag.text, "Put one on.")


@pytest.fixture
def tagged(duo):
    duo.play('tag Oda "left arm"', 'tag Oda "left leg"', "tag Oda deaf")
    return duo.table.view, duo.character("Oda")


@pytest.mark.parametrize(
    ("text", "found"), [("2", "left leg"), ("de", "deaf"), ("LEG", "left leg"), (None, "left arm")]
)
def test_a_thing_is_picked_by_number_or_by_any_word(tagged, text, found):
    assert TAGS.pick(*tagged, text).text == found


@pytest.mark.parametrize(("text", "why"), [("left", "could be 1 left arm or 2 left leg"), ("4", "has no tag 4")])
def test_a_doubtful_pick_is_refused_with_the_numbers(tagged, text, why):
    with pytest.raises(Refusal, match=why):
        TAGS.pick(*tagged, text)


def test_an_optional_thing_is_asked_for_only_where_several_fit(tagged):
    view, oda = tagged
    assert TAGS.argument(Option, "tag", "Which", lambda tags: tags[2:]).offer(view, {"who": oda}) is None
    assert TAGS.argument(Arg, "tag", "Which", lambda tags: tags[2:]).offer(view, {"who": oda}).default == "3"


def test_helpers_are_able_and_free_with_the_best_odds_first(duo):
    duo.play(
        "add Isa health=9 toughness=9 healing=5", "add Wick health=9 toughness=9 healing=2", "wither Isa X", "6 6", "3"
    )
    view = duo.table.view

    def attempt(healer):
        return Check("", Dice(2, 6), (Term("CM", 10),), (Term("Healing", healer.healing),))

    found = aid.candidates(view, attempt, [duo.character("Tam")], themselves=True)
    assert [each.name for each in found] == ["Wick", "Tam", "Oda"]


def test_a_setting_of_the_engine_is_only_in_the_games_that_obey_it(start):
    assert start("praxis").refused("rule npc-at-zero=dead")
    assert "is now dead" in start("steel-age").play("rule npc-at-zero=dead")


def test_a_setting_typed_with_a_space_says_how_to_join_it(duo):
    assert "Type npc-dice= and the value" in duo.refused("rule npc-dice ask")


def test_reading_someone_who_has_left_the_table_changes_nothing_that_is_saved(duo):
    duo.play("fight", "npc Zed health=5 toughness=9", "remove Zed")
    duo.table.view[3]
    duo.table.submit("next")
    assert not duo.character("Zed").familiar
