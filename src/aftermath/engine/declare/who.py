"""WHO: from what the GM typed to characters."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from aftermath.engine.declare.values import GROUPS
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
class Who:
    """Reads a list of characters, or one character unless `many`."""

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

    def find(self, play: Play, parts: Sequence[str]) -> Any:
        """`parts` is the text, split at the commas outside quotes."""
        whole = play.cast.named(",".join(parts)) if len(parts) > 1 else None
        found = [whole] if whole else [character for part in parts for character in self._part(play, part)]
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
        """As a step keeps it: each name as an id, and each group or pattern as typed."""
        if len(parts) > 1 and (whole := play.cast.named(",".join(parts))):
            return [whole.id]
        kept: list[int | str] = []
        for part in parts:
            named = play.cast.named(part)
            if not named and "," in part:
                kept += self.resolved(play, part.split(","))
            elif not named and _is_group(fold(part)):
                kept.append(part)
            elif not named and (place := _place_named(play, fold(part))):
                kept.append(place)
            else:
                kept += [character.id for character in self._part(play, part)]
        return kept

    def reaches(self, character: Character) -> bool:
        """Whether a group or a pattern covers someone, by where they are."""
        return bool(character.place) == self.elsewhere

    def _part(self, play: Play, text: str) -> list[Character]:
        key = fold(text)
        if not key:
            return []
        if exact := play.cast.named(text):
            return [exact]
        if "," in text:
            return [character for part in text.split(",") for character in self._part(play, part)]
        if _is_group(key):
            return self._group(play, key, text)
        if place := _place_named(play, key):
            return play.cast.at(place)
        return those_of_a_kind(play, key) or [play.cast[self._by_prefix(play, text)]]

    def _group(self, play: Play, key: str, text: str) -> list[Character]:
        covered = [character for character in play.cast.in_play if _belongs(play, character, key)]
        if members := [character for character in covered if self.reaches(character)]:
            return members
        if not covered:
            raise Refusal(f"Nobody in play is covered by {text}.")
        if self.elsewhere:
            raise Refusal(f"Everyone covered by {text} is here already.")
        places = listed(dict.fromkeys(character.place for character in covered), "or")
        raise Refusal(f"Nobody here is covered by {text}.", f"For those elsewhere, name their place: {places}.")

    def _by_prefix(self, play: Play, text: str) -> int:
        key = fold(text)
        in_play = {character.id: character.name for character in play.cast.in_play}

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
        if not found and key in ("yes", "no"):
            raise Refusal(f"That takes names, and not {key}.", f"Type {self.wanted}.")
        if not found:
            raise Refusal(
                f"Nobody is named {text[:40]}.{did_you_mean(text, [*in_play.values(), *play.cast.places.values()])}"
            )
        return next(iter(found))


def _place_named(play: Play, key: str) -> str | None:
    """Its whole name; or the start of it, or of a later word, that fits no other place and nobody in play."""
    places = play.cast.places
    if key in places or not (key and places):
        return places.get(key)
    begun = begun_by(key, dict(enumerate(places.values())))
    if len(begun) == 1 and not begun_by(key, {each.id: each.name for each in play.cast.in_play}):
        return next(iter(begun.values()))
    return None


def those_of_a_kind(play: Play, key: str) -> list[Character]:
    """`raiders` is each Raider here, and `archers` each Goblin Archer, unless a name begins so."""
    singulars = tuple(key.removesuffix(many) + one for many, one in _PLURAL_ENDINGS if key.endswith(many))
    if not singulars or begun_by(key, {each.id: each.name for each in play.cast.in_play}):
        return []
    kinds = [(each, unnumbered(each.name)[0]) for each in play.cast.here if each.npc]
    whole = [each for each, kind in kinds if fold(kind) in singulars]
    return whole or [each for each, kind in kinds if fold(kind.split()[-1]) in singulars]


def _is_group(key: str) -> bool:
    return key in GROUPS or "*" in key


def _belongs(play: Play, character: Character, group: str) -> bool:
    match group:
        case "all":
            return True
        case "party" | "foes" | "allies" | "neutrals":
            return character.side == _SIDES[group]
        case "npcs":
            return character.npc
        case "down":
            # A stun of a few rounds does not take anyone out of the fight.
            out_cold = any(tag.disables and tag.rounds is None and not tag.anchor for tag in character.tags)
            return character.side == "foe" and (out_cold or play.rules.is_down(character))
    # Only the star is a wildcard: brackets and question marks are letters of a name.
    return fnmatchcase(fold(character.name), re.sub(r"([\[?])", r"[\1]", group))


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
