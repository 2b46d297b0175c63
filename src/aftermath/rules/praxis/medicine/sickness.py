"""Illness and poison: the condition's value less half of Fortitude, once or at an interval."""

from collections.abc import Callable
from itertools import count
from typing import Self

from aftermath.engine.declare.arguments import EACH, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import Duration, Either, Name, Number
from aftermath.engine.harm import cures
from aftermath.engine.harm.pools import Blow
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import fold, plural
from aftermath.engine.time.clock import spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.praxis import health
from aftermath.rules.praxis.sheet import PraxisPlay, Sickness, Survivor

FELL_SICK = chronicled("fell-sick", "warn", "{who} falls ill", "{who} fell ill", ending="after falling ill")
RECOVERED = chronicled("recovered", "good", "{who} recovers", "{who} recovered")
# One that does no damage has no symptom, so the players learn nothing of it. Nor do they see one end in someone down.
UNFELT = chronicled("unfelt-sickness", "dim")

MOST = 20
_UNNAMED = "sickness"


class Dose(Recurring):
    kind = "dose"
    rank = 45
    sign = Sign("T", "sickness", "danger")

    name: str

    @classmethod
    def wanted(cls, play: PraxisPlay, owner: Survivor) -> list[Self]:
        return [cls.after(play, each.minutes, name=each.name) for each in owner.sicknesses if each.minutes]

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        _recur(play, owner, next(each for each in owner.sicknesses if each.name == self.name))

    def describe(self, play: PraxisPlay, owner: Survivor) -> str:
        value = next(each.value for each in owner.sicknesses if each.name == self.name)
        return f"{self.name}: {owner.damage_from(value)} damage"


def describe(victim: Survivor, sickness: Sickness) -> str:
    """`3 damage every 6h, 2 more times`"""
    rounds = plural(sickness.rounds, "round").removeprefix("1 ")
    interval = spell_length(sickness.minutes) if sickness.minutes else rounds
    lasts = "until cured" if sickness.doses_left is None else plural(sickness.doses_left, "more time")
    amount = victim.damage_from(sickness.value)
    harm = f"{amount} damage every {interval}" if amount else f"no damage at Fortitude {victim.fortitude}"
    return f"{harm}, {lasts}"


def shows(victim: Survivor) -> bool:
    return any(victim.damage_from(sickness.value) for sickness in victim.sicknesses)


def by_the_round(victim: Survivor) -> list[Sickness]:
    return [sickness for sickness in victim.sicknesses if sickness.rounds]


def _strike(play: PraxisPlay, victim: Survivor, name: str, value: int) -> None:
    amount = victim.damage_from(value)
    working = f"value {value} - half Fortitude {victim.fortitude // 2}"
    health.lose(play, victim, Blow(amount, name), f"{victim.name} takes {amount} from {name} ({working})")


def _recur(play: PraxisPlay, victim: Survivor, sickness: Sickness) -> None:
    if not victim.down:
        _strike(play, victim, sickness.name, sickness.value)
    if sickness.doses_left is not None:
        sickness.doses_left -= 1
        if not sickness.doses_left:
            end(play, victim, sickness, "has outlasted")


def end(play: PraxisPlay, victim: Survivor, sickness: Sickness, how: str = "is cured of") -> None:
    victim.sicknesses.remove(sickness)
    text = f"{victim.name} {how} {sickness.name}, at Health {victim.health} of {victim.max_health}"
    is_relief = victim.damage_from(sickness.value) and not victim.down
    play.log(RECOVERED if is_relief else UNFELT, victim, text, entry=sickness.entry)


def end_round(play: PraxisPlay, victim: Survivor) -> None:
    for sickness in by_the_round(victim):
        sickness.rounds_left -= 1
        if not sickness.rounds_left:
            sickness.rounds_left = sickness.rounds
            _recur(play, victim, sickness)


def run_out_the_survivable(play: PraxisPlay, victim: Survivor) -> None:
    """Their rounds went by out of play. What would have brought them down is left for the GM's word."""
    for sickness in by_the_round(victim):
        amount = victim.damage_from(sickness.value)
        if not amount:
            end(play, victim, sickness, "has outlasted")
        elif sickness.doses_left is not None and amount * sickness.doses_left < victim.health:
            for _ in range(sickness.doses_left):
                _recur(play, victim, sickness)


def _contract(play: PraxisPlay, victim: Survivor, name: str, value: int, every: Length, times: int | None) -> None:
    """The same name again replaces the first, and goes on with its story."""
    running = {fold(each.name): each for each in victim.sicknesses}
    spare_names = (_UNNAMED if number == 1 else f"{_UNNAMED} {number}" for number in count(1))
    name = name or next(spare for spare in spare_names if fold(spare) not in running)
    if earlier := running.get(fold(name)):
        victim.sicknesses.remove(earlier)
        # A new dose starts the interval again.
        victim.drop_timers(Dose, name=earlier.name)
    victim.require_room(victim.sicknesses, MOST, "sicknesses", "Use `cure` first")
    sickness = Sickness(
        name=name,
        value=value,
        entry=earlier.entry if earlier else play.new_entry(),
        minutes=every.minutes,
        rounds=every.rounds,
        rounds_left=every.rounds,
        doses_left=times and times - 1,
    )
    victim.sicknesses.append(sickness)
    _strike(play, victim, name, value)
    text = f"{victim.name} has {name}: {describe(victim, sickness)}"
    play.log(FELL_SICK if victim.damage_from(value) else UNFELT, victim, text, entry=sickness.entry)


def _if_it_recurs(hint: str) -> Callable[[PraxisPlay, Given], Offer | None]:
    return lambda play, given: Offer(hint=hint) if "every" in given else None


@command(
    "sicken",
    "Illness or poison: its value less half of Fortitude, now and at any interval",
    EACH,
    Arg("value", Number(), "Damage value"),
    Option(
        "every",
        Either(Duration(rounds=True), ("round",)),
        "Again every",
        asked=True,
        hint="Type a duration such as 1r, 6h or 1d, or just Enter for once.",
    ),
    Option("times", Number(1), "Times in all", asked=True, offer=_if_it_recurs("Just Enter for until cured.")),
    Option(
        "name", Name(groups=()), "Its name", asked=True, offer=_if_it_recurs("Just Enter for none."), names_harm=True
    ),
    topic="Medicine",
    key="m u",
)
def sicken(
    play: PraxisPlay,
    victim: Survivor,
    value: int,
    every: Length | str | None = None,
    times: int | None = None,
    name: str = "",
) -> None:
    if every is None and (times or 1) > 1:
        raise Refusal("times= needs an interval.", "Add one, such as every=6h.")
    if every is None or times == 1:
        _strike(play, victim, name or _UNNAMED, value)
    else:
        _contract(play, victim, name, value, every if isinstance(every, Length) else Length(rounds=1), times)


def _entries(play: PraxisPlay, victim: Survivor) -> dict[str, int]:
    return {sickness.name: sickness.entry for sickness in victim.sicknesses}


@command(
    "cure",
    "End an illness or poison, or all of them",
    EACH,
    cures.argument("name", _entries),
    topic="Medicine",
    key="m v",
)
def cure(play: PraxisPlay, victim: Survivor, name: list[str]) -> None:
    for sickness in list(victim.sicknesses):
        if fold(sickness.name) in map(fold, name):
            end(play, victim, sickness)
