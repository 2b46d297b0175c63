from aftermath.engine.declare.cards import sections
from aftermath.engine.declare.pieces import plain
from aftermath.reports import card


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
