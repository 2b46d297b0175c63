"""Giving a running campaign an edited game. Values stay on the sheets, whether or not the new one has their fields."""

from collections.abc import Iterator
from itertools import product
from typing import cast

from aftermath.engine.camp import camps
from aftermath.engine.game import Game
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed
from aftermath.rules.from_file.format import Book
from aftermath.rules.from_file.owed import Asked, kind_of
from aftermath.rules.from_file.parts import spelled, table
from aftermath.rules.from_file.reading import parse
from aftermath.rules.from_file.rests import Resting
from aftermath.rules.from_file.ruleset import FileRules
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, Sheet, book_of, sheet
from aftermath.rules.from_file.timers import Named, Repeating
from aftermath.rules.from_file.typed import as_typed


def adopt(play: FilePlay, game: Game) -> None:
    old, new = book_of(play), cast(FileRules, game.rules).book
    everyone = [play[id] for id in sorted(play.cast.names(""))]
    before = {each.id: sheet(play, each) for each in play.cast.in_play}
    dropped = (old.fields | old.pools).keys() - (new.fields | new.pools)
    for name, entry in (new.fields | new.pools).items():
        for alias in dropped.intersection(entry.aliases):
            dropped.remove(alias)
            play.say(f"The values of {spelled(alias)} are now those of {spelled(name)}", tone="dim")
            for character, prefix in product(everyone, ("", "max_")):
                if prefix + alias in character.values:
                    character.values[prefix + name] = character.values[prefix + alias]
    for name, pool in new.pools.items():
        lacking = [each.name for each in play.cast.in_play if f"max_{name}" not in each.values]
        if lacking and pool.is_typed and pool.default is None:
            remedy = "If it is renamed, put its old name in its aliases. If it is new, give it a default."
            raise Refusal(f"{listed(lacking, most=4)} would have no {spelled(name)}.", remedy)
    changes = "; ".join(_changes(play.game.text, game.text)) or "no rule changes"
    play.say(f"The game is now {game.title}: {changes}", tone="accent")
    if kept := sorted(map(spelled, dropped)):
        play.say(f"The values of {listed(kept)} are kept, and come back if the game has them again", tone="dim")
    for warning in _drop_the_stranded(play, everyone, new, game):
        play.say(warning, tone="warn")
    play.game, play.rules, play.campaign.game = game, game.rules, game.kept
    for character in play.cast.in_play:
        if lost := ", ".join(_lost(before[character.id], sheet(play, character))):
            play.say(f"{character.name}: {lost}", character, "warn")


def _lost(before: Sheet, after: Sheet) -> Iterator[str]:
    """The values that no longer fit their fields, and the states that are gone."""
    for name, field in after.book.fields.items():
        if name in before.book.fields and name in before.stored and before.shown(name) != after.shown(name):
            yield f"{field.title} {as_typed(before.shown(name))} → {as_typed(after.shown(name))}"
    renamed = {alias for field in after.book.fields.values() for alias in field.aliases}
    for name, state in before.states.items():
        if state.is_shown and name not in {*after.book.states, *renamed}:
            yield f"no longer {before.called(state)}"


def _changes(old: str, new: str) -> Iterator[str]:
    def parts(text: str) -> dict[str, object]:
        sections = parse(text, "").items()
        return {f"{section}.{name}": part for section, each in sections for name, part in table(each).items()}

    before, after = parts(old), parts(new)
    changed = [name for name in after if name in before and before[name] != after[name]]
    found = {"added": after.keys() - before, "changed": changed, "dropped": before.keys() - after}
    return (f"{verb} {listed(sorted(names), most=8)}" for verb, names in found.items() if names)


def _drop_the_stranded(play: FilePlay, everyone: list[FileCharacter], new: Book, game: Game) -> Iterator[str]:
    def fits(item: Asked) -> bool:
        return item.name in new.asked and type(item) is kind_of(new.asked[item.name])

    for item in [item for item in play.owed(Asked) if not fits(item)]:
        yield f"No longer owed, as the new game lacks it: {item.title(play)}"
        play.withdraw(item)
    for character in everyone:
        for parked in [each for each in character.parked if isinstance(each, Asked) and not fits(each)]:
            yield f"No longer owed, as the new game lacks it: {character.name}, {parked.name}"
            character.parked.remove(parked)
        for timer in character.timers_of(Named):
            if timer.name not in new.timers or (isinstance(timer, Repeating) and not new.timers[timer.name].every):
                yield f"{character.name}'s timer {timer.name} is dropped, as the new game lacks it"
                character.timers.remove(timer)
        for supply in camps.typed(play, character).keys() - {option.name for option in game.rules.camp}:
            camps.drop(play, character, supply)
    for skip in play.campaign.skips:
        if isinstance(skip, Resting) and skip.name not in new.rests:
            yield f"The {skip.name} rest that is paused will restore nothing, as the new game lacks it"
    for name, text in list(play.campaign.settings.items()):
        try:
            game.settings[name].reads.read(text)
        except (KeyError, Refusal):
            yield f"The rule {name}={text} is dropped, as the new game lacks it"
            del play.campaign.settings[name]
