"""A rule's tag that is put on while the last still runs."""

from aftermath.engine.conditions import tags
from aftermath.engine.time.durations import Length


def test_a_prolonged_tag_adds_its_minutes_to_those_that_are_left(duo):
    duo.play("tag Oda Stunned 1h", "wait 20m")
    view, oda = duo.table.view, duo.character("Oda")
    assert tags.prolong(view, oda, "Stunned", Length(minutes=30)) == Length(minutes=70)
    assert [tags.spell_tag(view, oda, tag) for tag in oda.tags] == ["Stunned 1h10m"]
