"""A whole sheet as it is typed or filed: the fields that every game has, and the rule set's own."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, get_args

from aftermath.engine import limits
from aftermath.engine.characters import own_fields, seen_by_players
from aftermath.engine.declare.arguments import Field, Given, Option
from aftermath.engine.declare.values import NAME, YES_NO, Either, Number, Text, Word, spell
from aftermath.engine.game import Game
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.state.cast import C
from aftermath.engine.state.character import Character, Side
from aftermath.engine.state.events import FOUGHT_ON, TURNED, YIELDED
from aftermath.engine.text import did_you_mean, excerpt, fold, listed, masked, printable, slug, unnumbered
from aftermath.engine.time import ages
from aftermath.engine.turns.scores import INITIATIVE

_SIDE_WORDS = {
    "party": "party pc player player-character party-member",
    "foe": "foe npc non-player-character enemy enemies monster creature hostile villain adversary adversaries "
    "opponent minion boss bosses mob mook",
    "ally": "ally allies allied friend friendly hireling henchman henchmen retainer follower",
    "neutral": "neutral bystander civilian prisoner captive hostage",
}
# A line and a roster take the same words.
SIDE = Word(
    get_args(Side),
    {word + ending: side for side, words in _SIDE_WORDS.items() for word in words.split() for ending in ("", "s")},
)
COMMON_FIELDS = (
    Field("name", NAME, "Name", correction=True),
    Field("age", Either(Number(), ("none",)), "Age in years"),
    Field(
        "initiative",
        Either(INITIATIVE, ("none",)),
        "Initiative, for every fight",
        aliases=("init",),
    ),
    Field("hidden", YES_NO, "Kept off the players' view; no shows an NPC at once"),
    Field("npc", YES_NO, "An NPC, and not one of the party", correction=True),
    Field("side", SIDE, "Whose side they are on"),
    Field("alias", Either(NAME, ("none",)), "The name that the players see"),
)
_COMMON_KEYWORDS = {field.keyword for field in COMMON_FIELDS}


def required_fields(game: Game, given: Iterable[str], npc: bool = True) -> list[str]:
    """The names of the fields that a sheet must have, if it has those given."""
    names = set(map(slug, given))
    required = [field.name for field in game.fields if field.required]
    enough = [field.name for field in game.fields if field.enough_for_npc and field.name in names]
    return enough if npc and enough and names.isdisjoint(required) else required


def missing_fields(game: Game, fields: Given, npc: bool = True) -> list[str]:
    """The names of the required fields that are not among them."""
    return [name for name in required_fields(game, fields, npc) if name.replace("-", "_") not in fields]


def require_free_name(play: Play, name: str, bearer: Character | None = None) -> None:
    other = play.cast.named(name)
    if other and other is not bearer:
        whereabouts = "" if other.in_play else f" ({other.status})"
        raise Refusal(f"There is already a {other.name}{whereabouts}.", "Choose another name.")
    if fold(name) in play.cast.places:
        raise Refusal(f"{name} is the name of a place.", "Choose another name.")


def sheet_fields(fields: Given) -> Given:
    """Those that are the rule set's own."""
    return {key: value for key, value in fields.items() if key not in _COMMON_KEYWORDS and not own_fields.is_key(key)}


def set_common(play: Play, character: Character, fields: Given) -> None:
    given = {keyword: None if value == "none" else value for keyword, value in fields.items()}
    if fields.keys() & {"name", "alias"} and character.met and character.identity:
        seen_by_players.before_renaming(play, character, fields)
    if "name" in fields:
        require_free_name(play, fields["name"], character)
        character.name = fields["name"]
    if "age" in given:
        ages.set_age(play, character, given["age"])
    if "initiative" in given:
        character.initiative, character.rolled_initiative = given["initiative"], None
    character.hidden = fields.get("hidden", character.hidden)
    character.alias = given.get("alias", character.alias) or ""
    side_before = character.side
    if fields.get("npc", character.npc) != character.npc:
        character.side = "foe" if fields["npc"] else "party"
    character.side = fields.get("side", character.side)
    if character.id in play.campaign.in_the_fight and character.side != side_before:
        _change_sides(play, character, side_before)
    own_fields.put(play, character, fields)
    if fields.get("hidden") is False or not character.npc:
        character.met = True
    if fields.keys() & {"name", "alias"}:
        character.seen_as, character.familiar = "", False
    if fields.keys() & {"name", "alias", "hidden", "npc", "side"}:
        play.recast = True


def _change_sides(play: Play, character: Character, before: Side) -> None:
    """In a fight."""
    yielded, name = play.campaign.yielded, character.name
    if (before, character.side) == ("foe", "neutral") and _fought(play, character):
        yielded.append(character.id)
        if not play.rules.is_down(character):
            play.log(YIELDED, character, f"{name} stops fighting")
    elif character.side == "foe" and character.id in yielded:
        play.log(FOUGHT_ON, character, f"{name} fights again")
    elif character.side == "foe" and (before == "ally" or (before == "party" and play.campaign.round > 1)):
        # In the first round, one of the party is likelier to have been added as such by mistake.
        play.log(TURNED, character, f"{name} turns on the company")


def _fought(play: Play, npc: Character) -> bool:
    """They are hurt, or of a band of foes, or have been a foe for a round, or are the only one and blood is drawn.

    Anyone else was only a foe because nobody had said otherwise.
    """
    campaign, others = play.campaign, [play[id] for id in play.campaign.in_the_fight if id != npc.id]
    foes = [play[id] for id in seen_by_players.foes_and_allies(play)[0] if id != npc.id]
    is_bloody = not all(play.rules.pool.is_full(each) for each in others if not each.unseen)
    has_a_band = any(unnumbered(each.name)[0] == unnumbered(npc.name)[0] for each in foes)
    took_part = has_a_band or (campaign.round > 1 and npc.familiar) or (is_bloody and not foes)
    return bool(took_part or play.rules.display.needs(play, npc))


def typed_sheet(play: Play[C], character: C) -> dict[str, str]:
    """Every field as it would be typed, by name."""
    age = character.age_at(play.clock)
    common = {field.name: getattr(character, field.name) for field in COMMON_FIELDS} | {"age": age}
    typed = {name: "none" if value in (None, "") else spell(value) for name, value in common.items()}
    return play.rules.sheet(character) | typed | {slug(own.label): text for own, text in own_fields.of(play, character)}


def find_field(play: Play, name: str) -> Field | None:
    """The field of a new sheet that has this name or alias: the game's, or else one of the GM's own."""
    if own_fields.is_key(name):
        return own_fields.declared(own_fields.label_in(name))
    name = slug(name)
    own = own_fields.defined(play).get(name)
    games = (field for field in play.game.fields if name in (field.name, *field.aliases) and not field.correction)
    return next(games, own_fields.declared(own.label) if own else None)


def read_fields(play: Play, typed: Mapping[str, str], also: tuple[str, ...] = ()) -> dict[str, Any]:
    """A new sheet's fields from their text, as a file holds them. `also` are other keys that the file may have."""
    fields: dict[str, Any] = {}
    for name, text in typed.items():
        field, value = read_field(play, name, text, also)
        holder, key = (
            (fields, field.keyword) if isinstance(field, Field) else (fields.setdefault("others", {}), slug(name))
        )
        if key in holder:
            raise Refusal(f"{excerpt(name)} is given twice.", "Keep one.")
        holder[key] = value
    return fields


def read_field(play: Play, name: str, text: str, also: tuple[str, ...] = (), named: bool = True) -> tuple[Option, Any]:
    """The field and its value. A refusal of the value begins with the field's name, if it is to be `named`."""
    field = find_field(play, name) or play.rules.other_fields
    near = "" if isinstance(field, Field) else did_you_mean(name, (*also, *new_fields(play)))
    if field is None or not re.fullmatch(r"[^\W\d][\w-]*", slug(name)):
        hint = near or f" Use {listed((*also, *new_fields(play)), 'or', most=30)}."
        raise Refusal(
            f"There is no field {excerpt(name)}.{hint}", f"For one of your own, write {own_fields.PREFIX} before it."
        )
    if isinstance(field.reads, own_fields.OwnValue | Text):
        return field, field.reads.read(masked(text[: limits.FIELD_LENGTH]).strip() or "none")
    try:
        # Only dice make a formula here: in a file, 7-11 is more likely a date than a sum.
        read = field.reads.typed if Formula(text).has_dice else field.reads.read
        return field, read(printable(text[: limits.LINE_LENGTH]))
    except Refusal as refusal:
        raise Refusal(f"{excerpt(name)}: {refusal}{near}" if named else f"{refusal}{near}") from None


def new_fields(play: Play) -> list[str]:
    """The names of the fields that a new sheet can have."""
    return [*(field.name for field in play.game.fields if not field.correction), *own_fields.defined(play)]
