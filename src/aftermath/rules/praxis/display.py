"""Praxis on the screens and in the JSON status."""

from collections.abc import Mapping, Sequence

from aftermath.engine.camp import camps
from aftermath.engine.declare.display import Display, Harm, Measure, Road
from aftermath.engine.declare.pieces import Gauge, Line, Piece, Section, Span, line
from aftermath.engine.state.events import Event, Tone
from aftermath.engine.text import listed, plural, slug
from aftermath.engine.time.clock import DAY
from aftermath.rules.praxis import account, infirmary, penalties, road, rounds
from aftermath.rules.praxis.hazards import breath
from aftermath.rules.praxis.medicine import injuries, sickness
from aftermath.rules.praxis.privation import hunger, supplies, thirst
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate, forecast


class PraxisDisplay(Display[Survivor]):
    columns = ("Health", "Stress")

    def cells(self, play: PraxisPlay, character: Survivor) -> Sequence[Piece]:
        tone: Tone = "warn" if character.below_half else "good"
        return (
            Gauge(character.health, character.max_health, "danger" if character.down else tone),
            Span(str(character.stress), "plain" if character.stress else "dim"),
        )

    def states(self, play: PraxisPlay, character: Survivor) -> list[Span]:
        sicknesses = [Span(each.name, "warn") for each in character.sicknesses]
        injuries = [
            Span(f"{each.penalty} {each.scope or each.text}", "warn") if each.penalty else Span(each.text)
            for each in character.injuries
        ]
        return _dangers(play, character) + sicknesses + injuries + _hardships(play, character, _unsaid_wants(character))

    def public_states(self, play: PraxisPlay, character: Survivor) -> list[Span]:
        signs = {"sick": sickness.shows(character), "injured": character.injuries}
        spans = [Span(word, "warn") for word, shown in signs.items() if shown]
        return _dangers(play, character, public=True) + spans + _hardships(play, character, _wants(character))

    def upcoming(self, play: PraxisPlay, character: Survivor) -> list[Span]:
        losses = rounds.losses(character) + rounds.doses(character)
        spans = []
        if 0 < character.health <= sum(loss.damage for loss in losses):
            spans.append(Span("goes DOWN", "danger"))
        for loss in losses:
            stress = ", 1d10 Stress" if loss.critical else ""
            spans.append(Span(f"{loss.verb} {loss.damage}{stress}", "warn"))
        if rounds.drowns(character):
            spans.append(Span(f"drowns {breath.DROWNING}", "danger"))
        holding = breath.seconds_left(play, character) and play.knows(breath.ROUND_SECONDS)
        if holding and not breath.after_a_round(play, character):
            spans.append(Span("out of breath", "danger"))
        return spans

    def measures(self, character: Survivor) -> list[Measure]:
        return account.measures(character)

    def prospects(self, play: PraxisPlay, character: Survivor) -> list[str]:
        if deadline := account.deadline(play, character):
            return [deadline]
        return super().prospects(play, character)

    def road(self, play: PraxisPlay, character: Survivor, days: int) -> Road:
        return road.ahead(play, character, days)

    def needs(self, play: PraxisPlay, character: Survivor) -> Span | None:
        return infirmary.needs(play, character)

    def details(self, play: PraxisPlay, character: Survivor) -> list[Section]:
        return infirmary.details(play, character)

    def surroundings(self, play: PraxisPlay) -> Span | None:
        weather = climate.of(play)
        if weather.celsius is None:
            return None
        return Span(weather.degrees, "warn" if weather.damage else "plain")

    def banner(self, play: PraxisPlay) -> list[Line]:
        return [forecast.outlook(play), _provisions(play)]

    def record(self, play: PraxisPlay, character: Survivor) -> list[Section]:
        tallies = {"Critical damage": character.critical, "Stress": character.stress}
        carried = [line(f"{name} {count}") for name, count in tallies.items() if count]
        sections = {"Lasting injuries": infirmary.injury_lines(play, character), "Still carried": carried}
        return [Section(title, lines) for title, lines in sections.items() if lines]

    def epitaph(self, play: PraxisPlay, character: Survivor) -> str:
        borne = dict.fromkeys(injury.text for injury in character.injuries)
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
            "injuries": [each.text for each in character.injuries],
        }

    def condition(self, character: Survivor) -> str:
        if character.down:
            return "down"
        if character.below_half:
            return "wounded"
        return "hurt" if character.health < character.max_health else "unhurt"

    def lasting_harm(self, character: Survivor) -> list[str]:
        return [injury.label for injury in character.injuries]

    def harms(self, character: Survivor, chronicle: Mapping[str, Sequence[Event]]) -> list[Harm]:
        return [injuries.as_harm(injury) for injury in character.injuries]


def _dangers(play: PraxisPlay, survivor: Survivor, public: bool = False) -> list[Span]:
    """What can't wait, and then each penalty of a hazard."""
    alarms = {
        "DOWN": survivor.down,
        "DROWNING": survivor.drowning,
        "BURNING": survivor.fire,
        "BLEEDING": survivor.bleeding,
        "MARASMUS": survivor.starvation == hunger.MARASMUS,
    }
    spans = [Span(word, "danger") for word, raised in alarms.items() if raised]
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


def _provisions(play: PraxisPlay) -> Line:
    """Who here goes without; or else when the first stock ends."""
    everyone = play.cast.here
    eaters = [each for each in everyone if supplies.misses(each, "food")]
    wanting = {
        "No water": [each.name for each in everyone if not each.water],
        "No food": [each.name for each in eaters if each.food == "none"],
        "Short of food": [each.name for each in eaters if each.food == "short"],
    }
    if text := " ".join(f"{want}: {listed(names, most=4)}." for want, names in wanting.items() if names):
        return line(text, "warn")
    text = f"Everyone{' here' if play.cast.places else ''} has water and enough food"
    ends = [t.due for each in everyone for t in each.timers_of(camps.RunsOut) if supplies.misses(each, t.supply)]
    return line(f"{text} until {play.clock.when(min(ends))}.") if ends else line(f"{text}.", "dim")


def _wants(survivor: Survivor) -> dict[str, bool]:
    return {
        "no water": not survivor.water,
        "no food": survivor.food == "none",
        "short of food": survivor.food == "short",
    }


def _unsaid_wants(survivor: Survivor) -> dict[str, bool]:
    """The GM's row has their camp after it, which says these unless it was saved before there were camps."""
    return {} if survivor.lacking or survivor.camp else _wants(survivor)


def _hardships(play: PraxisPlay, survivor: Survivor, wants: dict[str, bool]) -> list[Span]:
    hardships = {
        f"{survivor.critical} Critical": survivor.critical,
        f"feral {plural(survivor.feral_weeks, 'week')}": survivor.feral_weeks,
        **wants,
        "wet" if survivor.garb else "no garb": climate.of(play).bites(survivor),
        "bandaged": survivor.wound and not survivor.bleeding,
    }
    return [Span(words, "dim") for words, felt in hardships.items() if felt]
