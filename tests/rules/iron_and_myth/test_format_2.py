"""What format 2 kept on each Ability, or only in the chronicle, becomes marks."""

from aftermath.engine.old_formats import Then
from aftermath.engine.state.events import Event
from aftermath.engine.time.clock import DAY
from aftermath.rules.iron_and_myth import format_2
from aftermath.rules.rapid_aging import format_2 as aging_format_2


def event(kind, text, day, entry, **facts):
    return Event(kind, text, "plain", 1, (day - 1) * DAY, 0, entry, False, facts)


def test_old_injuries_and_rapid_aging_become_marks_in_the_order_that_they_came():
    chronicle = [
        event("injured", "Wren suffers an Injury: AGI d10 → d8", 2, 1, ability="AGI"),
        event("aging-struck", "Wren suffers Rapid Aging, result X: minor stroke", 3, 2),
        event("aging-effect", "Wren, for good: -2 Fitness, for the GM to apply", 3, 2),
        event("aging-white-hair", "Wren's hair turns white", 3, 2),
        event("aging-effect", "Wren ages 9 years: 30 → 39", 3, 2),
        event("note", "A minor stroke: of luck", 3, 2),
        event("mended", "Wren mends: AGI d8 → d10", 4, 1, ability="AGI"),
        event("injured", "Wren suffers an Injury: STR d10 → d8", 5, 3, ability="STR"),
    ]
    abilities = {
        "str": {"size": 8, "healthy": 12, "injuries": [{"day": 5, "entry": 3, "harm": "crushing"}]},
        "agi": {"size": 10, "healthy": 10, "injuries": []},
    }
    record = {"abilities": abilities, "lasting_marks": [], "lasting_losses": {"Fitness": 2}}
    for part in (format_2, aging_format_2):
        part.character(record, Then({}, chronicle, {3}))
    assert [(mark["what"], mark["day"], mark.get("mended"), mark["seen"]) for mark in record["lasting_marks"]] == [
        ("Injury to STR, d12 → d10", None, None, True),
        ("Injury to AGI, d10 → d8", 2, 4, True),
        ("Rapid Aging: white hair, -2 Fitness, 9 years older", 3, None, True),
        ("Injury to STR, d10 → d8", 5, None, False),
    ]
    assert "lasting_losses" not in record
