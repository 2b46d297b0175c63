import pytest

from aftermath.engine.declare.cards import sections
from aftermath.engine.declare.pieces import plain
from aftermath.reports import card, player, players


def read(session, id, reader="gm", record=False):
    view = session.table.view
    return {title: [*map(plain, lines)] for title, lines in sections(card.of(view, view[id]), reader, record)}


def test_a_card_has_what_every_game_shares_and_its_owner_reads_none_of_the_gms_words(duo):
    duo.play("tag Oda cursed-by-Wick 2h", "camp Oda food=3d")
    whole, own = read(duo, 1), read(duo, 1, "owner")
    assert whole["State"] == ["cursed-by-Wick 2h"]
    assert any("food runs out" in each for each in whole["Due"])
    assert whole["Camp"] == own["Camp"] == ["Food 3d"]
    assert "Wick" not in str(own)


def test_a_card_says_who_is_asleep_and_when_they_keep_watch(duo):
    duo.play("camp Oda,Tam watch=yes", "wait 15h")
    assert read(duo, 1, "owner")["Camp"][:2] == ["On watch", "Keeps watch from 22:00 to 02:00"]
    assert read(duo, 2, "owner")["Camp"][:2] == ["Asleep", "Keeps watch from 02:00 to 06:00"]


def test_the_dead_have_only_their_fate_and_their_record(duo):
    duo.play("camp Oda food=3d", "kill Oda rockfall")
    assert read(duo, 1) == {"State": ["DEAD: rockfall"]}


def own_card(session, name):
    known = player.without_secrets(session.table.view)
    card = player.look(session.table, session.character(name), known).card
    return "\n".join(line for title, lines in card for line in (title, *map(plain, lines)))


def test_one_who_is_down_is_not_shown_on_watch(start):
    session = start("praxis", "add Ila health=14 fortitude=2", "add Teo health=14 fortitude=2")
    session.play("camp party watch=yes", "hit Ila 14")
    assert dict(players.look(session.table).camp)["Watch"] == "Teo"


def test_the_table_and_the_phone_need_the_same_number(start):
    session = start("praxis", "rule check-dice=2d10", "add Ila health=14 fortitude=2")
    session.play("add Teo health=14 fortitude=2 medical=4", "bleed Ila", "bandage Ila by=Teo")
    _, own = player.first_roll(session.table.view, session.character("Teo"))
    assert "Dice need 13 or more" in own.odds
    assert own.odds in players.look(session.table).rolls[0].text


@pytest.mark.parametrize("public", ["yes", "no"])
def test_a_sickness_is_explained_once_it_is_named_in_public(start, public):
    session = start("praxis", "add Ila health=14 fortitude=2", f"sicken Ila 3 every=6h name=ague public={public}")
    assert ("ague: 2 damage every 6h" in own_card(session, "Ila")) == (public == "yes")


def test_a_flaw_in_unfinished_work_does_not_show_as_gear(start):
    session = start("heroes-bane", "add Tove vigor=20 morale=16 animal-handling=3")
    session.play("tame Tove Mare riding-training level=standard", "work Tove now=yes", "4", "work Tove now=yes", "2")
    assert session.character("Tove").gear[0].flaws
    assert "Gear" not in own_card(session, "Tove")


@pytest.mark.parametrize(
    ("system", "sheet", "lines", "told"),
    [
        ("heroes-bane", "vigor=5/20 morale=16", ["camp party watch=yes"], "No healing on day 2 (on watch)"),
        ("heroes-bane", "vigor=5/20 morale=16", [], "Full Vigor on day "),
        ("heroes-bane", "vigor=0/20 morale=16", [], "can't tend anyone"),
        ("srd-5", "health=20", ["camp party watch=yes", "exhaust Ann 2"], "too long on watch"),
        ("srd-5", "health=20", ["camp Ann food=none", "wait 3d"], "exhaustion from hunger"),
    ],
)
def test_a_player_learns_why_they_do_not_mend(start, system, sheet, lines, told):
    assert told in own_card(start(system, f"add Ann {sheet}", f"add Bo {sheet}", *lines), "Ann")
