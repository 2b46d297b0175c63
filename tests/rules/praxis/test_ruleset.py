"""What an add-on takes off the sheet."""

from aftermath.language.recorded import Line


def test_rapid_aging_takes_fortitude_grace_and_maximum_health(ila):
    session = ila("grace=1", "set Ila water=no")
    session.table.act("aging", lambda play: play.rules.weaken(play, play.cast.named("Ila"), 2, 2, 2), Line(do="age"))
    assert [session["Ila"][key] for key in ("fortitude", "grace", "health", "max_health")] == [2, 0, 98, 98]
    session.play("wait 1d")
    assert session.owed[0]["kind"] == "dehydration"
