"""What is asked of those who are not in memory."""

SHEET = "health=4 toughness=4"


def test_the_names_that_players_know_are_those_that_each_sheet_gives(duo):
    """They are read in SQL, since loading every NPC of a long campaign takes longer than a frame."""
    duo.play(f"npc Guard x3 {SHEET} hidden=yes", f"npc Wolf x2 {SHEET} alias=Dog", f"npc Rat {SHEET}", "fight", "next")
    duo.play("set guard3 hidden=no", "set wolf1,Rat hidden=yes", "set wolf1 alias=Cur", "set Rat name=Mouse")
    duo.play("set Mouse hidden=no", "kill npcs", "end", f"npc Latecomer {SHEET}", "remove Latecomer")
    view = duo.table.view
    everyone = [view[member.id] for member in duo.table.past.members()]
    seen = {each.id: each.known_as for each in everyone if each.npc and not each.unseen}
    assert (dict(view.cast.archive.known_as()), len(seen)) == (seen, 3)
