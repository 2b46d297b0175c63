"""Who is listed down the left of a screen, and under which headings."""

from typing import Any, NamedTuple

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed


class Listing(NamedTuple):
    # A character's id, or a heading.
    rows: list[int | str]

    @property
    def ids(self) -> list[int]:
        return [row for row in self.rows if isinstance(row, int)]


def of_table(view: Play[Any]) -> Listing:
    """In a fight, each other place is one line, but for anyone there who needs the GM."""
    here, elsewhere = _by_place(view.cast.on_table)
    rows = _by_side(here)
    owing = {id for item in view.campaign.owed for id in item.concerns}
    for place, there in elsewhere.items():
        if view.campaign.fight:
            rows.append(f"At {place}: {listed((each.name for each in there), most=4)}")
            rows += [each.id for each in there if each.id in owing or (each.in_play and view.rules.holds(each))]
        else:
            rows += [f"At {place}", *(each.id for each in there)]
    return Listing(rows)


def of_downtime(view: Play[Any]) -> Listing:
    here, elsewhere = _by_place(view.cast.on_table)
    rows: list[int | str] = [each.id for each in here]
    for place, there in elsewhere.items():
        rows += [f"At {place}", *(each.id for each in there)]
    return Listing(rows)


def _by_place(characters: list[Character]) -> tuple[list[Character], dict[str, list[Character]]]:
    places: dict[str, list[Character]] = {}
    for character in characters:
        places.setdefault(character.place, []).append(character)
    return places.pop("", []), places


def _by_side(characters: list[Character]) -> list[int | str]:
    """A heading stands between the party and the rest, unless initiative has mixed them."""
    rows: list[int | str] = [each.id for each in characters]
    sides = [each.npc for each in characters]
    party = sides.count(False)
    if 0 < party < len(rows) and sides == sorted(sides):
        rows.insert(party, "Others")
    return rows
