"""Praxis on the screens and in the JSON status."""

from collections.abc import Iterable, Sequence

from aftermath.engine.declare.cards import CardLine
from aftermath.engine.declare.display import Display, Measure, Road, those
from aftermath.engine.declare.pieces import Line, Piece, Span, line
from aftermath.engine.text import listed, plural, slug
from aftermath.engine.time import forecasts
from aftermath.engine.time.clock import DAY
from aftermath.rules.praxis import card, penalties, rounds
from aftermath.rules.praxis.hazards import breath
from aftermath.rules.praxis.health import HEALTH
from aftermath.rules.praxis.medicine import sickness
from aftermath.rules.praxis.privation import hunger, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, days, frostbite


class PraxisDisplay(Display[Survivor]):
    columns = ("Health", "Stress")
    fields_on_card = ("water", "food")

    def cells(self, play: PraxisPlay, character: Survivor) -> Sequence[Piece]:
        return HEALTH.gauge(character), Span(str(character.stress), "plain" if character.stress else "dim")

    def states(self, play: PraxisPlay, character: Survivor) -> list[Span]:
        sicknesses = [Span(each.name, "warn") for each in character.sicknesses]
        injuries = [
            Span(f"{each.penalty} {each.scope or each.what}", "warn") if each.penalty else Span(each.what)
            for each in character.injuries
        ]
        return _dangers(play, character) + sicknesses + injuries + _hardships(play, character)

    def public_states(self, play: PraxisPlay, character: Survivor) -> list[Span]:
        signs = those("warn", {"sick": sickness.shows(character), "injured": character.injuries})
        return _dangers(play, character, public=True) + signs + _hardships(play, character) + _wants(character)

    def upcoming(self, play: PraxisPlay, character: Survivor) -> list[Span]:
        losses = rounds.losses(character)
        holding = breath.seconds_left(play, character) and play.knows(breath.ROUND_SECONDS)
        grave = {
            "goes DOWN": 0 < character.health <= sum(loss.damage for loss in losses),
            f"drowns {breath.DROWNING}": character.drowning and not character.down,
            "out of breath": holding and not breath.after_a_round(play, character),
        }
        spans = those("danger", grave)
        for loss in losses:
            stress = ", 1d10 Stress" if loss.critical else ""
            spans.append(Span(f"{loss.verb} {loss.damage}{stress}", "warn"))
        return spans

    def card(self, play: PraxisPlay, character: Survivor) -> Iterable[CardLine]:
        return card.of(play, character)

    def needs(self, play: PraxisPlay, character: Survivor) -> Span | None:
        weather = climate.of(play)
        starved = character.food != "enough" and character.needs_food
        urgent = {
            "air now": character.drowning,
            "dousing now": character.fire,
            "a bandage now": character.bleeding,
            "food now": character.starvation == hunger.MARASMUS and starved,
            "healing": character.down,
            "frostbite treated": character.necroses,
        }
        soon = {
            "air": character.submerged,
            "a cure": character.sicknesses,
            "water": not character.water,
            "dry clothes" if character.garb else "warm garb": weather.bites(character),
            "food or emotions" if character.tamaa else "food": starved,
            "a day of warmth": character.frostbite,
            "shelter": weather.damage_to(character),
            f"{plural(character.starvation, 'week')} of food": character.starvation,
        }
        later = {
            "healing": character.health < character.max_health or character.critical,
            "time to mend": character.injuries,
        }
        return next(iter(those("danger", urgent) or those("warn", soon) or those("plain", later)), None)

    def measures(self, character: Survivor) -> list[Measure]:
        found = [
            Measure("Health", f"{character.health}/{character.max_health}", character.health == character.max_health),
            # Time does nothing for Stress, so it is told only if it changes.
            Measure("Stress", str(character.stress), well=True),
        ]
        if (dry := thirst.next_check(character)) and dry.checks:
            found.append(Measure("dehydration", plural(dry.checks, "day")))
        if character.starvation:
            found.append(Measure("starvation", hunger.STAGES[character.starvation]))
        elif character.hungry:
            found.append(Measure("starvation", f"at {penalties.HUNGER}"))
        if character.feral_weeks:
            found.append(Measure("turning feral", plural(character.feral_weeks, "week")))
        if character.frostbite or character.necroses:
            found.append(Measure("frostbite", "untreated"))
        return found + [
            Measure(each.name, f"deals {character.damage_from(each.value)}") for each in character.sicknesses
        ]

    def prospects(self, play: PraxisPlay, character: Survivor) -> list[str]:
        if not character.necroses:
            return super().prospects(play, character)
        parts = listed((each.part for each in character.necroses), most=2)
        return [f"needs `treat` before {frostbite.deadline(play, character)} to keep the {parts}"]

    def road(self, play: PraxisPlay, character: Survivor, days: int) -> Road:
        marks = [(play.clock.day_at(minute), sign) for minute, sign, _ in forecasts.of(play, character).due]
        return Road(super().road(play, character, days).levels, marks)

    def surroundings(self, play: PraxisPlay) -> Span | None:
        weather = climate.of(play)
        return None if weather.celsius is None else Span(weather.degrees, "warn" if weather.damage else "plain")

    def banner(self, play: PraxisPlay) -> list[Line]:
        weather = climate.of(play)
        if weather.celsius is None:
            return [line("Weather: not set. Use `weather`.", "dim")]
        return [line(f"{days.describe(play)}.", "warn" if weather.damage else "plain")]

    def epitaph(self, play: PraxisPlay, character: Survivor) -> str:
        borne = dict.fromkeys(injury.what for injury in character.injuries)
        return f"lasting injuries: {listed(borne, most=3)}" if borne and character.status == "dead" else ""

    def status(self, play: PraxisPlay, character: Survivor) -> dict[str, object]:
        seconds = breath.seconds_left(play, character)
        return {
            **play.rules.status(character),
            **{name: getattr(character, name) for name in ("down", "submerged", "drowning", "feral_weeks")},
            "fire": character.fire and character.fire.kind,
            "breath": seconds // breath.MINUTE if character.submerged else None,
            "breath_seconds": seconds if character.submerged else None,
            "days_without_water": 0 if character.water else thirst.time_dry(play, character) // DAY,
            "penalty": penalties.overall(play, character),
            "penalties": [
                {"source": each.source, "amount": each.amount, "applies_to": each.scope or "all"}
                for each in penalties.itemised(play, character)
            ],
            "frostbite": character.frostbite is not None,
            "necrosis": [slug(each.part) for each in character.necroses],
            "sicknesses": [slug(each.name) for each in character.sicknesses],
            "injuries": [each.what for each in character.injuries],
        }

    def looks(self, character: Survivor) -> str:
        if character.down:
            return "down"
        if character.below_half:
            return "wounded"
        return "hurt" if character.health < character.max_health else "unhurt"


def _dangers(play: PraxisPlay, survivor: Survivor, public: bool = False) -> list[Span]:
    """What can't wait, and then each penalty of a hazard."""
    alarms = {
        "DOWN": survivor.down,
        "DROWNING": survivor.drowning,
        "BURNING": survivor.fire,
        "BLEEDING": survivor.bleeding,
        "MARASMUS": survivor.starvation == hunger.MARASMUS,
    }
    spans = those("danger", alarms)
    if left := rounds.rounds_left(play, survivor, public):
        spans.append(Span(f"down in {left}r", "danger" if left <= 3 else "warn"))
    if seconds := breath.seconds_left(play, survivor):
        spans.append(Span(f"breath {breath.spell_seconds(seconds)}", "warn"))
    spans += [
        Span(f"{each.amount} {each.scope or each.source}", "warn") for each in penalties.of_hazards(play, survivor)
    ]
    if survivor.necroses:
        spans.append(Span("necrosis", "danger"))
    elif survivor.frostbite:
        spans.append(Span("frostbite", "warn"))
    return spans


def _hardships(play: PraxisPlay, survivor: Survivor) -> list[Span]:
    hardships = {
        f"{survivor.critical} Critical": survivor.critical,
        f"feral {plural(survivor.feral_weeks, 'week')}": survivor.feral_weeks,
        "wet" if survivor.garb else "no garb": climate.of(play).bites(survivor),
        "bandaged": survivor.wound and not survivor.bleeding,
    }
    return those("dim", hardships)


def _wants(survivor: Survivor) -> list[Span]:
    lacks = those("warn", {"no water": not survivor.water, "no food": survivor.food == "none"})
    return lacks + those("dim", {"short of food": survivor.food == "short"})
