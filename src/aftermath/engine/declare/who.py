"""WHO: from what the GM typed to characters."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from aftermath.engine.declare.values import GROUPS, Value
from aftermath.engine.frozen import frozen
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character, Status
from aftermath.engine.text import did_you_mean, fold, listed, unnumbered

if TYPE_CHECKING:
    from aftermath.engine.play import Play

ANYONE: tuple[Status, ...] = ("active", "dead", "retired", "removed")
_SIDES = {"party": "party", "foes": "foe", "allies": "ally", "neutrals": "neutral"}
_PLURAL_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("en", ""))
_WRONG_STATUS = {
    "active": "{0} is alive and in play.",
    "dead": "{0} is dead. Use spare or undo if that is a mistake.",
    "retired": "{0} has retired.",
    "removed": "{0} is out of play. Use recall first.",
}


@frozen
class Who(Value[Any]):
    """A list of characters, or one character unless `many`. It takes a table to `find` them."""

    many: bool = True
    among: tuple[Status, ...] = ("active",)
    # Someone may be named twice, as in a list of watches.
    repeats: bool = False
    # A group or a pattern covers those who are elsewhere, and not those here.
    elsewhere: bool = False

    @property
    def wanted(self) -> str:
        return (
            "names joined by commas, or party, foes, allies, npcs, all, down, a place or a pattern"
            if self.many
            else "a name"
        )

    def read(self, text: str) -> Any:
        """With no table, it names nobody."""
        raise self.refuse(text)

    def find(self, play: Play, parts: Sequence[str]) -> Any:
        """`parts` is the text, split at the commas outside quotes."""
        found = [character for meant in self._meant(play, parts) for character in self._covered(play, meant)]
        if not found:
            raise Refusal("Nobody is named.", f"Type {self.wanted}.")
        if not self.repeats:
            found = list({character.id: character for character in found}.values())
        for character in found:
            if character.status not in self.among:
                raise Refusal(_WRONG_STATUS[character.status].format(character.name))
        if self.many:
            return found
        if len(found) > 1:
            raise Refusal(f"This takes one character, not {listed(c.name for c in found)}.")
        return found[0]

    def resolved(self, play: Play, parts: Sequence[str]) -> list[int | str]:
        """As a step keeps it: each name as an id, each group or pattern as typed, and each place in full."""
        return list(self._meant(play, parts))

    def reaches(self, character: Character) -> bool:
        """Whether a group or a pattern covers someone, by where they are."""
        return bool(character.place) == self.elsewhere

    def _covered(self, play: Play, meant: int | str) -> list[Character]:
        if isinstance(meant, int):
            return [play.cast[meant]]
        key = fold(meant)
        if not _is_group(key):
            return play.cast.at(meant)
        covered = [character for character in play.cast.in_play if _belongs(play, character, key)]
        if members := [character for character in covered if self.reaches(character)]:
            return members
        if not covered:
            raise Refusal(f"Nobody in play is covered by {meant}.")
        if self.elsewhere:
            raise Refusal(f"Everyone covered by {meant} is here already.")
        places = listed(dict.fromkeys(character.place for character in covered), "or")
        raise Refusal(f"Nobody here is covered by {meant}.", f"For those elsewhere, name their place: {places}.")

    def _meant(self, play: Play, parts: Sequence[str]) -> Iterator[int | str]:
        if len(parts) > 1 and (whole := play.cast.named(",".join(parts))):
            yield whole.id
            return
        for part in filter(fold, parts):
            key = fold(part)
            if exact := play.cast.named(part):
                yield exact.id
            elif "," in part:
                yield from self._meant(play, part.split(","))
            elif _is_group(key):
                yield part
            elif place := _place_named(play, key):
                yield place
            else:
                yield from [each.id for each in those_of_a_kind(play, key)] or [self._by_prefix(play, part)]

    def _by_prefix(self, play: Play, text: str) -> int:
        key, in_play = fold(text), _names_in_play(play)

        def first_in_play(matching: Callable[[str, dict[int, str]], dict[int, str]], prefix: str) -> dict[int, str]:
            if "active" in self.among and (present := matching(key, in_play)):
                return present
            everyone = matching(key, play.cast.names(prefix))
            return {id: name for id, name in everyone.items() if id not in in_play} or everyone

        stem, number = _split_number(key)
        found = first_in_play(_matching, stem)
        if not found and number == 1:
            # A lone NPC counts as the first of its name.
            lone = {c.id: f"{c.name} 1" for c in play.cast.in_play if c.npc and not c.name[-1].isdecimal()}
            found = {id: in_play[id] for id in _matching(key, lone)}
        found = found or first_in_play(_by_later_word, "")
        if len(found) > 1:
            raise Refusal(f"{text} could be {listed(found.values(), 'or', most=6)}.", "Type more of the name.")
        if found:
            return next(iter(found))
        if key in ("yes", "no"):
            raise Refusal(f"That takes names, and not {key}.", f"Type {self.wanted}.")
        raise Refusal(
            f"Nobody is named {text[:40]}.{did_you_mean(text, [*in_play.values(), *play.cast.places.values()])}"
        )


def _names_in_play(play: Play) -> dict[int, str]:
    return {character.id: character.name for character in play.cast.in_play}


def _place_named(play: Play, key: str) -> str | None:
    """Its whole name; or the start of it, or of a later word, that fits no other place and nobody in play."""
    places = play.cast.places
    if key in places or not (key and places):
        return places.get(key)
    begun = begun_by(key, dict(enumerate(places.values())))
    if len(begun) == 1 and not begun_by(key, _names_in_play(play)):
        return next(iter(begun.values()))
    return None


def those_of_a_kind(play: Play, key: str) -> list[Character]:
    """`raiders` is each Raider here, and `archers` each Goblin Archer, unless a name begins so."""
    singulars = tuple(key.removesuffix(many) + one for many, one in _PLURAL_ENDINGS if key.endswith(many))
    if not singulars or begun_by(key, _names_in_play(play)):
        return []
    kinds = [(each, unnumbered(each.name)[0]) for each in play.cast.here if each.npc]
    whole = [each for each, kind in kinds if fold(kind) in singulars]
    return whole or [each for each, kind in kinds if fold(kind.split()[-1]) in singulars]


def _is_group(key: str) -> bool:
    return key in GROUPS or "*" in key


def _belongs(play: Play, character: Character, group: str) -> bool:
    if group in _SIDES:
        return character.side == _SIDES[group]
    if group == "npcs":
        return character.npc
    if group == "down":
        # A stun of a few rounds does not take anyone out of the fight.
        out_cold = any(tag.disables and tag.rounds is None and not tag.anchor for tag in character.tags)
        return character.side == "foe" and (out_cold or play.rules.is_down(character))
    # Only the star is a wildcard: brackets and question marks are letters of a name.
    return group == "all" or fnmatchcase(fold(character.name), re.sub(r"([\[?])", r"[\1]", group))


def _split_number(key: str) -> tuple[str, int | None]:
    stem = key.rstrip("0123456789")
    return (stem, int(key[len(stem) :])) if stem and stem != key else (key, None)


def _matching(key: str, names: dict[int, str]) -> dict[int, str]:
    stem, number = _split_number(key)
    return {
        id: name
        for id, name in names.items()
        if fold(name).startswith(stem) and (number is None or _split_number(fold(name))[1] == number)
    }


def begun_by(text: str, names: dict[int, str]) -> dict[int, str]:
    """Those whose name, or failing that a later word of it, begins as typed."""
    return _matching(fold(text), names) or _by_later_word(fold(text), names)


def _by_later_word(key: str, names: dict[int, str]) -> dict[int, str]:
    """`orlo` finds Captain Orlo."""
    found = {}
    for id, name in names.items():
        endings = (name[gap.end() :] for gap in re.finditer(r"[\s\"'’(-]+(?=\D)", name))
        if _matching(key, dict(enumerate(endings))):
            found[id] = name
    return found
