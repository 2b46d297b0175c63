"""Damage and hazards: Armor, then HP, then overflow."""

from typing import Any

from aftermath.engine.declare.arguments import EACH, Option, command
from aftermath.engine.declare.values import Number
from aftermath.engine.harm.damage import ASKED_CAUSE, attack_command, dies_at_zero, hit_command
from aftermath.engine.harm.pools import Blow, Peril, Pool, Shift
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import Happening, chronicled
from aftermath.rules.iron_and_myth import death, harm_table, injury_check, odds
from aftermath.rules.iron_and_myth.sheet import IronCharacter, IronPlay

EXPOSED = chronicled("exposed", "danger", "{who} is hit, and is Exposed", "{who} was left Exposed", beat="fall")
HAZARD = chronicled("hazard", "warn", "{who} faces a hazard", "{who} faced a hazard")

_ARMOR = Option("armor", Number(), "Armor against this blow, in place of their own", aliases=("armour",))
_OPTIONS = (
    Option("harm", harm_table.HARM, "Kind of harm, which suggests the Ability"),
    Option("boons", Number(0, 3), "Other Boons on the Injury Check", aliases=("boon",)),
    Option("banes", Number(0, 3), "Other Banes on the Injury Check", aliases=("bane",)),
)


class HitPoints(Pool[IronCharacter]):
    plight = "is Exposed at 0 HP, and needs `heal`"
    armor = "armor"

    def strike(self, play: IronPlay, victim: IronCharacter, blow: Blow, **options: Any) -> None:
        loss = self.lose(play, victim, blow)
        entry = victim.collapse if self.fall(victim, loss) else None
        if entry and (dies_at_zero(play, victim) or not victim.abilities):
            death.die(play, victim, "cut down", entry, blow.cause)
            return
        injury_check.count_since(play, victim, loss.amount, entry)
        injury_check.remind(play, victim)
        if entry:
            injury_check.call_for(play, victim, odds.tn_for(loss.overflow), entry, blow.cause, loss.before, **options)

    def fall(self, victim: IronCharacter, loss: Shift) -> Happening | None:
        return EXPOSED if loss.is_fall and not victim.dying else None

    def remark(self, victim: IronCharacter, loss: Shift) -> tuple[str, None]:
        return f", Exposed, overflow {loss.overflow}" if victim.abilities and self.fall(victim, loss) else "", None

    def story(self, play: IronPlay, victim: IronCharacter) -> int:
        """Each blow at 0 HP has its own check, and so its own story."""
        victim.collapse = None
        return super().story(play, victim)

    def peril(self, play: IronPlay, character: IronCharacter, damage: int) -> Peril:
        if character.dying or damage <= 0:
            return "none"
        if damage < character.health:
            return "hurts"
        return "risks" if character.wounded else "drops"


HP = HitPoints("health", "HP")


@hit_command("Damage, less Armor. At 0 HP it calls for an Injury Check", "Damage, before Armor", _ARMOR, *_OPTIONS)
def hit(
    play: IronPlay, hero: IronCharacter, amount: int, cause: str = "", armor: int | None = None, **options: Any
) -> None:
    HP.strike(play, hero, Blow(amount, cause, armor=hero.armor if armor is None else armor), **options)


ATTACK = attack_command(hit)


@command(
    "hazard",
    "An Injury Check for a hazard, whatever their HP, which does not change",
    EACH,
    Option("tn", Number(1, 99), "TN", asked=True, default=str(odds.HAZARD_TN)),
    ASKED_CAUSE,
    *_OPTIONS,
    topic="Fight",
    key="z z",
    menu=True,
)
def hazard(play: IronPlay, hero: IronCharacter, tn: int = odds.HAZARD_TN, cause: str = "", **options: Any) -> None:
    if cause.isdecimal():
        raise Refusal("A number is no cause.", f"Type tn={cause[:40]} to set the TN.")
    if hero.dying:
        play.say(f"{hero.name} is already dying, and makes no Injury Check", hero, "dim")
        return
    if not hero.abilities:
        play.say(f"{hero.name} has no dice for an Injury Check. Use `hit` or `kill`", hero, "warn")
        return
    entry = hero.last_fall = play.new_entry()
    play.log(HAZARD, hero, f"{hero.name} faces a hazard", entry=entry, cause=cause)
    injury_check.remind(play, hero)
    injury_check.call_for(play, hero, tn, entry, cause, **options)
