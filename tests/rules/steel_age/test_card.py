from aftermath.engine.declare import cards
from aftermath.engine.declare.pieces import plain
from aftermath.reports import player


def own(session):
    """All that Oda's player may read."""
    view = player.without_secrets(session.table.view)
    card = [*view.rules.display.card(view, view.cast.named("Oda"))]
    sections = [*cards.sections(card, "owner"), *cards.sections(card, "owner", record=True)]
    return "\n".join(text for each in sections for text in [each.title, *map(plain, each.lines)])


def test_a_player_reads_what_a_state_does_and_what_it_needs(fallen):
    assert "Needs to be Stabilized" in own(fallen)
    fallen.play("set Oda health=2")
    assert "Wounded: +1 Fatigue" in own(fallen)


def test_a_player_reads_nothing_of_a_poison_before_it_is_felt_and_never_its_name(camp):
    camp.play("set Oda health=2", "poison nightshade cm=12 onset=1h tick=1d max=3 dies=1")
    before = own(camp)
    camp.play("expose Oda nightshade")
    assert own(camp) == before
    camp.play("wait 1h")
    assert own(camp) == before
    camp.play("fail")
    assert ("Needs treatment" in own(camp), "nightshade" in own(camp).lower()) == (True, False)


def test_a_player_reads_their_burdens_and_only_how_many_contacts_there_are(camp):
    camp.play("contact Oda Wick treacherous", "burden Oda enemy the duke")
    assert "1 contact, 1 burden" in own(camp)
    assert [word in own(camp) for word in ("Wick", "treacherous", "enemy: the duke")] == [False, False, True]
