"""The news, the TV, a recap and a memorial say only what is so."""

import pytest

from aftermath.reports import card, overview, players, recap
from tests.reports.test_story import posted
from tests.reports.test_two_evenings import NPCS, SHEETS, each_game, gathered, play, story


def memorial(session):
    return posted(session).partition("MEMORIAL\n")[2]


@pytest.mark.parametrize(
    ("system", "fall", "told"),
    [
        ("srd-5", "hit Ann 10 wolfbite public=yes", "Went down (wolfbite), and died"),
        ("praxis", "hit Ann 10 wolfbite public=yes", "Went down (wolfbite), and died"),
        ("steel-age", "hit Ann 10 wolfbite public=yes; pass", "Collapsed (wolfbite), and died"),
    ],
)
def test_the_cause_of_a_fall_is_not_given_as_the_cause_of_death(start, system, fall, told):
    session = gathered(start, system)
    play(session, f"{fall}; kill Ann secretbite")
    assert told in memorial(session)
    play(session, "cause Ann a second bite public=yes")
    assert "Died that same day (a second bite)." in memorial(session)


def test_a_public_cause_stays_with_its_own_blow(start):
    session = gathered(start, "srd-5")
    play(session, "fight; hit Ann 10 secretbite; hit Ann 1 a spear public=yes; heal Ann 3")
    assert "Ann went down in round 1, was hit while down (a spear) and got back on their feet." in posted(session)


def test_one_blow_is_told_once_and_a_whole_band_as_all_of_it(start):
    session = gathered(start, "srd-5")
    play(session, "fight; hit Ann 10 knockout=yes; roll; hit Grell 11; kill goblins1,goblins2,goblins3")
    assert "Ann was knocked out in round 1. Grell died. All three of the Goblins band died." in posted(session)


def test_venom_is_no_illness(duo):
    play(duo, "fight; expose Oda serpent-venom; fail")
    assert story(duo)[-1].endswith("Oda was poisoned.")


@pytest.mark.parametrize(("drink", "told"), [("", True), ("camp Ann water=9d; ", False)])
def test_a_death_by_thirst_says_so(start, drink, told):
    session = gathered(start, "praxis")
    play(session, f"camp Ann water=none; wait 2d; ...; {drink}kill Ann")
    ending = "after going without water"
    assert (ending in story(session)[-1], ending in memorial(session)) == (told, told)


def test_another_pool_counts_in_how_they_are(start):
    session = gathered(start, "cairn")
    session.play("set Ann str=2/10")
    assert "Ann is not at full strength (STR 2/10); Bo and Cy are at full HP." in posted(session)


def test_a_mark_that_has_mended_is_no_lasting_harm(start):
    session = gathered(start, "cairn")
    play(session, "hit Ann 4; 3; evening")
    assert "• Broken Limb" in posted(session)
    play(session, "rest week; ...")
    assert "• Broken Limb" not in posted(session)


def test_the_news_has_an_injury_as_corrected_and_not_once_erased(start):
    session = gathered(start, "heroes-bane")
    play(session, "injure Ann 9 part=head type=blunt; amend Ann severity=1")
    assert players.look(session.table).news[-1] == "Ann takes a Minor injury"
    play(session, "amend Ann erase=yes")
    assert "injury" not in str(players.look(session.table).news)


def test_the_news_says_a_thing_once_and_calls_no_fright_a_hurt(start):
    session = gathered(start, "heroes-bane")
    play(session, "hit Ann 1; hit Ann 2; shake Bo 1")
    assert players.look(session.table).news[-3:] == ["Cy joins the story", "Ann is hurt", "Bo loses some Morale"]


def test_a_hero_shares_no_sentence_with_a_foe(start):
    session = gathered(start, "praxis")
    play(session, "fight; kill Ann; next; kill Bo,Grell")
    assert "Bo and Grell" not in posted(session)


def test_a_patient_sees_an_npc_healers_roll_without_its_odds(start):
    session = gathered(start, "heroes-bane")
    play(session, "rule npc-dice=ask; set Anselm hidden=no; injure Ann 5 part=legs type=cutting; tend Ann by=Anselm")
    assert players.look(session.table).rolls == [("Anselm: Stabilize for Ann.", "", "Ann")]
    session.play("set Anselm hidden=yes")
    assert players.look(session.table).rolls == []


@each_game
def test_a_foe_from_last_week_is_off_the_tv_until_something_befalls_them(start, system):
    session = start(system, f"add Ann {SHEETS[system]}", f"npc Rat {NPCS[system]}")

    def others():
        return [name for name, _ in players.look(session.table).others]

    play(session, f"fight; end; wait 7d; ...; npc Ox {NPCS[system]}; fight")
    assert others() == ["Ox"]
    play(session, "end; fight; hit Rat 1")
    assert others() == ["Rat", "Ox"]


@each_game
def test_the_dead_have_no_numbers(start, system):
    session = start(system, f"add Ann {SHEETS[system]}", "kill Ann")
    assert {cell.text for cell in players.look(session.table).party[0].cells} == {""}


def test_a_question_on_the_tv_has_no_full_stop(start):
    session = start("srd-5", "add Ada health=17/24 hit-dice=3 hit-die=8", "rest short")
    assert players.look(session.table).rolls[0].text.endswith("HP?")


def test_the_unconscious_are_said_to_be_seen(start):
    assert "seen by the players" in gathered(start, "srd-5").play("tag Bo unconscious")


def test_undo_and_last_time_go_by_an_evening_that_was_ended(duo):
    duo.play("hit Oda 1", "evening", "postscript Late.")
    assert duo.table.evening_is_over()
    duo.play("hit Tam 1")
    assert ["earlier evening" in duo.play("undo") for _ in range(4)] == [False, False, True, True]
    duo.play("hit Tam 2")
    assert "earlier evening" not in duo.play("undo")


def news(session):
    return players.look(session.table).news


@each_game
@pytest.mark.parametrize(
    "lines", ["set goblins* side=captive", "set goblins1 side=neutral; set goblins2,goblins3 side=neutral"]
)
def test_a_whole_band_that_yields_unhurt_were_all_foes(start, system, lines):
    session = gathered(start, system)
    play(session, f"fight; {lines}; end")
    assert "against four foes" in posted(session)
    assert "All three of the Goblins band stopped fighting." in posted(session)
    assert "Goblins 3 stops fighting" in news(session)


@pytest.mark.parametrize(("lines", "fought"), [("", False), ("hit Oda 1; ", True), ("next; ", True)])
def test_a_lone_foe_yields_only_once_the_fight_is_under_way(duo, lines, fought):
    play(duo, f"npc Orlo health=9 toughness=8; fight; {lines}set Orlo side=neutral; end")
    assert ("against one foe: Orlo. Orlo stopped fighting." in posted(duo), "Orlo" in posted(duo)) == (fought, fought)


def test_nobody_learns_that_a_hidden_foe_has_yielded(duo):
    play(duo, "npc Orlo health=9 toughness=8; fight; hit Orlo 1; set Orlo hidden=yes")
    before = posted(duo), news(duo)
    duo.play("set Orlo side=neutral")
    assert (posted(duo), news(duo)) == before


def test_a_blow_that_kills_the_fallen_is_the_cause_of_death(duo):
    play(duo, "fight; hit Oda 10 a wolf public=yes; pass; hit Oda 9 an arrow public=yes; end")
    assert "Oda collapsed in round 1 (a wolf) and was hit while down (an arrow). Oda died." in posted(duo)
    assert "Died that same day (an arrow)" in memorial(duo)
    assert news(duo)[-4:-1] == ["Oda collapses: a wolf", "Oda is hit while down: an arrow", "Oda dies"]
    duo.play("cause Oda public=no")
    assert "arrow" not in posted(duo) + "".join(news(duo))


def test_a_private_killing_blow_leaves_the_public_fall_as_it_was(duo):
    play(duo, "fight; hit Oda 10 a wolf public=yes; pass; hit Oda 9 an arrow; end")
    assert "arrow" not in posted(duo) + "".join(news(duo))
    assert "Collapsed (a wolf), and died" in memorial(duo)
    assert "the cause: an arrow" in duo.play("cause Oda public=yes")


def test_the_news_has_one_line_for_a_blow_that_kills_outright(start):
    session = gathered(start, "srd-5")
    play(session, "fight; hit Ann 99")
    assert news(session)[-2:] == ["A fight begins", "Ann dies"]


@each_game
def test_a_death_elsewhere_is_no_part_of_the_fight(start, system):
    session = gathered(start, system)
    play(session, "send Bo the inn; fight; kill Bo; end")
    assert story(session)[-1] == "Bo died."
    assert "fight" not in memorial(session)


@each_game
def test_food_that_runs_out_is_told(start, system):
    session = gathered(start, system)
    play(session, "camp party food=2d; wait 3d")
    assert "Ann, Bo and Cy ran out of food on day 3." in posted(session)


@each_game
def test_a_successor_takes_the_row_of_the_dead(start, system):
    session = gathered(start, system)
    play(session, f"kill Ann; add Di {SHEETS[system]}; successor Ann Di")
    assert [each.name for each in players.look(session.table).party] == ["Bo", "Cy", "Di"]


def test_each_gangrene_keeps_its_own_name(start):
    session = start("praxis", "add Maren health=40 fortitude=4")
    play(session, "weather -12; wait 2d; fail; pass; 9; wait 1d; pass; 4; treat Maren; fail")
    play(session, "penalize Maren 2 penalty=-2; mend Maren 1")
    assert news(session)[-2:] == [
        "Maren suffers gangrene of the left ear",
        "Maren recovers from gangrene of the right hand fingers",
    ]


def test_an_injury_named_in_public_heals_by_that_name(start):
    session = gathered(start, "praxis")
    play(session, "injure Ann broken arm public=yes; injure Ann cracked skull; evening; mend Ann 1; mend Ann 1")
    assert news(session)[-2:] == [
        "Ann recovers from a lasting injury: broken arm",
        "Ann recovers from a lasting injury",
    ]


def test_the_players_read_a_rules_cause_of_a_fall(start):
    session = gathered(start, "praxis")
    play(session, "fall Ann 40; ...")
    assert "Ann went down (a fall)" in posted(session)


@pytest.mark.parametrize("end", ["kill Ann hanged", "hit Ann 99; kill Ann"])
def test_hunger_that_did_no_harm_is_not_how_they_died(start, end):
    session = gathered(start, "praxis")
    play(session, f"rations Ann food=none; wait 9d; fail; {end}")
    assert "went hungry" in posted(session)
    assert "after going hungry" not in posted(session)


def test_the_spared_do_not_fall_a_second_time(start):
    session = gathered(start, "srd-5")
    play(session, "hit Bo 99; wait 1d; spare Bo; heal Bo 5")
    assert "lived after all on day 2 and got back on their feet" in posted(session)


def test_hunger_and_thirst_are_both_named_and_the_last_level_is_near_death(start):
    session = gathered(start, "srd-5")
    play(session, "camp Ann food=none water=none; wait 3d")
    assert "Ann is in a bad way (exhaustion 5, near death" in posted(session)
    play(session, "wait 2d; resume")
    assert "(hunger and thirst)" in memorial(session)


def test_paralysis_and_its_end_are_told_with_their_cause(start):
    session = gathered(start, "cairn")
    play(session, "harm Ann dex 10 venom public=yes; rest week")
    assert "Ann was paralysed (venom). Ann could move again on day 8." in posted(session)


def test_a_public_madness_passes_in_public_and_a_private_one_unseen(start):
    session = gathered(start, "heroes-bane")
    play(session, "madness Ann trauma dogs public=yes; madness Bo trauma cats; wait 4d")
    assert "Ann suffered a trauma (dogs) and recovered from a trauma on day 4. In all" in posted(session)


def test_training_names_its_skill(start):
    session = gathered(start, "heroes-bane")
    play(session, "train Ann surgery; wait 7d; pass")
    assert "Ann completed their training in Surgery" in posted(session)


def test_a_last_stand_comes_before_the_death_that_it_deals(start):
    session = start("iron-and-myth", "add Jory str=8 agi=8 con=6 lor=10 pre=10", "npc Ogre health=15")
    play(session, "fight; hit Jory 20; 1 2 3; blow; hit Ogre 15; finished; end")
    assert "made a Last Stand (a Final Blow). Ogre died. Jory died." in posted(session)
    assert "Died that same day after a Last Stand, in their only fight" in memorial(session)


def test_a_missed_night_is_not_foretold_from_beyond_their_recovery(start):
    session = start("srd-5", "add Ada health=8/22 hit-dice=3d8", "add Bo health=20", "add Cy health=20")
    play(session, "camp party watch=yes food=4d; rest short")
    assert "Gains nothing" not in str(card.of(session.table.view, session.character("Ada")))
    session.play("no")
    assert "ends on day 2" in str(card.of(session.table.view, session.character("Ada")))


@pytest.mark.parametrize(
    ("system", "lines", "fall", "death"),
    [
        ("cairn", "hit Ann 8; fail; wait 2h; resume", "Ann took critical damage.", "Ann died (an hour untended)"),
        ("praxis", "hit Ann 10 secret; wait 2d; kill Ann hanged public=yes", "Ann went down.", "day 3 (hanged)"),
        (
            "praxis",
            "hit Ann 10 an axe public=yes; wait 2d; kill Ann; cause Ann smothered public=yes",
            "Ann went down (an axe).",
            "day 3 (smothered)",
        ),
    ],
)
def test_the_cause_of_a_death_is_not_given_as_the_cause_of_the_fall(start, system, lines, fall, death):
    session = gathered(start, system)
    play(session, lines)
    assert fall in story(session)[-1]
    assert death in story(session)[-1]
    assert ("Day 1: Ann goes down: an axe" in news(session)) == ("axe" in lines)
    session.play("cause Ann public=no")
    assert "(" not in story(session)[-1]


@pytest.mark.parametrize("amendment", ["cause Ann public=no", "cause Ann a club public=yes"])
def test_a_cause_that_is_taken_back_leaves_the_hurt_that_led_to_the_fall(start, amendment):
    session = gathered(start, "cairn")
    play(session, "hit Ann 8 Anselm public=yes; fail")
    assert "Ann is hurt: Anselm" in news(session)
    session.play(amendment)
    assert [line for line in news(session) if line.endswith(": Anselm")] == []


def test_a_harm_that_kills_has_its_cause(start):
    session = gathered(start, "cairn")
    play(session, "harm Ann str 20 a snake public=yes; harm Bo str 20 secret")
    assert story(session)[-1].endswith("Ann died (a snake). Bo died.")


def test_supplies_that_run_out_on_different_days_keep_their_own(start):
    session = gathered(start, "praxis")
    play(session, "camp party food=3d; camp Cy water=6d; wait 7d; resume")
    assert "Ann, Bo and Cy ran out of food on day 4. Cy ran out of water on day 7." in posted(session)
    assert "at full Health" not in posted(session)


def test_an_unhurt_leader_who_yields_after_a_round_was_a_foe(start):
    session = gathered(start, "cairn")
    play(session, "fight; next; set Grell side=captive; end")
    assert "four foes: Grell and the Goblins band" in posted(session)
    assert "Grell stopped fighting" in posted(session)


def test_a_foe_who_yields_and_then_joins_them_was_still_a_foe(start):
    session = gathered(start, "srd-5")
    play(session, "fight; hit Grell 1; set Grell side=neutral; set Grell side=ally; end")
    assert "four foes: Grell and the Goblins band. Anselm stood with the company." in posted(session)


def test_one_who_has_yielded_leaves_the_tv_with_the_other_foes(duo):
    play(duo, "npc Orlo health=9 toughness=8; fight; hit Orlo 1; set Orlo side=neutral; end")
    assert players.look(duo.table).others == [("Orlo", "neutral, hurt")]
    duo.play("wait 61m")
    assert players.look(duo.table).others == []


def test_a_rematch_names_its_only_foe_though_she_is_not_touched(start):
    session = start("cairn", "add Wren health=4", "add Bram health=4", "npc Meg health=6")
    play(session, "fight; hit Meg 2; end; wait 7d; fight; hit Wren 30; end")
    assert "in a fight against one foe: Meg." in memorial(session)


def test_the_injury_is_only_one_that_has_just_been_named(start):
    session = gathered(start, "heroes-bane")
    play(session, "injure Bo 6 part=legs type=cutting; evening; injure Ann 2 part=arms type=burn; tend Bo; 1; 1")
    assert "Bo's cutting injury to the legs brought a complication" in posted(session)


def test_cause_is_of_a_new_scar_and_not_of_an_old_fall(start):
    session = gathered(start, "cairn")
    play(session, "hit Ann 7 a claw public=yes; fail; stabilize Ann; rest short; wait 10d")
    assert "That is of Day 1 08:00: " in "".join(session.table.preview("cause Ann a pit").cautions)
    play(session, "hit Ann 4 the traitor public=yes; 1; cause Ann public=no")
    read = posted(session) + "".join(news(session))
    assert ("a claw" in read, "traitor" in read) == (True, False)


def test_a_cause_named_after_an_execution_leaves_the_falls(duo):
    play(duo, "fight; hit Oda 10 a maul public=yes; pass; kill Oda; cause Oda a beheading public=yes")
    assert "Oda collapsed in round 1 (a maul) and died (a beheading)." in posted(duo)


def test_a_corrected_killing_blow_is_told_with_the_death(start):
    session = gathered(start, "srd-5")
    play(session, "hit Ann 10 a rock public=yes; hit Ann 12 a boulder public=yes; cause Ann fright public=yes")
    assert "Ann went down (a rock) and was hit while down. Ann died (fright)." in posted(session)


def test_a_fall_keeps_its_round_when_the_death_has_another(duo):
    play(duo, "fight; hit Oda 10; pass; hit Tam 30; next 8")
    assert "Tam died in round 1. Oda collapsed in round 1 and died in round 8." in posted(duo)


@each_game
@pytest.mark.parametrize("leaves", ["remove Grell", "send Grell the hills"])
def test_a_villain_who_is_recalled_is_a_foe_again_though_untouched(start, system, leaves):
    session = gathered(start, system)
    play(session, f"fight; end; {leaves}; wait 7d; ...; recall Grell; npc Ox {NPCS[system]}; fight")
    assert story(session)[-1].startswith("The company is still fighting against two foes: Grell and Ox.")
    assert "Grell" in dict(players.look(session.table).others)


@each_game
def test_a_memorial_names_no_foe_who_came_after_the_death(start, system):
    session = gathered(start, system)
    play(session, f"fight; kill Ann; next; npc Troll {NPCS[system]}; hit Troll 1; end")
    assert "five foes: Grell, Troll and" in story(session)[-1]
    assert "against four foes: Grell and the Goblins band." in memorial(session)


@each_game
def test_a_foe_who_yields_and_fights_on_is_told_as_they_ended(start, system):
    session = gathered(start, system)
    play(session, "fight; next; set Grell,goblins1 side=neutral; set Grell,goblins1 side=foe")
    assert story(session)[-1].endswith("Anselm stood with the company. Grell stopped fighting only for a time.")
    assert "Grell fights again" in news(session)
    play(session, "set Grell side=neutral; end")
    assert story(session)[-1].endswith("Anselm stood with the company. Grell stopped fighting.")


@each_game
@pytest.mark.parametrize(
    ("leaves", "returns"),
    [
        ("remove Grell; set Grell alias=Pilgrim side=ally", "recall Grell"),
        ("send Grell the hills; set Grell name=Pilgrim side=ally", "recall Pilgrim"),
        ("set Grell hidden=yes; set Grell alias=Pilgrim", "set Grell hidden=no side=ally"),
        ("set Grell hidden=yes", "set Grell hidden=no alias=Pilgrim side=ally"),
    ],
)
def test_a_disguise_does_not_unmask_whoever_wears_it(start, system, leaves, returns):
    session = gathered(start, system)
    play(session, "fight; hit Grell 1; end")
    fight, lately = story(session), news(session)
    play(session, leaves)
    assert (story(session), news(session)) == (fight, lately)
    play(session, returns)
    assert (story(session), news(session)) == (fight, lately)
    villain = session.character("Grell") or session.character("Pilgrim")
    play(session, f"npc Ox {NPCS[system]}; fight; hit {villain.name} 1; end")
    assert story(session)[:-1] == fight
    assert "Pilgrim stood with the company. Pilgrim was hurt." in story(session)[-1]
    assert "Grell" not in story(session)[-1]


def test_a_healer_keeps_the_name_that_they_tended_under(duo):
    play(duo, "npc Orlo health=9 toughness=8 healing=9 side=ally hidden=no; rule npc-dice=ask; set Oda health=0")
    play(duo, "stabilize Oda by=Orlo; next; pass; remove Orlo; set Orlo alias=Pilgrim; recall Orlo")
    assert ("by Orlo" in posted(duo), "Pilgrim" in posted(duo)) == (True, False)


def test_a_new_name_in_the_players_sight_corrects_the_story(start):
    session = gathered(start, "cairn")
    play(session, "fight; hit Grell 1; end")
    assert "takes the new name too" in "".join(session.table.preview("set Grell alias=Pilgrim").cautions)
    session.play("set Grell alias=Pilgrim")
    assert ("Pilgrim was hurt" in posted(session), "Grell" in posted(session)) == (True, False)


@each_game
def test_an_ally_who_turns_in_a_fight_is_told_so(start, system):
    session = gathered(start, system)
    play(session, "fight; next; set Anselm side=foe; end")
    assert story(session)[-1].endswith("Grell, Anselm and the Goblins band. Anselm turned on the company.")


@each_game
def test_a_hurt_outside_a_fight_is_told_if_its_cause_is_public(start, system):
    session = gathered(start, system)
    play(session, "evening; hit Ann 1 a pit trap public=yes; hit Bo 1 a curse; hit Cy 1")
    assert story(session) == ["Ann was hurt (a pit trap)."]


@each_game
@pytest.mark.parametrize(("sent", "is_told"), [("Grell", False), ("Grell,Bo", True)])
def test_what_befalls_an_npc_elsewhere_is_known_only_with_a_witness(start, system, sent, is_told):
    session = gathered(start, system)
    play(session, f"fight; end; send {sent} the gaol; kill Grell; tell @Grell Word comes of Grell.")
    assert ("Grell dies" in news(session), "Grell died" in posted(session)) == (is_told, is_told)
    assert "Word comes of Grell." in posted(session)
    assert "Grell died" in recap.export(session.table, "markdown")


def test_supplies_that_run_out_together_share_a_sentence(start):
    session = gathered(start, "praxis")
    play(session, "camp party food=2d water=2d; wait 3d")
    assert "Ann, Bo and Cy ran out of water and food on day 3." in posted(session)


def test_a_memorial_counts_falls_apart_from_the_last(start):
    session = gathered(start, "srd-5")
    play(session, "fight; hit Ann 10; heal Ann 10; end; fight; hit Ann 10; kill Ann; end")
    assert "Before their last fall, Ann went down once." in memorial(session)


def test_a_scar_that_is_taken_back_leaves_no_news(duo):
    before = news(duo)
    duo.play("scar Oda mind", "unscar Oda 1")
    assert news(duo) == before


def test_the_days_at_an_evenings_end_are_not_told_as_all_of_them(duo):
    play(duo, "wait 1d; fight; end; wait 1d")
    assert story(duo)[-1] == "One more day passed."


@each_game
def test_a_villain_recalled_in_the_middle_of_a_fight_is_a_foe_of_it(start, system):
    session = gathered(start, system)
    play(session, f"fight; end; remove Grell; npc Ox {NPCS[system]}; fight; recall Grell; set goblins1 hidden=yes; end")
    assert "against two foes: Grell and Ox." in story(session)[-1]


@each_game
def test_an_alias_that_is_dropped_in_view_unmasks_them_from_then_on(start, system):
    session = gathered(start, system)
    play(session, "set Grell alias=Pilgrim; fight; hit Grell 1; end")
    before = story(session)
    play(session, "set Grell alias=none; fight; kill Grell; end")
    assert story(session)[:-1] == [*before, "Afterwards, Pilgrim turned out to be Grell."]
    assert "one foe: Grell" in story(session)[-1]
    assert {"Pilgrim is hurt", "Pilgrim turns out to be Grell", "Grell dies"} <= set(news(session))


@each_game
@pytest.mark.parametrize("leaves", ["remove Grell,goblins1", "send Grell,goblins1 the hills"])
def test_those_who_walk_away_from_a_fight_are_told(start, system, leaves):
    session = gathered(start, system)
    play(session, f"fight; next; npc Ox {NPCS[system]}; remove Ox; {leaves}; end; remove goblins2")
    assert story(session)[-1].endswith("company. Grell and Goblins 1 left the fight.")
    play(session, "fight; next; remove goblins3,Mule; send Bo the inn; end")
    assert story(session)[-1] == "The company fought for two rounds. Bo left the fight."


@each_game
def test_the_public_cause_of_a_numbered_npcs_death_is_told(start, system):
    session = gathered(start, system)
    play(session, "fight; kill goblins1 a rope public=yes; kill goblins2 a secret; end")
    assert story(session)[-1].endswith("Goblins 2 died. Goblins 1 died (a rope).")


def test_one_whom_a_sickness_has_brought_down_has_not_recovered(start):
    session = start("praxis", "add Sula health=10 fortitude=2")
    play(session, "sicken Sula 7 every=1h times=2 name=nightshade public=yes; wait 1h")
    assert ("went down" in posted(session), "recover" in posted(session) + "".join(news(session))) == (True, False)


def test_an_old_wound_does_not_give_away_a_disguise(start):
    session = start("heroes-bane", "add Ada vigor=20 morale=10", "npc Vex vigor=30 morale=5")
    play(session, "fight; injure Vex 3 part=hands type=burn; send Vex lair; end; set Vex alias=Monk; recall Vex")
    play(session, "cause Vex a torch public=yes; mend Vex all")
    assert "Vex took a minor burn injury to the hands (a torch)" in posted(session)
    assert "Monk" not in posted(session) + "".join(news(session))


@each_game
@pytest.mark.parametrize("fight", ["hit Ann 1; next; end", "next; send Vex the hills; end"])
def test_making_peace_afterwards_does_not_unmake_the_fight(start, system, fight):
    session = start(system, f"add Ann {SHEETS[system]}", f"npc Vex {NPCS[system]}")
    play(session, f"fight; {fight}; set Vex side=ally")
    assert "against one foe: Vex." in story(session)[-1]


@pytest.mark.parametrize(("lines", "is_told"), [("", False), ("next; ", True)])
def test_a_hero_who_turns_is_told_so_once_they_have_fought_with_the_rest(duo, lines, is_told):
    play(duo, f"fight; {lines}set Tam side=foe; end")
    assert ("Tam turned on the company." in posted(duo)) == is_told


def test_a_check_that_the_night_puts_off_is_due_when_it_will_come(start):
    session = start("heroes-bane", "add Ada vigor=20 morale=9 smithing=5", "clock 16:00")
    session.play("craft Ada Helm skill=smithing scale=standard")
    view = session.table.view
    assert overview.due_later(view, 1) == [("Day 2 08:00", "Ada, work on Helm")]
    assert "Day 2 08:00: work on Helm" in str(card.due(view, session.character("Ada")))
    session.play("wait 2d")
    assert (session.status["day"], session.status["time"], len(session.owed)) == (2, "08:00", 1)
