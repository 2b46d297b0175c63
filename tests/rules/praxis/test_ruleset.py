"""What an add-on takes off the sheet."""

from aftermath.language.recorded import Line


def test_an_add_on_lowers_fortitude_and_grace(ila):
    def age(play):
        for aptitude in ("body", "agility"):
            play.rules.lower(play, play.cast.named("Ila"), aptitude, 2)

    session = ila("grace=1", "set Ila water=no")
    session.table.act("aging", age, Line(do="age"))
    assert [session["Ila"][key] for key in ("fortitude", "grace")] == [2, 0]
    session.play("wait 1d")
    assert session.owed[0]["kind"] == "dehydration"
