"""Damage and hazards: Armor, then HP, then overflow."""

from dataclasses import replace
from typing import Any

from aftermath.engine.declare.arguments import WHO, Arg, Option, command, offering
from aftermath.engine.declare.values import Number
from aftermath.engine.harm.damage import CAUSE, dies_at_zero, hit_command
from aftermath.engine.harm.pools import Blow, Peril, Pool
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import HURT, Happening
from aftermath.rules.iron_and_myth import death, harm_table, injury_check, odds, threats
from aftermath.rules.iron_and_myth.sheet import IronCharacter, IronPlay
from aftermath.rules.iron_and_myth.threats import Threat

EXPOSED = Happening(
    "exposed",
    "danger",
    chronicle=True,
    public="{who} is hit, and is Exposed",
    recap="{who} was left Exposed",
    beat="fall",
)
HAZARD = Happening("hazard", "warn", chronicle=True, public="{who} faces a hazard", recap="{who} faced a hazard")

_AMOUNT = Arg("amount", Number(), "Damage, before Armor")
_ARMOR = Option("armor", Number(), "Armor against this blow, in place of their own", aliases=("armour",))
_OPTIONS = (
    Option("harm", harm_table.HARM, "Kind of harm, which suggests the Ability"),
    Option("boons", Number(0, 3), "Other Boons on the Injury Check", aliases=("boon",)),
    Option("banes", Number(0, 3), "Other Banes on the Injury Check", aliases=("bane",)),
)


@hit_command("Damage, less Armor. At 0 HP it calls for an Injury Check", "Damage, before Armor", _ARMOR, *_OPTIONS)
def hit(
    play: IronPlay, who: list[IronCharacter], amount: int, cause: str = "", armor: int | None = None, **options: Any
) -> None:
    for hero in who:
        stopped = min(amount, hero.armor if armor is None else armor)
        damage, before = amount - stopped, hero.health
        hero.set_health(before - damage)
        taken = f"{amount} - {stopped} Armor = {damage}" if stopped else str(damage)
        text = f"{hero.name} takes {taken}: HP {before} → {hero.health}"
        if hero.health or not damage or hero.dying:
            play.log(HURT, hero, text, cause=cause)
            threats.count_since(play, hero, -damage)
            threats.remind(play, hero)
            continue
        overflow = damage - before
        entry = hero.collapse = play.new_entry()
        if hero.abilities:
            text += f", Exposed, overflow {overflow}"
        play.log(EXPOSED, hero, text, entry=entry, cause=cause)
        if dies_at_zero(play, hero) or not hero.abilities:
            death.die(play, hero, "cut down", entry, cause)
            continue
        threats.count_since(play, hero, -damage, entry)
        injury_check.call_for(play, hero, _threat(odds.tn_for(overflow), entry, before, cause, **options))


class HitPoints(Pool[IronCharacter]):
    plight = "is Exposed at 0 HP, and needs `heal`"
    armor = "armor"

    def strike(self, play: IronPlay, victim: IronCharacter, blow: Blow) -> None:
        assert hit.run
        hit.run(play, [victim], blow.amount, blow.cause, blow.armor)

    def peril(self, play: IronPlay, character: IronCharacter, damage: int) -> Peril:
        if character.dying or damage <= 0:
            return "none"
        if damage < character.health:
            return "hurts"
        return "risks" if character.wounded else "drops"


HP = HitPoints("health", "HP")
ATTACK = replace(
    hit,
    name="attack",
    help="The same as hit, with a prompt that asks for the cause and offers the options",
    args=(WHO, _AMOUNT, replace(CAUSE, asked=True), _ARMOR, *_OPTIONS),
    key="D",
    label="",
    menu=True,
    aliases=(),
)


@command(
    "hazard",
    "An Injury Check for a hazard, whatever their HP, which does not change",
    WHO,
    Option("tn", Number(1, 99), "TN", asked=True, offer=offering(str(odds.HAZARD_TN))),
    replace(CAUSE, asked=True),
    *_OPTIONS,
    topic="Fight",
    use="combat",
    key="H",
    label="hazard",
    menu=True,
)
def hazard(play: IronPlay, who: list[IronCharacter], tn: int = odds.HAZARD_TN, cause: str = "", **options: Any) -> None:
    if cause.isdecimal():
        raise Refusal(f"A number is no cause. Type tn={cause[:40]} to set the TN.")
    for hero in who:
        if hero.dying:
            play.say(f"{hero.name} is already dying, and makes no Injury Check", hero, "dim")
            continue
        if not hero.abilities:
            play.say(f"{hero.name} has no dice for an Injury Check. Use `hit` or `kill`", hero, "warn")
            continue
        entry = play.new_entry()
        play.log(HAZARD, hero, f"{hero.name} faces a hazard", entry=entry, cause=cause)
        injury_check.call_for(play, hero, _threat(tn, entry, None, cause, **options))


def _threat(
    tn: int, entry: int, lost: int | None, cause: str, harm: str = "", boons: int = 0, banes: int = 0
) -> Threat:
    harm = harm or harm_table.named_in(cause)
    return Threat(tn=tn, entry=entry, lost=lost, cause=cause, harm=harm, boons=boons - banes)
