"""A table row's change to a sheet: read, applied, and given back."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.characters import own_fields, sheets
from aftermath.engine.declare.adjustments import Adjustment
from aftermath.engine.declare.arguments import Field, Given
from aftermath.engine.harm import damage
from aftermath.engine.harm.pools import Blow
from aftermath.engine.play import Play
from aftermath.engine.prepared import options
from aftermath.engine.refusal import Refusal, naming
from aftermath.engine.rolls import amounts
from aftermath.engine.state.character import Character
from aftermath.engine.text import excerpt, shortened, slug

_NAME = re.compile(r"(?:^|[\s,;])([^\W\d][\w-]*+) ?=")
_NUMBERS = re.compile(r"-?\d+(/\d+)?")


class Applied(NamedTuple):
    # Each field that changed, as it was typed before and after.
    moved: dict[str, tuple[str, str]]
    # What changed, and whatever could not, in words.
    effect: str
    whole: bool

    def after(self, text: str) -> str:
        return f"{text}; {self.effect}" if self.effect else text


def split(text: str) -> dict[str, str]:
    """`prowess=-1 health=-1/-1`, by field."""
    before, *rest = _NAME.split(text)
    if before.strip() or not rest:
        raise Refusal(f'{excerpt(text)} is no change. Write it as for set, as in "age=+1".')
    change = {slug(name): value.strip(' ,;"“”') for name, value in zip(rest[::2], rest[1::2], strict=True)}
    if 2 * len(change) < len(rest):
        raise Refusal("A field is changed twice.", "Keep one.")
    return change


def spell(change: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in change.items())


def read(play: Play, name: str, text: str) -> Given:
    """One field, as `set` takes it."""
    correct = own_fields.extended(play, play.game.commands["set"])
    field = next((arg for arg in correct.args if isinstance(arg, Field) and name in (arg.name, *arg.aliases)), None)
    option = field or correct.others
    # A row can't move someone into or out of the party, whose sheets may need more than an NPC's.
    if option is None or name in ("npc", "side"):
        known = [field.name for field in play.game.fields if not field.correction]
        why = options.unknown("field", name, [*known, *own_fields.defined(play)])
        raise Refusal(why, "Or make it one of your own, with `field`.")
    with naming(excerpt(name)):
        value = option.reads.typed(text)
    return {field.keyword: value} if field else {"others": {name: value}}


def apply(play: Play, character: Character, change: Mapping[str, str], cause: str = "") -> Applied:
    """Field by field. One that this sheet can't take is told, and stops neither the rest nor the roll."""
    before = sheets.typed_sheet(play, character)
    failures = []
    for name, text in change.items():
        if why := _attempt(play, character, name, text, cause):
            failures.append(f"NOT APPLIED: {name}={text} ({why})")
    after = sheets.typed_sheet(play, character)
    moved = {
        name: (before.get(name, "none"), after.get(name, "none"))
        for name in after | before
        if before.get(name) != after.get(name)
    }
    told = [f"{name} {old} → {new}" for name, (old, new) in moved.items()]
    return Applied(moved, ", ".join([*told, *failures]), not failures)


def _attempt(play: Play, character: Character, name: str, text: str, cause: str) -> str:
    """Why it could not be done, if so."""
    untouched, logged = character.model_copy(deep=True), len(play.events)
    try:
        _change(play, character, read(play, name, text), shortened(cause, limits.NAME_LENGTH))
    except Refusal as refusal:
        for attribute, value in untouched:
            setattr(character, attribute, value)
        del play.events[logged:]
        return refusal.why
    return ""


def _change(play: Play, character: Character, given: Given, cause: str) -> None:
    """A loss from the main pool is a blow, and a gain is healing. The rest is as by `set`."""
    pool, correct = play.rules.pool, play.game.commands["set"].run
    assert correct is not None
    match given.get(pool.name):
        case Adjustment(numbers=[typed], signed=[True]) if character.in_play:
            with amounts.worked_out(play, {"amount": typed}, character) as plain:
                if plain["amount"] > 0:
                    damage.heal(play, character, plain["amount"])
                else:
                    pool.strike(play, character, Blow(-plain["amount"], cause))
        case _:
            correct(play, who=[character], **given)


def reversal(play: Play, character: Character, moved: Mapping[str, tuple[str, str]]) -> dict[str, str]:
    """The change that gives back what was `moved`: numbers by as much, and anything else if it is as it was left."""
    sheet = sheets.typed_sheet(play, character)
    change = {}
    for name, (old, new) in moved.items():
        now = sheet.get(name, "none")
        texts = old, new, now
        if all(map(_NUMBERS.fullmatch, texts)) and len({text.count("/") for text in texts}) == 1:
            columns = zip(*(map(int, text.split("/")) for text in texts), strict=True)
            numbers = [present + was - became for was, became, present in columns]
            # A score stays within its maximum.
            change[name] = "/".join(map(str, [min(numbers), *numbers[1:]]))
        elif now == new:
            change[name] = old
    return change
